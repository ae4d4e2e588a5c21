// Drives the HTML reports in headless Chromium. TSUMEGO names the binary, and CHROMIUM the browser
// if it is not on the PATH. Pictures are left in screenshots/.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const STONES = "SZ[19]AB[ac:ec][eb][ea]AW[ab:db][da]";
const HOSTILE = "</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1><!--";
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
const BUDGET = ["--nodes", "100000"];

const folder = mkdtempSync(join(tmpdir(), "tsumego-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Writes a report and opens it offline. The test fails if the page throws or fetches anything. */
async function open(t, command, sgf, device = DESKTOP) {
  const [input, report] = [join(folder, "problems.sgf"), join(folder, "report.html")];
  writeFileSync(input, sgf ?? "");
  const files = sgf ? ["problems.sgf"] : [];
  const run = spawnSync(process.env.TSUMEGO, [...command, ...files, "--output", report], {
    cwd: folder,
    stdio: ["ignore", "ignore", "pipe"],
  });
  assert.ok(run.status === 0 || run.status === 1, String(run.error ?? run.stderr));
  const page = await browser.newPage({ ...device, offline: true });
  const mishaps = [];
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("console", (message) => mishaps.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || mishaps.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(mishaps, []);
  });
  await page.goto(pathToFileURL(report).href);
  await page.waitForSelector("#board svg");
  return page;
}

const point = (page, vertex) => page.locator(`[data-vertex="${vertex}"]`);
const stoneAt = async (page, vertex) => (await point(page, vertex).getAttribute("class")).slice("point ".length);
const comment = (page, text) => page.locator("#comment", { hasText: text }).waitFor();
const photograph = (page, name) => page.screenshot({ path: `screenshots/${name}.png` });

test("the keys and the mouse step through the tree, and stones are captured", async (t) => {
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

test("a reader on a phone hides the answer and tries the problem", async (t) => {
  const page = await open(t, ["solve", ...BUDGET], `(;GN[one]${STONES}PL[W])(;GN[two]${STONES}PL[B])`, PHONE);
  await page.tap("#browse");
  await page.locator("#list button").last().tap();
  assert.equal(await page.innerText("#answer"), "Black kills with B19.");
  await page.check("#try");
  assert.doesNotMatch(await page.innerText("body"), /B19|dead/);
  assert.equal(await page.locator("#board .choice").count(), 0);
  await point(page, "A19").tap();
  await comment(page, "Failed");
  assert.equal(await stoneAt(page, "B19"), "W");
  await photograph(page, "phone");
  await page.tap("#back");
  await point(page, "F16").tap();
  await comment(page, "Not a known solution");
  await page.tap("#back");
  await point(page, "B19").tap();
  await page.locator("#comment:has-text('Solved'), #board .point.W .label").first().waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  assert.ok((await point(page, "A19").boundingBox()).width >= 30);
});

test("the starter problems are filtered by outcome", async (t) => {
  const page = await open(t, ["solve", ...BUDGET]);
  await page.selectOption("#filter", "ko");
  assert.deepEqual(new Set(await page.locator("#list .tag").allTextContents()), new Set(["ko"]));
  assert.equal(await page.innerText("#tags"), "ko");
  await page.click("#forward");
  await photograph(page, "solve");
});

test("among a thousand problems, a finding is found and its evidence played", async (t) => {
  const sound = `(;${STONES}(;B[ba]C[RIGHT])(;B[aa];W[ba]))`;
  const page = await open(t, ["check", ...BUDGET], `${sound.repeat(999)}(;GN[faulty]${STONES}(;B[ba])(;B[aa]C[RIGHT]))`);
  assert.equal(await page.locator("#list button").count(), 1000);
  await page.selectOption("#filter", "wrong solution");
  assert.equal(await page.innerText("#count"), "1 of 1000 problems");
  await page.locator("#findings button", { hasText: "A19 is marked right" }).click();
  await page.keyboard.press("ArrowRight");
  assert.equal(await stoneAt(page, "B19"), "W");
  await photograph(page, "check");
});

test("a grade report shows grades, eyes and influence", async (t) => {
  const page = await open(t, ["grade", "--static"], `(;${STONES.replace("19", "9")}AB[fg][gd]AW[cg][dg][eh])`);
  const rings = (vertex) => point(page, vertex).locator(".ring").count();
  await page.locator("#layers button", { hasText: "Grades" }).click();
  assert.deepEqual([await rings("B8"), await rings("E8")], [1, 0]);
  await point(page, "B8").click();
  await comment(page, /White/);
  await photograph(page, "grade");
  await page.locator("#layers button", { hasText: "Eyes" }).click();
  assert.equal(await point(page, "B9").locator(".label").count(), 1);
  await page.locator("#layers button", { hasText: "Influence" }).click();
  assert.ok((await page.locator("#board .shade").count()) > 20);
  await photograph(page, "influence");
});

test("a grade report opens on the unsettled group and its move", async (t) => {
  const page = await open(t, ["grade"], `(;${STONES.replace("19", "9")}AB[fg][gd]AW[cg][dg][eh])`);
  assert.equal(await point(page, "B9").locator(".label").textContent(), "a");
  assert.match(await page.innerText("body"), /Black kills with B9/);
  await photograph(page, "groups");
});

test("a mistake is picked on the timeline of its game and replayed", async (t) => {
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
  await photograph(page, "review");
});

test("markup in a name or a comment stays text", async (t) => {
  const page = await open(t, ["check", ...BUDGET], `(;GN[${HOSTILE}]${STONES};B[ba]C[${HOSTILE}])`);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await page.innerText("#name"), await page.innerText("#comment")], [HOSTILE, `1. Black B19\n${HOSTILE}`]);
  assert.equal(await page.evaluate(() => window.hacked ?? document.images.length), 0);
});
