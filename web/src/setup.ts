// A position as the user sets it up. The solver alone says whether it is a legal one.
import { stoneMap } from "../../src/report/web/board.js";
import { clerk } from "./engine.ts";
import type { Described } from "./protocol.ts";

export interface Setup extends Described {
  /** What the solver is given. A file's own can hold more than the rest, such as a ko ban. */
  sgf: string;
}

export type Tool = Colour | "erase" | "target";

function sgfOf({ width, height, stones, player, target }: Pick<Described, "width" | "height" | "stones" | "player" | "target">): string {
  const letters = (at: number): string => `[${String.fromCharCode(97 + (at % width), 97 + Math.floor(at / width))}]`;
  const list = (name: string, points: number[]): string => (points.length > 0 ? name + points.map(letters).join("") : "");
  return `(;SZ[${width === height ? width : `${width}:${height}`}]PL[${player}]${list("AB", stones.black)}${list("AW", stones.white)}${list("MA", target)})`;
}

export async function describe(sgf: string): Promise<Setup> {
  return { ...(await clerk.ask("describe", { sgf })), sgf };
}

/** Fails with the reason if there is no such board. */
export async function emptyBoard(width: number, height: number): Promise<Setup> {
  const described = await describe(sgfOf({ width, height, player: "B", stones: { black: [0], white: [] }, target: [] }));
  return changed(described, { stones: { black: [], white: [] }, view: [0, 0, width - 1, height - 1] });
}

/** Whether its stones, its target and its player are all there is to it. */
export function isOwn(setup: Setup): boolean {
  return setup.sgf === sgfOf(setup);
}

/** Any change makes it the user's own position. */
export function changed(setup: Setup, change: Partial<Described>): Setup {
  const next = { ...setup, name: "", preface: "", ...change };
  return { ...next, sgf: sgfOf(next) };
}

/** A stone's own tool takes it off again. */
export function tapped(setup: Setup, tool: Tool, at: number): Setup {
  const stones = stoneMap(setup.stones);
  if (tool === "target") return changed(setup, { target: stones.has(at) && !setup.target.includes(at) ? [at] : [] });
  if (tool === "erase" || stones.get(at) === tool) stones.delete(at);
  else stones.set(at, tool);
  const of = (colour: Colour): number[] => [...stones.keys()].filter((it) => stones.get(it) === colour);
  return changed(setup, { stones: { black: of("B"), white: of("W") }, target: setup.target.filter((it) => it !== at) });
}

/** Keeps the stones that fit, counted from the top left. */
export function resized(setup: Setup, { width, height, stars, view }: Setup): Setup {
  const moved = (points: number[]): number[] =>
    points.map((at) => [at % setup.width, Math.floor(at / setup.width)] as const).flatMap(([x, y]) => (x < width && y < height ? [y * width + x] : []));
  const stones = { black: moved(setup.stones.black), white: moved(setup.stones.white) };
  return changed(setup, { width, height, stars, stones, target: moved(setup.target), view });
}

/** `zoom` is "all", or a corner such as "top left". */
export function zoomed({ width, height }: Setup, zoom: string): Picture["view"] {
  const CORNER = 9;
  const span = (side: number, isFar: boolean): [number, number] => {
    const lines = zoom === "all" ? side : Math.min(side, CORNER);
    return isFar ? [side - lines, side - 1] : [0, lines - 1];
  };
  const [[left, right], [top, bottom]] = [span(width, zoom.includes("right")), span(height, zoom.includes("bottom"))];
  return [left, top, right, bottom];
}
