// Showing what the solver says. A guess never looks like a proof.
import { NAMES, pointNamed } from "../../src/report/web/board.js";
import { html } from "../../src/report/web/dom.js";
import { opponent } from "../../src/report/web/rules.js";
import type { Judged } from "./protocol.ts";

/** What the judge says, with its points as numbers. */
export interface Answer extends Omit<Judged, "solution" | "reply">, Pick<Judged["solution"], "outcome" | "proven" | "rank"> {
  player: Colour;
  /** Of the target. */
  owner: Colour;
  move: number | null;
  reply: number | null;
  line: number[];
  moves: [at: number, outcome: Answer["outcome"]][];
  target: number[];
  region: number[];
  safe: number[];
}

export function onBoard(size: { width: number; height: number }, { solution, ...judged }: Judged): Answer {
  const at = (name: string): number => pointNamed(size, name);
  return {
    ...solution,
    ...judged,
    player: solution.to_play,
    owner: judged.attacks ? opponent(solution.to_play) : solution.to_play,
    move: solution.move === null ? null : at(solution.move),
    reply: judged.reply === null ? null : at(judged.reply),
    line: solution.line.map(at),
    moves: Object.entries(solution.moves ?? {}).map(([name, outcome]) => [at(name), outcome]),
    target: solution.target.map(at),
    region: solution.frame.region.map(at),
    safe: solution.assumes?.safe.map(at) ?? [],
  };
}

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
