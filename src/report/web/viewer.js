import { NAMES, PASS, pictureOf, vertex } from "./board.js";
import { badge, button, byId, field, html, themeName, titleOf } from "./dom.js";
import { TreeNode, drawTree } from "./tree.js";
import { drawLegend, mistakeChoices } from "./verdict.js";

/**
 * Draws what does not change from move to move.
 * @param {Entry} entry
 * @param {(finding: Finding) => void} onFinding
 */
export function drawAnswer(entry, onFinding) {
  for (const id of /** @type {const} */ (["place", "question", "preface", "answer"])) byId(id).replaceChildren(entry[id]);
  byId("name").replaceChildren(entry.moment ? `Move ${entry.moment.number}` : titleOf(entry.name));
  if (entry.moment) byId("place").replaceChildren(entry.name.replace(/, move \d+$/, ""));
  byId("tags").replaceChildren(...entry.tags.map(badge), ...entry.themes.map((theme) => badge(["fair", themeName(theme)])));
  byId("notes").replaceChildren(...(entry.why ? [entry.why, ...entry.notes] : entry.notes).map((note) => html("li", {}, note)));
  byId("findings").replaceChildren(...entry.findings.map((each) => button(() => onFinding(each), { class: each.tone }, each.text)));
}

/**
 * Draws a picture and its legend: with the proof's frame on request, and with a mistake's two moves.
 * @param {import("./board.js").Goban} goban
 * @param {TreeNode} node
 * @param {Picture} picture
 */
export function drawWithAnswer(goban, { entry, parent }, picture) {
  const moment = !parent && entry.moment;
  if (field("frame").checked && entry.region.length > 0) {
    [picture.safe, picture.framed] = [entry.safe, new Set([...entry.region, ...entry.black, ...entry.white])];
  }
  if (moment) picture.choices = mistakeChoices(moment.played, moment.better);
  goban.draw(picture);
  drawLegend(picture, moment ? { bad: "played", good: "better" } : { good: "right", bad: "wrong", fair: "not judged" });
}

/** One problem on the board with its answer, and the reader's place in its tree. */
export class Viewer {
  /**
   * @param {Entry} entry
   * @param {import("./board.js").Goban} goban
   */
  constructor(entry, goban) {
    this.entry = entry;
    this.goban = goban;
    this.root = new TreeNode(entry);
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
    if (node.parent?.shownChildren.includes(node)) node.parent.chosen = node;
    [this.node, this.refusal] = [node, ""];
    this.draw();
  }

  toStart() {
    this.go(this.root);
  }

  back() {
    this.go(this.node.parent);
  }

  forward() {
    this.go(this.node.chosen ?? this.node.shownChildren[0]);
  }

  toEnd() {
    let last = this.node;
    for (let /** @type {TreeNode | undefined} */ next = last; next; next = next.chosen ?? next.shownChildren[0]) last = next;
    this.go(last);
  }

  /** @param {number} step */
  toSibling(step) {
    const siblings = this.node.parent?.shownChildren ?? [];
    this.go(siblings[siblings.indexOf(this.node) + step]);
  }

  /** @param {number} at */
  click(at) {
    if (this.layer) return this.pick(this.entry.details.filter((detail) => detail.points.includes(at)));
    const known = this.node.child(at);
    if (known || this.node.stones.has(at)) return this.go(known);
    this.refusal = this.node.refusal(at);
    this.draw();
  }

  /** @param {Detail[]} details */
  pick(details) {
    this.picked = details;
    this.draw();
  }

  /** @param {Finding} finding */
  showFinding(finding) {
    const node = this.root.follow(finding.line);
    const end = node.follow(finding.evidence);
    this.go(this.entry.moment ? end : node);
    this.goban.bringIntoView();
  }

  /** @returns {(Node | string)[]} */
  commentary() {
    const { played, comment, line } = this.node;
    if (this.refusal) return [html("p", { class: "refusal" }, this.refusal)];
    if (this.layer) return [html("p", {}, this.picked.map((detail) => detail.text).join("\n") || "Tap a stone for its reasons.")];
    if (!played) return [html("p", {}, this.entry.moment ? this.entry.answer : "Choose a move, or step forward.")];
    const move = played.at === PASS ? "passes" : vertex(this.entry, played.at);
    const stamp = html("b", {}, { good: "Right line", bad: "Wrong line" }[String(this.node.tone)] ?? "");
    return [html("div", { class: "stamp" }, stamp, html("small", {}, `${line.length}. ${NAMES[played.colour]} ${move}`)), html("p", {}, comment)];
  }

  draw() {
    const { entry, node } = this;
    drawWithAnswer(this.goban, node, {
      ...pictureOf(entry, node.stones, node.line.map((it) => (it.isIllegal ? PASS : it.at))),
      marks: this.layer?.marks ?? node.marks,
      choices: node.shownChildren.map((child) => ({ at: child.played?.at ?? PASS, tone: child.tone })),
      highlighted: this.picked[0]?.points ?? [],
      reason: node.stored.points ?? [],
    });
    if (this.layer) byId("legend").replaceChildren(...this.layer.legend.map(badge));
    byId("verdict").className = `card ${node.parent ? node.tone : ""}`;
    byId("verdict").replaceChildren(...this.commentary());
    byId("choices").replaceChildren(...(entry.moment ? [] : node.shownChildren).map((child) => this.choiceButton(child)));
    byId("layers").replaceChildren(...entry.layers.map((each) => this.layerButton(each)));
    // Only the tree's own box scrolls, so that the board stays where it is on a phone.
    const box = byId("tree");
    box.replaceChildren(drawTree(this.root, node, (each) => this.go(each)));
    const dot = box.querySelector(".current")?.getBoundingClientRect();
    const frame = box.getBoundingClientRect();
    if (!dot) return;
    if (dot.top < frame.top || dot.bottom > frame.bottom) box.scrollTop += dot.top - frame.top - frame.height / 2;
    if (dot.left < frame.left || dot.right > frame.right) box.scrollLeft += dot.left - frame.left - frame.width / 2;
  }

  /** @param {TreeNode} child */
  choiceButton(child) {
    const sign = child.tone === "fair" ? "" : child.tone === "good" ? "✓ " : "✗ ";
    return button(() => this.go(child), { class: child.tone }, sign + vertex(this.entry, child.played?.at ?? PASS));
  }

  /** @param {Layer} layer */
  layerButton(layer) {
    const choose = () => {
      this.layer = layer;
      this.draw();
    };
    return button(choose, { "aria-pressed": String(layer === this.layer) }, layer.name);
  }

  open() {
    const { entry } = this;
    drawAnswer(entry, (finding) => this.showFinding(finding));
    /** @type {(detail: Detail) => void} */
    const show = (detail) => {
      this.pick([detail]);
      this.goban.bringIntoView();
    };
    byId("details").replaceChildren(...entry.details.map((each) => button(() => show(each), {}, each.text)));
    const [first] = entry.findings;
    if (first && entry.startsAtFinding) this.showFinding(first);
    else this.draw();
  }
}
