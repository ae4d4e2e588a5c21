// The books to train with, and when each problem is due. All is held in memory, and each change
// is also stored and told to the other tabs.
import { type Card, createEmptyCard, fsrs, type Grade } from "ts-fsrs";
import { type Book, ifStored, type Progress, store } from "./database.ts";
import type { Problem } from "./protocol.ts";
import type { FirstTry } from "./rating.ts";

export const scheduler = fsrs();
/** Its problems are composed as they are needed. */
export const ENDLESS: Book = { name: "Endless problems", problems: [] };

/** A book from a file of progress. */
export interface History extends Book {
  cards: [problem: string, card: Card][];
}

interface Change {
  books?: Book[];
  progress?: Progress[];
  /** The name of a book, which goes with its progress. */
  removed?: string;
}

const keyOf = (book: string, problem: string): string => `${problem} ${book}`;
const lastTried = (card: Card | undefined): number => Number(card?.last_review ?? 0);
const asProgress = (result: FirstTry): Progress => ({ book: ENDLESS.name, problem: result.problem, result });

export function isDue(card: Card | undefined): boolean {
  return card !== undefined && card.due <= new Date();
}

/** Those of `problems` that `book` lacks. */
function newTo(book: Book, problems: Problem[]): Problem[] {
  const held = new Set(book.problems.map((it) => it.id));
  return problems.filter((it) => !held.has(it.id));
}

export class Library {
  private readonly own = new Map<string, Book>();
  private readonly progress = new Map<string, Progress>();
  private readonly tabs = new BroadcastChannel("tsumego library");

  /** The starter book is never stored, so it can always be had. */
  private constructor(
    readonly starter: Book,
    private readonly onChange: () => void,
  ) {
    this.tabs.addEventListener("message", ({ data }) => {
      this.apply(data);
      onChange();
    });
  }

  static async open(starter: Book, onChange: () => void): Promise<Library> {
    const library = new Library(starter, onChange);
    library.apply((await ifStored(async (db) => ({ books: await db.getAll("books"), progress: await db.getAll("progress") }))) ?? {});
    return library;
  }

  get books(): Book[] {
    return [this.starter, ENDLESS, ...[...this.own.values()].sort((a, b) => a.name.localeCompare(b.name))];
  }

  book(name: string): Book | undefined {
    return [this.starter, ENDLESS].find((it) => it.name === name) ?? this.own.get(name);
  }

  /** The earliest first. */
  get results(): FirstTry[] {
    return [...this.progress.values()].flatMap((it) => it.result ?? []).sort((a, b) => a.at - b.at);
  }

  of(book: string, problem: string): Progress {
    return this.progress.get(keyOf(book, problem)) ?? { book, problem };
  }

  /** A book that has the name and half the problems of one that is held is a new edition of it. */
  async add({ name, problems }: Book): Promise<Book> {
    const [held, free] = this.namesakes(name);
    const old = held.find((it) => this.mayHold(it, problems) && 2 * newTo({ name, problems }, it.problems).length <= it.problems.length);
    if (old === this.starter) return old;
    const book = { name: old?.name ?? free, problems: problems.map(({ id, name, sgf }) => ({ id, name, sgf })) };
    await this.commit({ books: [book] });
    return book;
  }

  /** Adds to what is there, in one step. Of two histories of a problem, the one tried last is kept. */
  merge(histories: History[], results: FirstTry[] = []): Promise<boolean> {
    const [books, progress] = [[] as Book[], results.filter((it) => it.at > (this.of(ENDLESS.name, it.problem).result?.at ?? 0)).map(asProgress)];
    for (const { name, problems, cards } of histories) {
      const [held, free] = this.namesakes(name);
      const isSame = (it: Book): boolean => 2 * (problems.length - newTo(it, problems).length) >= Math.min(problems.length, it.problems.length);
      const old = held.find((it) => this.mayHold(it, problems) && isSame(it)) ?? { name: free, problems: [] };
      const book = { name: old.name, problems: [...old.problems, ...newTo(old, problems)] };
      const later = cards.filter(([problem, card]) => lastTried(card) > lastTried(this.of(book.name, problem).card));
      later.sort((a, b) => lastTried(a[1]) - lastTried(b[1]));
      const change = { books: old === this.starter ? [] : [book], progress: later.map(([problem, card]) => ({ book: book.name, problem, card })) };
      // The next history must find this one's name taken.
      this.apply(change);
      books.push(...change.books);
      for (const each of change.progress) progress.push(each);
    }
    return this.commit({ books, progress });
  }

  /** Of the starter book and the endless one, only the progress goes. */
  remove(book: string): Promise<boolean> {
    return this.commit({ removed: book });
  }

  hint(book: string, problem: string): Promise<boolean> {
    return this.commit({ progress: [{ ...this.of(book, problem), isHinted: true }] });
  }

  grade(book: string, problem: string, grade: Grade): Promise<boolean> {
    const held = this.of(book, problem).card;
    // The clock of another device may be ahead.
    const now = new Date(Math.max(Date.now(), lastTried(held)));
    return this.commit({ progress: [{ book, problem, card: scheduler.next(held ?? createEmptyCard(now), now, grade).card }] });
  }

  /** It comes last, even if the clock of another device is ahead. */
  record(result: Omit<FirstTry, "at">): Promise<boolean> {
    return this.commit({ progress: [asProgress({ ...result, at: Math.max(Date.now(), (this.results.at(-1)?.at ?? 0) + 1) })] });
  }

  private mayHold(book: Book, problems: Problem[]): boolean {
    return this.own.has(book.name) || newTo(book, problems).length === 0;
  }

  /** The books called `name`, `name (2)` and so on, and the first such name that is free. */
  private namesakes(name: string): [held: Book[], free: string] {
    const held = this.books.filter((it) => [it.name, it.name.replace(/ \(\d+\)$/, "")].includes(name));
    let free = name;
    for (let copy = 2; this.book(free); copy++) free = `${name} (${copy})`;
    return [held, free];
  }

  private apply({ books = [], progress = [], removed }: Change): void {
    for (const book of books) this.own.set(book.name, book);
    for (const each of progress) this.progress.set(keyOf(each.book, each.problem), each);
    if (removed === undefined) return;
    this.own.delete(removed);
    for (const [key, { book }] of this.progress) if (book === removed) this.progress.delete(key);
  }

  private commit(change: Change): Promise<boolean> {
    const { books = [], progress = [], removed } = change;
    this.apply(change);
    this.tabs.postMessage(change);
    queueMicrotask(this.onChange);
    return store(async (db) => {
      const work = db.transaction(books.length > 0 || removed !== undefined ? ["books", "progress"] : ["progress"], "readwrite");
      const [shelf, cards] = [() => work.objectStore("books"), work.objectStore("progress")];
      const removals = removed === undefined ? [] : [shelf().delete(removed), cards.delete(IDBKeyRange.bound([removed], [removed, []]))];
      await Promise.all([work.done, ...removals, ...books.map((it) => shelf().put(it)), ...progress.map((it) => cards.put(it))]);
    });
  }
}
