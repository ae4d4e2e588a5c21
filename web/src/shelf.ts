// The book that is open in Analyse.
import { byId, field, html, titleOf } from "../../src/report/web/dom.js";
import { type Book, ifStored } from "./database.ts";

const MOST_KEPT = 8;

export class Shelf {
  /** The problem that was last chosen; -1 if none was. */
  index = -1;

  /** The starter book has no `key`. */
  constructor(
    readonly book: Book,
    readonly key?: number,
  ) {
    const prompt = html("option", { value: -1, hidden: "" }, titleOf(book.name));
    byId("problem").replaceChildren(prompt, ...book.problems.map((it, index) => html("option", { value: index }, titleOf(it.name))));
  }

  static async stored(key: number): Promise<Shelf | undefined> {
    const book = await ifStored((db) => db.get("opened", key));
    return book && new Shelf(book, key);
  }

  get problem(): Book["problems"][number] | undefined {
    return this.book.problems[this.index];
  }

  /** The files that were opened longest ago give way. */
  async save(): Promise<void> {
    await ifStored(async (db) => {
      if (this.key !== undefined) await db.put("opened", this.book, this.key);
      for (const old of (await db.getAllKeys("opened")).slice(0, -MOST_KEPT)) await db.delete("opened", old);
    });
  }

  draw(): void {
    field("problem").value = String(this.index);
    field("previous").disabled = this.index <= 0;
    field("next").disabled = this.index >= this.book.problems.length - 1;
  }
}
