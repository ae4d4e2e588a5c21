// Showing what the solver says. A guess never looks like a proof.
import { NAMES, pointNamed } from "../../src/report/web/board.js";
import { badge, html } from "../../src/report/web/dom.js";
import type { Solved } from "./protocol.ts";

/** What the solver says, with its points as numbers. */
export interface Answer extends Omit<Solved, "solution">, Pick<Solved["solution"], "outcome" | "proven" | "rank" | "themes"> {
  player: Colour;
  move: number | null;
  line: number[];
  target: number[];
  region: number[];
  safe: number[];
}

export function onBoard(size: { width: number; height: number }, { solution, ...solved }: Solved): Answer {
  const at = (name: string): number => pointNamed(size, name);
  return {
    ...solution,
    ...solved,
    player: solution.to_play,
    move: solution.move === null ? null : at(solution.move),
    line: solution.line.map(at),
    target: solution.target.map(at),
    region: solution.frame.region.map(at),
    safe: solution.assumes?.safe.map(at) ?? [],
  };
}

export function answerCard(answer: Answer): HTMLElement {
  const outcome = answer.proven || answer.outcome === "unknown" ? answer.outcome : `${answer.outcome}?`;
  return html(
    "div",
    { class: `card ${answer.proven ? "proof" : "guess"}` },
    html("small", {}, `${NAMES[answer.player]} first`),
    html("h3", {}, html("span", { class: "outcome" }, outcome), badge(answer.proven ? ["good", "Proven"] : ["warning", "A guess"])),
    html("p", {}, answer.sentence),
  );
}

const LETTERS = { dead: "D", ko: "K", seki: "S", alive: "A", unknown: "?" };

export function colouredMoves({ choices }: Answer): Picture["choices"] {
  return choices.map(({ at, tone, outcome }) => ({ at, tone, label: LETTERS[outcome] }));
}

/** What the letters of each colour stand for, such as "D dead". */
export function colourMeanings({ choices }: Answer): Partial<Record<Tone, string>> {
  const meanings = (tone: Tone): Set<string> => new Set(choices.filter((it) => it.tone === tone).map((it) => `${LETTERS[it.outcome]} ${it.outcome}`));
  return Object.fromEntries((["good", "warning", "bad", "fair"] as const).map((tone) => [tone, [...meanings(tone)].join(", ")]));
}
