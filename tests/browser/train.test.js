// The site's Train screen, and what it stores.
import assert from "node:assert/strict";
import { PHONE, assertInView, has, inBoth, inChromium, photograph, point, stoneAt, verdict } from "./browsers.js";
import { ANSWERS, STARTER, assertAllAnswered, assertAllSolved, solveEach, starterNamed, tryEveryPoint } from "./playing.js";
import { STONES } from "./reports.js";
import { THREE, choose, idle, saved, visit } from "./visits.js";

const TRAIN = { hash: "tab=train" };
const [LIVE, FOUR] = [`(;${STONES}PL[W])`, "(;AB[ac:fc][fb][fa]AW[ab:eb][ea]PL[B])"];
/** As the first release wrote it. */
const CARD = {
  due: "2020-01-11T00:00:00.000Z", last_review: "2020-01-01T00:00:00.000Z", stability: 2.3, difficulty: 2.1,
  elapsed_days: 0, scheduled_days: 10, learning_steps: 0, reps: 3, lapses: 0, state: 2,
};
const books = (page) => page.locator("#book option").allTextContents();
const exported = async (page) => JSON.parse(await saved(page, "#export"));

async function addBook(page, name, sgf, tally) {
  await choose(page, "#book-file", name, sgf);
  await has(page, "#tally", tally);
  await has(page, "#question", " to ");
  await idle(page);
}

inBoth("every starter problem is played to its end, with the outcome of answers.tsv", async (t) => {
  const page = await visit(t, { ...TRAIN, device: PHONE });
  assertAllSolved(await page.evaluate(solveEach, ANSWERS));
  await has(page, "#tally", "0 new");
});

inChromium("a theme picks the problems, in Train and in Analyse", async (t) => {
  const page = await visit(t, TRAIN);
  await addBook(page, "mine.sgf", THREE + starterNamed("seki-saves-the-corner") + LIVE, "3 new");
  await page.selectOption("#theme", "seki");
  await has(page, "#title", "Problem 2");
  await page.selectOption("#theme", "ladder");
  await has(page, "#title", "Nothing is due");
  await page.click("#to-analyse");
  await has(page, "#title", "L plus one");
  await page.selectOption("#theme", "seki");
  await has(page, "#why .tag", "seki");
});

inBoth("every point in sight gets a verdict and a reply", async (t) => {
  const page = await visit(t, TRAIN);
  const names = ["bent-four-ko", "ko-in-a-narrow-corner", "seki-saves-the-corner"];
  await addBook(page, "mine.sgf", names.map(starterNamed).join(""), "3 new");
  for (const [index, name] of names.entries()) {
    await has(page, "#title", `Problem ${index + 1}`);
    await idle(page);
    const tried = await page.evaluate(tryEveryPoint);
    assertAllAnswered(tried, name);
    const right = tried.filter((it) => /^(Right|Solved)/.test(it.words)).map((it) => it.move);
    assert.deepEqual(right, ANSWERS.find((it) => it.name === name).moves);
    await page.click("#onward");
  }
});

inBoth("a failed problem comes back, and the line, a hint and the grades survive a reload and reach another tab", async (t) => {
  const page = await visit(t, { ...TRAIN, device: PHONE });
  await addBook(page, "mine.sgf", THREE + LIVE + FOUR, "3 new");
  await point(page, "A19").click();
  await verdict(page, /Wrong.*White is alive.*It comes back in 1 minute/);
  await assertInView(page, "#board", "#verdict", "#undo", "#onward");
  await photograph(t, page, "site-train");
  await page.reload();
  await verdict(page, /Wrong.*White is alive/);
  assert.equal(await stoneAt(page, "B19"), "W");

  await page.click("#onward");
  await has(page, "#question", "White to live.");
  await idle(page);
  await page.click("#hint");
  assert.equal(await page.locator("#board .highlight").count(), 9);
  await page.evaluate(() => (window.confirm = () => false));
  for (const control of ["#remove-book", "#to-analyse", "#to-train"]) await page.click(control);
  await has(page, "#title", "Problem 2");
  await page.reload();
  await has(page, "#question", "White to live.");
  await point(page, "B19").click();
  await verdict(page, "Solved");

  const tab = await page.context().newPage();
  await tab.goto(page.site.url);
  await verdict(tab, "Solved");
  await tab.click("#onward");
  await tab.locator("#statuses button", { hasText: "Alive" }).click();
  await has(page, "#tally", "0 new · 0 due · 3 for later");
  await tab.close();

  const cards = (await exported(page)).items.filter((it) => it.book === "mine.sgf").map((it) => it.card);
  assert.deepEqual(cards.map((it) => [it.reps, (new Date(it.due) - new Date(it.last_review)) / 60_000]), [[1, 1], [1, 6], [1, 10]]);
});

inChromium("books of one name stay apart, an edited one is updated, and a damaged import changes nothing", async (t) => {
  const page = await visit(t, TRAIN);
  await addBook(page, "mine.sgf", THREE + LIVE, "2 new");
  await page.click("#reveal");
  await has(page, "#tally", "1 new");
  await addBook(page, "mine.sgf", FOUR + STARTER.slice(0, 3).join(""), "4 new");
  await addBook(page, "mine.sgf", STARTER[9] + LIVE + THREE.replace("PL", "C[Edited]PL"), "2 new · 0 due · 1 for later");
  assert.deepEqual(await books(page), ["Starter problems", "Endless problems", "Mine", "Mine (2)"]);

  const file = await exported(page);
  const item = { book: "other.sgf", order: 0, name: "one", sgf: THREE, card: CARD };
  const damaged = [
    [{ version: 2 }, "has version 2"],
    [{ items: [item, { ...item, sgf: "(;SZ[99])" }] }, "problem 2 of this file has a position that cannot be read"],
    [{ items: [item, item, { ...item, card: { ...CARD, stability: -1 } }] }, "problem 3 of this file has a damaged schedule"],
    [{ results: [{ ...file.results[0], score: 7 }] }, "the results in this file are damaged"],
    [{ items: [{ ...item, card: { ...CARD, state: 9 } }] }, "problem 1 of this file has a damaged schedule"],
  ];
  for (const [change, message] of damaged) {
    await choose(page, "#import", "progress.json", JSON.stringify({ ...file, ...change }));
    await has(page, "#notice", message);
  }
  assert.deepEqual(await exported(page), file);

  await page.evaluate(() => (window.confirm = () => true));
  await page.click("#remove-book");
  await has(page, "#tally", "50 new");
  await choose(page, "#import", "progress.json", JSON.stringify(file));
  await has(page, "#notice", "imported.");
  await page.reload();
  await idle(page);
  assert.deepEqual(await exported(page), file);
});

inBoth("the first release's local storage moves to IndexedDB whole", async (t) => {
  const items = [
    { book: "Starter problems", order: 1, name: "bulky-five", sgf: STARTER[1], card: CARD },
    { book: "mine.sgf", order: 0, name: "one", sgf: THREE },
    { book: "mine.sgf", order: 1, name: "two", sgf: LIVE, card: CARD },
  ];
  const store = (items) => {
    if (location.protocol !== "http:") return;
    navigator.storage.persist = () => (window.isAsked = true);
    if (localStorage.length > 0) return;
    for (const it of items) localStorage.setItem(`tsumego-site-1:${JSON.stringify([it.book, it.order, it.name])}`, JSON.stringify(it));
    localStorage.setItem("tsumego-site-1:damaged", "{");
  };
  const page = await visit(t, { ...TRAIN, prepare: [store, items] });
  assert.deepEqual(await page.evaluate(() => [Object.keys(localStorage), window.isAsked]), [["tsumego-site-1:damaged"], true]);
  await page.reload();
  await has(page, "#tally", "49 new · 1 due");
  const kept = (await exported(page)).items;
  assert.deepEqual([kept[1].card, ...kept.slice(50)], [CARD, ...items.slice(1)]);
});

inBoth("a book that does not fit is used for this visit, and a grade is still saved", async (t) => {
  const refuseBooks = () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
      const request = put.apply(this, given);
      if (this.name === "books") this.transaction.abort();
      return request;
    };
  };
  const page = await visit(t, { ...TRAIN, prepare: [refuseBooks] });
  await addBook(page, "mine.sgf", THREE, "1 new");
  await has(page, "#notice", "storage is full or denied");
  await page.selectOption("#book", "Starter problems");
  await has(page, "#question", "What is the status");
  await page.click("#reveal");
  await has(page, "#tally", "49 new");
  await page.reload();
  await has(page, "#tally", "49 new");
});

/** In the page: plays the hinted moves to the end. */
async function solveWithHints() {
  let words = "";
  for (let turn = 0; turn < 10 && !/^(Solved|Wrong)/.test(words); turn++) {
    for (const hint of ["hint", "hint"]) await window.press(document.getElementById(hint));
    words = await window.press(document.querySelector(".highlight").parentElement);
  }
  return words;
}

/** Waits until `action` has brought another problem. */
async function brought(page, action) {
  const position = () => new URLSearchParams(location.hash.slice(1)).get("position");
  const old = await page.evaluate(position);
  await action();
  while ([old, null].includes(await page.evaluate(position))) await page.waitForTimeout(50);
  await has(page, "#question", " to ");
  await idle(page);
}

inBoth("endless problems come at a level that follows the results, and survives a reload", async (t) => {
  const page = await visit(t, { ...TRAIN, device: PHONE });
  const level = async () => Number(await page.inputValue("#level"));
  await brought(page, () => page.selectOption("#book", "Endless problems"));
  await brought(page, () => page.selectOption("#level", { label: "Your level: 12 kyu" }));
  assert.match(await page.innerText("#title"), /New problem ([5-9]|1\d)k/);
  // Firefox's driver would scroll for a click.
  assert.match(await page.evaluate(() => window.press(document.getElementById("pass"))), /^Wrong/);
  await assertInView(page, "#board", "#verdict", "#another", "#onward");
  await photograph(t, page, "site-endless");
  const lower = await level();
  assert.ok(lower < -11);

  await brought(page, () => page.click("#onward"));
  await page.reload();
  await has(page, "#question", " to ");
  await idle(page);
  assert.equal(await level(), lower);
  assert.match(await page.evaluate(solveWithHints), /^Solved/);
  assert.deepEqual((await exported(page)).results.map((it) => it.score), [null, 0, 0.5]);
});

inChromium("a failure is followed by another like it, and its theme is practised", async (t) => {
  const page = await visit(t, TRAIN);
  await addBook(page, "mine.sgf", THREE + LIVE, "2 new");
  assert.ok(await page.isHidden("#another"));
  await point(page, "A19").click();
  await brought(page, () => page.click("#another"));
  await has(page, "#question", "Black to kill.");
  assert.match(await page.evaluate(solveWithHints), /^Solved.*White is dead/s);
  await page.click("#onward");
  await has(page, "#title", "Problem 2");

  await brought(page, () => page.selectOption("#book", "Endless problems"));
  await has(page, "#tally", /To practise: .*nakade/);
  await brought(page, () => page.selectOption("#theme", "ladder"));
  await page.click("#examine");
  await has(page, "#why", "ladder");
});
