import { byId } from "../../src/report/web/dom.js";
import { Stopped, searcher } from "./engine.ts";
import { attempt } from "./notice.ts";

const TICK_MS = 200;

/** The one search that is under way, with its clock and its buttons. */
export class Work {
  private static current: Work | undefined;
  private run: { start: number } | undefined;
  private timer: number | undefined;

  constructor(private readonly redraw: () => void) {}

  /** Ends whatever else is under way. `work` calls its argument to show a result, which throws once it is stopped. */
  start(pause: number, work: (showProgress: () => void) => Promise<void>): void {
    Work.current?.stop();
    const run = { start: performance.now() + pause };
    [Work.current, this.run] = [this, run];
    const showProgress = (): void => {
      if (this.run !== run) throw new Stopped();
      this.redraw();
    };
    const finish = (): void => {
      if (this.run !== run) return;
      this.run = undefined;
      this.redraw();
    };
    const tick = setInterval(() => (this.run === run ? this.drawClock() : clearInterval(tick)), TICK_MS);
    this.timer = setTimeout(() => attempt(() => work(showProgress).finally(finish)), pause);
    this.redraw();
  }

  static stopAny(): void {
    Work.current?.stop();
  }

  stop(): void {
    if (!this.run) return;
    clearTimeout(this.timer);
    this.run = undefined;
    searcher.stop();
    this.redraw();
  }

  get isRunning(): boolean {
    return this.run !== undefined;
  }

  private drawClock(): void {
    const seconds = (performance.now() - (this.run?.start ?? 0)) / 1000;
    byId("clock").replaceChildren(seconds > 0 ? `Reading… ${seconds.toFixed(1)} s` : "Reading…");
  }

  draw(couldGoOn: boolean): void {
    byId("working").hidden = !this.run;
    byId("more").hidden = this.isRunning || !couldGoOn;
    if (this.run) this.drawClock();
    else byId("progress").removeAttribute("value");
  }
}
