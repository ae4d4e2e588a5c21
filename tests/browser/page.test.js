// The HTML reports with their answers shown. Pictures are left in screenshots/.
import assert from "node:assert/strict";
import { HOSTILE, PHONE, assertInView, inBoth, inChromium, photograph, point, stoneAt, verdict } from "./browsers.js";
import { STARTER, assertAllAnswered, tryEveryPoint } from "./playing.js";
import { BUDGET, STONES, open } from "./reports.js";

inBoth("the keys and the mouse step through the tree, and stones are captured", async (t) => {
  const page = await open(t, ["check", ...BUDGET], `(;${STONES}(;B[ba]C[RIGHT];W[aa];B[ca])(;B[aa];W[ba]))`);
  assert.equal(await page.locator("#board .target").count(), 5);
  assert.equal(await page.locator("#board .outside").count(), 0);
  await page.check("#frame");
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

inChromium("problems are filtered by outcome and by theme", async (t) => {
  const page = await open(t, ["solve", ...BUDGET], [STARTER[1], ...STARTER.slice(43, 47)].join(""));
  await page.check("#answers");
  await page.selectOption("#filter", "ko");
  assert.deepEqual(new Set(await page.locator("#list .tag.good").allTextContents()), new Set(["ko"]));
  const first = await page.innerText("#name");
  await page.locator("#list button").first().focus();
  for (const key of ["ArrowDown", "PageDown"]) {
    await page.keyboard.press(key);
    assert.notEqual(await page.innerText("#name"), first);
    assert.equal(await page.innerText("#tags .good"), "ko");
  }
  await page.selectOption("#filter", "theme:nakade");
  await page.locator("#tags .fair", { hasText: "nakade" }).waitFor();
  assert.equal(await page.locator("#list button", { hasText: "Bulky five" }).count(), 1);
  assert.equal(await page.locator("#list button", { hasText: "Seki" }).count(), 0);
  await page.click("#forward");
  await photograph(t, page, "solve");
});

inChromium("among a thousand problems, a finding is found and its evidence played", async (t) => {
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
  await verdict(page, /White/);
  await photograph(t, page, "grade");
  await page.locator("#layers button", { hasText: "Eyes" }).click();
  assert.equal(await point(page, "B9").locator(".label").count(), 1);
  await page.locator("#layers button", { hasText: "Influence" }).click();
  assert.ok((await page.locator("#board .shade").count()) > 20);
  await photograph(t, page, "influence");
});

inChromium("a grade report opens on the unsettled group and its move", async (t) => {
  const page = await open(t, ["grade"], `(;${STONES.replace("19", "9")}AB[fg][gd]AW[cg][dg][eh])`);
  assert.equal(await point(page, "B9").locator(".label").textContent(), "a");
  assert.match(await page.innerText("body"), /Black kills with B9/);
  await photograph(t, page, "groups");
});

inBoth("a mistake is picked on the timeline of its game, and replayed", async (t) => {
  const stones = "SZ[13]AB[ac:ec][eb][ea][gd][cf][ck]AW[ab:db][da][kc][kg][kk]";
  const page = await open(t, ["review", "--nodes=20000"], `(;${stones};W[mm];B[ba];W[gk];B[aa])`, PHONE);
  const marks = page.locator("#timeline button");
  assert.deepEqual(await marks.allTextContents(), ["1", "4"]);
  await marks.last().click();
  assert.equal(await stoneAt(page, "B13"), "B");
  await marks.first().click();
  assert.deepEqual([await point(page, "N1").textContent(), await point(page, "B13").textContent()], ["✗", "✓"]);
  await photograph(t, page, "review");
  await page.locator("#findings button", { hasText: "Better: B13" }).click();
  await verdict(page, /The answer.*White is alive/);
  await page.locator("#findings button", { hasText: "Played: N1" }).click();
  await verdict(page, "White is dead.");
  assert.deepEqual([await stoneAt(page, "N1"), await stoneAt(page, "B13")], ["W", "B"]);
  await assertInView(page, "#board", "#verdict", "#back");
});

inChromium("on a review's page, every move is answered, and a right one that is not the stored one is right", async (t) => {
  // The rectangular six in the corner lives in more ways than one.
  const stones = "SZ[9]AB[ad:ed][ea:ec][gd][cf]AW[ac:dc][da:db][hh]";
  const page = await open(t, ["review", "--nodes=20000"], `(;${stones};W[ii];B[bb])`);
  const tried = await page.evaluate(tryEveryPoint);
  assertAllAnswered(tried, "the mistake");
  const right = tried.filter((it) => /^(Right|Solved)/.test(it.words));
  assert.ok(right.length > 1, JSON.stringify(right));
});

inChromium("after some moves, the heading still asks the problem's own question", async (t) => {
  const page = await open(t, ["solve", "--after", "A19", ...BUDGET], `(;${STONES}PL[B])`);
  assert.deepEqual([await page.innerText("#question"), await page.innerText("#tags .tag")], ["Black to kill.", "after A19: alive"]);
  assert.equal(await stoneAt(page, "A19"), "B");
  assert.equal(await page.innerText("#name"), "Problems, no. 1");
});

inBoth("markup in a name or a comment stays text", async (t) => {
  const page = await open(t, ["check", ...BUDGET], `(;GN[${HOSTILE}]${STONES};B[ba]C[${HOSTILE}])`);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await page.innerText("#name"), await page.innerText("#verdict p")], [HOSTILE, HOSTILE]);
  assert.equal(await page.evaluate(() => window.hacked ?? document.images.length), 0);
});
