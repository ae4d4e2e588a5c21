// The data that `page/entry.rs` writes. A point is `row * width + column`, and a pass is -1.

type Colour = "B" | "W";
type Tone = "good" | "fair" | "warning" | "bad" | "lost";
type Outcome = "dead" | "ko" | "seki" | "alive";
type Result = "solved" | "failed";
type Stones = Map<number, Colour>;

interface Played {
  colour: Colour;
  at: number;
}

/** How many nodes back its parent is, its point, its flags, and the number of its comment. */
type StoredNode = [back: number, at: number, flags: number, comment: number];

interface Position {
  stones: Stones;
  /** The point that may not be retaken at once. */
  ko: number | null;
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

interface Entry {
  /** The same for the same position on any page. */
  id: string;
  name: string;
  place: string;
  width: number;
  height: number;
  /** The left, top, right and bottom lines shown. */
  view: [number, number, number, number];
  stars: number[];
  black: number[];
  white: number[];
  target: number[];
  region: number[];
  safe: number[];
  ko: number | null;
  player: Colour | "";
  question: string;
  /** The author's own words. */
  preface: string;
  rank: string | null;
  /** The answer, where the question is one of status. */
  status: Outcome | null;
  /** Whether the answer starts hidden. */
  isPractice: boolean;
  answer: string;
  notes: string[];
  tags: [Tone | null, string][];
  startsAtFinding: boolean;
  /** Whether the tree's verdicts are sound enough to judge a reader's moves by. */
  playable: boolean;
  nodes: StoredNode[];
  comments: string[];
  /** The author's labels and shapes. The root is node 0. */
  markup: [node: number, at: number, label: string][];
  findings: Finding[];
  layers: Layer[];
  details: Detail[];
  /** For a mistake: its game, its move, and the length of the game. */
  moment?: { game: string; number: number; colour: Colour; moves: number };
}

interface TreeNode {
  played: Played | null;
  parent: TreeNode | null;
  children: TreeNode[];
  /** The child that a step forward goes to, when it is not the first. */
  chosen: TreeNode | null;
  /** Null for a move that the tree does not judge. */
  right: boolean | null;
  /** It answers a pupil, and is not shown with the tree. */
  isAside: boolean;
  comment: string;
  marks: Mark[];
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
}
