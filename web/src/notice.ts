import { button, byId, html } from "../../src/report/web/dom.js";
import { Stopped } from "./engine.ts";

export function notify(lines: string[], tone: Tone = "bad"): void {
  const box = byId("notice");
  const close = button(() => box.replaceChildren(), { class: "dismiss", "aria-label": "Close the message" }, "×");
  box.className = tone;
  box.replaceChildren(...(lines.length > 0 ? [html("div", {}, ...lines.map((line) => html("p", {}, line))), close] : []));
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
