// Showing what the solver says. A guess never looks like a proof.
import { NAMES } from "../../src/report/web/board.js";
import { html } from "../../src/report/web/dom.js";
import type { Answer } from "./protocol.ts";

const FOR_THE_ATTACKER: Answer["outcome"][] = ["dead", "ko", "seki", "alive"];
const LETTERS = { dead: "D", ko: "K", seki: "S", alive: "A", unknown: "?" };

export function answerCard(answer: Answer): HTMLElement {
  const stamp = answer.proven ? html("span", { class: "tag good" }, "Proven") : html("span", { class: "tag warning" }, "Only a guess");
  const outcome = answer.proven || answer.outcome === "unknown" ? answer.outcome : `${answer.outcome}?`;
  return html(
    "div",
    { class: `card ${answer.proven ? "proof" : "guess"}` },
    html("small", {}, `${NAMES[answer.player]} to play`),
    html("h3", {}, html("span", { class: "outcome" }, outcome), stamp),
    html("p", {}, answer.sentence),
  );
}

/** Green is the best there is for the side to play, red the worst, and blue not known. */
export function colouredMoves({ moves, attacks, outcome: best }: Answer): Picture["choices"] {
  const worst = FOR_THE_ATTACKER.at(attacks ? -1 : 0);
  return moves.map(([at, outcome]) => {
    const tone = outcome === "unknown" ? "fair" : outcome === worst ? "bad" : outcome === best ? "good" : "warning";
    return { at, tone, label: LETTERS[outcome] };
  });
}
