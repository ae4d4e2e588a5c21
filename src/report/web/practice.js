import { NAMES, blockRound } from "./board.js";
import { button, byId, html } from "./dom.js";
import { record } from "./progress.js";
import { PASS, opponent } from "./rules.js";
import { Viewer, badge } from "./viewer.js";

const REPLY_DELAY_MS = 350;
/** @type {Outcome[]} */
const OUTCOMES = ["dead", "ko", "seki", "alive"];
const TELLTALE = /\b(ko|seki|dead|dies|alive)\b|劫|[双雙]活|コウ|セキ/i;
const NAMES_A_COLOUR = /black|white|schwarz|wei[sß]|noir|blanc|negr|[黑黒白흑백]/i;

/**
 * A name that does not give the answer away.
 * @param {Entry} entry
 * @param {number} index
 * @returns {string}
 */
export function discreetName({ name }, index) {
  return TELLTALE.test(name.replaceAll("_", " ")) ? `Problem ${index + 1}` : name;
}

/** A problem with its answer hidden: the pupil plays one side, and the tree the other. */
export class Practice extends Viewer {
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
    const words = entry.preface + options.name + entry.comments.join().replace(/Black|White/g, "");
    this.swapsColours = options.isDisguised && Math.random() < 0.5 && !NAMES_A_COLOUR.test(words);
    this.hints = 0;
    /** @type {Outcome | null} */
    this.guess = null;
    /** @type {number | undefined} */
    this.replyTimer = undefined;
  }

  close() {
    clearTimeout(this.replyTimer);
    this.replyTimer = undefined;
  }

  /**
   * @param {string} text
   * @returns {string}
   */
  recoloured(text) {
    return this.swapsColours ? text.replace(/Black|White/g, (name) => (name === "Black" ? "White" : "Black")) : text;
  }

  /** @returns {boolean} */
  get isPupilsTurn() {
    return this.mover() === this.entry.player;
  }

  /** @param {TreeNode | null | undefined} node */
  go(node) {
    if (!node) return;
    this.close();
    this.hints = 0;
    const isOver = node.right === false || !node.children.some((child) => child.right);
    if (isOver && node.right !== null && !this.entry.status) this.conclude(node.right);
    const reply = node.played?.colour === this.entry.player && node.children.find((child) => child.right === node.right);
    if (reply) this.replyTimer = setTimeout(() => this.go(reply), REPLY_DELAY_MS);
    super.go(node);
  }

  /** @param {boolean} isRight */
  conclude(isRight) {
    record(this.entry, isRight ? "solved" : "failed");
    this.options.onResult();
  }

  back() {
    this.go(this.isPupilsTurn ? this.node.parent?.parent : this.node.parent);
  }

  forward() {}

  toEnd() {}

  toSibling() {}

  /** @param {number} at */
  click(at) {
    if (this.replyTimer === undefined) super.click(at);
  }

  /** The first hint shows the neighbourhood of the move, and the second the move. */
  hint() {
    if (this.replyTimer !== undefined) return;
    this.hints++;
    this.refusal = "";
    if (this.entry.status) this.refusal = "Try some moves on the board, and see how they are answered.";
    else if (this.key() === undefined) this.refusal = "There is no right move from here. Take a move back.";
    this.draw();
  }

  /** @returns {number | undefined} */
  key() {
    return this.isPupilsTurn ? this.node.children.find((child) => child.right)?.played?.at : undefined;
  }

  /** @returns {number[]} */
  hinted() {
    const key = this.key() ?? PASS;
    if (this.hints === 0 || key === PASS) return [];
    return this.hints > 1 ? [key] : blockRound(this.entry, key);
  }

  /** @returns {Picture} */
  picture() {
    const picture = super.picture();
    const stones = this.swapsColours ? new Map([...picture.stones].map(([at, it]) => [at, opponent(it)])) : picture.stones;
    return { ...picture, stones, turn: this.turn, safe: [], framed: null, choices: [], highlighted: this.hinted() };
  }

  /** @returns {(Node | string)[]} */
  commentary() {
    const { children, right, comment, played } = this.node;
    const { playable, status, player } = this.entry;
    if (!playable) return ["There is no proven answer to try your moves against."];
    const pass = played?.at === PASS ? this.recoloured(`${NAMES[played.colour]} ${played.colour === player ? "passes" : "need not answer"}. `) : "";
    const words = this.recoloured(comment);
    if (status && this.guess) {
      return this.guess === status ? [badge(["good", "Solved"]), ` It is ${status}.`] : [badge(["bad", "Failed"]), ` It is not ${this.guess}.`];
    }
    if (played && right === null) return [badge(["warning", "Unknown"]), ` ${pass}Nothing is proven about this move. Take it back.`];
    if (status) return [`${pass}Try moves if you like, and then choose the status with best play.`];
    if (this.replyTimer !== undefined) return [`${pass}…`];
    if (right === false) return [badge(["bad", "Failed"]), ` ${pass}${words || "Wrong. Play on to see why, or take it back."}`];
    if (played && !children.some((child) => child.right)) return [badge(["good", "Solved"]), ` ${pass}${words}`];
    return [pass + (played ? `${words} Go on.`.trim() : "Play on the board. A ko or a seki may be the best there is.")];
  }

  /** @returns {HTMLElement[]} */
  choices() {
    /** @type {(outcome: Outcome) => void} */
    const choose = (outcome) => {
      [this.guess, this.refusal] = [outcome, ""];
      this.conclude(outcome === this.entry.status);
      this.draw();
    };
    const outcomes = this.entry.status ? OUTCOMES : [];
    return outcomes.map((it) => button(() => choose(it), { "aria-pressed": String(it === this.guess) }, it));
  }

  drawAnswer() {}

  /** Leaves no part of any answer in the document. */
  open() {
    for (const id of ["answer", "tags", "notes", "findings", "details", "tree", "place"]) byId(id).replaceChildren();
    byId("name").replaceChildren(this.options.name);
    byId("question").replaceChildren(this.recoloured(this.entry.question));
    byId("preface").replaceChildren(this.entry.preface && html("span", {}, this.entry.preface));
    this.draw();
  }
}
