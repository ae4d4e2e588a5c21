import { opponent } from "./board.js";
import { byId, titleOf } from "./dom.js";
import { Playout } from "./playout.js";
import { record } from "./progress.js";
import { TreeNode, TreeReferee } from "./tree.js";
import { drawLegend, drawVerdict, playedPicture } from "./verdict.js";

const TELLTALE = /\b(ko|seki|dead|dies|alive)\b|劫|[双雙]活|コウ|セキ/i;
const NAMES_A_COLOUR = /black|white|schwarz|wei[sß]|noir|blanc|negr|[黑黒白흑백]/i;

/**
 * A name that does not give the answer away.
 * @param {Entry} entry
 * @param {number} index
 * @returns {string}
 */
export function discreetName({ name }, index) {
  return TELLTALE.test(titleOf(name)) ? `Problem ${index + 1}` : titleOf(name);
}

/** An entry on which the reader plays one side, and its tree the other. */
export class PlayedEntry {
  /**
   * @param {Entry} entry
   * @param {import("./board.js").Goban} goban
   */
  constructor(entry, goban) {
    this.entry = entry;
    this.goban = goban;
    this.referee = new TreeReferee(new TreeNode(entry));
    this.playout = new Playout(this.referee, () => this.draw());
  }

  get node() {
    return this.referee.nodeAfter(this.playout.moves);
  }

  /** @returns {Picture} */
  get picture() {
    return { ...playedPicture(this.playout, this.entry), marks: this.node.marks };
  }

  draw() {}

  close() {
    this.playout.stop();
  }

  toStart() {
    this.playout.keep(0);
  }

  back() {
    this.playout.undo();
  }

  /** @param {number} at */
  click(at) {
    if (this.entry.playable) this.playout.play(at);
  }
}

/** A problem with its answer hidden. */
export class Practice extends PlayedEntry {
  /**
   * @param {Entry} entry
   * @param {import("./board.js").Goban} goban
   * @param {{name: string, isDisguised: boolean, onResult: () => void}} options
   */
  constructor(entry, goban, options) {
    super(entry, goban);
    this.options = options;
    this.turn = options.isDisguised ? Math.floor(Math.random() * 8) : 0;
    // The author's words cannot change their colours.
    const words = entry.preface + options.name + entry.texts.join().replace(/Black|White/g, "");
    this.swapsColours = options.isDisguised && Math.random() < 0.5 && !NAMES_A_COLOUR.test(words);
  }

  /**
   * @param {string} text
   * @returns {string}
   */
  recoloured(text) {
    return this.swapsColours ? text.replace(/Black|White/g, (name) => (name === "Black" ? "White" : "Black")) : text;
  }

  draw() {
    const { picture, entry, playout } = this;
    const stones = this.swapsColours ? new Map([...picture.stones].map(([at, it]) => [at, opponent(it)])) : picture.stones;
    this.goban.draw({ ...picture, stones, turn: this.turn });
    drawLegend(picture, {});
    const prompt = entry.playable ? "Play on the board. A ko or a seki may be the best there is." : "There is no proven answer to try your moves against.";
    drawVerdict(playout, entry, { prompt, why: entry.why, recolour: (text) => this.recoloured(text) });
    document.body.dataset.verdict = playout.verdict;
    if (playout.verdict !== "solved" && playout.verdict !== "wrong") return;
    record(entry, playout.verdict === "solved" ? "solved" : "failed");
    this.options.onResult();
  }

  open() {
    byId("name").replaceChildren(this.options.name);
    byId("question").replaceChildren(this.recoloured(this.entry.question));
    byId("preface").replaceChildren(this.entry.preface);
    if (this.entry.playable) this.toStart();
    else this.draw();
  }
}
