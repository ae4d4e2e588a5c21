import { svg } from "./dom.js";
import { PASS } from "./rules.js";

const COLUMNS = "ABCDEFGHJKLMNOPQRST";

/**
 * @param {Entry} entry
 * @param {number} at
 * @returns {string}
 */
export function vertex({ width, height }, at) {
  if (at >= width * height) return "off the board";
  return at === PASS ? "pass" : `${COLUMNS[at % width]}${height - Math.floor(at / width)}`;
}

/**
 * @param {TreeNode} node
 * @returns {string}
 */
export function verdictClass({ right }) {
  if (right === null) return "fair";
  return right ? "good" : "bad";
}

/**
 * Lines and coordinates. Where the board goes on, its lines run past the last point shown.
 * @param {Entry} entry
 * @returns {SVGElement[]}
 */
function grid({ view: [left, top, right, bottom], width, height }) {
  /** @type {(line: number, side: number) => boolean} */
  const isEdge = (line, side) => line === 0 || line === side - 1;
  /** @type {(line: number, side: number) => number} */
  const overhang = (line, side) => (isEdge(line, side) ? 0 : 0.5);
  const parts = [];
  for (let x = left; x <= right; x++) {
    const d = `M${x} ${top - overhang(top, height)}V${bottom + overhang(bottom, height)}`;
    parts.push(svg("path", { d, class: isEdge(x, width) ? "line edge" : "line" }));
    parts.push(svg("text", { x, y: top - 0.8, class: "coordinate" }, COLUMNS.charAt(x)));
  }
  for (let y = top; y <= bottom; y++) {
    const d = `M${left - overhang(left, width)} ${y}H${right + overhang(right, width)}`;
    parts.push(svg("path", { d, class: isEdge(y, height) ? "line edge" : "line" }));
    parts.push(svg("text", { x: left - 0.8, y, class: "coordinate" }, String(height - y)));
  }
  return parts;
}

/**
 * @param {number} side
 * @param {string} kind
 * @returns {SVGElement}
 */
function square(side, kind) {
  return svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, class: kind });
}

/**
 * Everything on one point, from the bottom up.
 * @param {Entry} entry
 * @param {Scene} scene
 * @param {number} at
 * @returns {SVGElement[]}
 */
function pointParts(entry, scene, at) {
  const stone = scene.stones.get(at);
  const mark = scene.marks.find((each) => each.at === at);
  const choice = scene.choices.find((each) => each.played?.at === at);
  const label = mark?.label || (stone && scene.numbers.get(at));
  const isStartingStone = entry.black.includes(at) || entry.white.includes(at);
  const isFramed = entry.region.length === 0 || entry.region.includes(at) || isStartingStone;
  const parts = [square(1, scene.showFrame && !isFramed ? "outside" : "inside")];
  if (scene.highlighted.includes(at)) parts.push(square(1, "highlight"));
  if (entry.stars.includes(at)) parts.push(svg("circle", { r: 0.09 }));
  if (stone) parts.push(svg("circle", { r: 0.47, class: "stone" }));
  else if (label) parts.push(svg("circle", { r: 0.36, class: "clearing" }));
  else if (mark?.shade) {
    const side = 0.6 * Math.sqrt(Math.min(1, Math.abs(mark.shade)));
    parts.push(square(side, mark.shade > 0 ? "shade B" : "shade W"));
  }
  if (mark?.tone) parts.push(svg("circle", { r: 0.4, class: `ring ${mark.tone}` }));
  if (choice) parts.push(svg("circle", { r: 0.22, class: `choice ${verdictClass(choice)}` }));
  if (label) parts.push(svg("text", { class: "label" }, String(label)));
  else if (scene.target.has(at)) parts.push(svg("path", { d: "M0 -.26L.23 .14H-.23Z", class: "sign target" }));
  else if (stone && scene.showFrame && entry.safe.includes(at)) parts.push(square(0.2, "sign safe"));
  return parts;
}

/**
 * @param {Entry} entry
 * @param {Scene} scene
 * @param {(at: number) => void} onPoint
 * @returns {SVGElement}
 */
export function drawBoard(entry, scene, onPoint) {
  const [left, top, right, bottom] = entry.view;
  const viewBox = `${left - 1.15} ${top - 1.15} ${right - left + 1.8} ${bottom - top + 1.8}`;
  const board = svg("svg", { viewBox, role: "img", "aria-label": "Go board" });
  board.append(svg("rect", { x: left - 1.15, y: top - 1.15, width: "100%", height: "100%", class: "wood" }));
  board.append(...grid(entry));
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const at = y * entry.width + x;
      const attributes = {
        transform: `translate(${x} ${y})`,
        class: `point ${scene.stones.get(at) ?? ""}`,
        "data-vertex": vertex(entry, at),
      };
      const point = svg("g", attributes, ...pointParts(entry, scene, at));
      point.addEventListener("click", () => onPoint(at));
      board.append(point);
    }
  }
  return board;
}
