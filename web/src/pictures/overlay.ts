// A reading drawn over its picture, with points to tap and corners to drag.
import { svg } from "../../../src/report/web/dom.js";
import type { Diagram, Exchanges, Intersection, Pixel } from "./protocol.ts";

/** The cells of the picture that are shown round a diagram. */
const MARGIN = 2.5;
/** A handle stands so many cells outside its corner, where it hides no stone. */
const HANDLE_GAP = 1;
const CORNERS = ["top left", "top right", "bottom right", "bottom left"];
/** The corners at the ends of the left, right, top and bottom sides. */
const SIDES = [[0, 3], [1, 2], [0, 1], [3, 2]];
const STONES = { B: "black", W: "white" };

export interface Backdrop {
  href: string;
  width: number;
  height: number;
}

export interface Actions {
  tap: (point: Intersection) => void;
  frame: (corners: Pixel[]) => void;
}

export function backdrop({ width, height, scale, greys }: Exchanges["picture"][1]): Backdrop {
  const [canvas, image] = [Object.assign(document.createElement("canvas"), { width, height }), new ImageData(width, height)];
  new Uint32Array(image.data.buffer).set(Uint32Array.from(greys).map((grey) => 0xff000000 | (grey * 0x010101)));
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return { href: canvas.toDataURL("image/jpeg"), width: width * scale, height: height * scale };
}

export function cornersOf({ columns, points }: Diagram): Pixel[] {
  return [0, columns - 1, -1, -columns].map((at) => points.at(at)?.pixel ?? [0, 0]);
}

/** Without a diagram it shows the whole page, for the user to put the corners on one. */
export function overlay({ href, width, height }: Backdrop, corners: Pixel[], diagram: Diagram | null, { tap, frame }: Actions): SVGElement {
  const [xs, ys] = [corners.map((it) => it[0]), corners.map((it) => it[1])];
  const [left, top, across, down] = [Math.min(...xs), Math.min(...ys), Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys)];
  const cell = diagram ? across / (diagram.columns - 1) : Math.max(width, height) / 25;
  const view = diagram ? [left - MARGIN * cell, top - MARGIN * cell, across + 2 * MARGIN * cell, down + 2 * MARGIN * cell] : [0, 0, width, height];
  const root = svg("svg", { viewBox: view.join(" ") }, svg("image", { href, width, height })) as SVGSVGElement;

  const moved = corners.map((it): Pixel => [...it]);
  const lines = svg("g", {});
  const drawLines = (): void => {
    const kind = (side: number): string => `side${diagram?.sides[side]?.is_edge ? " edge" : ""}${diagram?.sides[side]?.is_unsure ? " unsure" : ""}`;
    lines.replaceChildren(...SIDES.map((ends, side) => svg("polyline", { class: kind(side), points: ends.map((it) => moved[it]).join(" ") })));
  };
  drawLines();
  root.append(lines, ...(diagram?.points.map((point, index) => marker(point, index, diagram.columns, cell, () => tap(point))) ?? []));

  moved.forEach((corner, index) => {
    const [dx, dy] = [index === 0 || index === 3 ? -1 : 1, index < 2 ? -1 : 1].map((it) => it * HANDLE_GAP * cell) as Pixel;
    const parts = [svg("line", { x2: dx, y2: dy }), svg("circle", { cx: dx, cy: dy, r: 0.55 * cell })];
    const handle = svg("g", { class: "handle", "aria-label": `The ${CORNERS[index]} corner`, transform: `translate(${corner})` }, ...parts);
    const under = ({ clientX, clientY }: PointerEvent): DOMPoint => new DOMPoint(clientX, clientY).matrixTransform(root.getScreenCTM()?.inverse());
    handle.addEventListener("pointerdown", (press) => {
      const [grip, [x, y]] = [under(press), corner];
      handle.setPointerCapture(press.pointerId);
      handle.onpointermove = (move) => {
        [corner[0], corner[1]] = [x + under(move).x - grip.x, y + under(move).y - grip.y];
        handle.setAttribute("transform", `translate(${corner})`);
        drawLines();
      };
      handle.onlostpointercapture = () => {
        handle.onpointermove = null;
        if (corner[0] !== x || corner[1] !== y) frame(moved);
      };
    });
    root.append(handle);
  });
  return root;
}

/** The dot is smaller than a stone, so that the picture's own stone shows round it. */
function marker({ pixel, stone, is_unsure }: Intersection, index: number, columns: number, cell: number, tap: () => void): SVGElement {
  const label = `Column ${(index % columns) + 1}, row ${Math.floor(index / columns) + 1}: ${stone ? STONES[stone] : "empty"}`;
  const parts = [svg("rect", { x: -cell / 2, y: -cell / 2, width: cell, height: cell }), svg("circle", { r: cell * (stone ? 0.24 : 0.07) })];
  const element = svg("g", { class: `seen ${stone ?? ""}${is_unsure ? " unsure" : ""}`, role: "button", "aria-label": label, transform: `translate(${pixel})` }, ...parts);
  element.addEventListener("click", tap);
  return element;
}
