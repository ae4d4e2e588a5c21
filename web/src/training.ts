// The screen on which a book is worked through, with the answers hidden.
import { type Grade, Rating } from "ts-fsrs";
import { blockRound, type Goban, NAMES } from "../../src/report/web/board.js";
import { button, byId, field, html } from "../../src/report/web/dom.js";
import { clerk } from "./engine.ts";
import { Line } from "./line.ts";
import { allItems, grade, type Item } from "./store.ts";
import { Work } from "./work.ts";

const OUTCOMES: Outcome[] = ["dead", "ko", "seki", "alive"];
/** A line that has held for so many moves is solved, however long the opponent could go on. */
const LONGEST_LINE = 15;

export class Training {
  line: Line | undefined;
  private item: Item | undefined;
  private result: [Tone, string] | undefined;
  private isGraded = false;
  private hints = 0;
  private showsHint = false;
  private readonly skipped = new Set<string>();
  private readonly work = new Work(() => this.draw());

  constructor(private readonly goban: Goban) {}

  listBooks(chosen = field("book").value): Item[] {
    const items = allItems();
    const books = [...new Set(items.map((it) => it.book))];
    byId("book").replaceChildren(...books.map((book) => html("option", { value: book }, book)));
    if (books.includes(chosen)) field("book").value = chosen;
    const own = items.filter((it) => it.book === field("book").value);
    const [fresh, due] = [own.filter((it) => !it.card), own.filter(isDue)];
    byId("tally").replaceChildren(`${fresh.length} new · ${due.length} due · ${own.length - fresh.length - due.length} for later`);
    return own;
  }

  /** What is due comes first, and then what is new. */
  async next(book?: string): Promise<void> {
    if (this.item && !this.isGraded) this.skipped.add(this.item.sgf);
    const items = this.listBooks(book);
    const waiting = [...items.filter(isDue).sort((a, b) => Number(a.card?.due) - Number(b.card?.due)), ...items.filter((it) => !it.card)];
    if (waiting.every((it) => this.skipped.has(it.sgf))) this.skipped.clear();
    const item = waiting.find((it) => !this.skipped.has(it.sgf));
    [this.item, this.line, this.result, this.isGraded, this.hints] = [item, undefined, undefined, false, 0];
    this.work.stop();
    const described = item && (await clerk.ask("describe", { sgf: item.sgf }));
    if (described && item === this.item) this.line = new Line({ ...described, sgf: item.sgf });
    this.read();
  }

  /** Solves what has been played, and then replies or gives the verdict. */
  read(): void {
    const { line } = this;
    this.showsHint = false;
    this.work.start(0, async (showProgress) => {
      await line?.solve(showProgress);
      if (!line?.first?.proven || line.mover === line.setup.player) return;
      this.judge(line);
      const { proven, reply } = line.answer ?? {};
      if (!proven || typeof reply !== "number" || this.result?.[0] === "good") return;
      await line.play(reply);
      await line.solve(showProgress);
      if (!this.result) this.judge(line);
    });
  }

  private judge(line: Line): void {
    const { answer, first, moves } = line;
    const hasSlipped = line.slips().some(({ number }) => number % 2 === 1);
    if (!answer?.proven) {
      this.result = ["warning", `Nothing is proven about this move. Take it back${answer?.needsNodes ? ", or give the solver more time" : ""}.`];
    } else if (hasSlipped) {
      this.conclude(Rating.Again, "bad", `Wrong: now it is ${answer.isWorseKo ? "a worse ko" : answer.outcome}.`);
    } else if ((answer.isOver || moves.length >= LONGEST_LINE) && first?.move !== null) {
      this.conclude(this.hints > 0 ? Rating.Hard : Rating.Good, "good", `Solved: it is ${answer.outcome}.`);
    }
  }

  /** Only the first try counts for the schedule. */
  private conclude(rating: Grade, tone: Tone, words: string): void {
    if (this.item && !this.isGraded) this.item = grade(this.item, rating);
    [this.isGraded, this.result] = [true, [tone, words]];
    this.listBooks();
  }

  async tap(at: number): Promise<void> {
    if (!this.line || this.work.isRunning || this.line.picture().stones.has(at)) return;
    await this.line.play(at);
    this.read();
  }

  undo(): void {
    const count = this.line?.moves.length ?? 0;
    this.line?.keep(count - 2 + (count % 2));
    this.result = undefined;
    this.read();
  }

  goOn(): void {
    this.line?.allowMore();
    this.result = undefined;
    this.read();
  }

  hint(): void {
    this.hints++;
    this.showsHint = true;
    this.draw();
  }

  /** To look at the answer is to fail. */
  giveUp(): void {
    if (this.line?.first?.proven && !this.isGraded) this.conclude(Rating.Again, "bad", "You looked at the answer, so it will come back.");
  }

  /** The first hint is a block of points, and the second the move. */
  private hinted({ answer, setup }: Line): number[] {
    const key = answer?.proven && this.showsHint ? answer.move : null;
    if (key === null) return [];
    return this.hints > 1 ? [key] : blockRound(setup, key);
  }

  draw(): void {
    if (document.body.dataset.screen !== "train") return;
    const { line, item } = this;
    const first = line?.first;
    const asksStatus = first?.proven === true && first.move === null;
    if (line) this.goban.draw({ ...line.picture(), highlighted: this.hinted(line) });
    byId("board").hidden = !line;
    byId("title").replaceChildren(item ? `Problem ${item.order + 1} ` : "Nothing is due", html("span", { class: "tag" }, first?.rank ?? ""));
    byId("preface").replaceChildren(line?.setup.preface ?? "");
    const question = asksStatus ? `${NAMES[first.player]} to play. What is the status of ${NAMES[first.owner]}'s group?` : first?.question;
    const isUnproven = first && !first.proven && !this.work.isRunning;
    const [tone, words] = this.result ?? [isUnproven ? "warning" : "", isUnproven ? "This problem is not proven, so your moves cannot be judged." : ""];
    const comesBack = this.isGraded && item?.card ? ` It comes back ${item.card.due.toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}.` : "";
    byId("question").replaceChildren(item ? (question ?? "") : "Come back later, choose another book, or drop one here.");
    byId("verdict").replaceChildren(words, words && html("small", {}, comesBack));
    byId("verdict").className = `card ${tone}`;
    const choose = (outcome: Outcome): void => {
      if (outcome === first?.outcome) this.conclude(Rating.Good, "good", `Solved: it is ${outcome}.`);
      else this.conclude(Rating.Again, "bad", `Wrong: it is not ${outcome}.`);
      this.draw();
    };
    byId("statuses").replaceChildren(...(asksStatus ? OUTCOMES : []).map((it) => button(() => choose(it), {}, it)));
    this.work.draw(line?.answer?.proven === false && line.answer.needsNodes);
  }
}

function isDue({ card }: Item): boolean {
  return card !== undefined && card.due <= new Date();
}
