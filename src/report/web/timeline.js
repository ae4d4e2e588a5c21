import { button, byId, html } from "./dom.js";

/**
 * Draws the game of the selected entry as a line, with a button for each of its mistakes.
 * @param {Entry[]} entries
 * @param {number} selected
 * @param {(index: number) => void} select
 */
export function drawTimeline(entries, selected, select) {
  const shown = entries[selected]?.moment;
  const marks = entries.flatMap(({ moment, tags }, index) => {
    if (!moment || moment.game !== shown?.game) return [];
    const [tone, kind] = tags[0] ?? [null, ""];
    const attributes = {
      class: `${moment.colour} ${tone ?? ""}`,
      "aria-label": `Move ${moment.number}: ${kind}`,
      "aria-pressed": String(index === selected),
    };
    return [{ number: moment.number, mark: button(() => select(index), attributes, String(moment.number)) }];
  });
  /** @type {(moves: number) => HTMLElement} */
  const gap = (moves) => html("span", { style: `flex-grow: ${moves}` });
  const parts = marks.flatMap(({ number, mark }, place) => [gap(number - (marks[place - 1]?.number ?? 0)), mark]);
  if (shown) parts.push(gap(shown.moves - (marks.at(-1)?.number ?? 0)), html("small", {}, `${shown.moves} moves`));
  byId("timeline").replaceChildren(...parts);
}
