// The problems to train with, and when each is due. Each has its own key in the browser's storage,
// so that two tabs never write over each other's.
import { type Card, createEmptyCard, fsrs, type Grade } from "ts-fsrs";
import { notify } from "./notice.ts";
import type { Problem } from "./protocol.ts";

const [FORMAT, VERSION] = ["tsumego progress", 1];
const PREFIX = `tsumego-site-${VERSION}:`;
const scheduler = fsrs();

export interface Item {
  book: string;
  /** Its place in its book. */
  order: number;
  name: string;
  sgf: string;
  /** By FSRS, the Free Spaced Repetition Scheduler; absent until it has been tried. */
  card?: Card;
}

/** What could not be stored lasts as long as the page. */
const unsaved = new Map<string, Item>();
const keyOf = ({ book, order, name }: Item): string => PREFIX + JSON.stringify([book, order, name]);

/** Null if it is not an item. Dates come back from JSON as text. */
function revived(value: unknown): Item | null {
  const { book, order, name, sgf, card } = Object(value) as Partial<Item>;
  if (typeof book !== "string" || typeof order !== "number" || typeof name !== "string" || typeof sgf !== "string") return null;
  if (card === undefined) return { book, order, name, sgf };
  const dated = { ...card, due: new Date(card?.due), last_review: new Date(card?.last_review ?? Number.NaN) };
  const numbers = [+dated.due, +dated.last_review, dated.stability, dated.difficulty, dated.reps, dated.lapses, dated.state];
  return numbers.every(Number.isFinite) ? { book, order, name, sgf, card: dated } : null;
}

function load(key: string): Item | null {
  try {
    return unsaved.get(key) ?? revived(JSON.parse(localStorage.getItem(key) ?? "null"));
  } catch {
    return null;
  }
}

function save(items: Item[]): void {
  for (const item of items) {
    try {
      localStorage.setItem(keyOf(item), JSON.stringify(item));
      unsaved.delete(keyOf(item));
    } catch {
      unsaved.set(keyOf(item), item);
    }
  }
  if (unsaved.size > 0) notify(["The browser's storage is full or denied. You can go on, but export your progress before you leave."], "warning");
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

export function allItems(): Item[] {
  const items = [...new Set([...storedKeys(), ...unsaved.keys()])].flatMap((key) => load(key) ?? []);
  return items.sort((a, b) => a.book.localeCompare(b.book) || a.order - b.order);
}

/** Nothing that is held is lost: a problem that is there keeps its history, and another of its name goes beside it. */
function merge(items: Item[]): void {
  const lastTried = (item: Item): number => Number(item.card?.last_review ?? 0);
  const placed = items.flatMap((item) => {
    let [next, held] = [item, load(keyOf(item))];
    for (let copy = 2; held && held.sgf !== item.sgf; copy++) {
      next = { ...item, name: `${item.name} (${copy})` };
      held = load(keyOf(next));
    }
    return held && lastTried(held) >= lastTried(next) ? [] : [next];
  });
  save(placed);
}

export function addBook(book: string, problems: Problem[]): void {
  merge(problems.map(({ name, sgf }, order) => ({ book, order, name, sgf })));
}

export function removeBook(book: string): void {
  for (const item of allItems().filter((it) => it.book === book)) {
    if (!unsaved.delete(keyOf(item)) || storedKeys().includes(keyOf(item))) localStorage.removeItem(keyOf(item));
  }
}

export function grade(item: Item, rating: Grade): Item {
  const [held, now] = [load(keyOf(item)) ?? item, new Date()];
  const graded = { ...held, card: scheduler.next(held.card ?? createEmptyCard(now), now, rating).card };
  save([graded]);
  return graded;
}

export function exported(): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, items: allItems() });
}

/** Takes all of a file, or fails with the reason and takes none. Gives the number of problems. */
export function importProgress(text: string): number {
  let file: { format?: unknown; version?: unknown; items?: unknown };
  try {
    file = Object(JSON.parse(text));
  } catch {
    throw new Error("This is not a file of progress: it is not JSON, or it is cut off.");
  }
  if (file.format !== FORMAT || !Array.isArray(file.items)) throw new Error("This is not a file of progress that this site exported.");
  if (file.version !== VERSION) throw new Error(`This file of progress has version ${file.version}, and this site reads version ${VERSION}.`);
  const items = file.items.flatMap((it) => revived(it) ?? []);
  if (items.length < file.items.length) throw new Error("This file of progress is damaged, so nothing was imported.");
  merge(items);
  return items.length;
}
