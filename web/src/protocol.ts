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

export interface Answer {
  player: Colour;
  goal: string;
  question: string;
  sentence: string;
  outcome: Outcome | "unknown";
  proven: boolean;
  ko: { takes_first: Colour; threats_needed: number } | null;
  move: number | null;
  /** The line needs no more moves: it is killed or alive, or a seki or a ko has been reached. */
  isOver: boolean;
  /** The last move kept a ko, but on worse terms. */
  isWorseKo: boolean;
  /** The nodes ran out, so more might add something. */
  needsNodes: boolean;
  /** The strongest legal move, even where every move fails; null if none needs an answer. */
  reply: number | null;
  line: number[];
  moves: [at: number, outcome: Answer["outcome"]][];
  /** Of the target. */
  owner: Colour;
  attacks: boolean;
  target: number[];
  region: number[];
  safe: number[];
  notes: string[];
  rank: string;
  nodes: number;
  seconds: number;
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
  solve: [{ sgf: string; moves: number[]; nodes: number; allMoves?: boolean }, Answer];
  tree: [{ sgf: string; nodes: number }, string];
  certificate: [{ sgf: string; nodes: number }, string];
  review: [{ sgf: string }, { mistakes: Mistake[]; stop: string | null }];
}

export type Request = { [Ask in keyof Exchanges]: { ask: Ask } & Exchanges[Ask][0] }[keyof Exchanges];

/** What the worker says: how far it is, an answer, a message for the user, or that it has broken down. */
export type Report = { progress: number } | { answer: unknown; bytes: number } | { error: string } | { crash: string };
