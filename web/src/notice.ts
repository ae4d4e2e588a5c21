import { button, byId, html } from "../../src/report/web/dom.js";
import { Stopped } from "./engine.ts";

/** A message stays so long, and a little longer for each character. */
const [LEAST_MS, MS_A_CHARACTER] = [4000, 40];

let timer: number | undefined;

/** It takes its own place under the controls, so that it covers none. */
export function notify(lines: string[], tone: Tone = "bad"): void {
  const box = byId("notice");
  const close = button(() => notify([]), { class: "dismiss", "aria-label": "Close the message" }, "×");
  box.className = tone;
  box.replaceChildren(...(lines.length > 0 ? [html("div", {}, ...lines.map((line) => html("p", {}, line))), close] : []));
  box.scrollIntoView({ block: "nearest" });
  clearTimeout(timer);
  if (lines.length > 0) timer = setTimeout(() => notify([]), LEAST_MS + MS_A_CHARACTER * lines.join().length);
}

/** Runs work that may fail, and tells the user why it did. */
export function attempt(work: () => unknown): void {
  (async () => work())().catch((error: unknown) => {
    if (!(error instanceof Stopped)) notify([error instanceof Error ? error.message : String(error)]);
  });
}

export function on(id: string, event: string, work: () => unknown): void {
  byId(id).addEventListener(event, () => attempt(work));
}
