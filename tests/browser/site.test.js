// The built site with the real solver: Analyse, links, and life without the network.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { HOSTILE, PHONE, assertInView, has, inBoth, inChromium, photograph, point, stoneAt, tap, verdict } from "./browsers.js";
import { STARTER, starterNamed } from "./playing.js";
import { STONES } from "./reports.js";
import { askWorker } from "./site.js";
import { THREE, choose, idle, saved, visit } from "./visits.js";

const GAME = "(;SZ[13]PC[online-go.com/game/1]PB[Ann]PW[Bo]AB[ac:ec][eb][ea][gd][cf][ck]AW[ab:db][da][kc][kg][kk];W[mm];B[ba])";
const tsumego = (input, ...flags) => execFileSync(process.env.TSUMEGO, flags, { input, encoding: "utf8", stdio: "pipe" });
const played = (page) => page.locator("#line button:not(.ahead)").allTextContents();
const go = (page, hash) => page.evaluate((hash) => (location.hash = hash), hash);

inBoth("with a node budget it gives the command line's answers", async (t) => {
  const page = await visit(t);
  const nodes = 30_000;
  const reports = await page.evaluate(askWorker, STARTER.map((sgf) => ({ ask: "solve", sgf, moves: [], nodes })));
  const native = tsumego("", "solve", "--json", "--jobs=1", "--memory=96", `--nodes=${nodes}`).trim().split("\n").map(JSON.parse);
  const gist = ({ outcome, proven, ko, nodes, rank, line }) => ({ outcome, proven, ko, nodes, rank, line });
  assert.deepEqual(reports.map(({ answer }) => gist(answer.solution)), native.map(gist));
  assert.match(await page.innerText("#title"), /^L plus one kill/);
  assert.equal(await page.locator("#board .outside, #board .safe").count(), 0);
  await photograph(t, page, "site");
});

inBoth("a position is set up on a phone, solved for each side at once, and kept while it is half built", async (t) => {
  const page = await visit(t, { device: PHONE });
  await tap(t, page.locator("#tool-B"));
  for (const control of ["#clear", "[data-zoom='top left']", "#turn-B"]) await tap(t, page.locator(control));
  assert.ok((await point(page, "A19").boundingBox()).width >= 35);
  const place = (stones) => page.evaluate(async (stones) => {
    for (const it of stones.split(" ")) document.getElementById(it.length > 1 ? `point-${it}` : `tool-${it}`).dispatchEvent(new Event("click"));
    await window.press();
  }, stones);
  // The stone in the corner has no liberty.
  await place("A19 A17 B17 C17 D17 E17 E18 E19 W A18 B19");
  await page.reload();
  await has(page, "#cards", "libert");
  assert.deepEqual([await stoneAt(page, "A19"), await page.getAttribute("#tool-W", "aria-pressed")], ["B", "true"]);
  await place("B18 C18 D18 D19 B A19");
  await has(page, ".proof", "Black cannot kill");
  await place("W");
  await tap(t, point(page, "B19"));
  await has(page, ".proof", "Black kills with B19.");
  await has(page, ".proof", "White lives with B19.");
  await assertInView(page, "#board", "#cards", "#undo", "#tools");
  await photograph(t, page, "site-phone");
  await tap(t, page.locator("#undo"));
  await has(page, ".proof", "Black cannot kill");
});

inBoth("a move is answered, the one that threw the result away is named, and nothing loses the line", async (t) => {
  const page = await visit(t, { sgf: THREE });
  await page.check("#all-moves");
  await point(page, "A19").locator(".choice.bad").waitFor();
  assert.equal(await point(page, "B19").locator(".choice.good").count(), 1);
  await has(page, "#legend", "D deadA alive");
  await page.uncheck("#all-moves");
  await point(page, "A19").click();
  await verdict(page, "Black threw it away at move 1, A19: dead became alive. B19 would have kept it.");
  await verdict(page, "two eyes");
  assert.deepEqual(await page.locator(".point:has(.reason)").evaluateAll((all) => all.map((it) => it.dataset.vertex)), ["A19", "C19"]);
  await point(page, "C19").click();
  await verdict(page, "suicide");
  for (const control of ["#tool-erase", "#tool-play", "#to-train", "#to-analyse"]) await page.click(control);
  await page.reload();
  await verdict(page, "White is alive.");
  assert.deepEqual(await played(page), ["A19", "B19"]);

  const link = await page.evaluate(() => location.href);
  assert.match(link, /#[\w=&-]+[a-z]$/);
  await page.selectOption("#problem", { label: "Bulky five" });
  await has(page, ".proof", "Black kills with C1");
  await page.focus("#problem");
  await page.keyboard.press("ArrowRight");
  await has(page, "#line :not(.ahead)", "C1");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await has(page, "#title", "Bulky five");
  await page.click("#paste summary");
  await page.fill("#text", link.slice(0, -20));
  await page.click("#read-text");
  await has(page, "#notice", "damaged or cut off");
  await page.fill("#text", link);
  await page.click("#read-text");
  await verdict(page, "White is alive.");
});

inChromium("a right move gets a reply or is solved, and the user keeps their colour", async (t) => {
  const page = await visit(t, { sgf: starterNamed("bent-four-ko") });
  const press = (selector) => page.evaluate((it) => window.press(document.querySelector(it)), selector);
  let words = await press("#point-B1");
  while (words.startsWith("Right")) words = await press(".point:has(.choice.good)");
  assert.match(words, /^Solved.*It is a ko/);
  assert.equal(await page.locator("#board .choice").count(), 0);

  await go(page, `(;${STONES}PL[W])`);
  await has(page, ".proof", "White lives with B19.");
  assert.match(await press("#point-B19"), /^Solved.*White is alive/);
  await press("#point-F19");
  assert.equal(await stoneAt(page, "F19"), "W");
  await press("#undo");
  await press("#point-F18");
  assert.deepEqual([await stoneAt(page, "F19"), await stoneAt(page, "F18")], ["", "W"]);
});

inChromium("a tap changes the target, or takes another of the diagram's questions", async (t) => {
  const page = await visit(t, { sgf: `(;${STONES}AB[hb:mb][ha][ma]AW[gc:nc][ga:gb][na:nb]MA[ab]PL[W])` });
  await has(page, ".card", "White lives with B19.");
  await point(page, "J18").click();
  await has(page, ".proof", "White cannot kill");
  assert.equal(await point(page, "K18").locator(".target").count(), 1);

  await go(page, `(;${STONES}AB[hb:lb][ha][la]AW[gc:mc][ga:gb][ma:mb]PL[B])`);
  const questions = page.locator("#questions button");
  await questions.last().waitFor();
  const answers = [];
  for (const index of [1, 0]) {
    await questions.nth(index).click();
    await questions.nth(index).and(page.locator("[aria-pressed=true]")).waitFor();
    await idle(page);
    answers.push(await page.locator(".proof p").first().innerText());
  }
  assert.deepEqual(answers.sort(), ["Black kills with B19.", "Black lives with K19."]);
});

inChromium("a connection is named and played out in its own terms", async (t) => {
  const page = await visit(t, { sgf: "(;AW[ba][da][ea][ga][ab:db][gb:hb][gc:gd]AB[eb:fb][ac:fc]MA[da][gb]TSUMEGOGOAL[W connect]PL[W])" });
  await has(page, ".proof h3", "connected");
  await has(page, ".proof", "White connects with F19.");
  await point(page, "H17").click();
  await verdict(page, /Wrong.*White is cut.*connected became cut/);

  await go(page, "(;AB[ma:mb][fb][ac:mc]AW[ba][da][ha][ja][la][ab:eb][hb:lb]PL[W])");
  await page.locator("#questions button", { hasText: "White to connect: the stones at B19 and H19" }).click();
  await has(page, ".proof", "White connects with");
});

inChromium("a long search is a guess, can be stopped, and goes on with more time", async (t) => {
  const page = await visit(t, { sgf: THREE });
  await go(page, "(;AW[cc][fc]AB[ce][ee][hd][ic][cg]MA[cc]PL[B])");
  await has(page, ".guess", "A guess");
  await page.click("#stop");
  assert.equal(await page.locator(".proof").count(), 0);
  await page.click("#more");
  await page.locator("#stop").waitFor();
});

inChromium("files are read as by the command line, and a bad one leaves the board alone", async (t) => {
  const page = await visit(t, { sgf: THREE });
  await choose(page, "#file", "bad.sgf", "(;SZ[99]AB[aa])");
  await has(page, "#notice", "bad.sgf: SZ[99] is not a board size from 2 to 19");
  assert.equal(await stoneAt(page, "B18"), "W");
  const zip = "import sys, zipfile; z = zipfile.ZipFile(sys.stdout.buffer, 'w', 8); z.writestr('b/1.sgf', sys.argv[1]); z.close()";
  await choose(page, "#file", "book.zip", execFileSync("python3", ["-c", zip, `(;GN[${HOSTILE}]C[${HOSTILE}]${STONES}PL[W])${THREE}`]));
  await has(page, "#preface", HOSTILE);
  assert.deepEqual(await page.locator("#problem option:not([hidden])").allTextContents(), [HOSTILE, "1, no. 2"]);
  await page.reload();
  await has(page, ".card", "White lives");
  assert.equal(await page.locator("#problem option:not([hidden])").count(), 2);
  assert.deepEqual([await page.innerText("#preface"), await page.evaluate(() => window.hacked ?? null)], [HOSTILE, null]);
  await page.click("#paste summary");
  await page.fill("#text", "$$B\n$$ +------\n$$ | . . . X O\n$$ | X X X X O\n$$ | O O O O O");
  await page.click("#read-text");
  await has(page, ".proof", "Black lives with B19.");
});

inBoth("text is pasted with the keyboard, and a file is dropped", async (t) => {
  const page = await visit(t, { sgf: THREE });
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
  await has(page, "#title", "Dropped");
});

inChromium("the tree, the certificate and a picture can be taken away", async (t) => {
  const page = await visit(t, { sgf: THREE });
  await page.click("#away summary");
  assert.match(tsumego(await saved(page, "#save-sgf"), "check", "-", "--nodes=100000"), /1 ok/);
  assert.match(tsumego(await saved(page, "#save-certificate"), "verify", "-"), /1 verified/);
  assert.equal((await saved(page, "#save-picture")).toString("latin1", 1, 4), "PNG");
});

inBoth("a game is reviewed on a phone, the review is kept, and its mistakes become problems", async (t) => {
  const page = await visit(t, { device: PHONE });
  await choose(page, "#file", "game.sgf", GAME);
  await page.click("#review-game");
  await has(page, "#title", "Move 1: group lost");
  // Another device has only the link.
  const other = await visit(t, { hash: await page.evaluate(() => location.hash.slice(1)), device: PHONE });
  await other.locator("#review button", { hasText: "Move 1, White N1: group lost" }).click();
  await has(other, ".proof", "White lives with B13.");
  assert.deepEqual([await point(other, "N1").textContent(), await point(other, "B13").textContent()], ["✗", "✓"]);
  await assertInView(other, "#board", "#cards", "#replays", "#undo");
  await photograph(t, other, "site-review");
  await other.locator("#replays button", { hasText: "Played: N1" }).click();
  await verdict(other, "White is dead.");
  await other.click("#keep-mistakes");
  await has(other, "#question", "White to live.");
  await point(other, "N1").click();
  await verdict(other, /Wrong.*White is dead/);
});

inChromium("a running review is shown and outlasts a tap, and a wasted move is replayed as one", async (t) => {
  const page = await visit(t, { device: PHONE });
  await choose(page, "#file", "game.sgf", GAME.replace(/\)$/, ";W[gk];B[aa])"));
  await page.locator("#review-game").waitFor();
  const words = await page.evaluate(() => {
    for (const id of ["review-game", "point-F6"]) document.getElementById(id).dispatchEvent(new MouseEvent("click"));
    return document.getElementById("cards").textContent;
  });
  assert.match(words, /^Reviewing the game/);
  await has(page, "#title", "Move 1: group lost");
  await has(page, "#review", "straight three");
  await page.click("#next");
  await page.locator("#replays button", { hasText: "Played: A13" }).click();
  await verdict(page, /^Played.*was dead already/);
});

inBoth("it works without the network, also as index.html, and a new build takes over", async (t) => {
  const page = await visit(t, { sgf: THREE });
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  page.site.edits["offline.js"] = (script) => script.replace(/"[0-9a-f]{16}"/g, '"new"');
  page.site.edits["index.html"] = (html) => html.replace("Nothing leaves", "Still nothing leaves");
  await page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 20));
  });
  await page.evaluate(() => location.reload());
  await has(page, "#words", "Still nothing leaves");
  await has(page, ".proof", "Black kills with B19.");
  assert.deepEqual(await page.evaluate(async () => (await caches.keys()).map((it) => it.split(" ").at(-1))), ["new"]);
  page.site.close();
  await page.goto(`${page.site.url}index.html`);
  await has(page, ".proof", "Black kills with B19.");
  const manifest = await page.evaluate(async () => (await fetch(document.querySelector("[rel=manifest]").href)).json());
  assert.equal(manifest.display, "standalone");
});

/** In a worker: takes all the memory that is left, before a problem that is named for it. */
function hogMemory() {
  const instantiate = WebAssembly.instantiateStreaming;
  let memory;
  WebAssembly.instantiateStreaming = async (...source) => {
    const made = await instantiate(...source);
    memory = made.instance.exports.memory;
    return made;
  };
  addEventListener("message", ({ data }) => {
    try {
      while (data.ask === "solve" && data.sgf.includes("Hog")) memory.grow(1);
    } catch {
      // It is all taken.
    }
  });
}

inBoth("a worker that runs out of memory is started again, with a message that clears itself", async (t) => {
  const page = await visit(t, { sgf: THREE, edits: { "worker.js": (script) => `(${hogMemory})();${script}` } });
  await go(page, "(;GN[Hog]AW[cc][fc]AB[ce][ee][hd][ic][cg]MA[cc]PL[B])");
  await has(page, "#notice", "ran out of memory");
  await go(page, `(;${STONES}PL[W])`);
  await has(page, ".proof", "White lives with B19.");
  if (t.browser === "chromium") await page.locator("#notice:empty").waitFor({ state: "attached" });
});
