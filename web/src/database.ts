// All that the site keeps on the device.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Card } from "ts-fsrs";
import { notify } from "./notice.ts";
import type { Mistake, Problem } from "./protocol.ts";
import type { FirstTry } from "./rating.ts";

export interface Book {
  name: string;
  problems: (Problem & { mistakes?: Mistake[] })[];
}

/** Of one problem in one book. */
export interface Progress {
  book: string;
  problem: string;
  /** By FSRS, the Free Spaced Repetition Scheduler; absent until it has been tried. */
  card?: Card;
  /** Whether a hint has been taken since then. */
  isHinted?: boolean;
  /** Those of all books are kept under the name of the endless one. */
  result?: FirstTry;
}

interface Schema extends DBSchema {
  /** Those to train with. They have a store apart, so that a large one never holds up a grade. */
  books: { key: string; value: Book };
  progress: { key: [book: string, problem: string]; value: Progress };
  /** The files that were last opened in Analyse, by when. */
  opened: { key: number; value: Book };
  /** The last link of each screen. */
  links: { key: string; value: string };
}

export type Database = IDBPDatabase<Schema>;

const database = (async () =>
  openDB<Schema>("tsumego", 1, {
    upgrade(db) {
      db.createObjectStore("books", { keyPath: "name" });
      db.createObjectStore("progress", { keyPath: ["book", "problem"] });
      db.createObjectStore("opened");
      db.createObjectStore("links");
    },
  }))();

/** For what the site can do without. */
export function ifStored<T>(work: (db: Database) => Promise<T>): Promise<T | undefined> {
  return database.then(work).catch(() => undefined);
}

/** For what the user would miss. Says whether it is kept. */
export async function store(work: (db: Database) => Promise<unknown>): Promise<boolean> {
  try {
    await work(await database);
  } catch {
    notify(["The browser's storage is full or denied. You can go on, but export your progress before you leave."], "warning");
    return false;
  }
  // Otherwise a browser may clear it unasked.
  navigator.storage?.persist();
  return true;
}
