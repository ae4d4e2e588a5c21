import { drawBoard, verdictClass, vertex } from "./board.js";
import { button, byId, field, html } from "./dom.js";
import { afterMove, opponent, replay } from "./rules.js";
import { buildTree, drawTree, follow, looseNode, movesTo, nextNode } from "./tree.js";

const REPLY_DELAY_MS = 350;

/**
 * @param {[Tone | null, string]} tag
 * @returns {HTMLElement}
 */
export function badge([tone, text]) {
  return html("span", { class: `tag ${tone ?? ""}` }, text);
}

/** One problem on the board, and the reader's place in it. */
export class Viewer {
  /** @param {Entry} entry */
  constructor(entry) {
    this.entry = entry;
    this.root = buildTree(entry);
    this.node = this.root;
    this.layer = entry.layers[0];
    /** @type {Detail[]} */
    this.picked = [];
    /** @type {number | undefined} */
    this.replyTimer = undefined;
  }

  /** @returns {boolean} */
  get isTrying() {
    return field("try").checked;
  }

  /** Cancels a reply that has not been played yet. */
  stop() {
    clearTimeout(this.replyTimer);
    this.replyTimer = undefined;
  }

  /** @param {TreeNode | null | undefined} node */
  go(node) {
    if (!node) return;
    this.stop();
    if (node.parent?.children.includes(node)) node.parent.chosen = node;
    this.node = node;
    this.draw();
  }

  back() {
    const { parent, played } = this.node;
    const isReply = this.isTrying && played?.colour !== this.root.children[0]?.played?.colour;
    this.go(isReply ? parent?.parent : parent);
  }

  forward() {
    if (!this.isTrying) this.go(nextNode(this.node));
  }

  toEnd() {
    if (this.isTrying) return;
    let node = this.node;
    for (let next = nextNode(node); next; next = nextNode(node)) node = next;
    this.go(node);
  }

  /** @param {number} step */
  toSibling(step) {
    const siblings = this.node.parent?.children ?? [];
    if (!this.isTrying) this.go(siblings[siblings.indexOf(this.node) + step]);
  }

  /** @returns {Pick<Scene, "stones" | "numbers" | "target">} */
  position() {
    return replay(this.entry, movesTo(this.node));
  }

  /** @param {number} at */
  click(at) {
    if (this.layer) {
      this.picked = this.entry.details.filter((detail) => detail.points.includes(at));
      this.draw();
    } else if (this.replyTimer === undefined) {
      this.go(this.node.children.find((child) => child.played?.at === at) ?? this.ownMove(at));
      if (this.isTrying) this.reply();
    }
  }

  /**
   * A move that leaves the tree, if it is legal.
   * @param {number} at
   * @returns {TreeNode | null}
   */
  ownMove(at) {
    const { played, children } = this.node;
    const colour = played ? opponent(played.colour) : children[0]?.played?.colour;
    if (!colour || !afterMove(this.entry, this.position().stones, { colour, at })) return null;
    const node = looseNode(this.node, { colour, at });
    node.comment = "This move is not in the tree.";
    return node;
  }

  reply() {
    const { played, children, right } = this.node;
    const answer = children.find((child) => child.right === right) ?? children[0];
    if (!answer || played?.colour !== this.root.children[0]?.played?.colour) return;
    this.replyTimer = setTimeout(() => this.go(answer), REPLY_DELAY_MS);
  }

  /** @param {Finding} finding */
  showFinding(finding) {
    const node = follow(this.root, finding.line);
    follow(node, finding.evidence);
    this.go(node);
  }

  /** @returns {string} */
  lastMove() {
    const { played } = this.node;
    if (!played) return "Choose a move, or step forward.";
    const colour = played.colour === "B" ? "Black" : "White";
    return `${movesTo(this.node).length}. ${colour} ${vertex(this.entry, played.at)}`;
  }

  /** @returns {(Node | string)[]} */
  commentary() {
    const { children, right, comment, parent } = this.node;
    if (this.layer) return [this.picked.map((detail) => detail.text).join("\n") || "Click a stone for its reasons."];
    if (!this.isTrying) return [html("small", {}, this.lastMove()), comment && `\n${comment}`];
    if (!this.entry.playable) return ["There is no proven answer to try your moves against."];
    if (!parent || children.length > 0) return ["Click the board to play."];
    if (right === null) return [badge(["warning", "Not a known solution"]), " Take it back and try another move."];
    return [badge(right ? ["good", "Solved"] : ["bad", "Failed"]), ` ${comment}`];
  }

  draw() {
    const { entry, node, layer } = this;
    const choices = this.isTrying ? [] : node.children;
    const scene = {
      ...this.position(),
      marks: layer?.marks ?? [],
      choices,
      highlighted: this.picked[0]?.points ?? [],
      showFrame: field("frame").checked,
    };
    byId("board").replaceChildren(drawBoard(entry, scene, (at) => this.click(at)));
    byId("comment").replaceChildren(...this.commentary());
    byId("choices").replaceChildren(...choices.map((child) => this.choiceButton(child)));
    byId("layers").replaceChildren(...entry.layers.map((each) => this.layerButton(each)));
    byId("legend").replaceChildren(...(layer?.legend ?? []).map(badge));
    this.drawTreeInPlace();
  }

  /** Scrolls the tree's own box alone, so that the board stays where it is on a phone. */
  drawTreeInPlace() {
    const box = byId("tree");
    box.replaceChildren(drawTree(this.root, this.node, (node) => this.go(node)));
    const dot = box.querySelector(".current")?.getBoundingClientRect();
    const frame = box.getBoundingClientRect();
    if (!dot) return;
    if (dot.top < frame.top || dot.bottom > frame.bottom) box.scrollTop += dot.top - frame.top - frame.height / 2;
    if (dot.left < frame.left || dot.right > frame.right) box.scrollLeft += dot.left - frame.left - frame.width / 2;
  }

  /**
   * @param {TreeNode} child
   * @returns {HTMLElement}
   */
  choiceButton(child) {
    const sign = child.right === null ? "" : child.right ? "✓ " : "✗ ";
    const name = child.played ? vertex(this.entry, child.played.at) : "";
    return button(() => this.go(child), { class: verdictClass(child) }, sign + name);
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
    for (const id of /** @type {const} */ (["name", "place", "question", "answer"])) {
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
    if (first && entry.startsAtFinding && !this.isTrying) this.showFinding(first);
    else this.draw();
  }
}
