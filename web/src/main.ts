// Starts the page, and ties its controls to its two screens.
import { Goban, PASS } from "../../src/report/web/board.js";
import { byId, field, titleOf } from "../../src/report/web/dom.js";
import { Analysis } from "./analysis.ts";
import type { Book } from "./database.ts";
import { clerk, searcher } from "./engine.ts";
import { download, onChosen, onDropped, picture, read } from "./files.ts";
import { ENDLESS, Library } from "./library.ts";
import { hashIn, parsedLink, remembered, type Tab } from "./link.ts";
import { attempt, notify, on } from "./notice.ts";
import { withPicturesRead } from "./pictures/dialog.ts";
import { exported, importProgress, migrate } from "./progress.ts";
import type { Tool } from "./setup.ts";
import { chooseTheme, offerThemes } from "./themes.ts";
import { Training } from "./training.ts";
import { keepOffline } from "./updates.ts";
import { startWork, stopWork } from "./work.ts";

/** A tree may cost so many times what its answer was allowed. */
const TREE_SHARE = 8;
/** A longer text is no link. */
const LONGEST_LINK = 100_000;

keepOffline();
const loaded = clerk.ask("starter", {});
// Nothing can be shown without the solver, so the user is told if it fails.
attempt(() => loaded);
const { problems, themes } = await loaded;
const starter = { name: "Starter problems", problems };
offerThemes(themes);
const library = await Library.open(starter, () => training.draw());
const goban = new Goban(byId("board"), (at) => attempt(() => screen().tap(at)));
const [analysis, training] = [new Analysis(goban, starter), new Training(goban, library)];
const screens = { analyse: analysis, train: training };
const screen = (): Analysis | Training => (training.isShown ? training : analysis);
/** The screens that have been given a state. */
const begun = new Set<Tab>();

function turnTo(tab: Tab): void {
  stopWork();
  document.body.dataset.screen = tab;
  for (const it of Object.keys(screens)) byId(`to-${it}`).ariaPressed = String(it === tab);
}

/** Each screen is as it was left, on this visit or the last. */
async function visit(tab: Tab): Promise<void> {
  const hash = begun.has(tab) ? undefined : await remembered(tab);
  turnTo(tab);
  if (begun.has(tab)) return screens[tab].resume();
  begun.add(tab);
  const begin = (): Promise<void> => screens[tab].begin();
  await (hash ? screens[tab].follow(parsedLink(hash)[1]).catch(begin) : begin());
}

function change(tab: Tab): Promise<void> {
  notify([]);
  return visit(tab);
}

/** Goes to a screen with something new for it. */
async function enter(tab: Tab, show: () => Promise<void>): Promise<void> {
  turnTo(tab);
  try {
    await show();
    begun.add(tab);
  } catch (error) {
    await visit(tab);
    throw error;
  }
}

async function follow(hash: string): Promise<void> {
  const [tab, link] = parsedLink(hash);
  chooseTheme(link.theme);
  await enter(tab, () => screens[tab].follow(link));
}

async function train(book: Book): Promise<void> {
  const { name } = await library.add(book);
  await enter("train", () => training.open(name));
}

/** A bad file leaves the board as it is, and stops no other. */
async function open(files: File[]): Promise<void> {
  const [first] = files;
  const hash = first && files.length === 1 && first.size < LONGEST_LINK && hashIn(await first.text());
  if (hash) return follow(hash);
  const failed = (error: Error) => ({ problems: [], errors: [error.message], warnings: [] });
  const contents = [];
  for (const file of await withPicturesRead(files)) contents.push(await read(file).catch(failed));
  const [errors, found] = [contents.flatMap((it) => it.errors), contents.flatMap((it) => it.problems)];
  const book = { name: first?.name ?? "", problems: found };
  notify([...errors, ...contents.flatMap((it) => it.warnings)], errors.length > 0 ? "bad" : "warning");
  if (found.length === 0) return;
  await (training.isShown && !found.some((it) => it.game) ? train(book) : enter("analyse", () => analysis.open(book)));
}

function save(ask: "tree" | "certificate", ending: string, type: string): void {
  const [{ name, sgf }, nodes] = [analysis.setup, (analysis.line?.referee.nodes ?? 0) * TREE_SHARE];
  const job = async (): Promise<void> => download(`${name || "problem"}.${ending}`, await searcher.ask(ask, { sgf, nodes }), type);
  startWork(job, () => analysis.draw());
}

const CLICKS: Record<string, () => unknown> = {
  "to-analyse": () => change("analyse"),
  "to-train": () => change("train"),
  start: () => screen().move((it) => it.keep(0)),
  undo: () => screen().undo(),
  pass: () => screen().play(PASS),
  forward: () => analysis.move((it) => it.forward()),
  stop: stopWork,
  more: () => screen().goOn(),
  previous: () => analysis.step(-1),
  next: () => analysis.step(1),
  clear: () => analysis.edit({ stones: { black: [], white: [] }, target: [] }),
  "turn-B": () => analysis.edit({ player: "B", name: analysis.setup.name }),
  "turn-W": () => analysis.edit({ player: "W", name: analysis.setup.name }),
  "read-text": () => open([new File([field("text").value], "pasted")]),
  "review-game": () => analysis.reviewGame(),
  "keep-mistakes": () => analysis.review && train({ name: `Mistakes in ${titleOf(analysis.review.name.replace(/#1$/, ""))}`, problems: analysis.review.problems }),
  "keep-book": () => train(analysis.shelf.book),
  "save-sgf": () => save("tree", "sgf", "application/x-go-sgf"),
  "save-certificate": () => save("certificate", "jsonl", "application/jsonl"),
  "save-picture": async () => download(`${analysis.setup.name || "problem"}.png`, await picture(), "image/png"),
  "copy-link": () => navigator.clipboard.writeText(location.href).then(() => notify(["The link is copied. It holds the position and the moves."], "good")),
  hint: () => training.hint(),
  onward: () => training.next(),
  another: () => training.another(),
  "to-endless": () => training.open(ENDLESS.name),
  reveal: () => training.reveal(),
  "whole-board": () => training.showWholeBoard(),
  examine: async () => {
    const { line } = training;
    training.giveUp();
    training.draw();
    if (line) await enter("analyse", () => analysis.show(line.referee.setup.sgf, line.playout.moves));
  },
  export: () => download("tsumego-progress.json", exported(library), "application/json"),
  "remove-book": async () => {
    const { book } = training;
    const question = book === ENDLESS ? "Forget your level?" : book === starter ? "Forget your progress in this book?" : "Remove this book, and your progress in it?";
    if (!confirm(question)) return;
    await library.remove(book.name);
    await training.open(book.name);
  },
};
for (const [id, action] of Object.entries(CLICKS)) on(id, "click", action);
for (const { id, dataset } of document.querySelectorAll<HTMLElement>("[data-tool]")) on(id, "click", () => analysis.takeUp(dataset.tool as Tool));
for (const zoom of document.querySelectorAll<HTMLElement>("[data-zoom]")) zoom.addEventListener("click", () => analysis.zoom(zoom.dataset.zoom ?? "all"));
on("problem", "change", () => analysis.choose(Number(field("problem").value)));
on("book", "change", () => training.open(field("book").value));
on("level", "change", () => training.chooseLevel(Number(field("level").value)));
on("theme", "change", () => (training.isShown ? training.open(training.book.name) : analysis.step(0)));
on("size", "change", () => analysis.resize(Number(field("width").value), Number(field("height").value)));
on("all-moves", "change", () => analysis.resume());
on("replies", "change", () => analysis.resume());
on("frame", "change", () => analysis.draw());
onDropped(open);
onChosen("file", open);
onChosen("camera", open);
onChosen("book-file", open);
onChosen("import", async ([file]) => {
  if (await importProgress(library, (await file?.text()) ?? "")) notify(["Your progress is imported."], "good");
  if (!training.line) await training.next();
});

const KEYS: Record<string, string | undefined> = { ArrowLeft: "undo", ArrowRight: "forward", Home: "start", PageUp: "previous", PageDown: "next", p: "pass", h: "hint", n: "onward", a: "another" };
document.addEventListener("keydown", (event) => {
  const [control, { target, key }] = [document.getElementById(KEYS[event.key] ?? ""), event];
  const isIn = (selector: string): boolean => target instanceof Element && target.matches(selector);
  // In a list that has just been used, these two would change the problem.
  const isForAField = isIn("textarea, input[type=number]") || (isIn("select") && key !== "ArrowLeft" && key !== "ArrowRight");
  if (!control || isForAField || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (control.checkVisibility()) control.click();
});
addEventListener("hashchange", () => attempt(() => follow(location.hash.slice(1))));

attempt(async () => {
  try {
    await migrate(library);
    const hash = location.hash.slice(1) || (await remembered("last"));
    if (hash) await follow(hash);
  } finally {
    if (begun.size === 0) await visit("analyse");
  }
});
