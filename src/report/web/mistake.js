import { PlayedEntry } from "./practice.js";
import { drawVerdict } from "./verdict.js";
import { drawAnswer, drawWithAnswer } from "./viewer.js";

/** A game's mistake with its answer shown. Its two lines are replayed, and any other move can be tried. */
export class Mistake extends PlayedEntry {
  draw() {
    drawWithAnswer(this.goban, this.node, this.picture);
    drawVerdict(this.playout, this.entry, { prompt: `${this.entry.answer} Replay either move, or try your own.` });
  }

  forward() {
    this.playout.forward();
  }

  open() {
    drawAnswer(this.entry, ({ line }) => {
      this.goban.bringIntoView();
      this.playout.demonstrate(line[0]?.at);
    });
    this.toStart();
  }
}
