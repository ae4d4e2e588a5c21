// The mistakes of a game.
import { button, byId, html } from "../../src/report/web/dom.js";
import { searcher } from "./engine.ts";
import { DAMAGED, packed, unpacked } from "./link.ts";
import { notify } from "./notice.ts";
import type { Mistake } from "./protocol.ts";

function isMistake(value: unknown): value is Mistake {
  const { id, name, sgf, headline, account, played, better, results } = Object(value);
  const isLine = (it: unknown): boolean => Array.isArray(it) && it.length > 0 && it.every(Number.isInteger);
  return Array.isArray(account) && [id, name, sgf, headline, results?.played, results?.better, ...account].every((it) => typeof it === "string") && isLine(played) && isLine(better);
}

export async function findMistakes(game: string): Promise<Mistake[]> {
  const { mistakes, stop } = await searcher.ask("review", { sgf: game }, (share) => byId("progress").setAttribute("value", String(share)));
  if (stop) notify([`${stop}; the game is reviewed up to that move.`], "warning");
  return mistakes;
}

/** A finished review. All of it goes into the link. */
export class Review {
  private constructor(
    readonly name: string,
    readonly mistakes: Mistake[],
    readonly link: string,
  ) {}

  static async of(name: string, mistakes: Mistake[]): Promise<Review> {
    return new Review(name, mistakes, await packed({ name, mistakes }));
  }

  static async linked(link: string): Promise<Review> {
    const { name, mistakes } = Object(await unpacked(link));
    if (typeof name !== "string" || !Array.isArray(mistakes) || !mistakes.every(isMistake)) throw new Error(DAMAGED);
    return new Review(name, mistakes, link);
  }

  get problems(): Mistake[] {
    return this.mistakes.filter((it) => it.isProblem);
  }

  /** The `open` mistake is told in full. */
  list(open: Mistake | undefined, show: (mistake: Mistake) => void): HTMLElement[] {
    const card = (it: Mistake): HTMLElement => {
      const attributes = { class: it.isProblem ? "bad" : "warning", "aria-pressed": String(it === open) };
      return button(() => show(it), attributes, it.headline, html("small", {}, it === open ? it.account.join(" ") : ""));
    };
    return this.mistakes.length > 0 ? this.mistakes.map(card) : [html("p", { class: "card" }, "No mistake of life and death was found.")];
  }
}
