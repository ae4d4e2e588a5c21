// The built site, with the real solver.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, HOSTILE, PHONE, fitsItsWidth, inBoth, newPage, photograph, point, stoneAt } from "./browsers.js";
import { STONES } from "./reports.js";
import { askWorker, serve } from "./site.js";

const THREE = `(;${STONES}PL[B])`;
const has = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const idle = (page) => page.locator("#working[hidden]").waitFor({ state: "attached" });
const choose = (page, id, name, content) => page.setInputFiles(id, { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
const tsumego = (input, ...flags) => execFileSync(process.env.TSUMEGO, flags, { input, encoding: "utf8", stdio: "pipe" });

async function visit(t, sgf, device = DESKTOP, prepare = undefined) {
  const site = await serve();
  t.after(site.close);
  const page = await newPage(t, t.browser, device);
  if (prepare) await page.addInitScript(prepare);
  await page.goto(site.url + (sgf ? `#${encodeURIComponent(sgf)}` : ""));
  await page.locator("#cards .card").nth(1).waitFor();
  return Object.assign(page, { site });
}

/** The bytes of what a button downloads. */
async function saved(page, id) {
  await page.evaluate(() => {
    window.blob = null;
    URL.createObjectURL = (blob) => ((window.blob = blob), "");
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click(id);
  while (!(await page.evaluate(() => Boolean(window.blob)))) await page.waitForTimeout(50);
  return Buffer.from(await page.evaluate(async () => [...new Uint8Array(await window.blob.arrayBuffer())]));
}

inBoth("with a node budget it gives the command line's answers", async (t) => {
  const page = await visit(t);
  const nodes = 30_000;
  const problems = readFileSync("../../problems/starter.sgf", "utf8").trim().split("\n");
  const reports = await page.evaluate(askWorker, problems.map((sgf) => ({ ask: "solve", sgf, moves: [], nodes })));
  const native = tsumego("", "solve", "--json", "--jobs=1", "--memory=96", `--nodes=${nodes}`).trim().split("\n").map(JSON.parse);
  const gist = ({ outcome, proven, ko, nodes, rank, line }) => ({ outcome, proven, ko, nodes, rank, line });
  assert.deepEqual(reports.map(({ answer }) => gist(answer.solution)), native.map(gist));
  await photograph(t, page, "site");
});

inBoth("a position is set up on a phone, solved for each side, and kept in its link", async (t) => {
  const page = await visit(t, null, PHONE);
  const tap = (target) => (t.browser === "chromium" ? target.tap() : target.click());
  await tap(page.locator("#clear"));
  await tap(page.locator("[data-zoom='top left']"));
  await page.check("#turn-B");
  assert.ok((await point(page, "A19").boundingBox()).width >= 35);
  for (const [tool, stones] of [["B", "A17 B17 C17 D17 E17 E18 E19"], ["W", "A18 B18 C18 D18 D19 B19"]]) {
    await page.check(`#tool-${tool}`);
    for (const vertex of stones.split(" ")) await tap(point(page, vertex));
  }
  await has(page, ".proof", "Black cannot kill");
  await tap(page.locator("#undo"));
  await has(page, ".proof", "Black kills with B19.");
  await has(page, ".proof", "White lives with B19.");
  assert.ok(await fitsItsWidth(page));
  await page.reload();
  await has(page, ".proof", "Black kills with B19.");
  await photograph(t, page, "site-phone");
});

inBoth("a move is answered, and the one that threw the result away is named", async (t) => {
  const page = await visit(t, THREE);
  await page.check("#all-moves");
  await point(page, "A19").locator(".choice.bad").waitFor();
  assert.equal(await point(page, "B19").locator(".choice.good").count(), 1);
  await point(page, "A19").click();
  await has(page, "#slips", "Black threw it away at move 1, A19: dead became alive. B19 would have kept it.");
  await point(page, "B19").and(page.locator(".W")).waitFor();
  await point(page, "C19").click();
  await has(page, "#notice", "suicide");
  await page.keyboard.press("Home");
  await has(page, ".proof", "Black kills");
  await page.keyboard.press("ArrowRight");
  await has(page, ".proof", "White cannot live");
});

inBoth("a tap changes the target", async (t) => {
  const page = await visit(t, `(;${STONES}AB[hb:mb][ha][ma]AW[gc:nc][ga:gb][na:nb]MA[ab]PL[W])`);
  await has(page, ".card", "White lives with B19.");
  await point(page, "J18").click();
  await has(page, ".proof", "White cannot kill");
  assert.equal(await point(page, "K18").locator(".target").count(), 1);
});

inBoth("a long search is a guess, can be stopped, and goes on with more time", async (t) => {
  const page = await visit(t, THREE);
  await page.evaluate(() => (location.hash = "(;AW[cc][fc]AB[ce][ee][hd][ic][cg]MA[cc]PL[B])"));
  await has(page, ".guess", "Only a guess");
  await page.click("#stop");
  assert.equal(await page.locator(".proof").count(), 0);
  await page.click("#more");
  await has(page, "#clock", "Reading");
});

inBoth("files are read as by the command line, and a bad one leaves the board alone", async (t) => {
  const page = await visit(t, THREE);
  await choose(page, "#file", "bad.sgf", "(;SZ[99]AB[aa])");
  await has(page, "#notice", "bad.sgf:1:5: SZ[99] is not a board size from 2 to 19");
  assert.equal(await stoneAt(page, "B18"), "W");
  const zip = "import sys, zipfile; z = zipfile.ZipFile(sys.stdout.buffer, 'w', 8); z.writestr('b/1.sgf', sys.argv[1]); z.close()";
  await choose(page, "#file", "book.zip", execFileSync("python3", ["-c", zip, `(;GN[${HOSTILE}]C[${HOSTILE}]${STONES}PL[W])${THREE}`]));
  await has(page, ".card", "White lives");
  assert.deepEqual(await page.locator("#problem option:not([hidden])").allTextContents(), [HOSTILE, "1.sgf#2"]);
  assert.deepEqual([await page.innerText("#preface"), await page.evaluate(() => window.hacked ?? null)], [HOSTILE, null]);
  await page.click("#paste summary");
  await page.fill("#text", "$$B\n$$ +------\n$$ | . . . X O\n$$ | X X X X O\n$$ | O O O O O");
  await page.click("#read-text");
  await has(page, ".proof", "Black lives with B19.");
});

inBoth("text is pasted with the keyboard, and a file is dropped", async (t) => {
  const page = await visit(t, THREE);
  await page.click("#paste summary");
  await page.fill("#text", `(;${STONES}GN[From the clipboard]PL[W])`);
  await page.locator("#text").selectText();
  await page.keyboard.press("ControlOrMeta+x");
  await page.click("#title");
  await page.keyboard.press("ControlOrMeta+v");
  await has(page, "#title", "From the clipboard");
  await has(page, ".proof", "White lives with B19.");
  await page.evaluate((sgf) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([sgf], "dropped.sgf"));
    document.querySelector("#text").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, THREE);
  await has(page, "#title", "dropped.sgf");
});

inBoth("the tree, the certificate and a picture can be taken away", async (t) => {
  const page = await visit(t, THREE);
  await page.click("#away summary");
  assert.match(tsumego(await saved(page, "#save-sgf"), "check", "-", "--nodes=100000"), /1 ok/);
  assert.match(tsumego(await saved(page, "#save-certificate"), "verify", "-"), /1 verified/);
  assert.equal((await saved(page, "#save-picture")).toString("latin1", 1, 4), "PNG");
});

inBoth("a ko that the opponent takes first is solved, and a move far away is refuted", async (t) => {
  const page = await visit(t);
  const starter = readFileSync("../../problems/starter.sgf", "utf8").split("\n");
  const named = (name) => starter.find((it) => it.includes(`GN[${name}]`));
  await page.click("#to-train");
  await choose(page, "#book-file", "mine.sgf", named("ko-in-a-narrow-corner") + THREE);
  await has(page, "#tally", "2 new");
  await has(page, "#question", "Black to kill.");
  await idle(page);
  await point(page, "A2").click();
  await has(page, "#verdict", "Solved: it is ko.");
  await photograph(t, page, "site-ko");
  await page.click("#next-problem");
  await has(page, "#title", "Problem 2");
  await has(page, "#question", "Black to kill.");
  await idle(page);
  await point(page, "G15").click();
  await has(page, "#verdict", "Wrong: now it is alive.");
});

inBoth("a failed problem comes back, and progress survives a reload, a second tab and an export", async (t) => {
  const page = await visit(t);
  await page.click("#to-train");
  await has(page, "#tally", "50 new");
  await choose(page, "#book-file", "mine.sgf", `${THREE}(;${STONES}PL[W])(;AB[ac:fc][fb][fa]AW[ab:eb][ea]PL[B])`);
  await has(page, "#tally", "3 new");
  await has(page, "#question", "Black to kill.");
  await idle(page);
  await point(page, "A19").click();
  await has(page, "#verdict", "Wrong: now it is alive.");
  await page.click("#next-problem");
  await has(page, "#question", "White to live.");
  await idle(page);
  await page.click("#hint");
  assert.equal(await page.locator("#board .highlight").count(), 9);
  await photograph(t, page, "site-train");
  await point(page, "B19").click();
  await has(page, "#verdict", "Solved");

  const tab = await page.context().newPage();
  await tab.goto(page.site.url);
  await tab.locator("#cards .card").nth(1).waitFor();
  await tab.click("#to-train");
  await has(tab, "#question", "What is the status of White's group?");
  await tab.locator("#statuses button", { hasText: "alive" }).click();
  await has(page, "#tally", "0 new · 0 due · 3 for later");
  await tab.close();

  const file = JSON.parse(await saved(page, "#export"));
  const [failed, , solved] = file.items.filter((it) => it.book === "mine.sgf").map((it) => it.card);
  assert.ok(new Date(failed.due) - new Date(failed.last_review) < new Date(solved.due) - new Date(solved.last_review));
  failed.due = "2020-01-01T00:00:00Z";
  await page.evaluate(() => localStorage.clear());
  await choose(page, "#import", "progress.json", JSON.stringify({ ...file, version: 2 }));
  await has(page, "#notice", "has version 2");
  await choose(page, "#import", "progress.json", JSON.stringify(file));
  await has(page, "#tally", "0 new · 1 due · 2 for later");
  await has(page, "#question", "Black to kill.");
});

inBoth("a game is reviewed, and its mistakes become problems", async (t) => {
  const page = await visit(t);
  const moves = "W[mm];B[ba]";
  await choose(page, "#file", "game.sgf", `(;SZ[13]PC[online-go.com/game/1]PB[Ann]PW[Bo]AB[ac:ec][eb][ea][gd][cf][ck]AW[ab:db][da][kc][kg][kk];${moves})`);
  await page.locator("#review button", { hasText: "Review this game" }).click();
  await page.locator("#review button", { hasText: "Move 1, White N1: group lost" }).click();
  await has(page, ".proof", "White lives with B13.");
  await page.locator("#review button", { hasText: "Add these mistakes" }).click();
  await page.click("#to-train");
  await has(page, "#question", "White to live.");
});

inBoth("without storage it says so, and goes on", async (t) => {
  const page = await visit(t, THREE, DESKTOP, () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.click("#to-train");
  await has(page, "#notice", "storage is full or denied");
  await has(page, "#tally", "50 new");
});

inBoth("after the first visit it works without the network", async (t) => {
  const page = await visit(t, THREE);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  page.site.close();
  await page.reload();
  await has(page, ".proof", "Black kills with B19.");
});

test("a worker that breaks down is started again, with a message", async (t) => {
  const page = await visit(Object.assign(t, { browser: "chromium" }), THREE, { ...DESKTOP, colorScheme: "dark" });
  await idle(page);
  await photograph(t, page, "site-dark");
  const searcher = page.workers().at(-1);
  await searcher.evaluate(() => {
    JSON.stringify = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await page.check("#turn-W");
  await has(page, "#notice", "has been started again");
  await page.click("#more");
  await has(page, ".proof", "White lives with B19.");
});
