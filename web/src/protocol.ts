// What `src/web` is asked and answers. A point is `row * width + column`, and a pass is -1.

export const PASS = -1;

export interface StoneLists {
  black: number[];
  white: number[];
}

export interface Described {
  name: string;
  /** The author's own words. */
  preface: string;
  width: number;
  height: number;
  stars: number[];
  view: Picture["view"];
  stones: StoneLists;
  player: Colour;
  /** Empty unless it is marked. */
  target: number[];
}

/** The keys of `solve --json` that the site uses. Points have their names. */
interface Solution {
  to_play: Colour;
  outcome: Outcome | "unknown";
  proven: boolean;
  move: string | null;
  line: string[];
  moves?: Record<string, Solution["outcome"]>;
  target: string[];
  frame: { region: string[] };
  assumes: { safe: string[] } | null;
  rank: string;
}

export interface Judged {
  solution: Solution;
  question: string;
  sentence: string;
  remarks: string[];
  /** The target is the opponent's. */
  attacks: boolean;
  /** The strongest legal move, even where every move fails; null if none needs an answer. */
  reply: string | null;
  /** The line needs no more moves: it is killed or alive, or a seki or a ko has been reached. */
  isOver: boolean;
  /** The last move kept a ko, but on worse terms. */
  isWorseKo: boolean;
  /** The nodes ran out, so more might add something. */
  needsNodes: boolean;
}

export interface Problem {
  name: string;
  sgf: string;
  /** The whole record, where the position is the end of a game. */
  game?: string | null;
}

export interface Contents {
  problems: Problem[];
  errors: string[];
  warnings: string[];
}

export interface Mistake {
  headline: string;
  account: string[];
  /** The position before the move, with the target marked. */
  sgf: string;
  isProblem: boolean;
}

/** Each request, and its answer. */
export interface Exchanges {
  starter: [object, Contents];
  read: [{ name: string; bytes: Uint8Array }, Contents];
  describe: [{ sgf: string }, Described];
  replay: [{ sgf: string; moves: number[] }, StoneLists];
  solve: [{ sgf: string; moves: number[]; nodes: number; allMoves?: boolean }, Judged];
  tree: [{ sgf: string; nodes: number }, string];
  certificate: [{ sgf: string; nodes: number }, string];
  review: [{ sgf: string }, { mistakes: Mistake[]; stop: string | null }];
}

export type Request = { [Ask in keyof Exchanges]: { ask: Ask } & Exchanges[Ask][0] }[keyof Exchanges];

/** What the worker says: how far it is, an answer, a message for the user, or that it has broken down. */
export type Report = { progress: number } | { answer: unknown; bytes: number } | { error: string } | { crash: string };
