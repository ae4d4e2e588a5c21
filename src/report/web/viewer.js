import { NAMES, vertex } from "./board.js";
import { button, byId, field, html } from "./dom.js";
import { PASS, afterMove, opponent, replay } from "./rules.js";
import { buildTree, drawTree, follow, looseNode, movesTo, nextNode, shownChildren, verdictClass } from "./tree.js";

const REFUSALS = {
  occupied: "",
  suicide: "That move is suicide, so it cannot be played.",
  ko: "A ko cannot be retaken at once.",
};

/**
 * @param {[Tone | null, string]} tag
 * @returns {HTMLElement}
 */
export function badge([tone, text]) {
  return html("span", { class: `tag ${tone ?? ""}` }, text);
}

/** One problem on the board with its answer, and the reader's place in it. */
export class Viewer {
  /**
   * @param {Entry} entry
   * @param {import("./board.js").Goban} goban
   */
  constructor(entry, goban) {
    this.entry = entry;
    this.goban = goban;
    this.root = buildTree(entry);
    this.node = this.root;
    this.layer = entry.layers[0];
    /** @type {Detail[]} */
    this.picked = [];
    /** Why the last click did nothing. */
    this.refusal = "";
  }

  /** Called before another takes the board. */
  close() {}

  /** @param {TreeNode | null | undefined} node */
  go(node) {
    if (!node) return;
    if (node.parent && shownChildren(node.parent).includes(node)) node.parent.chosen = node;
    [this.node, this.refusal] = [node, ""];
    this.draw();
  }

  back() {
    this.go(this.node.parent);
  }

  forward() {
    this.go(nextNode(this.node));
  }

  toEnd() {
    let node = this.node;
    for (let next = nextNode(node); next; next = nextNode(node)) node = next;
    this.go(node);
  }

  /** @param {number} step */
  toSibling(step) {
    const siblings = this.node.parent ? shownChildren(this.node.parent) : [];
    this.go(siblings[siblings.indexOf(this.node) + step]);
  }

  /** @returns {Colour} */
  mover() {
    const { played } = this.node;
    return played ? opponent(played.colour) : this.entry.player || "B";
  }

  /** @param {number} at */
  click(at) {
    if (this.layer) {
      this.picked = this.entry.details.filter((detail) => detail.points.includes(at));
      return this.draw();
    }
    const known = this.node.children.find((child) => child.played?.at === at);
    const played = { colour: this.mover(), at };
    const after = afterMove(this.entry, replay(this.entry, movesTo(this.node)), played);
    if (known || typeof after !== "string") return this.go(known ?? looseNode(this.node, played));
    this.refusal = REFUSALS[after];
    this.draw();
  }

  /** @param {Finding} finding */
  showFinding(finding) {
    const node = follow(this.root, finding.line);
    follow(node, finding.evidence);
    this.go(node);
  }

  /** @returns {(Node | string)[]} */
  commentary() {
    const { played, comment, parent, right } = this.node;
    if (this.layer) return [this.picked.map((detail) => detail.text).join("\n") || "Click a stone for its reasons."];
    if (!played) return [html("small", {}, "Choose a move, or step forward.")];
    const move = played.at === PASS ? "passes" : vertex(this.entry, played.at);
    const isLoose = right === null && !parent?.children.includes(this.node);
    const words = isLoose ? "Nothing is proven about this move." : comment;
    return [html("small", {}, `${movesTo(this.node).length}. ${NAMES[played.colour]} ${move}`), words && `\n${words}`];
  }

  /** @returns {Picture} */
  picture() {
    const { entry, node } = this;
    const hasFrame = field("frame").checked && entry.region.length > 0;
    return {
      ...entry,
      ...replay(entry, movesTo(node)),
      safe: hasFrame ? entry.safe : [],
      framed: hasFrame ? new Set([...entry.region, ...entry.black, ...entry.white]) : null,
      marks: this.layer?.marks ?? node.marks,
      choices: shownChildren(node).map((child) => ({ at: child.played?.at ?? PASS, tone: verdictClass(child) })),
      highlighted: this.picked[0]?.points ?? [],
    };
  }

  /** @returns {HTMLElement[]} */
  choices() {
    return shownChildren(this.node).map((child) => {
      const sign = child.right === null ? "" : child.right ? "✓ " : "✗ ";
      const name = child.played ? vertex(this.entry, child.played.at) : "";
      return button(() => this.go(child), { class: verdictClass(child) }, sign + name);
    });
  }

  draw() {
    this.goban.draw(this.picture());
    byId("comment").replaceChildren(...(this.refusal ? [this.refusal] : this.commentary()));
    byId("choices").replaceChildren(...this.choices());
    this.drawAnswer();
  }

  drawAnswer() {
    byId("layers").replaceChildren(...this.entry.layers.map((each) => this.layerButton(each)));
    byId("legend").replaceChildren(...(this.layer?.legend ?? []).map(badge));
    // Only the tree's own box scrolls, so that the board stays where it is on a phone.
    const box = byId("tree");
    box.replaceChildren(drawTree(this.root, this.node, (node) => this.go(node)));
    const dot = box.querySelector(".current")?.getBoundingClientRect();
    const frame = box.getBoundingClientRect();
    if (!dot) return;
    if (dot.top < frame.top || dot.bottom > frame.bottom) box.scrollTop += dot.top - frame.top - frame.height / 2;
    if (dot.left < frame.left || dot.right > frame.right) box.scrollLeft += dot.left - frame.left - frame.width / 2;
  }

  /**
   * @param {Layer} layer
   * @returns {HTMLElement}
   */
  layerButton(layer) {
    const choose = () => {
      this.layer = layer;
      this.draw();
    };
    return button(choose, { "aria-pressed": String(layer === this.layer) }, layer.name);
  }

  /** Draws what does not change from move to move, and then the position. */
  open() {
    const { entry } = this;
    for (const id of /** @type {const} */ (["name", "place", "question", "preface", "answer"])) {
      byId(id).replaceChildren(entry[id]);
    }
    byId("tags").replaceChildren(...entry.tags.map(badge));
    byId("notes").replaceChildren(...entry.notes.map((note) => html("li", {}, note)));
    byId("findings").replaceChildren(
      ...entry.findings.map((each) => button(() => this.showFinding(each), { class: each.tone }, each.text)),
    );
    /** @type {(detail: Detail) => void} */
    const pick = (detail) => {
      this.picked = [detail];
      this.draw();
    };
    byId("details").replaceChildren(...entry.details.map((each) => button(() => pick(each), {}, each.text)));
    const [first] = entry.findings;
    if (first && entry.startsAtFinding) this.showFinding(first);
    else this.draw();
  }
}
