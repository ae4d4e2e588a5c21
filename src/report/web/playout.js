import { PASS, opponent } from "./board.js";

/** So long a stone stands before the next is played for the user. */
const PAUSE_MS = 420;
const REFUSAL_MS = 5000;

/** What was asked cannot be done, and the message says why. */
export class Refusal extends Error {}

/**
 * @template {Ruling} Said
 * @typedef {{at: number | null, isOwn: boolean, stones: Stones, ruling?: Said}} Step
 */

/**
 * The one state machine for playing a line, on every page and on the site. The user moves, the
 * referee rules, and its answer is played, until it is the user's turn again. The user keeps the
 * colour that begins. Each action ends the one before it.
 * @template {Ruling} [Said=Ruling]
 */
export class Playout {
  /**
   * @param {Referee<Said>} referee
   * @param {() => void} onChange
   */
  constructor(referee, onChange) {
    this.referee = referee;
    this.onChange = onChange;
    /** @type {Step<Said>} */
    this.start = { at: null, isOwn: false, stones: referee.stones };
    /** @type {Step<Said>[]} */
    this.steps = [];
    /** Otherwise the user plays both colours. */
    this.isAnswered = true;
    /** Why the last tap did nothing. */
    this.refusal = "";
    /** How many hints have been given in this position. */
    this.hints = 0;
    /** @type {Outcome | null} */
    this.guess = null;
    /** Whether the line is being shown, and is not the user's own. */
    this.isShown = false;
    /** @type {AbortController | undefined} */
    this.action = undefined;
    /** @type {number | undefined} */
    this.refusalTimer = undefined;
  }

  get step() {
    return this.steps.at(-1) ?? this.start;
  }

  get moves() {
    return this.steps.flatMap(({ at }) => at ?? []);
  }

  /** @param {number} index */
  colourOf(index) {
    return index % 2 === 0 ? this.referee.player : opponent(this.referee.player);
  }

  /** Whether the last move still lacks its ruling, or its answer. */
  get isPending() {
    const { ruling } = this.step;
    return this.steps.length > 0 && (!ruling || (this.isAnswered && ruling.answer.length > 0));
  }

  /** Whether a tap now would come before the answer to the last. */
  get isAnswering() {
    return this.action !== undefined && this.isAnswered && this.isPending;
  }

  /**
   * A question of status is decided by the user's guess, whatever has been tried on the board.
   * @returns {Verdict}
   */
  get verdict() {
    const { status } = this.referee;
    if (status) return this.guess ? (this.guess === status ? "solved" : "wrong") : "open";
    return this.step.ruling?.verdict ?? "open";
  }

  /** @param {number} at */
  async play(at) {
    if (this.step.stones.has(at) || this.isAnswering) return;
    await this.act(async (signal) => {
      const { ruling } = this.step;
      this.isShown = false;
      const isOpponentsTurn = this.isAnswered && this.steps.length % 2 === 1;
      // A move that was stopped short of its ruling is taken up again, and one with no answer is passed over.
      if (ruling || !isOpponentsTurn) await this.place(isOpponentsTurn && ruling?.answer.length === 0 ? [PASS, at] : [at], true, signal);
      await this.answer(signal);
    });
  }

  /** Gets what the line still lacks. */
  resume() {
    return this.act((signal) => this.answer(signal));
  }

  /** Takes back the user's last move, and all that followed it. */
  undo() {
    return this.keep(this.steps.findLastIndex((it) => it.isOwn));
  }

  /**
   * Goes back to the position after so many moves, and stays there.
   * @param {number} count
   */
  keep(count) {
    return this.act(async (signal) => {
      this.cut(count);
      await this.rule(signal);
    });
  }

  /** Asks again about the user's last move, for a referee that has been given more time. */
  reconsider() {
    this.cut(this.steps.findLastIndex((it) => it.isOwn) + 1);
    delete this.step.ruling;
    return this.resume();
  }

  /**
   * Sets a line up at once, as far as it is legal.
   * @param {number[]} moves
   * @param {boolean} goesOn whether its last move is answered
   */
  restore(moves, goesOn = true) {
    return this.act(async (signal) => {
      this.cut(0);
      for (const [index, at] of moves.entries()) await this.place([at], index % 2 === 0 || !this.isAnswered, signal);
      await (goesOn ? this.answer(signal) : this.rule(signal));
    });
  }

  /** Plays the strongest move for the side to play, and no answer to it. */
  forward() {
    return this.act(async (signal) => {
      const { best, answer } = await this.rule(signal);
      const next = answer[0] ?? best;
      if (next === null) return;
      await (answer.length > 0 && this.isAnswered ? this.playAnswer(signal) : this.place([next], true, signal));
      await this.rule(signal);
    });
  }

  /**
   * Plays from the start to the end by itself: the `first` move if one is given, and then the best.
   * @param {number} [first]
   */
  demonstrate(first) {
    return this.act(async (signal) => {
      this.cut(0);
      this.isShown = true;
      let next = first ?? (await this.rule(signal)).best;
      while (next !== null) {
        await this.pause(signal);
        await this.place([next], true, signal);
        const { verdict, best } = await this.answer(signal);
        next = verdict === "right" ? best : null;
      }
    });
  }

  /** Gives whether there was one to give. */
  hint() {
    const { ruling } = this.step;
    if (this.isPending || !ruling) return false;
    const isOfUse = !this.referee.status && ruling.best !== null && (ruling.verdict === "open" || ruling.verdict === "right");
    this.hints += Number(isOfUse);
    if (isOfUse) this.refuse("");
    else if (this.referee.status) this.refuse("Try some moves on the board, and see how they are answered.");
    else this.refuse(ruling.verdict === "solved" ? "It needs no more moves." : "No move helps from here. Take a move back.");
    return isOfUse;
  }

  /**
   * @param {Outcome} outcome
   * @param {boolean} isShown
   */
  choose(outcome, isShown = false) {
    [this.guess, this.isShown] = [outcome, isShown];
    this.refuse("");
  }

  stop() {
    this.action?.abort();
    this.action = undefined;
    clearTimeout(this.refusalTimer);
    this.refusal = "";
  }

  /**
   * @private
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  async act(work) {
    this.stop();
    const action = (this.action = new AbortController());
    try {
      await work(action.signal);
    } catch (error) {
      if (action.signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.refuse(error.message);
    } finally {
      if (this.action === action) {
        this.action = undefined;
        this.onChange();
      }
    }
  }

  /**
   * @private
   * @param {string} why
   */
  refuse(why) {
    clearTimeout(this.refusalTimer);
    this.refusal = why;
    if (why) this.refusalTimer = setTimeout(() => this.refuse(""), REFUSAL_MS);
    this.onChange();
  }

  /**
   * @private
   * @param {number} count
   */
  cut(count) {
    this.steps.length = Math.min(this.steps.length, Math.max(count, 0));
    [this.hints, this.isShown] = [0, false];
    this.onChange();
  }

  /**
   * Only the last of the `moves` can be the user's own, and those before it are passes.
   * @private
   * @param {number[]} moves
   * @param {boolean} isOwn
   * @param {AbortSignal} signal
   * @param {Said} [ruling]
   */
  async place(moves, isOwn, signal, ruling) {
    const [before, stones] = [this.step.stones, await this.referee.place([...this.moves, ...moves])];
    signal.throwIfAborted();
    this.steps.push(...moves.slice(0, -1).map((at) => ({ at, isOwn: false, stones: before })));
    this.steps.push({ at: moves.at(-1) ?? PASS, isOwn, stones, ruling });
    this.hints = 0;
    this.onChange();
  }

  /**
   * @private
   * @param {AbortSignal} signal
   * @returns {Promise<Said>}
   */
  async rule(signal) {
    const { step } = this;
    const ruling = step.ruling ?? (await this.referee.rule(this.moves, signal));
    signal.throwIfAborted();
    step.ruling = ruling;
    this.onChange();
    return ruling;
  }

  /**
   * @private
   * @param {AbortSignal} signal
   * @returns {Promise<Said>}
   */
  async answer(signal) {
    for (;;) {
      const ruling = await this.rule(signal);
      if (!this.isPending) return ruling;
      await this.pause(signal);
      await this.playAnswer(signal);
    }
  }

  /**
   * The ruling on a wrong move holds to the end of its refutation.
   * @private
   * @param {AbortSignal} signal
   */
  playAnswer(signal) {
    const { ruling } = this.step;
    const [next = PASS, ...answer] = ruling?.answer ?? [];
    return this.place([next], false, signal, ruling?.verdict === "wrong" ? { ...ruling, answer, best: answer[0] ?? null } : undefined);
  }

  /**
   * @private
   * @param {AbortSignal} signal
   */
  async pause(signal) {
    await new Promise((resolve) => setTimeout(resolve, matchMedia("(prefers-reduced-motion)").matches ? 0 : PAUSE_MS));
    signal.throwIfAborted();
  }
}
