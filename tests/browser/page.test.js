// The HTML reports with their answers shown. Pictures are left in screenshots/.
import assert from "node:assert/strict";
import { HOSTILE, comment, inBoth, photograph, point, stoneAt } from "./browsers.js";
import { BUDGET, STONES, open } from "./reports.js";

inBoth("the keys and the mouse step through the tree, and stones are captured", async (t) => {
  const page = await open(t, ["check", ...BUDGET], `(;${STONES}(;B[ba]C[RIGHT];W[aa];B[ca])(;B[aa];W[ba]))`);
  assert.equal(await page.locator("#board .target").count(), 5);
  assert.ok((await page.locator("#board .outside").count()) > 0);
  await page.keyboard.press("ArrowRight");
  assert.equal(await stoneAt(page, "B19"), "B");
  await page.keyboard.press("End");
  assert.equal(await stoneAt(page, "B18"), "");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await stoneAt(page, "B18"), "W");
  await page.click("#back");
  await page.keyboard.press("ArrowDown");
  assert.deepEqual([await stoneAt(page, "A19"), await stoneAt(page, "B19")], ["B", ""]);
  await page.locator("#tree .node").last().click();
  assert.deepEqual([await stoneAt(page, "A19"), await stoneAt(page, "B19")], ["", "W"]);
});

inBoth("the starter problems are filtered by outcome", async (t) => {
  const page = await open(t, ["solve", ...BUDGET]);
  await page.check("#answers");
  await page.selectOption("#filter", "ko");
  assert.deepEqual(new Set(await page.locator("#list .tag.good").allTextContents()), new Set(["ko"]));
  const first = await page.innerText("#name");
  await page.locator("#list button").first().focus();
  for (const key of ["ArrowDown", "PageDown"]) {
    await page.keyboard.press(key);
    assert.notEqual(await page.innerText("#name"), first);
    assert.equal(await page.innerText("#tags"), "ko");
  }
  await page.click("#forward");
  await photograph(t, page, "solve");
});

inBoth("among a thousand problems, a finding is found and its evidence played", async (t) => {
  const sound = `(;${STONES}(;B[ba]C[RIGHT])(;B[aa];W[ba]))`;
  const page = await open(t, ["check", ...BUDGET], `${sound.repeat(999)}(;GN[faulty]${STONES}(;B[ba])(;B[aa]C[RIGHT]))`);
  assert.equal(await page.locator("#list button").count(), 1000);
  await page.selectOption("#filter", "wrong solution");
  assert.equal(await page.innerText("#count"), "1 of 1000 problems");
  assert.deepEqual(await page.locator("#choices .bad").allTextContents(), ["✗ A19"]);
  assert.match(await page.innerText("#notes"), /It repeats problems.sgf#1/);
  await page.locator("#findings button", { hasText: "A19 is marked right" }).click();
  await page.keyboard.press("ArrowRight");
  assert.equal(await stoneAt(page, "B19"), "W");
  await photograph(t, page, "check");
});

inBoth("a grade report shows grades, eyes and influence", async (t) => {
  const page = await open(t, ["grade", "--static"], `(;${STONES.replace("19", "9")}AB[fg][gd]AW[cg][dg][eh])`);
  const rings = (vertex) => point(page, vertex).locator(".ring").count();
  await page.locator("#layers button", { hasText: "Grades" }).click();
  assert.deepEqual([await rings("B8"), await rings("E8")], [1, 0]);
  await point(page, "B8").click();
  await comment(page, /White/);
  await photograph(t, page, "grade");
  await page.locator("#layers button", { hasText: "Eyes" }).click();
  assert.equal(await point(page, "B9").locator(".label").count(), 1);
  await page.locator("#layers button", { hasText: "Influence" }).click();
  assert.ok((await page.locator("#board .shade").count()) > 20);
  await photograph(t, page, "influence");
});

inBoth("a grade report opens on the unsettled group and its move", async (t) => {
  const page = await open(t, ["grade"], `(;${STONES.replace("19", "9")}AB[fg][gd]AW[cg][dg][eh])`);
  assert.equal(await point(page, "B9").locator(".label").textContent(), "a");
  assert.match(await page.innerText("body"), /Black kills with B9/);
  await photograph(t, page, "groups");
});

inBoth("a mistake is picked on the timeline of its game and replayed", async (t) => {
  const stones = "SZ[13]AB[ac:ec][eb][ea][gd][cf][ck]AW[ab:db][da][kc][kg][kk]";
  const page = await open(t, ["review"], `(;${stones};W[mm];B[ba];W[gk];B[aa])`);
  const marks = page.locator("#timeline button");
  assert.deepEqual(await marks.allTextContents(), ["1", "4"]);
  await marks.last().click();
  assert.equal(await stoneAt(page, "G3"), "W");
  await marks.first().click();
  await page.locator("#findings button", { hasText: "Replay the better move" }).click();
  assert.equal(await stoneAt(page, "B13"), "W");
  await page.locator("#findings button", { hasText: "Replay the move of the game" }).click();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await stoneAt(page, "N1"), await stoneAt(page, "B13")], ["W", "B"]);
  await photograph(t, page, "review");
});

inBoth("after some moves, the heading still asks the problem's own question", async (t) => {
  const page = await open(t, ["solve", "--after", "A19", ...BUDGET], `(;${STONES}PL[B])`);
  assert.deepEqual([await page.innerText("#question"), await page.innerText("#tags")], ["Black to kill.", "after A19: alive"]);
  assert.equal(await stoneAt(page, "A19"), "B");
  assert.equal(await page.innerText("#name"), "problems.sgf#1");
});

inBoth("markup in a name or a comment stays text", async (t) => {
  const page = await open(t, ["check", ...BUDGET], `(;GN[${HOSTILE}]${STONES};B[ba]C[${HOSTILE}])`);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await page.innerText("#name"), await page.innerText("#comment")], [HOSTILE, `1. Black B19\n${HOSTILE}`]);
  assert.equal(await page.evaluate(() => window.hacked ?? document.images.length), 0);
});
