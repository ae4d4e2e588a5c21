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

/** The solver, or another module, in a worker, so that the page never waits for it. */
export class Engine<Asks extends Record<keyof Asks, [object, unknown]> = Exchanges> {
  private worker: Worker | undefined;
  /** The worker answers in order. */
  private waiting: Waiting[] = [];

  constructor(
    private readonly script = "worker.js",
    private readonly title = "solver",
  ) {}

  ask<Ask extends keyof Asks>(ask: Ask, request: Asks[Ask][0], onProgress?: (share: number) => void): Promise<Asks[Ask][1]> {
    this.worker ??= this.start();
    this.worker.postMessage({ ask, ...request });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, onProgress }));
  }

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  /** A search cannot be interrupted, so its worker is ended. The next request starts another. */
  stop(why: Error = new Stopped()): void {
    if (this.isBusy) this.release(why);
  }

  /** Ends the worker even if it is idle, and so frees its memory. */
  release(why: Error = new Stopped()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(why);
  }

  private start(): Worker {
    const worker = new Worker(this.script, { type: "module" });
    worker.addEventListener("error", () => worker === this.worker && this.stop(new Error(`The ${this.title} could not be loaded. Try again when you are online.`)));
    worker.addEventListener("message", ({ data }: MessageEvent<Report>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) this.waiting[0]?.onProgress?.(data.progress);
      else if ("crash" in data) this.stop(new Error(`The ${this.title} ran out of memory or broke down, and has been started again.`));
      else if ("error" in data) this.waiting.shift()?.reject(new Refusal(sentence(data.error)));
      else this.waiting.shift()?.resolve(data.answer as never);
    });
    return worker;
  }
}

/** For the rules and for files, which must not wait behind a search. */
export const clerk = new Engine();
export const searcher = new Engine();
