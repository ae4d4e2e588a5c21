// What the user is shown of a line that is being played: its picture, its verdict and its legend.
import { NAMES, PASS, blockRound, pictureOf, vertex, widened } from "./board.js";
import { button, byId, capitalised, html } from "./dom.js";

/** @typedef {import("./playout.js").Playout<any>} AnyPlayout */

/** @type {Outcome[]} */
const OUTCOMES = ["dead", "ko", "seki", "alive"];
/** @type {Record<Verdict, [Tone | "", string]>} */
const STAMPS = { open: ["", ""], right: ["good", "Right"], solved: ["good", "Solved"], wrong: ["bad", "Wrong"], unknown: ["warning", "Not proven"] };

/**
 * The first hint is a block of points, and the second the move.
 * @param {AnyPlayout} playout
 * @param {Parameters<typeof pictureOf>[0]} problem
 * @returns {Picture}
 */
export function playedPicture({ step, moves, hints, isPending, referee, guess }, problem) {
  const [picture, key] = [pictureOf(problem, step.stones, moves), step.ruling?.best ?? PASS];
  const highlighted = hints === 0 || key === PASS ? [] : hints > 1 ? [key] : blockRound(problem, key);
  const reason = isPending || (referee.status && !guess) ? [] : (step.ruling?.points ?? []);
  return { ...picture, view: widened(picture, [...reason, hints > 0 ? key : PASS]), highlighted, reason };
}

/**
 * The move of a game and the better one.
 * @param {number} played
 * @param {number} better
 * @returns {Picture["choices"]}
 */
export function mistakeChoices(played, better) {
  return [{ at: played, tone: "bad", label: "✗" }, { at: better, tone: "good", label: "✓" }];
}

/**
 * The moves `from` the user's last on, such as "Black A19, White B19."
 * @param {AnyPlayout} playout
 * @param {{width: number, height: number}} size
 * @returns {string}
 */
function narration(playout, size, from = playout.isShown ? 0 : Math.max(0, playout.steps.findLastIndex((it) => it.isOwn))) {
  const named = playout.moves.map((at, index) => `${NAMES[playout.colourOf(index)]} ${at === PASS ? "passes" : vertex(size, at)}`);
  return named.slice(from).join(", ");
}

/**
 * @param {AnyPlayout} playout
 * @param {string} prompt
 * @param {string} why
 * @returns {string}
 */
function verdictInWords({ verdict, step, referee, guess, isPending, hints }, prompt, why) {
  const status = guess && referee.outcomes?.[guess];
  if (referee.status && !guess) return "Try moves if you like, and then choose the status.";
  if (referee.status) return verdict === "solved" ? `It is ${status}. ${step.at === null ? why : ""}` : `It is not ${status}.`;
  if (isPending) return "…";
  if (hints > 0 && step.ruling?.best === PASS) return "The best move is to pass.";
  if (verdict === "open") return prompt;
  return verdict === "right" ? `${step.ruling.words} Go on.` : step.ruling.words;
}

/**
 * Fills the card `#verdict`, and `#statuses` where the question is one of status. `why` is the reason of that status.
 * @param {AnyPlayout} playout
 * @param {{width: number, height: number}} size
 * @param {{prompt: string, why?: string, footnote?: string, recolour?: (text: string) => string}} options
 */
export function drawVerdict(playout, size, { prompt, why = "", footnote = "", recolour = (text) => text }) {
  const [tone, own] = STAMPS[playout.verdict];
  const stamp = playout.isShown && tone === "good" ? "The answer" : own;
  const card = byId("verdict");
  card.className = `card ${tone}`;
  card.ariaBusy = String(playout.action !== undefined);
  card.replaceChildren(
    html("div", { class: "stamp" }, html("b", {}, stamp), html("small", {}, recolour(narration(playout, size)))),
    html("p", { class: playout.refusal ? "refusal" : "" }, recolour(playout.refusal || verdictInWords(playout, prompt, why).trim())),
    html("small", {}, footnote),
  );
  const choice = (/** @type {Outcome} */ it) => button(() => playout.choose(it), { "aria-pressed": String(it === playout.guess) }, capitalised(playout.referee.outcomes?.[it] ?? it));
  byId("statuses").replaceChildren(...(playout.referee.status ? OUTCOMES.map(choice) : []));
}

/**
 * Fills the card `#verdict` for a line of a game's mistake, in place of a verdict.
 * @param {AnyPlayout} playout
 * @param {{width: number, height: number}} size
 * @param {"played" | "better"} which
 * @param {string} result
 */
export function drawReplayed(playout, size, which, result) {
  const stamp = html("div", { class: "stamp" }, html("b", {}, capitalised(which)), html("small", {}, narration(playout, size, 0)));
  byId("verdict").className = `card ${which === "played" ? "bad" : "good"}`;
  byId("verdict").replaceChildren(stamp, html("p", {}, result));
}

/**
 * Explains the marks that a picture has, and no others.
 * @param {Picture} picture
 * @param {Partial<Record<Tone, string>>} tones what the coloured moves mean
 */
export function drawLegend({ target, reason, highlighted, choices, safe, framed }, tones) {
  const coloured = Object.entries(tones).filter(([tone]) => choices.some((it) => it.tone === tone));
  const keys = [
    ...(target.size > 0 ? [["triangle", "the target"]] : []),
    ...coloured.map(([tone, meaning]) => [`disc ${tone}`, meaning]),
    ...(reason.length > 0 ? [["hoop", "the reason"]] : []),
    ...(highlighted.length > 0 ? [["patch", "look here"]] : []),
    ...(safe.length > 0 ? [["box", "taken to be safe"]] : []),
    ...(framed ? [["shaded", "left out of the proof"]] : []),
  ];
  byId("legend").replaceChildren(...keys.map(([sign, meaning = ""]) => html("small", {}, html("i", { class: `key ${sign}` }), meaning)));
}
