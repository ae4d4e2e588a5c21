// Progress in the format of an export, which is also that of the first release's local storage.
import { type Card, Rating, State } from "ts-fsrs";
import { clerk } from "./engine.ts";
import { type History, type Library, scheduler } from "./library.ts";
import type { FirstTry } from "./rating.ts";

const [FORMAT, VERSION] = ["tsumego progress", 1];
const OLD_PREFIX = "tsumego-site-1:";
/** By so much the clock of another device may be ahead. */
const DAY_MS = 86_400_000;

interface Item {
  book: string;
  /** Its place in its book. */
  order: number;
  name: string;
  sgf: string;
  card?: Card;
}

type Checked = Item & { id: string };

/** Null unless the scheduler could have written it. Dates come back from JSON as text. */
function revivedCard(value: unknown): Card | null {
  const { due, last_review, stability, difficulty, elapsed_days, scheduled_days, learning_steps, reps, lapses, state } = Object(value);
  const [dueAt, triedAt] = [due, last_review].map((it) => new Date(typeof it === "string" ? it : Number.NaN)) as [Date, Date];
  const card = { due: dueAt, last_review: triedAt, stability, difficulty, elapsed_days, scheduled_days, learning_steps, reps, lapses, state };
  const isSound =
    [elapsed_days, scheduled_days, learning_steps, reps, lapses].every((it) => Number.isInteger(it) && it >= 0) &&
    [stability, difficulty].every(Number.isFinite) &&
    [State.Learning, State.Review, State.Relearning].includes(state) &&
    stability > 0 &&
    difficulty >= 1 &&
    difficulty <= 10 &&
    Number.isFinite(+dueAt) &&
    +triedAt <= Date.now() + DAY_MS;
  try {
    return isSound && scheduler.next(card, triedAt, Rating.Good) ? card : null;
  } catch {
    return null;
  }
}

function isResult(value: unknown): value is FirstTry {
  const { problem, at, rank, score, themes } = Object(value);
  const isScore = score === null || (typeof score === "number" && score >= 0 && score <= 1);
  const areThemes = Array.isArray(themes) && themes.every((it) => typeof it === "string");
  return typeof problem === "string" && [at, rank].every(Number.isFinite) && at <= Date.now() + DAY_MS && isScore && areThemes;
}

/** Each as an item, or else what is wrong with it. */
async function checked(values: unknown[]): Promise<(Checked | string)[]> {
  const items = values.map((it) => Object(it) as Partial<Item>);
  const ids = await clerk.ask("identify", { sgfs: items.map(({ sgf }) => (typeof sgf === "string" ? sgf : "")) });
  return items.map(({ book, order, name, sgf, card }, index) => {
    const [id, revived] = [ids[index], card === undefined ? undefined : revivedCard(card)];
    if (typeof book !== "string" || typeof order !== "number" || typeof name !== "string") return "lacks its book, its place or its name";
    if (typeof sgf !== "string" || !id) return "has a position that cannot be read";
    return revived === null ? "has a damaged schedule" : { id, book, order, name, sgf, card: revived };
  });
}

function histories(items: Checked[]): History[] {
  const books = new Map<string, History>();
  for (const { book, id, name, sgf, card } of items.toSorted((a, b) => a.order - b.order)) {
    const history = books.get(book) ?? { name: book, problems: [], cards: [] };
    books.set(book, history);
    history.problems.push({ id, name, sgf });
    if (card) history.cards.push([id, card]);
  }
  return [...books.values()];
}

function parsed(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

export function exported(library: Library): string {
  const items = library.books.flatMap(({ name: book, problems }) =>
    problems.map(({ id, name, sgf }, order): Item => ({ book, order, name, sgf, card: library.of(book, id).card })),
  );
  return JSON.stringify({ format: FORMAT, version: VERSION, items, results: library.results });
}

/** Takes all of a file, or fails with the reason and takes none. Says whether it could be stored. */
export async function importProgress(library: Library, text: string): Promise<boolean> {
  const file = parsed(text);
  if (file === undefined) throw new Error("This is not a file of progress: it is not JSON, or it is cut off.");
  const { format, version, items, results = [] } = Object(file);
  if (format !== FORMAT || !Array.isArray(items)) throw new Error("This is not a file of progress that this site exported.");
  if (version !== VERSION) throw new Error(`This file of progress has version ${version}, and this site reads version ${VERSION}.`);
  const found = await checked(items);
  const damaged = found.findIndex((it) => typeof it === "string");
  if (damaged >= 0) throw new Error(`Nothing was imported, since problem ${damaged + 1} of this file ${found[damaged]}.`);
  if (!Array.isArray(results) || !results.every(isResult)) throw new Error("Nothing was imported, since the results in this file are damaged.");
  return library.merge(histories(found as Checked[]), results);
}

function oldKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(OLD_PREFIX));
  } catch {
    return [];
  }
}

/** An entry leaves local storage only once it is stored anew, so a damaged one stays there. */
export async function migrate(library: Library): Promise<void> {
  const keys = oldKeys();
  const found = await checked(keys.map((key) => parsed(localStorage.getItem(key))));
  const items = found.filter((it) => typeof it !== "string");
  if (items.length === 0 || !(await library.merge(histories(items)))) return;
  for (const [index, key] of keys.entries()) if (typeof found[index] !== "string") localStorage.removeItem(key);
}
