// `node speed.js BOOK NODES` sets the site's solver in Chromium beside the command line's, which
// TSUMEGO names. BOOK has one problem a line.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { askWorker, serve } from "./site.js";

const [book, nodes] = [process.argv[2], Number(process.argv[3])];
const run = (command, ...flags) => execFileSync(command, flags, { encoding: "utf8", maxBuffer: 1 << 28 }).trim();
const native = run(process.env.TSUMEGO, "solve", book, "--json", "--jobs=1", "--memory=96", `--nodes=${nodes}`).split("\n").map(JSON.parse);
const [site, browser] = [await serve(), await chromium.launch({ executablePath: process.env.CHROMIUM ?? run("sh", "-c", "command -v chromium") })];
const page = await browser.newPage();
await page.goto(site.url);
await page.locator("#cards .proof").nth(1).waitFor();

const problems = readFileSync(book, "utf8").trim().split("\n");
const first = await page.evaluate(askWorker, problems.map((sgf) => ({ ask: "solve", sgf, moves: [], nodes })));
const speed = (answers) => Math.round(answers.reduce((sum, it) => sum + it.nodes, 0) / answers.reduce((sum, it) => sum + it.seconds, 0));
const answers = first.map((it) => it.answer.solution);
const tries = problems.flatMap((sgf, index) => [[], answers[index].line.slice(0, 1)].map((moves) => ({ ask: "solve", sgf, moves, nodes })));
const replies = (await page.evaluate(askWorker, tries)).filter((_, index) => index % 2).map((it) => it.milliseconds).sort((a, b) => a - b);
console.log({
  nativeNodesASecond: speed(native),
  siteNodesASecond: speed(answers),
  otherNodeCounts: answers.filter((it, index) => it.nodes !== native[index].nodes).length,
  medianReplyMs: replies[replies.length >> 1].toFixed(1),
  mostMiB: Math.max(...first.map((it) => it.bytes)) >> 20,
});
await browser.close();
site.close();
