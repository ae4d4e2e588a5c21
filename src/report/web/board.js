import { svg } from "./dom.js";

export const NAMES = { B: "Black", W: "White" };
export const PASS = -1;
const COLUMNS = "ABCDEFGHJKLMNOPQRST";
/** The wood beyond the outer lines, on the sides with coordinates and on the others. */
const [WIDE_MARGIN, MARGIN] = [1.05, 0.62];
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Colour} colour
 * @returns {Colour}
 */
export function opponent(colour) {
  return colour === "B" ? "W" : "B";
}

/**
 * @param {StoneLists} lists
 * @returns {Stones}
 */
export function stoneMap({ black, white }) {
  /** @type {Stones} */
  const stones = new Map();
  for (const at of black) stones.set(at, "B");
  for (const at of white) stones.set(at, "W");
  return stones;
}

/**
 * The `stones` that some `moves` have left, with their numbers and what is left of the target.
 * @param {Pick<Picture, "width" | "height" | "view" | "stars"> & {target: number[]}} problem
 * @param {Stones} stones
 * @param {number[]} moves
 * @returns {Picture}
 */
export function pictureOf({ width, height, view, stars, target }, stones, moves) {
  const numbers = new Map(moves.map((at, count) => [at, count + 1]));
  const standing = new Set(target.filter((at) => stones.has(at) && !numbers.has(at)));
  const bare = { safe: [], framed: null, marks: [], choices: [], highlighted: [], reason: [] };
  return { width, height, view: widened({ width, height, view }, moves), stars, stones, numbers, target: standing, ...bare };
}

/**
 * @param {Pick<Picture, "width" | "height" | "view">} picture
 * @param {number[]} points
 * @returns {Picture["view"]}
 */
export function widened({ width, height, view: [left, top, right, bottom] }, points) {
  const onBoard = points.filter((at) => at >= 0 && at < width * height);
  const [xs, ys] = [onBoard.map((at) => at % width), onBoard.map((at) => Math.floor(at / width))];
  return [Math.min(left, ...xs), Math.min(top, ...ys), Math.max(right, ...xs), Math.max(bottom, ...ys)];
}

/**
 * @param {{width: number, height: number}} size
 * @param {number} at
 * @returns {string}
 */
export function vertex({ width, height }, at) {
  if (at >= width * height) return "off the board";
  return at < 0 ? "pass" : `${COLUMNS[at % width]}${height - Math.floor(at / width)}`;
}

/**
 * @param {{width: number, height: number}} size
 * @param {string} name
 * @returns {number}
 */
export function pointNamed({ width, height }, name) {
  return name === "pass" ? -1 : (height - Number(name.slice(1))) * width + COLUMNS.indexOf(name.charAt(0));
}

/**
 * The points of a hint: a block of a fixed grid, so that the move is not simply the middle one.
 * @param {{width: number, height: number}} size
 * @param {number} key
 * @returns {number[]}
 */
export function blockRound({ width, height }, key) {
  /** @type {(at: number) => string} */
  const block = (at) => `${Math.floor((at % width) / 3)} ${Math.floor(at / width / 3)}`;
  return [...Array(width * height).keys()].filter((at) => block(at) === block(key));
}

/**
 * Where a point is drawn. The coordinates turn with the board, so a name stays true.
 * @param {Picture} picture
 * @param {number} x
 * @param {number} y
 * @returns {[number, number]}
 */
function place({ view: [left, top, right, bottom], turn = 0 }, x, y) {
  const [across, down] = [turn & 1 ? right - x : x - left, turn & 2 ? bottom - y : y - top];
  return turn & 4 ? [down, across] : [across, down];
}

/**
 * Lines and coordinates. Where the board goes on, its lines run past the last point shown.
 * @param {Picture} picture
 * @returns {SVGElement[]}
 */
function grid(picture) {
  const { view: [left, top, right, bottom], width, height } = picture;
  /** @type {(line: number, side: number) => number} */
  const overhang = (line, side) => (line === 0 || line === side - 1 ? 0 : 0.5);
  /** @type {(from: [number, number], to: [number, number], isEdge: boolean, name: string) => SVGElement[]} */
  const line = (from, to, isEdge, name) => {
    const [x, y] = from[0] === to[0] ? [from[0], -0.76] : [-0.76, from[1]];
    return [
      svg("path", { d: `M${from}L${to}`, class: isEdge ? "line edge" : "line" }),
      svg("text", { x, y, class: "coordinate" }, name),
    ];
  };
  const parts = [];
  for (let x = left; x <= right; x++) {
    const [from, to] = [top - overhang(top, height), bottom + overhang(bottom, height)];
    parts.push(...line(place(picture, x, from), place(picture, x, to), !overhang(x, width), COLUMNS.charAt(x)));
  }
  for (let y = top; y <= bottom; y++) {
    const [from, to] = [left - overhang(left, width), right + overhang(right, width)];
    parts.push(...line(place(picture, from, y), place(picture, to, y), !overhang(y, height), String(height - y)));
  }
  return parts;
}

/** @returns {SVGElement} */
function paints() {
  /** @type {(colours: string[]) => SVGElement[]} */
  const stops = (colours) => colours.map((colour, place) => svg("stop", { offset: place / (colours.length - 1), "stop-color": colour }));
  const light = { cx: 0.36, cy: 0.3, r: 0.75 };
  return svg(
    "defs",
    {},
    svg("radialGradient", { id: "slate", ...light }, ...stops(["#5b5e63", "#24262a", "#0c0d0f"])),
    svg("radialGradient", { id: "shell", ...light }, ...stops(["#fff", "#f6f4ef", "#cfcbc1"])),
    svg("linearGradient", { id: "kaya", x2: 1, y2: 0.35 }, ...stops(["#ecc984", "#e4bb70", "#eac57d", "#dfb365"])),
  );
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
 * @param {Picture} picture
 * @param {number} at
 * @returns {SVGElement[]}
 */
function pointParts(picture, at) {
  const stone = picture.stones.get(at);
  const mark = picture.marks.find((each) => each.at === at);
  const choice = picture.choices.find((each) => each.at === at);
  const label = mark?.label || (stone && picture.numbers.get(at));
  const parts = [square(1, picture.framed?.has(at) === false ? "outside" : "inside")];
  if (picture.highlighted.includes(at)) parts.push(square(1, "highlight"));
  if (picture.stars.includes(at)) parts.push(svg("circle", { r: 0.09, class: "star" }));
  if (stone) {
    parts.push(svg("circle", { cx: 0.035, cy: 0.05, r: 0.47, class: "shadow" }), svg("circle", { r: 0.475, class: "stone" }));
  } else if (label) parts.push(svg("circle", { r: 0.36, class: "clearing" }));
  else if (mark?.shade) {
    const side = 0.6 * Math.sqrt(Math.min(1, Math.abs(mark.shade)));
    parts.push(square(side, mark.shade > 0 ? "shade B" : "shade W"));
  }
  if (picture.reason.includes(at)) parts.push(svg("circle", { r: stone ? 0.45 : 0.3, class: "reason" }));
  if (mark?.tone) parts.push(svg("circle", { r: 0.4, class: `ring ${mark.tone}` }));
  if (choice && mark?.label) parts.push(svg("circle", { r: 0.4, class: `ring ${choice.tone}` }));
  else if (choice) parts.push(svg("circle", { r: choice.label ? 0.36 : 0.22, class: `choice ${choice.tone}` }));
  if (choice?.label) parts.push(svg("text", { class: "label chosen" }, choice.label));
  else if (label) parts.push(svg("text", { class: "label" }, String(label)));
  else if (picture.target.has(at)) parts.push(svg("path", { d: "M0 -.2L.175 .1H-.175Z", class: "sign target" }));
  else if (stone && picture.safe.includes(at)) parts.push(square(0.2, "sign safe"));
  return parts;
}

/** A board that answers to the mouse, to touch and to the keyboard. It knows no rule of Go. */
export class Goban {
  /**
   * @param {HTMLElement} box
   * @param {(at: number) => void} onPoint
   */
  constructor(box, onPoint) {
    this.box = box;
    this.onPoint = onPoint;
    /** The points by where they are drawn. @type {Map<string, SVGElement>} */
    this.points = new Map();
    /** @type {[number, number]} */
    this.cursor = [0, 0];
    box.classList.add("goban");
    box.tabIndex = 0;
    box.role = "application";
    box.ariaLabel = "Go board. The arrow keys move, and Enter plays.";
    // After a click the arrow keys still belong to the page.
    box.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    box.addEventListener("keydown", (event) => this.pressKey(event));
  }

  /** @param {KeyboardEvent} event */
  pressKey(event) {
    const step = ARROWS[event.key];
    if (step) this.point([this.cursor[0] + step[0], this.cursor[1] + step[1]]);
    else if (event.key === "Enter" || event.key === " ") this.points.get(String(this.cursor))?.dispatchEvent(new Event("click"));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {[number, number]} cursor */
  point(cursor) {
    const point = this.points.get(String(cursor));
    if (!point) return;
    this.cursor = cursor;
    this.box.querySelector(".cursor")?.remove();
    point.append(square(0.94, "cursor"));
    this.box.setAttribute("aria-activedescendant", point.id);
  }

  /** It is at the top of every screen. */
  bringIntoView() {
    this.box.closest("main")?.scrollTo(0, 0);
    window.scrollTo(0, 0);
  }

  /** @param {Picture} picture */
  draw(picture) {
    const [left, top, right, bottom] = picture.view;
    const [across, down] = place({ ...picture, turn: (picture.turn ?? 0) & 4 }, right, bottom);
    const [width, height] = [across + WIDE_MARGIN + MARGIN, down + WIDE_MARGIN + MARGIN];
    const board = svg("svg", { viewBox: `${-WIDE_MARGIN} ${-WIDE_MARGIN} ${width} ${height}` }, paints());
    board.append(svg("rect", { x: -WIDE_MARGIN, y: -WIDE_MARGIN, width, height, rx: 0.16, class: "wood" }), ...grid(picture));
    this.points.clear();
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const at = y * picture.width + x;
        const [name, stone, drawn] = [vertex(picture, at), picture.stones.get(at), place(picture, x, y)];
        const attributes = {
          id: `point-${name}`,
          transform: `translate(${drawn})`,
          class: `point ${stone ?? ""}`,
          "data-vertex": name,
          role: "button",
          "aria-label": `${name} ${stone ? { B: "black", W: "white" }[stone] : "empty"}`,
        };
        const point = svg("g", attributes, ...pointParts(picture, at));
        point.addEventListener("click", () => this.onPoint(at));
        this.points.set(String(drawn), point);
        board.append(point);
      }
    }
    this.box.replaceChildren(board);
    this.point([Math.min(this.cursor[0], across), Math.min(this.cursor[1], down)]);
  }
}
