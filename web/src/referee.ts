import { stoneMap } from "../../src/report/web/board.js";
import { type Answer, onBoard } from "./answers.ts";
import { clerk, searcher } from "./engine.ts";
import type { Ruled } from "./protocol.ts";
import type { Setup } from "./setup.ts";

/** A search starts with so many nodes. Each round has several times as many, up to the limit. */
const [FIRST_NODES, GROWTH, USUAL_LIMIT] = [30_000, 5, 750_000];

/** Puts the questions about one position's lines to the solver, in rounds, and keeps its answers. */
export class SolverReferee implements Referee<Ruled> {
  readonly player: Colour;
  readonly stones: Stones;
  private limit = USUAL_LIMIT;
  private readonly answers = new Map<string, { answer: Answer; nodes: number }>();

  /** Where no move matters, a pupil is asked for the status. `onRound` is called with each new answer. */
  constructor(
    readonly setup: Setup,
    private readonly isForAPupil: boolean,
    private readonly onRound: () => void,
  ) {
    [this.player, this.stones] = [setup.player, stoneMap(setup.stones)];
  }

  answerAfter(moves: number[]): Answer | undefined {
    return this.answers.get(String(moves))?.answer;
  }

  get first(): Answer | undefined {
    return this.answerAfter([]);
  }

  get status(): Outcome | null {
    return this.isForAPupil ? (this.first?.status ?? null) : null;
  }

  get outcomes(): OutcomeNames | null {
    return this.first?.outcomes ?? null;
  }

  /** Enough to find the first answer again. */
  get nodes(): number {
    return this.answers.get("")?.nodes ?? FIRST_NODES;
  }

  /** The position, with the target that the solver has found. */
  get problem(): Setup {
    return { ...this.setup, target: this.first?.target ?? this.setup.target };
  }

  allowMore(): void {
    this.limit *= GROWTH;
  }

  async place(moves: number[]): Promise<Stones> {
    return stoneMap(await clerk.ask("replay", { sgf: this.setup.sgf, moves }));
  }

  async solve(moves: number[], signal: AbortSignal, allMoves = false): Promise<Answer> {
    for (;;) {
      const known = this.answers.get(String(moves));
      const lacksMoves = allMoves && known?.answer.choices.length === 0;
      if (known && !lacksMoves && !(known.answer.needsNodes && known.nodes < this.limit)) return known.answer;
      const nodes = known ? known.nodes * (lacksMoves ? 1 : GROWTH) : this.nodes;
      signal.throwIfAborted();
      const answer = onBoard(this.setup, await searcher.ask("solve", { sgf: this.setup.sgf, moves, nodes, allMoves }));
      // The rank is read off the search, which the other moves have added to.
      if (known?.answer.proven) [answer.rank, answer.difficulty] = [known.answer.rank, known.answer.difficulty];
      this.answers.set(String(moves), { answer, nodes });
      this.onRound();
    }
  }

  async rule(moves: number[], signal: AbortSignal): Promise<Ruled> {
    await this.solve([], signal);
    for (let nodes = this.nodes; ; nodes *= GROWTH) {
      signal.throwIfAborted();
      const ruling = await searcher.ask("rule", { sgf: this.setup.sgf, moves, nodes });
      // More nodes would not change a refutation that has its reason, and the start has had its rounds.
      const isFinal = !ruling.needsNodes || ruling.verdict === "open" || (ruling.verdict === "wrong" && ruling.hasReason);
      if (isFinal || nodes >= this.limit) return ruling;
    }
  }
}
