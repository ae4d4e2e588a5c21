// The screen on which a book is worked through, with the answers hidden.
import { type Card, type Grade, Rating } from "ts-fsrs";
import { type Goban, widened } from "../../src/report/web/board.js";
import { badge, byId, field, html, titleOf } from "../../src/report/web/dom.js";
import { drawLegend, drawVerdict, playedPicture } from "../../src/report/web/verdict.js";
import type { Book } from "./database.ts";
import type { Library } from "./library.ts";
import { type Link, lineOf } from "./link.ts";
import type { Problem } from "./protocol.ts";
import { BoardScreen, type Line } from "./screen.ts";
import { describe, zoomed } from "./setup.ts";
import { chosenTheme, firstOfTheme } from "./themes.ts";
import { stopWork } from "./work.ts";

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];

export class Training extends BoardScreen {
  private name: string;
  /** Absent too for a linked problem that is in none of the user's books. */
  private problem: Problem | undefined;
  /** Only the first try counts for the schedule. */
  private isGraded = false;
  private readonly skipped = new Set<string>();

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
    this.problem = this.book.problems.find((it) => it.sgf === setup.sgf);
    // A card that is not due has been graded.
    const card = this.problem && this.cardOf(this.problem);
    this.isGraded = Boolean(link.graded) || (card !== undefined && !isDue(card));
    this.line = this.newLine(setup, moves);
    this.resume();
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
    if (this.problem && !this.isGraded) this.skipped.add(this.problem.id);
    const { problems } = this.book;
    const due = problems.filter((it) => isDue(this.cardOf(it))).sort((a, b) => Number(this.cardOf(a)?.due) - Number(this.cardOf(b)?.due));
    const waiting = [...due, ...problems.filter((it) => !this.cardOf(it))];
    // Those that were skipped come round again, the earliest first.
    const skipped = [...this.skipped].flatMap((id) => waiting.find((it) => it.id === id) ?? []);
    const problem = await firstOfTheme([...waiting.filter((it) => !this.skipped.has(it.id)), ...skipped], () => this.draw());
    if (problem) this.skipped.delete(problem.id);
    const setup = problem && (await describe(problem.sgf));
    if (this.isShown) stopWork();
    [this.problem, this.isGraded, this.line] = [problem, false, setup && this.newLine(setup)];
    this.resume();
    this.goban.bringIntoView();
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
    if (!this.problem || this.isGraded || !this.line?.referee.first?.proven) return;
    this.isGraded = true;
    this.library.grade(this.book.name, this.problem.id, grade);
  }

  protected render(): void {
    const { line, problem, book } = this;
    const verdict = line?.playout.verdict;
    if (verdict === "wrong") this.grade(Rating.Again);
    if (verdict === "solved" && problem) this.grade(this.library.of(book.name, problem.id).isHinted ? Rating.Hard : Rating.Good);
    this.drawBooks();
    document.body.dataset.mode = line ? "play" : "done";
    document.body.dataset.verdict = verdict ?? "";
    byId("verdict").hidden = !line;
    const number = book.problems.findIndex((it) => it.id === problem?.id) + 1;
    byId("title").replaceChildren(line ? `Problem ${number || ""} ` : "Nothing is due", badge([null, line?.referee.first?.rank ?? ""]));
    byId("preface").replaceChildren(line?.referee.setup.preface ?? "");
    byId("question").replaceChildren(line ? (line.referee.first?.question ?? "Reading…") : `Come back later, or choose another ${chosenTheme() ? "theme" : "book"}.`);
    if (line) this.drawLine(line);
  }

  private drawLine({ playout, referee }: Line): void {
    const [picture, card] = [playedPicture(playout, referee.problem), this.problem && this.cardOf(this.problem)];
    this.goban.draw(picture);
    drawLegend(picture, {});
    byId("whole-board").hidden = String(widened(picture, [...picture.stones.keys()])) === String(picture.view);
    const prompt = referee.first?.proven === false ? "This problem is not proven, so it is not graded." : "Play on the board. A ko or a seki may be the best there is.";
    drawVerdict(playout, referee.setup, { prompt, why: referee.first?.why, footnote: this.isGraded && card && !isDue(card) ? `It comes back ${whenDue(card)}.` : "" });
  }

  private drawBooks(): void {
    const { book, library } = this;
    const names = library.books.map((it) => it.name);
    // A list that is open would close if it were drawn again.
    if (String(Array.from(byId("book").children, (it) => it.getAttribute("value"))) !== String(names)) {
      byId("book").replaceChildren(...names.map((name) => html("option", { value: name }, titleOf(name))));
    }
    field("book").value = book.name;
    const cards = book.problems.flatMap((it) => this.cardOf(it) ?? []);
    const [all, due] = [book.problems.length, cards.filter(isDue).length];
    byId("tally").replaceChildren(`${all - cards.length} new · ${due} due · ${cards.length - due} for later`);
    byId("share").setAttribute("value", String((cards.length - due) / all));
    byId("remove-book").replaceChildren(book === library.starter ? "Reset progress" : "Remove book");
  }
}

function isDue(card: Card | undefined): boolean {
  return card !== undefined && card.due <= new Date();
}

/** Such as "in 10 minutes". */
function whenDue({ due }: Card): string {
  const wait = Number(due) - Date.now();
  const [unit, length] = wait >= DAY_MS - HOUR_MS ? (["day", DAY_MS] as const) : wait >= HOUR_MS ? (["hour", HOUR_MS] as const) : (["minute", MINUTE_MS] as const);
  return new Intl.RelativeTimeFormat("en").format(Math.max(1, Math.round(wait / length)), unit);
}
