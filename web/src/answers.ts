// Showing what the solver says. A guess never looks like a proof.
import { NAMES, pointNamed } from "../../src/report/web/board.js";
import { badge, html } from "../../src/report/web/dom.js";
import type { Solved } from "./protocol.ts";

/** What the solver says, with its points as numbers. */
export interface Answer extends Omit<Solved, "solution">, Pick<Solved["solution"], "outcome" | "proven" | "certainty" | "rank" | "difficulty" | "themes"> {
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

const BADGES: Record<Answer["certainty"], [Tone, string]> = { proven: ["good", "Proven"], likely: ["fair", "Likely"], guess: ["warning", "A guess"] };

export function answerCard(answer: Answer): HTMLElement {
  const outcome = answer.outcome === "unknown" ? answer.outcome : answer.outcomes[answer.outcome] + (answer.certainty === "guess" ? "?" : "");
  return html(
    "div",
    { class: `card ${answer.proven ? "proof" : "guess"}` },
    html("small", {}, `${NAMES[answer.player]} first`),
    html("h3", {}, html("span", { class: "outcome" }, outcome), badge(BADGES[answer.certainty])),
    html("p", {}, answer.sentence),
  );
}

/** The initial of its name. Where two would have the same, the defender's success has a sign instead. */
function letter({ outcomes }: Answer, outcome: Answer["outcome"]): string {
  if (outcome === "unknown") return "?";
  return outcome === "alive" && outcomes.alive !== "alive" ? "+" : outcomes[outcome].charAt(0).toUpperCase();
}

export function colouredMoves(answer: Answer): Picture["choices"] {
  return answer.choices.map(({ at, tone, outcome }) => ({ at, tone, label: letter(answer, outcome) }));
}

/** What the letters of each colour stand for, such as "D dead". */
export function colourMeanings(answer: Answer): Partial<Record<Tone, string>> {
  const meaning = (it: Answer["outcome"]): string => `${letter(answer, it)} ${it === "unknown" ? it : answer.outcomes[it]}`;
  const meanings = (tone: Tone): Set<string> => new Set(answer.choices.filter((it) => it.tone === tone).map((it) => meaning(it.outcome)));
  return Object.fromEntries((["good", "warning", "bad", "fair"] as const).map((tone) => [tone, [...meanings(tone)].join(", ")]));
}
