// Playing many moves, on a page and on the site alike. It is done inside the browser, which is far quicker.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const linesOf = (name) => readFileSync(`../../problems/${name}`, "utf8").trim().split("\n");

export const STARTER = linesOf("starter.sgf");
export const ANSWERS = linesOf("answers.tsv").slice(1).map((row) => {
  const [name, outcome, moves] = row.split("\t");
  return { name, outcome, moves: moves === "-" ? [] : moves.split(",") };
});
export const starterNamed = (name) => STARTER.find((it) => it.includes(`GN[${name}]`));

/** In every page: `press` clicks on an element, and waits until the page has done all that follows. */
export function addPress() {
  window.press = async (element) => {
    element?.dispatchEvent(new MouseEvent("click"));
    do await new Promise((resolve) => setTimeout(resolve));
    while (document.querySelector("[aria-busy=true]"));
    return document.getElementById("verdict").textContent;
  };
}

/** In the page: plays the first move if only one is listed, and then the hinted ones, or gives the status, for each problem in turn. */
export async function solveEach(answers) {
  const [find, ends] = [(selector) => document.querySelector(selector), []];
  for (const { outcome, moves } of answers) {
    const status = [...find("#statuses").children].find((it) => it.textContent.toLowerCase() === outcome);
    let words = await window.press(status ?? (moves.length === 1 ? find(`#point-${moves[0]}`) : null));
    const turns = [];
    while (turns.length < 10 && !/^(Solved|Wrong)/.test(words)) {
      turns.push(words);
      for (const hint of [find("#hint"), find("#hint")]) await window.press(hint);
      words = await window.press(find(".highlight")?.parentElement);
    }
    const bottom = find("#onward").getBoundingClientRect().bottom;
    ends.push({ words, turns: turns.filter((it) => it.startsWith("Right")), fits: bottom <= innerHeight });
    const title = find("#heading h2").textContent;
    await window.press(find("#onward"));
    while (ends.length < answers.length && find("#heading h2").textContent === title) await window.press();
  }
  return ends;
}

export function assertAllSolved(ends) {
  for (const [index, { name, outcome }] of ANSWERS.entries()) {
    assert.match(ends[index].words, new RegExp(`^Solved.*is (a )?${outcome}\\.`, "s"), name);
    assert.ok(ends[index].fits, `${name} does not fit the screen`);
    for (const words of ends[index].turns) assert.match(words, /^Right(Black|White) \w+, (?!\1)\w+ [A-T]\d/, `${name} got no reply`);
  }
  assert.ok(ends.filter((it) => it.turns.length > 0).length >= 10, "few problems needed a second move");
}

/** In the page: plays each empty point that is drawn, and takes it back. */
export async function tryEveryPoint() {
  const tried = [];
  const stones = () => [...document.querySelectorAll(".point.B, .point.W")].map((it) => it.ariaLabel).join();
  const [before, empty] = [stones(), [...document.querySelectorAll(".point:not(.B, .W)")].map((it) => it.dataset.vertex)];
  for (const move of empty) {
    const words = await window.press(document.getElementById(`point-${move}`));
    if (stones() !== before) await window.press(document.querySelector("#back, #undo"));
    tried.push({ move, words, isRestored: stones() === before });
  }
  return tried;
}

/** Each move is illegal, solves, or has a reply. A wrong one may need none, but must say what it comes to. */
export function assertAllAnswered(tried, name) {
  assert.ok(tried.length > 10 && tried.some((it) => /^(Right|Solved)/.test(it.words)), name);
  for (const { move, words, isRestored } of tried) {
    const answered = [`cannot play ${move}: `, "^Solved", `^Right\\w+ ${move}, \\w+ \\w\\d`, `^Wrong\\w+ ${move}(, \\w+ \\w\\d|.* is )`];
    assert.match(words, new RegExp(answered.join("|"), "s"), `${name} ${move}`);
    assert.ok(isRestored, `${name} ${move}`);
  }
}
