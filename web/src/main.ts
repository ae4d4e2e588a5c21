// Starts the page, and ties its controls to its two screens.
import { Goban } from "../../src/report/web/board.js";
import { byId, field, html } from "../../src/report/web/dom.js";
import { Analysis } from "./analysis.ts";
import { clerk, searcher } from "./engine.ts";
import { download, onChosen, onDropped, picture, read } from "./files.ts";
import { attempt, notify, on } from "./notice.ts";
import { PASS, type Problem } from "./protocol.ts";
import { offerReview } from "./review.ts";
import { changed, resized, type Setup, sgfOf, zoomed } from "./setup.ts";
import { addBook, allItems, exported, importProgress, removeBook } from "./store.ts";
import { Training } from "./training.ts";
import { Work } from "./work.ts";

const STARTER = "Starter problems";
/** What a first visit shows. */
const OPENING_PROBLEM = "l-plus-one-kill";
/** A tree may cost so many times what its answer was allowed. */
const TREE_SHARE = 8;

const isTraining = (): boolean => document.body.dataset.screen === "train";
const screen = (): Analysis | Training => (isTraining() ? training : analysis);
const goban = new Goban(byId("board"), (at) => attempt(() => screen().tap(at)));
const empty = { name: "", preface: "", width: 19, height: 19, stars: [], stones: { black: [], white: [] }, target: [], sgf: "" };
const analysis = new Analysis(goban, { ...empty, player: "B", view: [0, 0, 18, 18] });
const training = new Training(goban);
let [book, problems] = [STARTER, [] as Problem[]];

async function describe(sgf: string): Promise<Setup> {
  return { ...(await clerk.ask("describe", { sgf })), sgf };
}

function turnTo(name: "analyse" | "train"): void {
  Work.stopAny();
  document.body.dataset.screen = name;
  byId("board").hidden = false;
  for (const tab of ["analyse", "train"]) byId(`to-${tab}`).ariaPressed = String(tab === name);
}

async function analyse(sgf: string): Promise<void> {
  const setup = await describe(sgf);
  turnTo("analyse");
  field("tool-play").checked = true;
  field("problem").value = String(problems.findIndex((it) => it.sgf === sgf));
  analysis.set(setup);
}

async function choose(index: number): Promise<void> {
  const problem = problems[index];
  if (!problem) return;
  offerReview(problem, (mistake) => analyse(mistake.sgf));
  await analyse(problem.sgf);
}

function shelve(name: string, contents: Problem[]): void {
  [book, problems] = [name, contents];
  const prompt = html("option", { value: -1, hidden: "" }, `Choose from ${name}`);
  byId("problem").replaceChildren(prompt, ...problems.map((it, index) => html("option", { value: index }, it.name)));
}

async function train(name?: string): Promise<void> {
  if (allItems().length === 0) addBook(STARTER, (await clerk.ask("starter", {})).problems);
  turnTo("train");
  await training.next(name);
}

/** A bad file leaves the board as it is, and stops no other. */
async function open(files: File[]): Promise<void> {
  const failed = (error: Error) => ({ problems: [], errors: [error.message], warnings: [] });
  const contents = [];
  for (const file of files) contents.push(await read(file).catch(failed));
  const [errors, found] = [contents.flatMap((it) => it.errors), contents.flatMap((it) => it.problems)];
  notify([...errors, ...contents.flatMap((it) => it.warnings)], errors.length > 0 ? "bad" : "warning");
  if (found.length === 0) return;
  shelve(files[0]?.name ?? "", found);
  if (isTraining() && !found.some((it) => it.game)) await keepBook();
  else await choose(0);
}

async function keepBook(): Promise<void> {
  addBook(book, problems);
  await train(book);
}

async function resize(): Promise<void> {
  const [width, height] = [Number(field("width").value), Number(field("height").value)];
  try {
    const { stars } = await describe(sgfOf({ width, height, player: "B", stones: { black: [0], white: [] }, target: [] }));
    analysis.set(resized(analysis.setup, width, height, stars));
  } finally {
    analysis.draw();
  }
}

function save(ask: "tree" | "certificate", ending: string, type: string): void {
  const { setup, nodes } = analysis.line;
  const work: Work = new Work(() => work.draw(false));
  work.start(0, async () => download(`${setup.name || "problem"}.${ending}`, await searcher.ask(ask, { sgf: setup.sgf, nodes: nodes * TREE_SHARE }), type));
}

async function followLink(): Promise<void> {
  if (location.hash.length > 1) await analyse(new URLSearchParams(`sgf=${location.hash.slice(1)}`).get("sgf") ?? "");
}

const CLICKS: Record<string, () => unknown> = {
  "to-analyse": () => {
    turnTo("analyse");
    analysis.solve();
  },
  "to-train": () => train(),
  undo: () => screen().undo(),
  pass: () => (isTraining() ? training.tap(PASS) : analysis.play(PASS, field("replies").checked)),
  start: () => analysis.goTo(0),
  forward: () => analysis.forward(),
  stop: () => Work.stopAny(),
  more: () => screen().goOn(),
  previous: () => choose(Number(field("problem").value) - 1),
  next: () => choose(Number(field("problem").value) + 1),
  clear: () => {
    field("tool-B").checked = true;
    analysis.set(changed(analysis.setup, { stones: empty.stones, target: [] }));
  },
  "read-text": () => open([new File([field("text").value], "pasted")]),
  "keep-book": keepBook,
  "save-sgf": () => save("tree", "sgf", "application/x-go-sgf"),
  "save-certificate": () => save("certificate", "jsonl", "application/jsonl"),
  "save-picture": async () => download(`${analysis.setup.name || "problem"}.png`, await picture(), "image/png"),
  "copy-link": () => navigator.clipboard.writeText(location.href).then(() => notify(["The link is copied. It holds the whole position."], "good")),
  hint: () => training.hint(),
  "next-problem": () => training.next(),
  reveal: async () => {
    training.giveUp();
    if (training.line) await analyse(training.line.setup.sgf);
  },
  export: () => download("tsumego-progress.json", exported(), "application/json"),
  "remove-book": async () => {
    if (confirm("Remove this book, and your progress in it?")) removeBook(field("book").value);
    await train();
  },
};
for (const [id, action] of Object.entries(CLICKS)) on(id, "click", action);
on("problem", "change", () => choose(Number(field("problem").value)));
on("book", "change", () => training.next());
on("tools", "change", () => analysis.goTo(0));
on("turn", "change", () => analysis.swapTurn(field("turn-B").checked ? "B" : "W"));
on("size", "change", resize);
on("all-moves", "change", () => analysis.solve());
for (const zoom of document.querySelectorAll<HTMLElement>("[data-zoom]")) {
  zoom.addEventListener("click", () => analysis.look(zoomed(analysis.setup, zoom.dataset.zoom ?? "all")));
}
onDropped(open);
onChosen("file", open);
onChosen("book-file", open);
onChosen("import", async ([file]) => {
  notify([`${importProgress((await file?.text()) ?? "")} problems were imported.`], "good");
  await train();
});

const KEYS: Record<string, string | undefined> = { ArrowLeft: "undo", ArrowRight: "forward", Home: "start", PageUp: "previous", PageDown: "next", p: "pass", h: "hint", n: "next-problem" };
document.addEventListener("keydown", (event) => {
  const control = document.getElementById(KEYS[event.key] ?? "");
  const isInAField = event.target instanceof Element && event.target.matches("select, textarea, input:not([type=checkbox])");
  if (!control?.checkVisibility() || isInAField || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control.click();
});
addEventListener("hashchange", () => attempt(followLink));
addEventListener("storage", () => training.listBooks());

attempt(async () => {
  shelve(STARTER, (await clerk.ask("starter", {})).problems);
  try {
    await followLink();
  } finally {
    if (!analysis.setup.sgf) await choose(problems.findIndex((it) => it.name === OPENING_PROBLEM));
  }
});
// It cannot be had without HTTPS or in some private windows, and the page then needs the network.
navigator.serviceWorker?.register("offline.js").catch(() => {});
