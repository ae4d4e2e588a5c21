// What both screens are made of: a position, the line played from it, and the work on that line.
import type { Goban } from "../../src/report/web/board.js";
import { byId } from "../../src/report/web/dom.js";
import { Playout } from "../../src/report/web/playout.js";
import { type Link, linkTo, remember, type Tab } from "./link.ts";
import type { Ruled } from "./protocol.ts";
import { SolverReferee } from "./referee.ts";
import type { Setup } from "./setup.ts";
import { chosenTheme } from "./themes.ts";
import { isWorking, startWork } from "./work.ts";

export interface Line {
  referee: SolverReferee;
  playout: Playout<Ruled>;
}

export abstract class BoardScreen {
  line: Line | undefined;
  /** The moves of a link, until they are on the board. */
  private linked: number[] | undefined;

  constructor(
    readonly tab: Tab,
    protected readonly goban: Goban,
  ) {}

  /** Takes up the state of a link. */
  abstract follow(link: Link): Promise<void>;
  /** For a first visit. */
  abstract begin(): Promise<void>;
  protected abstract render(): void;
  /** What the link holds besides the line. */
  protected abstract get state(): Link;

  get isShown(): boolean {
    return document.body.dataset.screen === this.tab;
  }

  draw(): void {
    if (!this.isShown) return;
    const { line } = this;
    byId("board").hidden = !line;
    this.render();
    byId("more").hidden = isWorking() || !line || !this.needsTime(line);
    remember(this.tab, { ...(line && linkTo(line.referee.setup, this.linked ?? line.playout.moves)), ...this.state, theme: chosenTheme() });
  }

  /** Does something to the line, and ends whatever was being done. */
  act(action: (playout: Playout<Ruled>, signal: AbortSignal) => Promise<unknown>): void {
    const { line } = this;
    if (!line || !this.isShown) return;
    const job = async (signal: AbortSignal): Promise<void> => {
      signal.addEventListener("abort", () => line.playout.stop());
      await this.work(line, signal, () => action(line.playout, signal));
    };
    startWork(job, () => this.draw());
    this.draw();
  }

  /** Goes on where the work was left. */
  resume(): void {
    this.draw();
    this.act(async (playout, signal) => {
      await (this.linked ? playout.restore(this.linked) : playout.resume());
      if (!signal.aborted) this.linked = undefined;
    });
  }

  play(at: number): void {
    const playout = this.line?.playout;
    if (playout && !playout.isAnswering && !playout.step.stones.has(at)) this.move((it) => it.play(at));
  }

  /** A change that the user makes to the line. */
  move(action: (playout: Playout<Ruled>) => Promise<unknown>): void {
    this.linked = undefined;
    this.act(action);
  }

  undo(): void {
    this.move((it) => it.undo());
  }

  goOn(): void {
    if (this.line?.playout.step.ruling) this.line.referee.allowMore();
    this.act((it) => it.reconsider());
  }

  protected work(_line: Line, _signal: AbortSignal, action: () => Promise<unknown>): Promise<unknown> {
    return action();
  }

  /** Whether the work was stopped short, or more of it could prove what is open. */
  protected needsTime({ playout, referee }: Line): boolean {
    const { ruling } = playout.step;
    return !ruling || (ruling.verdict === "unknown" && ruling.needsNodes) || (referee.first?.proven === false && referee.first.needsNodes);
  }

  protected newLine(setup: Setup, moves: number[] = []): Line {
    const referee = new SolverReferee(setup, this.tab === "train", () => this.draw());
    this.linked = moves.length > 0 ? moves : undefined;
    return { referee, playout: new Playout(referee, () => this.draw()) };
  }
}
