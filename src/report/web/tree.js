import { svg } from "./dom.js";

/** A larger tree is walked with the buttons alone. */
const MOST_DRAWN = 3000;
const [IS_WHITE, IS_RIGHT, IS_ASIDE] = [1, 2, 4];

/**
 * @param {TreeNode} node
 * @returns {Tone}
 */
export function verdictClass({ right }) {
  if (right === null) return "fair";
  return right ? "good" : "bad";
}

/**
 * The moves that a reader is shown. Those after an aside are asides too.
 * @param {TreeNode} node
 * @returns {TreeNode[]}
 */
export function shownChildren(node) {
  return node.children.filter((child) => !child.isAside || node.isAside);
}

/**
 * @param {TreeNode | null} parent
 * @param {Played | null} played
 * @returns {TreeNode}
 */
export function looseNode(parent, played) {
  return { played, parent, children: [], chosen: null, right: null, isAside: false, comment: "", marks: [] };
}

/**
 * Follows moves from a node, adding those that are missing, and makes them the chosen path.
 * @param {TreeNode} from
 * @param {Played[]} moves
 * @returns {TreeNode}
 */
export function follow(from, moves) {
  let node = from;
  for (const played of moves) {
    let child = node.children.find((c) => c.played?.at === played.at && c.played.colour === played.colour);
    if (!child) node.children.push((child = looseNode(node, played)));
    node.chosen = child;
    node = child;
  }
  return node;
}

/**
 * @param {Entry} entry
 * @returns {TreeNode}
 */
export function buildTree(entry) {
  const root = looseNode(null, null);
  const nodes = [root];
  for (const [back, at, flags, comment] of entry.nodes) {
    const above = nodes.at(-back) ?? root;
    const node = looseNode(above, { colour: flags & IS_WHITE ? "W" : "B", at });
    node.right = entry.playable ? Boolean(flags & IS_RIGHT) : null;
    node.isAside = Boolean(flags & IS_ASIDE);
    node.comment = entry.comments[comment] ?? "";
    above.children.push(node);
    nodes.push(node);
  }
  for (const [number, at, label] of entry.markup) nodes[number]?.marks.push({ at, label, tone: null, shade: 0 });
  return root;
}

/**
 * @param {TreeNode} node
 * @returns {Played[]}
 */
export function movesTo(node) {
  const moves = [];
  for (let at = node; at.parent && at.played; at = at.parent) moves.push(at.played);
  return moves.reverse();
}

/**
 * @param {TreeNode} node
 * @returns {TreeNode | undefined}
 */
export function nextNode(node) {
  return node.chosen ?? shownChildren(node)[0];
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
      if (shownChildren(node.parent)[0] !== node) y += STEP;
      links.append(svg("path", { d: `M${x - STEP} ${parentY}V${y}H${x}` }));
    }
    const kind = `node ${node.played?.colour ?? ""} ${node === current ? "current" : ""}`;
    const dot = svg("g", { transform: `translate(${x} ${y})`, class: kind });
    dot.append(svg("circle", { r: 13.5, class: "halo" }));
    dot.append(svg("circle", { r: node.played ? 9 : 5, class: `stone ${verdictClass(node)}` }));
    dot.addEventListener("click", () => onNode(node));
    picture.append(dot);
    widest = Math.max(widest, x);
    for (const child of shownChildren(node).reverse()) pending.push({ node: child, x: x + STEP, parentY: y });
  }
  picture.setAttribute("viewBox", `${-STEP / 2} ${-STEP / 2} ${widest + STEP} ${y + STEP}`);
  picture.setAttribute("width", String(widest + STEP));
  picture.setAttribute("height", String(y + STEP));
  return picture;
}
