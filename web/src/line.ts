import { NAMES, vertex } from "../../src/report/web/board.js";
import { opponent } from "../../src/report/web/rules.js";
import { type Answer, onBoard } from "./answers.ts";
import { clerk, searcher } from "./engine.ts";
import { PASS, type StoneLists } from "./protocol.ts";
import { type Setup, stoneMap } from "./setup.ts";

/** A search starts with so many nodes. Each round has several times as many, up to the limit. */
const [FIRST_NODES, GROWTH, USUAL_LIMIT] = [30_000, 5, 750_000];

interface Step {
  /** Null at the start. */
  at: number | null;
  stones: StoneLists;
  answer?: Answer;
  /** What that answer was allowed. */
  nodes: number;
}

/** The moves played from a position, and what the solver says after each. */
export class Line {
  private steps: Step[];
  private limit = USUAL_LIMIT;

  constructor(readonly setup: Setup) {
    this.steps = [{ at: null, stones: setup.stones, nodes: 0 }];
  }

  get moves(): number[] {
    return this.steps.flatMap(({ at }) => at ?? []);
  }

  get answer(): Answer | undefined {
    return this.steps.at(-1)?.answer;
  }

  get first(): Answer | undefined {
    return this.steps[0]?.answer;
  }

  /** Enough to find the first answer again. */
  get nodes(): number {
    return Math.max(this.steps[0]?.nodes ?? 0, FIRST_NODES);
  }

  moverOf(count: number): Colour {
    return count % 2 === 0 ? this.setup.player : opponent(this.setup.player);
  }

  get mover(): Colour {
    return this.moverOf(this.steps.length - 1);
  }

  /** Fails with the reason if the move is illegal. A move is dropped if the line has changed meanwhile. */
  async play(at: number): Promise<void> {
    const last = this.steps.at(-1);
    const stones = await clerk.ask("replay", { sgf: this.setup.sgf, moves: [...this.moves, at] });
    if (last === this.steps.at(-1)) this.steps.push({ at, stones, nodes: 0 });
  }

  keep(moves: number): void {
    this.steps.length = Math.min(this.steps.length, 1 + Math.max(moves, 0));
  }

  allowMore(): void {
    this.limit = Math.max(this.limit, ...this.steps.map((it) => it.nodes)) * GROWTH;
  }

  /** Searches each position of the line in rounds, and calls `onRound` after each. */
  async solve(onRound: () => void, allMoves = false): Promise<void> {
    const moves = this.moves;
    for (const [count, step] of [...this.steps.entries()]) {
      const wantsMoves = allMoves && count === moves.length;
      if (wantsMoves && step.answer?.moves.length === 0) step.nodes = Math.floor(step.nodes / GROWTH);
      while (step.nodes < this.limit && !isFinal(step, wantsMoves)) {
        const nodes = Math.max(FIRST_NODES, step.nodes * GROWTH);
        step.answer = await this.ask(moves.slice(0, count), nodes, wantsMoves);
        step.nodes = nodes;
        onRound();
      }
    }
  }

  /** What the other side would get by moving first. */
  otherSide(): Promise<Answer> {
    return this.ask([PASS], Math.max(this.nodes, this.limit / GROWTH), false);
  }

  private async ask(moves: number[], nodes: number, allMoves: boolean): Promise<Answer> {
    return onBoard(this.setup, await searcher.ask("solve", { sgf: this.setup.sgf, moves, nodes, allMoves }));
  }

  /** The moves, counted from 1, that are proven to have changed the outcome. A move can only make it worse. */
  slips(): { number: number; text: string }[] {
    return this.steps.flatMap(({ at, answer }, number) => {
      const before = this.steps[number - 1]?.answer;
      if (at === null || !before?.proven || !answer?.proven || (before.outcome === answer.outcome && !answer.isWorseKo)) return [];
      const better = before.move === null ? "" : ` ${vertex(this.setup, before.move)} would have kept it.`;
      const name = NAMES[before.player];
      return { number, text: `${name} threw it away at move ${number}, ${vertex(this.setup, at)}: ${before.outcome} became ${answer.isWorseKo ? "a worse ko" : answer.outcome}.${better}` };
    });
  }

  /** The stones, their numbers and the target. */
  picture(): Picture {
    const { width, height, view, stars, target } = this.setup;
    const stones = stoneMap(this.steps.at(-1)?.stones ?? this.setup.stones);
    const numbers = new Map(this.moves.map((at, count) => [at, count + 1]));
    const standing = (this.first?.target ?? target).filter((at) => stones.has(at) && !numbers.has(at));
    const points = [...this.moves, ...(this.first?.line ?? [])].filter((at) => at !== PASS);
    const [xs, ys] = [points.map((at) => at % width), points.map((at) => Math.floor(at / width))];
    const shown: Picture["view"] = [Math.min(view[0], ...xs), Math.min(view[1], ...ys), Math.max(view[2], ...xs), Math.max(view[3], ...ys)];
    return { width, height, view: shown, stars, stones, numbers, target: new Set(standing), safe: [], framed: null, marks: [], choices: [], highlighted: [] };
  }
}

/** Whether more nodes would add nothing. */
function isFinal({ answer }: Step, wantsMoves: boolean): boolean {
  return answer?.needsNodes === false && !(wantsMoves && answer.moves.length === 0);
}
