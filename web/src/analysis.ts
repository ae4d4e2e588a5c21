// The screen on which a position is set up, solved and played out.
import { type Goban, NAMES, vertex } from "../../src/report/web/board.js";
import { button, byId, field, html } from "../../src/report/web/dom.js";
import { type Answer, answerCard, colouredMoves } from "./answers.ts";
import { Refusal } from "./engine.ts";
import { Line } from "./line.ts";
import { attempt } from "./notice.ts";
import { Work } from "./work.ts";
import { PASS } from "./protocol.ts";
import { changed, type Setup, type Tool, tapped } from "./setup.ts";

/** Taps in quick succession start one search. */
const PAUSE_MS = 250;

export class Analysis {
  line: Line;
  private earlier: Setup[] = [];
  private otherSide: Answer | undefined;
  /** Why the solver cannot take the position. */
  private objection = "";
  private readonly work = new Work(() => this.draw());

  constructor(
    private readonly goban: Goban,
    setup: Setup,
  ) {
    this.line = new Line(setup);
  }

  get setup(): Setup {
    return this.line.setup;
  }

  private get tool(): Tool | "play" {
    return (document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value ?? "play") as Tool | "play";
  }

  /** The position before it can be had back with Undo. */
  set(setup: Setup, pause = 0): void {
    if (this.setup.sgf && setup.sgf !== this.setup.sgf) this.earlier.push(this.setup);
    this.restart(setup, pause);
  }

  private restart(setup: Setup, pause: number): void {
    [this.line, this.otherSide] = [new Line(setup), undefined];
    history.replaceState(null, "", `#${encodeURIComponent(setup.sgf.trim())}`);
    this.solve(pause);
  }

  look(view: Picture["view"]): void {
    this.setup.view = view;
    this.draw();
  }

  undo(): void {
    const count = this.line.moves.length;
    if (count > 0) {
      this.goTo(count - (field("replies").checked && count > 1 ? 2 : 1));
    } else {
      const last = this.earlier.pop();
      if (last) this.restart(last, 0);
    }
  }

  goTo(count: number): void {
    this.line.keep(count);
    this.solve();
  }

  async tap(at: number): Promise<void> {
    const { tool } = this;
    const isStone = this.line.picture().stones.has(at);
    if (tool !== "play") this.set(tapped(this.setup, tool, at), PAUSE_MS);
    else if (!isStone) await this.play(at, field("replies").checked);
    else if (this.line.moves.length === 0) this.set(tapped(this.setup, "target", at));
  }

  async play(at: number, wantsReply = false): Promise<void> {
    await this.line.play(at);
    this.solve(0, wantsReply);
  }

  async forward(): Promise<void> {
    const next = this.line.answer?.reply;
    if (typeof next === "number") await this.play(next);
  }

  swapTurn(player: Colour): void {
    this.set(changed(this.setup, { player, name: this.setup.name }));
  }

  stop(): void {
    this.work.stop();
  }

  goOn(): void {
    this.line.allowMore();
    this.solve();
  }

  solve(pause = 0, wantsReply = false): void {
    const { line } = this;
    this.objection = "";
    const isEmpty = line.picture().stones.size === 0;
    this.work.start(pause, async (showProgress) => {
      if (isEmpty) return;
      try {
        await line.solve(showProgress, field("all-moves").checked && !wantsReply);
        const reply = line.answer?.reply;
        if (wantsReply && typeof reply === "number") await line.play(reply);
        await line.solve(showProgress, field("all-moves").checked);
        if (line.moves.length === 0 && !this.otherSide?.proven) this.otherSide = await line.otherSide();
      } catch (error) {
        // A position that is half set up is often no problem yet.
        if (!(error instanceof Refusal)) throw error;
        this.objection = error.message.replace(/^position\S* /, "");
      }
    });
  }

  draw(): void {
    if (document.body.dataset.screen !== "analyse") return;
    const { line, setup } = this;
    const { answer, moves } = line;
    const picture = line.picture();
    if (answer && this.tool === "play") {
      picture.framed = new Set([...answer.region, ...picture.stones.keys()]);
      picture.safe = answer.safe;
      const key: Picture["choices"] = answer.move === null ? [] : [{ at: answer.move, tone: answer.proven ? "good" : "warning", label: answer.proven ? "" : "?" }];
      picture.choices = field("all-moves").checked ? colouredMoves(answer) : key;
    }
    this.goban.draw(picture);
    byId("title").replaceChildren(setup.name || "Your position", " ", html("span", { class: "tag" }, line.first?.move == null ? "" : line.first.rank));
    byId("preface").replaceChildren(setup.preface);
    field(`turn-${setup.player}`).checked = true;
    [field("width").value, field("height").value] = [String(setup.width), String(setup.height)];
    const cards = [answer, moves.length === 0 && this.otherSide].flatMap((it) => (it ? answerCard(it) : []));
    const words = picture.stones.size === 0 ? "Place some stones, or paste or drop a file." : this.objection;
    byId("cards").replaceChildren(...(words ? [html("p", { class: "card" }, words)] : cards));
    byId("slips").replaceChildren(...line.slips().map(({ number, text }) => button(() => this.goTo(number - 1), { class: "bad" }, text)));
    byId("notes").replaceChildren(...(answer?.remarks ?? []).map((note) => html("li", {}, note)));
    byId("line").replaceChildren(...this.lineButtons());
    const hasUnknowns = answer?.moves.some(([, outcome]) => outcome === "unknown");
    this.work.draw(!words && (!answer || (answer.needsNodes && (!answer.proven || hasUnknowns === true))));
  }

  /** The moves played, and then the main line. */
  private lineButtons(): HTMLElement[] {
    const { line } = this;
    const [played, ahead] = [line.moves, line.answer?.proven ? line.answer.line : []];
    const reach = async (count: number): Promise<void> => {
      for (const at of ahead.slice(0, Math.max(0, count - played.length))) await line.play(at);
      this.goTo(count);
    };
    return [...played, ...ahead].map((at, index) => {
      const colour = line.moverOf(index);
      const attributes = { class: `${colour} ${index < played.length ? "" : "ahead"}`, "aria-label": `Move ${index + 1}, ${NAMES[colour]} ${vertex(this.setup, at)}` };
      return button(() => attempt(() => reach(index + 1)), attributes, at === PASS ? "pass" : vertex(this.setup, at));
    });
  }
}
