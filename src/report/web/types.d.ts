// The data that `page.rs` writes. A point is `row * width + column`, and a pass is -1.

type Colour = "B" | "W";
type Tone = "good" | "fair" | "warning" | "bad" | "lost";
type Stones = Map<number, Colour>;

interface Played {
  colour: Colour;
  at: number;
}

/** A node of a tree. Its parent precedes it, and -1 stands for the start. */
interface StoredNode extends Played {
  parent: number;
  right: boolean;
  comment?: string;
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
  question: string;
  answer: string;
  notes: string[];
  tags: [Tone | null, string][];
  startsAtFinding: boolean;
  /** Whether the tree's verdicts are sound enough to judge a reader's moves by. */
  playable: boolean;
  nodes: StoredNode[];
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
  comment: string;
}

/** What to draw on the board. */
interface Scene {
  stones: Stones;
  numbers: Map<number, number>;
  target: Set<number>;
  marks: Mark[];
  choices: TreeNode[];
  highlighted: number[];
  showFrame: boolean;
}
