// The page as a pupil uses it, and the booklet.
import assert from "node:assert/strict";
import { HOSTILE, PHONE, assertInView, inBoth, inChromium, photograph, point, stoneAt, tap, verdict } from "./browsers.js";
import { ANSWERS, assertAllAnswered, assertAllSolved, solveEach, starterNamed, tryEveryPoint } from "./playing.js";
import { BUDGET, STONES, open } from "./reports.js";

const SOLVE = ["solve", ...BUDGET];
const PAIR = `(;GN[one]${STONES}PL[W])(;GN[two]C[Homework 3: ${HOSTILE}]${STONES}PL[B])`;

inBoth("a pupil on a phone fails, takes it back, gets a hint and solves", async (t) => {
  const page = await open(t, SOLVE, PAIR, PHONE);
  await tap(t, page.locator("#browse"));
  await tap(t, page.locator("#list button").last());
  assert.equal(await page.innerText("#preface"), `Homework 3: ${HOSTILE}`);
  await tap(t, point(page, "A19"));
  await verdict(page, "White is alive.");
  assert.equal(await stoneAt(page, "B19"), "W");
  await verdict(page, "two eyes");
  assert.equal(await page.locator("#board .reason").count(), 2);
  await assertInView(page, "#board", "#verdict", "#back", "#onward");
  await photograph(t, page, "phone");
  await tap(t, point(page, "C19"));
  await verdict(page, "This line is over.");
  await tap(t, page.locator("#back"));
  await tap(t, page.locator("#pass"));
  await verdict(page, /Wrong.*Black passes.*White is alive./);
  await tap(t, page.locator("#back"));
  await tap(t, page.locator("#hint"));
  assert.equal(await page.locator("#board .highlight").count(), 9);
  await tap(t, page.locator("#hint"));
  assert.equal(await point(page, "B19").locator(".highlight").count(), 1);
  await tap(t, point(page, "B19"));
  await verdict(page, /Solved|Go on/);
  for (const key of ["ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  assert.deepEqual([await page.innerText("#name"), await stoneAt(page, "B19")], ["Two", "B"]);
  assert.ok((await point(page, "A19").boundingBox()).width >= 30);
});

inChromium("without a proof the author's tree judges, with its labels and its words", async (t) => {
  const page = await open(t, ["solve", "--nodes", "1"], `(;${STONES}LB[ba:A];B[ba]TR[da]C[Well seen.RIGHT])`);
  assert.equal(await point(page, "B19").locator(".label").textContent(), "A");
  await point(page, "B19").click();
  await verdict(page, "Well seen.");
  assert.equal(await page.innerText("#verdict .stamp b"), "Solved");
  assert.equal(await point(page, "D19").locator(".label").textContent(), "△");
});

inBoth("no answer shows in the list, after a reload or through a link, and Back returns", async (t) => {
  const page = await open(t, SOLVE);
  const assertHidden = async () => {
    assert.doesNotMatch((await page.innerText("#list")) + (await page.innerText("#heading")), /\b(ko|seki|dead|alive)\b/);
    assert.equal(await page.locator("#board .choice, #tree svg, #answer:not(:empty)").count(), 0);
  };
  await assertHidden();
  await page.click("#next");
  await page.click("#reveal");
  assert.match(await page.innerText("#answer"), /Black kills with/);
  await page.click("#next");
  await assertHidden();
  await page.goBack();
  await page.locator("#name", { hasText: "Bulky five" }).waitFor();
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
  await page.locator("#statuses button", { hasText: "dead" }).click();
  await verdict(page, "Wrong");
  await page.locator("#statuses button", { hasText: "alive" }).click();
  await verdict(page, "Solved");
  await page.reload();
  assert.equal(await page.locator("#list .tag.good").innerText(), "solved");
  await page.selectOption("#filter", "unsolved");
  assert.equal(await page.innerText("#count"), "1 of 2 problems");
});

inChromium("a turned and recoloured problem is the same problem, also by keyboard", async (t) => {
  const page = await open(t, SOLVE, PAIR);
  await page.evaluate(() => (Math.random = () => 0.49));
  await page.check("#disguise");
  assert.deepEqual([await page.innerText("#question"), await stoneAt(page, "B18")], ["Black to live.", "B"]);
  const [corner, vital] = [await point(page, "A19").boundingBox(), await point(page, "B18").boundingBox()];
  assert.ok(corner.x > vital.x && corner.y > vital.y);
  await page.focus("#board");
  for (const key of [...Array(9).fill(["ArrowRight", "ArrowDown"]).flat(), "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await verdict(page, "Black is alive.");
});

inChromium("shuffling changes the order and keeps every problem", async (t) => {
  const page = await open(t, SOLVE);
  const before = await page.locator("#list .name").allTextContents();
  await page.check("#shuffle");
  const shuffled = await page.locator("#list .name").allTextContents();
  assert.notDeepEqual(shuffled, before);
  assert.deepEqual(shuffled.sort(), before.sort());
});

inBoth("every starter problem is played to its end, with the outcome of answers.tsv", async (t) => {
  const page = await open(t, SOLVE, undefined, PHONE);
  assertAllSolved(await page.evaluate(solveEach, ANSWERS));
});

inBoth("every point in sight gets a verdict and a reply, on the first turn and the second", async (t) => {
  const page = await open(t, SOLVE);
  for (const name of ["bulky-five", "bent-four-ko", "corner-six-no-liberty", "ko-in-a-narrow-corner", "seki-saves-the-corner"]) {
    await page.locator("#list button").nth(ANSWERS.findIndex((it) => it.name === name)).click();
    const tried = await page.evaluate(tryEveryPoint);
    assertAllAnswered(tried, name);
    const goesOn = tried.find((it) => it.words.startsWith("Right"));
    if (!goesOn) continue;
    await point(page, goesOn.move).click();
    await verdict(page, "Go on");
    assertAllAnswered(await page.evaluate(tryEveryPoint), `${name} after ${goesOn.move}`);
  }
});

inChromium("an illegal move is refused with its reason", async (t) => {
  const page = await open(t, SOLVE, "(;AB[ac:fc][fb][fa]AW[ab:eb][ea][ba]PL[B])");
  await point(page, "A19").click();
  await verdict(page, "Black cannot play A19: the move is suicide.");
  assert.equal(await stoneAt(page, "A19"), "");
});

inChromium("a booklet has its answers at the end, and each page fits A4 and Letter", async (t) => {
  const hostile = `(;GN[${HOSTILE}]C[${HOSTILE}]${STONES}PL[B])`;
  const page = await open(t, [...SOLVE, "--sheet"], hostile.repeat(13));
  const sections = await page.locator("section").allInnerTexts();
  assert.match(sections.map((text) => (text.includes("kills with B19") ? "key" : "problems")).join(), /^problems,problems(,key)+$/);
  assert.equal(await page.evaluate(() => window.hacked ?? document.images.length), 0);
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format });
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, sections.length);
  }
});

inChromium("a move that the budget did not settle is called so, and gets a reply", async (t) => {
  const page = await open(t, ["solve", "--nodes", "6000"], starterNamed("l-plus-one-kill"));
  const tried = await page.evaluate(tryEveryPoint);
  const unproven = tried.filter((it) => !/^(Right|Solved|Wrong)|cannot play/.test(it.words));
  assert.ok(unproven.length > 0);
  for (const { move, words } of unproven) assert.match(words, new RegExp(`^Not provenWhite ${move}, Black \\w\\d.*the reply is a guess`, "s"));
});
