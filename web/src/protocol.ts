// What `src/web` is asked and answers. A point is `row * width + column`, and a pass is -1.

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
  certainty: "proven" | "likely" | "guess";
  move: string | null;
  line: string[];
  target: string[];
  frame: { region: string[] };
  assumes: { safe: string[] } | null;
  rank: string;
  /** 1 is 1 dan, and 0 is 1 kyu. */
  difficulty: number;
  themes: string[];
}

/** A question that a diagram may ask, as a problem of its own. */
export interface Question {
  label: string;
  sgf: string;
}

export interface Solved {
  solution: Solution;
  question: string;
  /** Empty unless there are several. The first is the one that is answered. */
  questions: Question[];
  /** The answer, where no move matters. */
  status: Outcome | null;
  outcomes: OutcomeNames;
  sentence: string;
  /** The reason, after the moves that lead to it. */
  why: string;
  remarks: string[];
  /** Every legal move, on request. */
  choices: { at: number; tone: Tone; outcome: Solution["outcome"] }[];
  /** The nodes ran out, so more might add something. */
  needsNodes: boolean;
}

export interface Ruled extends Ruling {
  /** Names the move that got less than there was, and a better one. */
  slip: string | null;
  hasReason: boolean;
  needsNodes: boolean;
}

export interface Problem {
  /** It stays the same when the problem is renamed, moved or given other words. */
  id: string;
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

/** The position before the move, with the target marked. */
export interface Mistake extends Problem {
  headline: string;
  account: string[];
  /** The move of the game with its refutation, and the better move with the play after it. */
  played: number[];
  better: number[];
  /** What each of those two lines comes to. */
  results: Record<"played" | "better", string>;
  /** Whether the position alone is proven to pose it. */
  isProblem: boolean;
}

/** Each request, and its answer. */
export interface Exchanges {
  starter: [object, Contents & { themes: string[] }];
  read: [{ name: string; bytes: Uint8Array }, Contents];
  /** Null for one that cannot be read. */
  identify: [{ sgfs: string[] }, (string | null)[]];
  describe: [{ sgf: string }, Described];
  replay: [{ sgf: string; moves: number[] }, StoneLists];
  solve: [{ sgf: string; moves: number[]; nodes: number; allMoves?: boolean }, Solved];
  rule: [{ sgf: string; moves: number[]; nodes: number }, Ruled];
  tree: [{ sgf: string; nodes: number }, string];
  certificate: [{ sgf: string; nodes: number }, string];
  review: [{ sgf: string }, { mistakes: Mistake[]; stop: string | null }];
  /** One attempt. `like` is the SGF of a problem to vary. */
  compose: [{ seed: number; ranks: [number, number]; theme?: string; like?: string }, Problem | null];
}

export type Request = { [Ask in keyof Exchanges]: { ask: Ask } & Exchanges[Ask][0] }[keyof Exchanges];

/** What the worker says: how far it is, an answer, a message for the user, or that it has broken down. */
export type Report = { progress: number } | { answer: unknown; bytes: number } | { error: string } | { crash: string };
