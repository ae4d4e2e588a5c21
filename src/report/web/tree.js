import { verdictClass } from "./board.js";
import { svg } from "./dom.js";

/** A larger tree is walked with the buttons alone. */
const MOST_DRAWN = 3000;

/**
 * @param {TreeNode | null} parent
 * @param {Played | null} played
 * @returns {TreeNode}
 */
export function looseNode(parent, played) {
  return { played, parent, children: [], chosen: null, right: null, comment: "" };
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
  /** @type {TreeNode[]} */
  const nodes = [];
  for (const { parent, colour, at, right, comment } of entry.nodes) {
    const above = nodes[parent] ?? root;
    const node = looseNode(above, { colour, at });
    node.right = entry.playable ? right : null;
    node.comment = comment ?? "";
    above.children.push(node);
    nodes.push(node);
  }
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
  return node.chosen ?? node.children[0];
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
      if (node.parent.children[0] !== node) y += STEP;
      links.append(svg("path", { d: `M${x - STEP} ${parentY}V${y}H${x}` }));
    }
    const kind = `node ${node.played?.colour ?? ""} ${node === current ? "current" : ""}`;
    const dot = svg("g", { transform: `translate(${x} ${y})`, class: kind });
    dot.append(svg("circle", { r: 13.5, class: "halo" }));
    dot.append(svg("circle", { r: node.played ? 9 : 5, class: `stone ${verdictClass(node)}` }));
    dot.addEventListener("click", () => onNode(node));
    picture.append(dot);
    widest = Math.max(widest, x);
    for (const child of [...node.children].reverse()) pending.push({ node: child, x: x + STEP, parentY: y });
  }
  picture.setAttribute("viewBox", `${-STEP / 2} ${-STEP / 2} ${widest + STEP} ${y + STEP}`);
  picture.setAttribute("width", String(widest + STEP));
  picture.setAttribute("height", String(y + STEP));
  return picture;
}
