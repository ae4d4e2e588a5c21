import { sentence } from "../../src/report/web/dom.js";
import { Refusal } from "../../src/report/web/playout.js";
import type { Exchanges, Report } from "./protocol.ts";

/** The work was stopped, by the user or by newer work. */
export class Stopped extends Error {}

interface Waiting {
  resolve: (answer: never) => void;
  reject: (error: Error) => void;
  onProgress: ((share: number) => void) | undefined;
}

/** The solver in a worker, so that the page never waits for it. */
export class Engine {
  private worker: Worker | undefined;
  /** The worker answers in order. */
  private waiting: Waiting[] = [];

  ask<Ask extends keyof Exchanges>(ask: Ask, request: Exchanges[Ask][0], onProgress?: (share: number) => void): Promise<Exchanges[Ask][1]> {
    this.worker ??= this.start();
    this.worker.postMessage({ ask, ...request });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, onProgress }));
  }

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  /** A search cannot be interrupted, so its worker is ended. The next request starts another. */
  stop(why: Error = new Stopped()): void {
    if (!this.isBusy) return;
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(why);
  }

  private start(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.addEventListener("error", () => worker === this.worker && this.stop(new Error("The solver could not be loaded. Try again when you are online.")));
    worker.addEventListener("message", ({ data }: MessageEvent<Report>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) this.waiting[0]?.onProgress?.(data.progress);
      else if ("crash" in data) this.stop(new Error("The solver ran out of memory or broke down, and has been started again."));
      else if ("error" in data) this.waiting.shift()?.reject(new Refusal(sentence(data.error)));
      else this.waiting.shift()?.resolve(data.answer as never);
    });
    return worker;
  }
}

/** For the rules and for files, which must not wait behind a search. */
export const clerk = new Engine();
export const searcher = new Engine();
