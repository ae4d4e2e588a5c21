// The address, which holds all that is on the screen. It has no bracket or space, and ends in a
// letter, so that a chat program takes all of it for the link.
import { pointNamed, vertex } from "../../src/report/web/board.js";
import { ifStored } from "./database.ts";
import { changed, describe, emptyBoard, isOwn, type Setup } from "./setup.ts";

export type Tab = "analyse" | "train";
export type Link = Record<string, string | undefined>;

export const DAMAGED = "This link is damaged or cut off.";
const LONGEST_UNPACKED = 1 << 22;

function encoded(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (it) => String.fromCharCode(it)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function decoded(text: string): Uint8Array<ArrayBuffer> {
  try {
    return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  } catch {
    throw new Error(DAMAGED);
  }
}

export async function packed(value: unknown): Promise<string> {
  const stream = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  return encoded(new Uint8Array(await new Response(stream).arrayBuffer()));
}

export function unpacked(text: string): Promise<unknown> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      length += chunk.length;
      if (length > LONGEST_UNPACKED) out.error();
      else out.enqueue(chunk);
    },
  });
  const stream = new Blob([decoded(text)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(limit)).json().catch(() => Promise.reject(new Error(DAMAGED)));
}

function named(setup: Setup, points: number[]): string {
  return points.map((at) => vertex(setup, at)).join("-");
}

function pointsOf(setup: Setup, names = ""): number[] {
  return (names === "" ? [] : names.split("-")).map((name) => {
    const at = pointNamed(setup, name);
    if (vertex(setup, at) !== name) throw new Error(DAMAGED);
    return at;
  });
}

/** The user's own position is given by its stones, since one that is half built need not be legal. */
export function linkTo(setup: Setup, moves: number[]): Link {
  const { width, height, player, stones, target, sgf } = setup;
  const own = { size: `${width}x${height}`, first: player, black: named(setup, stones.black), white: named(setup, stones.white), target: named(setup, target) };
  return { ...(isOwn(setup) ? own : { position: encoded(new TextEncoder().encode(sgf)) }), moves: named(setup, moves) };
}

export async function lineOf(link: Link): Promise<[Setup, number[]]> {
  const setup = link.size ? await ownPosition(link) : await describe(link.sgf ?? new TextDecoder().decode(decoded(link.position ?? "")));
  return [setup, pointsOf(setup, link.moves)];
}

async function ownPosition({ size = "", first, black, white, target }: Link): Promise<Setup> {
  const [width = 0, height = 0] = size.split("x").map(Number);
  const board = await emptyBoard(width, height);
  const points = (names?: string): number[] => pointsOf(board, names).filter((at) => at >= 0);
  return changed(board, { player: first === "W" ? "W" : "B", stones: { black: points(black), white: points(white) }, target: points(target) });
}

/** `hash` is what follows the `#`. That of the first release was the SGF alone. */
export function parsedLink(hash: string): [Tab, Link] {
  if (/^(\(|%28)/.test(hash)) return ["analyse", Object.fromEntries(new URLSearchParams(`sgf=${hash}`))];
  const link = Object.fromEntries(new URLSearchParams(hash));
  const tab = (["analyse", "train"] as const).find((it) => link.tab?.startsWith(it));
  if (!tab) throw new Error(DAMAGED);
  return [tab, link];
}

/** The hash of a link to any copy of the site, if that is all of `text`. */
export function hashIn(text: string): string | undefined {
  return /^<?https?:\/\/[^\s#]*#([^\s>]+)>?$/.exec(text.trim())?.[1];
}

/** Puts a screen's state in the address, and keeps it for a visit that has none. */
export function remember(tab: Tab, link: Link): void {
  const given = Object.entries(link).flatMap(([name, value]) => (value ? [[name, value]] : []));
  const hash = String(new URLSearchParams([...given, ["tab", tab]]));
  if (location.hash === `#${hash}`) return;
  history.replaceState(null, "", `#${hash}`);
  ifStored((db) => Promise.all([db.put("links", hash, tab), db.put("links", hash, "last")]));
}

export function remembered(tab: Tab | "last"): Promise<string | undefined> {
  return ifStored((db) => db.get("links", tab));
}
