// The mistakes of a game that was dropped.
import { button, byId, html } from "../../src/report/web/dom.js";
import { searcher } from "./engine.ts";
import { attempt, notify } from "./notice.ts";
import type { Mistake, Problem } from "./protocol.ts";
import { addBook } from "./store.ts";
import { Work } from "./work.ts";

/** Offers the review of a game, or withdraws the offer. `show` puts a mistake on the board. */
export function offerReview({ name, game }: Problem, show: (mistake: Mistake) => Promise<void>): void {
  const box = byId("review");
  if (!game) {
    box.replaceChildren();
    return;
  }
  const work: Work = new Work(() => work.draw(false));
  const review = async (): Promise<void> => {
    const { mistakes, stop } = await searcher.ask("review", { sgf: game }, (share) => byId("progress").setAttribute("value", String(share)));
    if (stop) notify([`${stop}; the game is reviewed up to that move`], "warning");
    const card = (it: Mistake): HTMLElement =>
      button(() => attempt(() => show(it)), { class: it.isProblem ? "bad" : "warning" }, html("b", {}, it.headline), ` ${it.account.join(" ")}`);
    const problems = mistakes.filter((it) => it.isProblem).map((it) => ({ name: it.headline, sgf: it.sgf }));
    const keep = (): void => {
      notify([`Added to your training, as the book "Mistakes in ${name}".`], "good");
      addBook(`Mistakes in ${name}`, problems);
    };
    box.replaceChildren(
      ...(mistakes.length > 0 ? mistakes.map(card) : [html("p", {}, "No mistake of life and death was found.")]),
      ...(problems.length > 0 ? [button(keep, { class: "primary" }, "Add these mistakes to my problems")] : []),
    );
  };
  box.replaceChildren(button(() => work.start(0, review), { class: "primary" }, "Review this game"));
}
