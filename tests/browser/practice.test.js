// The page as a pupil uses it, and the booklet.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, PHONE, comment, fitsItsWidth, inBoth, photograph, point, stoneAt } from "./browsers.js";
import { BUDGET, STONES, open, run } from "./reports.js";

const SOLVE = ["solve", ...BUDGET];
const PAIR = `(;GN[one]${STONES}PL[W])(;GN[two]C[Homework 3: ${HOSTILE}]${STONES}PL[B])`;

inBoth("a pupil on a phone fails, takes it back, gets a hint and solves", async (t) => {
  const page = await open(t, SOLVE, PAIR, PHONE);
  // Firefox's driver has no taps, only clicks in a window that takes touch.
  const tap = (target) => (t.browser === "chromium" ? target.tap() : target.click());
  await tap(page.locator("#browse"));
  await tap(page.locator("#list button").last());
  assert.equal(await page.innerText("#preface"), `Homework 3: ${HOSTILE}`);
  await tap(point(page, "A19"));
  await comment(page, "Failed");
  assert.equal(await stoneAt(page, "B19"), "W");
  await photograph(t, page, "phone");
  await tap(point(page, "C19"));
  await comment(page, "suicide");
  await tap(page.locator("#back"));
  await tap(page.locator("#pass"));
  await comment(page, "Wrong. White is alive.");
  await tap(page.locator("#back"));
  await tap(page.locator("#hint"));
  assert.equal(await page.locator("#board .highlight").count(), 9);
  await tap(page.locator("#hint"));
  assert.equal(await point(page, "B19").locator(".highlight").count(), 1);
  await tap(point(page, "B19"));
  await page.locator("#comment:has-text('Solved'), #board .point.W .label").first().waitFor();
  assert.ok(await fitsItsWidth(page));
  assert.ok((await point(page, "A19").boundingBox()).width >= 30);
});

inBoth("without a proof the author's tree judges, with its labels and its words", async (t) => {
  const page = await open(t, ["solve", "--nodes", "1"], `(;${STONES}LB[ba:A];B[ba]TR[da]C[Well seen.RIGHT])`);
  assert.equal(await point(page, "B19").locator(".label").textContent(), "A");
  await point(page, "B19").click();
  await comment(page, "Well seen.");
  assert.equal(await page.innerText("#comment"), "Solved Well seen.");
  assert.equal(await point(page, "D19").locator(".label").textContent(), "△");
});

inBoth("no answer shows in the list, after a reload or through a link, and Back returns", async (t) => {
  const page = await open(t, SOLVE);
  const assertHidden = async () => {
    assert.doesNotMatch((await page.innerText("nav")) + (await page.innerText("#heading")), /\b(ko|seki|dead|alive)\b/);
    assert.equal(await page.locator("#board .choice, #tree svg, #answer:not(:empty)").count(), 0);
  };
  await assertHidden();
  await page.click("#next");
  await page.click("#reveal");
  assert.match(await page.innerText("#answer"), /Black kills with/);
  await page.click("#next");
  await assertHidden();
  await page.goBack();
  await page.locator("#name", { hasText: "bulky-five" }).waitFor();
  await page.check("#answers");
  await page.reload();
  await assertHidden();
  await page.evaluate(() => (location.hash = "#44"));
  await page.locator("#name", { hasText: "Problem 44" }).waitFor();
  await assertHidden();
  await photograph(t, page, "practice");
});

inBoth("a problem that cannot be done asks for the status, and what is solved is remembered", async (t) => {
  const page = await open(t, SOLVE, `(;${STONES}PL[W])(;AB[ac:fc][fb][fa]AW[ab:eb][ea]PL[B])`);
  await page.click("#next");
  assert.equal(await page.innerText("#question"), "Black to play. What is the status of White's group?");
  await page.locator("#choices button", { hasText: "dead" }).click();
  await comment(page, "Failed");
  await page.locator("#choices button", { hasText: "alive" }).click();
  await comment(page, "Solved");
  await page.reload();
  assert.equal(await page.locator("#list .tag.good").innerText(), "solved");
  await page.selectOption("#filter", "unsolved");
  assert.equal(await page.innerText("#count"), "1 of 2 problems");
});

inBoth("a turned and recoloured problem is the same problem, also by keyboard", async (t) => {
  const page = await open(t, SOLVE, PAIR);
  await page.evaluate(() => (Math.random = () => 0.49));
  await page.check("#disguise");
  assert.deepEqual([await page.innerText("#question"), await stoneAt(page, "B18")], ["Black to live.", "B"]);
  const [corner, vital] = [await point(page, "A19").boundingBox(), await point(page, "B18").boundingBox()];
  assert.ok(corner.x > vital.x && corner.y > vital.y);
  await page.focus("#board");
  for (const key of [...Array(9).fill(["ArrowRight", "ArrowDown"]).flat(), "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await comment(page, "Correct. Black is alive.");
});

inBoth("shuffling changes the order and keeps every problem", async (t) => {
  const page = await open(t, SOLVE);
  const before = await page.locator("#list .name").allTextContents();
  await page.check("#shuffle");
  const shuffled = await page.locator("#list .name").allTextContents();
  assert.notDeepEqual(shuffled, before);
  assert.deepEqual(shuffled.sort(), before.sort());
});

test("every first move of the starter problems gets the verdict of --all-moves, and a reply if it fails", async (t) => {
  const page = await open(Object.assign(t, { browser: "chromium" }), SOLVE);
  const solutions = run([...SOLVE, "--all-moves", "--json"]).trim().split("\n").map(JSON.parse);
  const said = await page.evaluate((solutions) => {
    const replies = [];
    window.setTimeout = (reply) => replies.push(reply);
    const click = (selector) => document.querySelector(selector).dispatchEvent(new Event("click"));
    return solutions.map(({ moves }, index) => {
      click(`#list button:nth-child(${index + 1})`);
      const isDrawn = (move) => move === "pass" || document.getElementById(`point-${move}`);
      const tried = Object.keys(moves).filter(isDrawn).map((move) => {
        click("#start");
        click(move === "pass" ? "#pass" : `#point-${move}`);
        const isAnswered = replies.length > 0;
        replies.pop()?.();
        return { move, isAnswered, words: document.getElementById("comment").textContent };
      });
      return tried;
    });
  }, solutions);
  const counts = [0, 0];
  for (const [index, { name, move: best, moves, outcome, frame }] of solutions.entries()) {
    for (const { move, isAnswered, words } of said[index]) {
      // A move behind the wall can start a fight that is beyond the budget.
      const isOpen = !frame.region.includes(move) && move !== "pass" && (moves[move] === "unknown" || words.includes("Unknown"));
      counts[Number(isOpen)]++;
      if (isOpen) continue;
      const isRight = moves[move] === outcome;
      if (best) assert.match(words, isRight ? /Solved|Go on/ : /Failed/, `${name} ${move}`);
      if (!isRight) assert.ok(isAnswered, `${name} ${move}`);
    }
    const missing = Object.keys(solutions[index].moves).filter((it) => frame.region.includes(it) && !said[index].some(({ move }) => move === it));
    assert.deepEqual(missing, [], name);
  }
  assert.ok(counts[1] < counts[0] / 20, `${counts[1]} moves have no verdict, and ${counts[0]} have one`);
});

test("a booklet has its answers at the end, and each page fits A4 and Letter", async (t) => {
  const hostile = `(;GN[${HOSTILE}]C[${HOSTILE}]${STONES}PL[B])`;
  const page = await open(Object.assign(t, { browser: "chromium" }), [...SOLVE, "--sheet"], hostile.repeat(13));
  const sections = await page.locator("section").allInnerTexts();
  assert.deepEqual(sections.map((text) => text.includes("kills with B19")), [false, false, true, true]);
  assert.equal(await page.evaluate(() => window.hacked ?? document.images.length), 0);
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format });
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, sections.length);
  }
});
