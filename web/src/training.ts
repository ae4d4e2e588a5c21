// The screen on which a book is worked through, with the answers hidden.
import { type Card, type Grade, Rating } from "ts-fsrs";
import { type Goban, widened } from "../../src/report/web/board.js";
import { badge, byId } from "../../src/report/web/dom.js";
import { drawLegend, drawVerdict, playedPicture } from "../../src/report/web/verdict.js";
import { drawBooks } from "./books.ts";
import { Composer, type Order } from "./composer.ts";
import type { Book } from "./database.ts";
import { clerk } from "./engine.ts";
import { ENDLESS, isDue, type Library } from "./library.ts";
import { type Link, lineOf } from "./link.ts";
import { attempt } from "./notice.ts";
import type { Problem } from "./protocol.ts";
import { rating, weaknesses } from "./rating.ts";
import { BoardScreen, type Line } from "./screen.ts";
import { describe, zoomed } from "./setup.ts";
import { chosenTheme, firstOfTheme } from "./themes.ts";
import { stopWork } from "./work.ts";

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];
const MOMENT_MS = 300;
const SCORES: Partial<Record<Grade, number>> = { [Rating.Hard]: 0.5, [Rating.Good]: 1 };

export class Training extends BoardScreen {
  private name: string;
  /** It may be in no book, if it was composed or came by a link. */
  private problem: Problem | undefined;
  /** Only the first try counts for the schedule and the rating. */
  private isGraded = false;
  private readonly skipped = new Set<string>();
  private readonly composer = new Composer();
  /** What is being composed while the user waits. */
  private awaited: Order | undefined;

  constructor(
    goban: Goban,
    private readonly library: Library,
  ) {
    super("train", goban);
    this.name = library.starter.name;
  }

  get book(): Book {
    return this.library.book(this.name) ?? this.library.starter;
  }

  protected get state(): Link {
    return { book: this.book === this.library.starter ? "" : this.book.name, graded: this.isGraded ? "yes" : "" };
  }

  private cardOf({ id }: Problem): Card | undefined {
    return this.library.of(this.book.name, id).card;
  }

  async follow(link: Link): Promise<void> {
    this.name = link.book ?? this.library.starter.name;
    if (!link.position && !link.size) return this.next();
    const [setup, moves] = await lineOf(link);
    const [id] = await clerk.ask("identify", { sgfs: [setup.sgf] });
    const problem = id ? { id, name: setup.name, sgf: setup.sgf } : undefined;
    // A card that is not due has been graded.
    const card = problem && this.cardOf(problem);
    this.pose(problem, this.newLine(setup, moves), Boolean(link.graded) || (card !== undefined && !isDue(card)));
  }

  begin(): Promise<void> {
    return this.next();
  }

  open(name: string): Promise<void> {
    [this.name, this.problem] = [name, undefined];
    return this.next();
  }

  /** What is due comes first, and then what is new. */
  async next(): Promise<void> {
    if (this.book === ENDLESS) return this.compose(this.nextOrder());
    if (this.problem && !this.isGraded) this.skipped.add(this.problem.id);
    const { problems } = this.book;
    const due = problems.filter((it) => isDue(this.cardOf(it))).sort((a, b) => Number(this.cardOf(a)?.due) - Number(this.cardOf(b)?.due));
    const waiting = [...due, ...problems.filter((it) => !this.cardOf(it))];
    // Those that were skipped come round again, the earliest first.
    const skipped = [...this.skipped].flatMap((id) => waiting.find((it) => it.id === id) ?? []);
    const problem = await firstOfTheme([...waiting.filter((it) => !this.skipped.has(it.id)), ...skipped], () => this.draw());
    if (problem) this.skipped.delete(problem.id);
    const setup = problem && (await describe(problem.sgf));
    this.pose(problem, setup && this.newLine(setup));
  }

  another(): void {
    const [like, first] = [this.problem?.sgf, this.line?.referee.first];
    if (first) this.compose({ like, rank: first.difficulty, theme: "", weaknesses: first.themes });
  }

  chooseLevel(rank: number): Promise<void> {
    this.library.record({ problem: "level", rank, score: null, themes: [] });
    return this.next();
  }

  private nextOrder(): Order {
    const { results } = this.library;
    return { rank: rating(results), theme: chosenTheme(), weaknesses: weaknesses(results) };
  }

  /** It may take long, so nothing waits for it. The last problem stays a moment, lest the board flicker. */
  private compose(order: Order): void {
    this.awaited = order;
    const clear = setTimeout(() => this.awaited === order && this.pose(undefined, undefined, false, order), MOMENT_MS);
    attempt(async () => {
      let posed: [Problem?, Line?] = [];
      try {
        const problem = await this.composer.take(order);
        if (problem) posed = [problem, this.newLine(await describe(problem.sgf))];
      } finally {
        clearTimeout(clear);
        if (this.awaited === order) this.pose(...posed);
      }
    });
  }

  private pose(problem?: Problem, line?: Line, isGraded = false, awaited?: Order): void {
    if (this.isShown) stopWork();
    [this.problem, this.line, this.isGraded, this.awaited] = [problem, line, isGraded, awaited];
    this.resume();
    if (this.isShown) this.goban.bringIntoView();
  }

  tap(at: number): void {
    this.play(at);
  }

  hint(): void {
    if (this.line?.playout.hint() && this.problem && !this.isGraded) this.library.hint(this.book.name, this.problem.id);
  }

  /** To look at the answer is to fail. */
  giveUp(): void {
    this.grade(Rating.Again);
  }

  reveal(): void {
    const status = this.line?.referee.status;
    this.giveUp();
    this.goban.bringIntoView();
    if (status) this.line?.playout.choose(status, true);
    else this.move((it) => it.demonstrate());
  }

  showWholeBoard(): void {
    if (this.line) this.line.referee.setup.view = zoomed(this.line.referee.setup, "all");
    this.draw();
    this.goban.bringIntoView();
  }

  private grade(grade: Grade): void {
    const [{ problem, library, book }, first] = [this, this.line?.referee.first];
    if (!problem || this.isGraded || !first?.proven) return;
    this.isGraded = true;
    // A problem that comes back is known, and says little of the user's strength.
    if (!this.cardOf(problem)) library.record({ problem: problem.id, rank: first.difficulty, score: SCORES[grade] ?? 0, themes: first.themes });
    if (book.problems.some((it) => it.id === problem.id)) library.grade(book.name, problem.id, grade);
  }

  protected render(): void {
    const { line, problem, book } = this;
    const verdict = line?.playout.verdict;
    if (verdict === "wrong") this.grade(Rating.Again);
    if (verdict === "solved" && problem) this.grade(this.library.of(book.name, problem.id).isHinted ? Rating.Hard : Rating.Good);
    drawBooks(this.library, book);
    document.body.dataset.mode = line ? "play" : "done";
    document.body.dataset.verdict = verdict ?? "";
    byId("verdict").hidden = !line;
    const isFailed = verdict === "wrong" || (this.isGraded && line?.playout.isShown === true);
    document.body.toggleAttribute("data-failed", isFailed);
    byId("to-endless").hidden = Boolean(line ?? this.awaited) || book === ENDLESS;
    const [title, question] = this.heading();
    byId("title").replaceChildren(`${title} `, badge([null, line?.referee.first?.rank ?? ""]));
    byId("preface").replaceChildren(line?.referee.setup.preface ?? "");
    byId("question").replaceChildren(question);
    if (line) this.drawLine(line);
    if (line && book === ENDLESS && !this.awaited) this.composer.prepare(this.nextOrder());
  }

  private heading(): [title: string, question: string] {
    const { line, problem, book } = this;
    const number = book.problems.findIndex((it) => it.id === problem?.id) + 1;
    if (line) return [number ? `Problem ${number}` : "New problem", line.referee.first?.question ?? "Reading…"];
    if (this.awaited) return ["Composing a problem…", "A hard one can take a minute."];
    if (book === ENDLESS) return ["None could be composed", "Choose another theme, or another level."];
    return ["Nothing is due", `Come back later, or choose another ${chosenTheme() ? "theme" : "book"}.`];
  }

  private drawLine({ playout, referee }: Line): void {
    const [picture, card] = [playedPicture(playout, referee.problem), this.problem && this.cardOf(this.problem)];
    this.goban.draw(picture);
    drawLegend(picture, {});
    byId("whole-board").hidden = String(widened(picture, [...picture.stones.keys()])) === String(picture.view);
    const prompt = referee.first?.proven === false ? "This problem is not proven, so it is not graded." : "Play on the board. A ko or a seki may be the best there is.";
    drawVerdict(playout, referee.setup, { prompt, why: referee.first?.why, footnote: this.isGraded && card && !isDue(card) ? `It comes back ${whenDue(card)}.` : "" });
  }
}

/** Such as "in 10 minutes". */
function whenDue({ due }: Card): string {
  const wait = Number(due) - Date.now();
  const [unit, length] = wait >= DAY_MS - HOUR_MS ? (["day", DAY_MS] as const) : wait >= HOUR_MS ? (["hour", HOUR_MS] as const) : (["minute", MINUTE_MS] as const);
  return new Intl.RelativeTimeFormat("en").format(Math.max(1, Math.round(wait / length)), unit);
}
