// The one piece of work that is under way, with its clock and its Stop button.
import { byId } from "../../src/report/web/dom.js";
import { Stopped, searcher } from "./engine.ts";
import { attempt } from "./notice.ts";

const TICK_MS = 200;
/** Work that is done sooner is never shown. */
const PATIENCE_MS = 600;

let current: AbortController | undefined;

export function isWorking(): boolean {
  return current !== undefined;
}

export function stopWork(): void {
  current?.abort(new Stopped());
}

/** Ends whatever else is under way. `onEnd` is called once this has finished, failed or been stopped. */
export function startWork(job: (signal: AbortSignal) => Promise<unknown>, onEnd: () => void): void {
  stopWork();
  const [work, start] = [new AbortController(), performance.now()];
  const tick = setInterval(() => {
    const waited = performance.now() - start;
    byId("working").hidden = waited < PATIENCE_MS || !searcher.isBusy;
    byId("clock").replaceChildren(`Reading… ${(waited / 1000).toFixed(1)} s`);
  }, TICK_MS);
  const end = (): void => {
    if (current !== work) return;
    current = undefined;
    clearInterval(tick);
    searcher.stop();
    [byId("working").hidden, document.body.ariaBusy] = [true, "false"];
    byId("progress").removeAttribute("value");
    onEnd();
  };
  [current, document.body.ariaBusy, byId("more").hidden] = [work, "true", true];
  work.signal.addEventListener("abort", end);
  attempt(() => job(work.signal).finally(end));
}
