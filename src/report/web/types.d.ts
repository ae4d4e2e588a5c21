// The data that `page/` writes. A point is `row * width + column`, and a pass is -1.

type Colour = "B" | "W";
type Tone = "good" | "fair" | "warning" | "bad" | "lost";
type Outcome = "dead" | "ko" | "seki" | "alive";
/** In the terms of a goal, such as "cut" for "dead". */
type OutcomeNames = Record<Outcome, string>;
type Verdict = "open" | "right" | "solved" | "wrong" | "unknown";
type Result = "solved" | "failed";
type Stones = Map<number, Colour>;

interface Played extends Effect {
  at: number;
}

interface StoneLists {
  black: number[];
  white: number[];
}

/** What a move does to the stones. */
interface Effect {
  colour: Colour;
  taken?: number[];
  isIllegal?: boolean;
}

/** Moves that are answered alike share one. A text is its number in the entry's `texts`. */
interface StoredNode extends Partial<Effect> {
  verdict?: Verdict;
  /** It answers a pupil, and is not shown with the tree. */
  isAside?: boolean;
  comment?: number;
  /** The author's labels and shapes. */
  marks?: [at: number, label: string][];
  /** The points that the comment's reason speaks of. */
  points?: number[];
  next?: [at: number, node: number][];
  /** The place in `next` of the move that carries the line on. */
  lead?: number;
  barred?: [at: number, why: number][];
}

/** What is said of a line. */
interface Ruling {
  verdict: Verdict;
  words: string;
  /** The points that the words speak of, once the answer has been played. */
  points: number[];
  /** What follows without the pupil: the reply to a move, or the whole refutation of a wrong one. */
  answer: number[];
  /** The strongest move for the side to play, if it has one. */
  best: number | null;
}

/** Knows the rules and the proofs: the solver on the site, and a stored tree on a page. */
interface Referee<Said extends Ruling = Ruling> {
  player: Colour;
  stones: Stones;
  /** The answer, where the question is one of status. */
  status: Outcome | null;
  /** What each outcome is called. Only a question of status needs it. */
  outcomes: OutcomeNames | null;
  /** Fails with a `Refusal` if the last move cannot be played. */
  place(moves: number[]): Promise<Stones>;
  rule(moves: number[], signal: AbortSignal): Promise<Said>;
}

interface Finding {
  text: string;
  tone: Tone;
  line: Played[];
  evidence: Played[];
}

interface Mark {
  at: number;
  label: string;
  tone: Tone | null;
  shade: number;
}

interface Layer {
  name: string;
  marks: Mark[];
  legend: [Tone | null, string][];
}

interface Detail {
  points: number[];
  text: string;
}

interface Entry extends StoneLists {
  /** The same for the same position on any page. */
  id: string;
  name: string;
  place: string;
  width: number;
  height: number;
  /** The left, top, right and bottom lines shown. */
  view: [number, number, number, number];
  stars: number[];
  target: number[];
  region: number[];
  safe: number[];
  player: Colour | "";
  question: string;
  /** The author's own words. */
  preface: string;
  rank: string | null;
  /** The answer, where the question is one of status. */
  status: Outcome | null;
  outcomes: OutcomeNames | null;
  /** Whether the answer starts hidden. */
  isPractice: boolean;
  answer: string;
  /** The reason of the result. */
  why: string;
  notes: string[];
  tags: [Tone | null, string][];
  themes: string[];
  startsAtFinding: boolean;
  /** Whether the tree's verdicts are sound enough to judge a reader's moves by. */
  playable: boolean;
  /** The root is the last. */
  nodes: StoredNode[];
  texts: string[];
  findings: Finding[];
  layers: Layer[];
  details: Detail[];
  /** For a mistake: its game, its move, the length of the game, and the two points. */
  moment?: { game: string; number: number; colour: Colour; moves: number; played: number; better: number };
}

/** What to draw on the board. */
interface Picture {
  width: number;
  height: number;
  /** The left, top, right and bottom lines shown. */
  view: [number, number, number, number];
  /** One of the eight ways to turn and mirror it. */
  turn?: number;
  stars: number[];
  stones: Stones;
  numbers: Map<number, number>;
  target: Set<number>;
  safe: number[];
  /** The points that are not shaded; null for all. */
  framed: Set<number> | null;
  marks: Mark[];
  choices: { at: number; tone: Tone; label?: string }[];
  highlighted: number[];
  /** The points that the verdict speaks of. */
  reason: number[];
}
