// The screen on which a position is set up, solved and played out.
import { type Goban, NAMES, PASS, pictureOf, vertex, widened } from "../../src/report/web/board.js";
import { badge, button, byId, field, html, themeName, titleOf } from "../../src/report/web/dom.js";
import { Refusal } from "../../src/report/web/playout.js";
import { drawLegend, drawReplayed, drawVerdict, mistakeChoices, playedPicture } from "../../src/report/web/verdict.js";
import { answerCard, colouredMoves, colourMeanings } from "./answers.ts";
import type { Book } from "./database.ts";
import { type Link, lineOf } from "./link.ts";
import { attempt, notify } from "./notice.ts";
import type { Mistake, Question } from "./protocol.ts";
import { findMistakes, Review } from "./review.ts";
import { BoardScreen, type Line } from "./screen.ts";
import { changed, describe, emptyBoard, resized, type Setup, type Tool, tapped, zoomed } from "./setup.ts";
import { Shelf } from "./shelf.ts";
import { firstOfTheme } from "./themes.ts";
import { startWork } from "./work.ts";

/** What a first visit shows. */
const OPENING_PROBLEM = "l-plus-one-kill";
const TOOLS = ["play", "B", "W", "erase", "target"] as const;
const REPLAYS = ["played", "better"] as const;
/** Taps in quick succession start one search. */
const PAUSE_MS = 150;

export class Analysis extends BoardScreen {
  shelf: Shelf;
  review: Review | undefined;
  private tool: Tool | "play" = "play";
  /** The positions before this one, each with its line and with whether it was left by an edit. */
  private readonly earlier: { line: Line; wasEdited: boolean }[] = [];
  /** Those of the diagram, once one of them has been chosen. */
  private questions: Question[] = [];
  /** Why the solver cannot take the position. */
  private objection = "";
  private isReviewing = false;

  constructor(
    goban: Goban,
    private readonly starter: Book,
  ) {
    super("analyse", goban);
    this.shelf = new Shelf(starter);
  }

  get setup(): Setup {
    if (!this.line) throw new Error("There is no position yet.");
    return this.line.referee.setup;
  }

  private get mistake(): Mistake | undefined {
    return this.review?.mistakes.find((it) => it.sgf === this.line?.referee.setup.sgf);
  }

  /** Which line of a mistake is on the board, if that is no problem for the judge to rule on. */
  private get replayed(): (typeof REPLAYS)[number] | undefined {
    const { mistake, line } = this;
    return REPLAYS.find((it) => mistake?.isProblem === false && String(mistake[it]) === String(line?.playout.moves));
  }

  protected get state(): Link {
    const { shelf, tool, review, line } = this;
    const place = shelf.index < 0 ? {} : { book: shelf.key?.toString(), problem: String(shelf.index + 1) };
    const replies = field("replies").checked ? "" : "off";
    return { ...place, view: line?.referee.setup.view.join("-"), tool: tool === "play" ? "" : tool, replies, review: review?.link };
  }

  async follow(link: Link): Promise<void> {
    const [setup, moves] = await lineOf(link);
    this.review = link.review ? await Review.linked(link.review) : undefined;
    const stored = link.book ? await Shelf.stored(Number(link.book) || 0) : undefined;
    this.shelf = stored ?? new Shelf(this.starter);
    const index = Number(link.problem) - 1;
    if ((stored || !link.book) && this.shelf.book.problems[index]) this.shelf.index = index;
    const [left = 0, top = 0, right = -1, bottom = -1] = link.view?.split("-").map((it) => Math.trunc(Number(it))) ?? [];
    if (left <= right && right < setup.width && top <= bottom && bottom < setup.height) setup.view = [left, top, right, bottom];
    this.tool = TOOLS.find((it) => it === link.tool) ?? "play";
    field("replies").checked = link.replies !== "off";
    this.set(setup, false, moves);
  }

  begin(): Promise<void> {
    return this.choose(this.shelf.book.problems.findIndex((it) => it.name === OPENING_PROBLEM));
  }

  async open(book: Book): Promise<void> {
    this.shelf = new Shelf(book, Date.now());
    await this.shelf.save();
    await this.choose(0);
  }

  private mistakeBeside(direction: -1 | 1): Mistake | undefined {
    const { review, mistake } = this;
    return mistake && review?.mistakes[review.mistakes.indexOf(mistake) + direction];
  }

  /** The review's next mistake, or else the nearest problem of the chosen theme: in a direction, or for 0 from this one on and round the book. */
  async step(direction: -1 | 0 | 1): Promise<void> {
    const mistake = direction !== 0 && this.mistakeBeside(direction);
    if (mistake) return this.show(mistake.sgf);
    const { problems } = this.shelf.book;
    const at = Math.max(0, this.shelf.index + Math.max(direction, 0));
    const [before, after] = [problems.slice(0, at), problems.slice(at)];
    const found = await firstOfTheme(direction < 0 ? before.reverse() : direction > 0 ? after : [...after, ...before], () => this.draw());
    if (!found) notify([`This book has no ${direction === 0 ? "" : "further "}problem of that theme.`], "warning");
    else if (found !== this.shelf.problem) await this.choose(problems.indexOf(found));
    else this.draw();
  }

  async choose(index: number): Promise<void> {
    const problem = this.shelf.book.problems[index];
    if (!problem) return;
    this.shelf.index = index;
    this.review = problem.mistakes && (await Review.of(problem.name, problem.mistakes));
    await this.show(problem.sgf);
  }

  async show(sgf: string, moves: number[] = []): Promise<void> {
    const setup = await describe(sgf);
    this.tool = "play";
    this.set(setup, false, moves);
    this.goban.bringIntoView();
  }

  /** The position before it can be had back with Undo, line and all. */
  private set(setup: Setup, wasEdited: boolean, moves: number[] = []): void {
    if (this.line) this.earlier.push({ line: this.line, wasEdited });
    this.line = this.newLine(setup, moves);
    this.resume();
  }

  edit(change: Partial<Setup>): void {
    this.set(changed(this.setup, change), true);
  }

  async resize(width: number, height: number): Promise<void> {
    try {
      this.set(resized(this.setup, await emptyBoard(width, height)), true);
    } finally {
      this.draw();
    }
  }

  zoom(corner: string): void {
    this.setup.view = zoomed(this.setup, corner);
    this.draw();
    this.goban.bringIntoView();
  }

  /** The line stays until a stone is changed. */
  takeUp(tool: Tool | "play"): void {
    this.tool = tool;
    this.draw();
  }

  /** While playing, it never goes back to another problem. */
  override undo(): void {
    const [last, isPlaying] = [this.earlier.at(-1), this.tool === "play"];
    if (isPlaying && this.line?.playout.steps.length) super.undo();
    else if (last && (last.wasEdited || !isPlaying)) {
      this.line = this.earlier.pop()?.line;
      this.move((it) => it.resume());
    }
  }

  tap(at: number): void {
    // A stray tap must not end minutes of work.
    if (this.isReviewing) return;
    const isStone = this.line?.playout.steps.length === 0 && this.line.referee.stones.has(at);
    if (this.tool !== "play" || isStone) this.set(tapped(this.setup, this.tool === "play" ? "target" : this.tool, at), true);
    else this.play(at);
  }

  reviewGame(): void {
    const { shelf } = this;
    const { problem } = shelf;
    const job = async (): Promise<void> => {
      if (!problem?.game) return;
      problem.mistakes = await findMistakes(problem.game);
      this.review = await Review.of(problem.name, problem.mistakes);
      await shelf.save();
      if (problem.mistakes[0]) await this.show(problem.mistakes[0].sgf);
    };
    startWork(job, () => {
      this.isReviewing = false;
      this.draw();
    });
    this.isReviewing = true;
    this.draw();
  }

  protected override async work({ playout, referee }: Line, signal: AbortSignal, action: () => Promise<unknown>): Promise<void> {
    [playout.isAnswered, this.objection] = [field("replies").checked, ""];
    if (referee.stones.size === 0) return;
    if (this.tool !== "play") await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    try {
      signal.throwIfAborted();
      await action();
      if (playout.steps.length === 0 || this.tool !== "play") await referee.solve([], signal).then(() => referee.solve([PASS], signal));
      await referee.solve(playout.moves, signal, field("all-moves").checked);
    } catch (error) {
      // A position that is half set up is often no problem yet.
      if (!(error instanceof Refusal)) throw error;
      this.objection = error.message;
    }
  }

  protected override needsTime(line: Line): boolean {
    const answer = line.referee.answerAfter(line.playout.moves);
    const hasUnknowns = answer?.needsNodes === true && answer.choices.some((it) => it.outcome === "unknown");
    return line.referee.stones.size > 0 && !this.objection && (super.needsTime(line) || hasUnknowns);
  }

  protected render(): void {
    if (!this.line) return;
    const { line, setup, tool, mistake, review } = this;
    const { playout, referee } = line;
    const [first, isAtTheStart] = [referee.first, tool !== "play" || playout.steps.length === 0];
    document.body.dataset.mode = this.isReviewing ? "reviewing" : tool === "play" ? "play" : "set-up";
    this.drawBoard(line);
    this.shelf.draw();
    if (this.mistakeBeside(-1)) field("previous").disabled = false;
    if (this.mistakeBeside(1)) field("next").disabled = false;
    byId("title").replaceChildren(mistake?.name ?? (titleOf(setup.name) || "Your position"), " ", badge([null, first?.proven && !first.status ? first.rank : ""]));
    byId("preface").replaceChildren(setup.preface);
    for (const it of TOOLS) byId(`tool-${it}`).ariaPressed = String(it === tool);
    for (const it of ["B", "W"]) byId(`turn-${it}`).ariaPressed = String(it === setup.player);
    for (const side of ["width", "height"] as const) if (document.activeElement !== byId(side)) field(side).value = String(setup[side]);

    const hindrance = this.isReviewing ? "Reviewing the game. A long one takes some minutes." : this.objection;
    const words = referee.stones.size === 0 ? "Place some stones, or open or paste a problem." : hindrance || (first ? "" : "Reading…");
    const cards = [first, referee.answerAfter([PASS])].flatMap((it) => (it ? answerCard(it) : []));
    byId("cards").replaceChildren(...(words ? [html("p", { class: "card" }, words)] : cards));
    [byId("cards").hidden, byId("verdict").hidden] = [!isAtTheStart || (playout.refusal !== "" && !words), isAtTheStart && (playout.refusal === "" || words !== "")];
    const now = referee.answerAfter(playout.moves);
    const guess = playout.verdict === "unknown" ? now?.sentence : "";
    const { replayed } = this;
    drawVerdict(playout, setup, { prompt: "", footnote: playout.isPending ? "" : (playout.step.ruling?.slip ?? guess) });
    if (mistake && replayed && !playout.refusal) drawReplayed(playout, setup, replayed, mistake.results[replayed]);
    byId("notes").replaceChildren(...(now?.remarks ?? []).map((note) => html("li", {}, note)));
    const themes = (first?.themes ?? []).map((it) => badge(["fair", themeName(it)]));
    byId("why").replaceChildren(...(isAtTheStart ? [...(first?.why ? [html("b", {}, "Why: "), `${first.why} `] : []), ...themes] : []));
    byId("line").replaceChildren(...this.lineButtons(line));
    byId("questions").replaceChildren(...(isAtTheStart && !this.isReviewing ? this.questionButtons(line) : []));

    byId("review-game").hidden = !this.shelf.problem?.game || review !== undefined || this.isReviewing;
    byId("keep-mistakes").hidden = !review?.problems.length;
    byId("replays").replaceChildren(...(mistake ? REPLAYS.map((it) => this.replayButton(mistake, it)) : []));
    byId("review").replaceChildren(...(review?.list(mistake, (it) => attempt(() => this.show(it.sgf))) ?? []));
  }

  private drawBoard({ playout, referee }: Line): void {
    const [isPlaying, { mistake }, answer] = [this.tool === "play", this, referee.answerAfter(playout.moves)];
    const picture = isPlaying ? playedPicture(playout, referee.problem) : pictureOf(referee.problem, referee.stones, []);
    if (this.replayed) picture.reason = [];
    let meanings: Partial<Record<Tone, string>> = { good: "best move", warning: answer?.certainty === "likely" ? "likely" : "a guess" };
    const best = answer?.proven === false ? answer.move : (playout.step.ruling?.best ?? null);
    if (!isPlaying || playout.isAnswering || this.replayed) picture.choices = [];
    else if (answer && field("all-moves").checked) [picture.choices, meanings] = [colouredMoves(answer), colourMeanings(answer)];
    else if (mistake && playout.steps.length === 0) {
      [picture.choices, meanings] = [mistakeChoices(mistake.played[0] ?? PASS, mistake.better[0] ?? PASS), { bad: "played", good: "better" }];
    } else if (best !== null && !(playout.isAnswered && (playout.verdict === "wrong" || playout.verdict === "solved")) && !answer?.status) {
      picture.choices = [answer?.proven === false ? { at: best, tone: "warning", label: "?" } : { at: best, tone: "good" }];
    }
    if (isPlaying && (mistake || !field("all-moves").checked)) picture.view = widened(picture, picture.choices.map((it) => it.at));
    if (answer && isPlaying && field("frame").checked) [picture.framed, picture.safe] = [new Set([...answer.region, ...picture.stones.keys()]), answer.safe];
    this.goban.draw(picture);
    drawLegend(picture, meanings);
  }

  private replayButton(mistake: Mistake, which: "played" | "better"): HTMLElement {
    const [first = PASS] = mistake[which];
    const replay = (): void => {
      this.tool = "play";
      this.goban.bringIntoView();
      this.move((it) => (mistake.isProblem ? it.demonstrate(first) : it.restore(mistake[which], false)));
    };
    return button(replay, { class: which === "played" ? "bad" : "good" }, `${which === "played" ? "Played" : "Better"}: ${vertex(this.setup, first)}`);
  }

  private questionButtons({ referee }: Line): HTMLElement[] {
    const chosen = this.questions.findIndex((it) => it.sgf === referee.setup.sgf);
    const questions = chosen < 0 ? (referee.first?.questions ?? []) : this.questions;
    const ask = async ({ sgf }: Question): Promise<void> => {
      this.questions = questions;
      this.set({ ...(await describe(sgf)), view: this.setup.view }, true);
    };
    return questions.map((it, index) => button(() => attempt(() => ask(it)), { "aria-pressed": String(index === Math.max(chosen, 0)) }, it.label));
  }

  /** The moves played, and then the main line. */
  private lineButtons({ playout, referee }: Line): HTMLElement[] {
    const [played, answer] = [playout.moves, referee.answerAfter(playout.moves)];
    const moves = [...played, ...(answer?.proven && (playout.verdict === "open" || playout.verdict === "right") ? answer.line : [])];
    const reach = (count: number): void => {
      this.goban.bringIntoView();
      this.move((it) => (count <= played.length ? it.keep(count) : it.restore(moves.slice(0, count), false)));
    };
    return moves.map((at, index) => {
      const [colour, name] = [playout.colourOf(index), vertex(this.setup, at)];
      const attributes = { class: `${colour} ${index < played.length ? "" : "ahead"}`, "aria-label": `Move ${index + 1}, ${NAMES[colour]} ${name}` };
      return button(() => reach(index + 1), attributes, name);
    });
  }
}
