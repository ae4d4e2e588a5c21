import { stoneMap, vertex } from "./board.js";
import { sentence, svg } from "./dom.js";
import { Refusal } from "./playout.js";

/** A larger tree is walked with the buttons alone. */
const MOST_DRAWN = 3000;
const UNPROVEN = "The search did not settle this move, so the reply is a guess.";

/** A move of an entry's stored tree. Its children are made when they are first asked for. */
export class TreeNode {
  /**
   * @param {Entry} entry
   * @param {StoredNode} stored
   * @param {TreeNode | null} parent
   * @param {number} at
   */
  constructor(entry, stored = entry.nodes.at(-1) ?? {}, parent = null, at = 0) {
    this.entry = entry;
    this.stored = stored;
    this.parent = parent;
    /** @type {Played | null} */
    this.played = stored.colour ? { ...stored, colour: stored.colour, at } : null;
    /** The child that a step forward goes to, when it is not the first. @type {TreeNode | null} */
    this.chosen = null;
    /** @type {TreeNode[] | undefined} */
    this.made = undefined;
  }

  /** @returns {TreeNode[]} */
  get children() {
    return (this.made ??= (this.stored.next ?? []).map(([at, node]) => new TreeNode(this.entry, this.entry.nodes[node], this, at)));
  }

  /** The moves that a reader is shown. Those after an aside are asides too. */
  get shownChildren() {
    return this.children.filter((child) => !child.stored.isAside || (this.stored.isAside && child === this.lead));
  }

  /** @returns {TreeNode | undefined} */
  get lead() {
    return this.children[this.stored.lead ?? -1];
  }

  get comment() {
    return this.entry.texts[this.stored.comment ?? 0] ?? "";
  }

  /** @returns {Mark[]} */
  get marks() {
    return (this.stored.marks ?? []).map(([at, label]) => ({ at, label, tone: null, shade: 0 }));
  }

  /** @returns {Tone} */
  get tone() {
    const { verdict } = this.stored;
    return !verdict || verdict === "open" || verdict === "unknown" ? "fair" : verdict === "wrong" ? "bad" : "good";
  }

  /** @returns {Played[]} */
  get line() {
    return this.parent && this.played ? [...this.parent.line, this.played] : [];
  }

  get stones() {
    const stones = stoneMap(this.entry);
    for (const { at, colour, taken = [], isIllegal } of this.line) {
      if (at >= 0 && !isIllegal) stones.set(at, colour);
      for (const stone of taken) stones.delete(stone);
    }
    return stones;
  }

  /** @param {number} at */
  child(at) {
    return this.children.find((child) => child.played?.at === at);
  }

  /**
   * Why a move that is none of the children is not played.
   * @param {number} at
   */
  refusal(at) {
    const barred = this.stored.barred?.find((it) => it[0] === at);
    if (barred) return sentence(this.entry.texts[barred[1]] ?? "");
    if (this.children.length === 0 && this.parent) return "This line is over. Take a move back to try another.";
    return `This page holds no answer to ${at < 0 ? "a pass" : vertex(this.entry, at)} here.`;
  }

  /**
   * Follows moves, adding those that are missing, and makes them the chosen path.
   * @param {Played[]} moves
   * @returns {TreeNode}
   */
  follow([played, ...rest]) {
    if (!played) return this;
    this.chosen = this.children.find((it) => it.played?.at === played.at && it.played.colour === played.colour) ?? null;
    if (!this.chosen) this.children.push((this.chosen = new TreeNode(this.entry, played, this, played.at)));
    return this.chosen.follow(rest);
  }
}

/** Reads the rulings off a stored tree. @implements {Referee} */
export class TreeReferee {
  /** @param {TreeNode} root */
  constructor(root) {
    this.root = root;
    this.player = root.entry.player || "B";
    this.stones = root.stones;
    this.status = root.entry.status;
    this.outcomes = root.entry.outcomes;
  }

  /** @param {number[]} moves */
  nodeAfter(moves) {
    return moves.reduce((node, at) => {
      const child = node.child(at);
      if (!child) throw new Refusal(node.refusal(at));
      return child;
    }, this.root);
  }

  /** @param {number[]} moves */
  async place(moves) {
    return this.nodeAfter(moves).stones;
  }

  /**
   * @param {number[]} moves
   * @returns {Promise<Ruling>}
   */
  async rule(moves) {
    const node = this.nodeAfter(moves);
    const { verdict = "unknown" } = node.stored;
    const nodes = [node];
    if (verdict === "wrong") for (let next = node.lead; next; next = next.lead) nodes.push(next);
    else if (moves.length % 2 === 1 && node.lead) nodes.push(node.lead);
    // The author's words on the user's move are still to be read after the reply.
    const spoken = verdict === "wrong" ? nodes : [moves.length % 2 === 0 && node.parent, node];
    return {
      verdict,
      words: node.stored.verdict === "unknown" ? UNPROVEN : moves.length === 0 ? "" : spoken.flatMap((it) => (it && it.comment) || []).join(" ").replaceAll("\n", " "),
      points: nodes.findLast((it) => it.stored.points)?.stored.points ?? [],
      answer: nodes.slice(1).flatMap((it) => it.played?.at ?? []),
      best: node.lead?.played?.at ?? null,
    };
  }
}

/**
 * The tree from left to right, with a row for each variation.
 * @param {TreeNode} root
 * @param {TreeNode} current
 * @param {(node: TreeNode) => void} onNode
 * @returns {SVGElement}
 */
export function drawTree(root, current, onNode) {
  const STEP = 28;
  const links = svg("g", { class: "links" });
  const picture = svg("svg", {}, links);
  const pending = [{ node: root, x: 0, parentY: 0 }];
  let [y, widest, drawn] = [0, 0, 0];
  for (let top = pending.pop(); top && drawn++ < MOST_DRAWN; top = pending.pop()) {
    const { node, x, parentY } = top;
    if (node.parent) {
      if (node.parent.shownChildren[0] !== node) y += STEP;
      links.append(svg("path", { d: `M${x - STEP} ${parentY}V${y}H${x}` }));
    }
    const kind = `node ${node.played?.colour ?? ""} ${node === current ? "current" : ""}`;
    const dot = svg("g", { transform: `translate(${x} ${y})`, class: kind });
    dot.append(svg("circle", { r: 13.5, class: "halo" }));
    dot.append(svg("circle", { r: node.played ? 9 : 5, class: `stone ${node.tone}` }));
    dot.addEventListener("click", () => onNode(node));
    picture.append(dot);
    widest = Math.max(widest, x);
    for (const child of node.shownChildren.reverse()) pending.push({ node: child, x: x + STEP, parentY: y });
  }
  picture.setAttribute("viewBox", `${-STEP / 2} ${-STEP / 2} ${widest + STEP} ${y + STEP}`);
  picture.setAttribute("width", String(widest + STEP));
  picture.setAttribute("height", String(y + STEP));
  return picture;
}
