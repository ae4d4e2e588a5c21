// New problems, from a worker that composes the next while the user thinks about this one.
import { Engine } from "./engine.ts";
import type { Problem } from "./protocol.ts";
import { STRONGEST } from "./rating.ts";
import { isTheme } from "./themes.ts";

export interface Order {
  rank: number;
  /** One that it must have, or "". */
  theme: string;
  /** Themes that it may have. The more often one is listed, the likelier it is. */
  weaknesses: string[];
  /** The SGF of a problem to vary. */
  like?: string;
}

const MOST_ATTEMPTS = 16;
/** So many attempts go to a variation, and then as many to a weak theme, before anything will do. */
const ATTEMPTS_A_WISH = 3;
/** The chance of a weak theme is the length of their list, against this, and never more than two in three. */
const USUAL_WEIGHT = 3;
/** A problem that is ready serves an order of a rank so near. */
const RANKS_APART = 3;

export class Composer {
  private readonly engine = new Engine(undefined, "composer");
  private ahead: { order: Order; problem: Promise<Problem | undefined> } | undefined;

  /** Starts on a problem, unless one that suits is under way. It gives up on any other. */
  prepare(order: Order): Promise<Problem | undefined> {
    const old = this.ahead?.order;
    if (this.ahead && old && old.theme === order.theme && old.like === order.like && Math.abs(old.rank - order.rank) <= RANKS_APART) return this.ahead.problem;
    this.engine.stop();
    this.ahead = { order, problem: this.compose(order) };
    // A failure is told only to one who takes the problem.
    this.ahead.problem.catch(() => undefined);
    return this.ahead.problem;
  }

  /** Undefined if none can be made. */
  async take(order: Order): Promise<Problem | undefined> {
    const problem = this.prepare(order);
    try {
      return await problem;
    } finally {
      if (this.ahead?.problem === problem) this.ahead = undefined;
    }
  }

  /** Not every theme is found at every rank, so the ranks widen with each failure. */
  private async compose({ rank, theme, weaknesses, like }: Order): Promise<Problem | undefined> {
    const weak = weaknesses.filter(isTheme);
    const usual = like ? 0 : Math.max(USUAL_WEIGHT, weak.length / 2);
    const drawn = weak[Math.floor(Math.random() * (weak.length + usual))];
    const wishes = [...(like ? [{ like }] : []), ...(drawn && !theme ? [{ theme: drawn }] : [])];
    const middle = Math.min(Math.round(rank), STRONGEST);
    for (let count = 0; count < MOST_ATTEMPTS; count++) {
      const [wish, leeway] = [wishes[Math.floor(count / ATTEMPTS_A_WISH)], 1 + 3 * (theme ? count : count % ATTEMPTS_A_WISH)];
      const ranks: [number, number] = [middle - leeway, Math.min(middle + leeway, STRONGEST)];
      const problem = await this.engine.ask("compose", { seed: Math.floor(Math.random() * 2 ** 32), ranks, theme: theme || undefined, ...wish });
      if (problem) return problem;
    }
    return undefined;
  }
}
