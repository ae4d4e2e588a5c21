import { Goban, PASS } from "./board.js";
import { byId, field } from "./dom.js";
import { List } from "./list.js";
import { Mistake } from "./mistake.js";
import { Practice, discreetName } from "./practice.js";
import { forget } from "./progress.js";
import { drawTimeline } from "./timeline.js";
import { Viewer } from "./viewer.js";

/** @type {Entry[]} */
const entries = JSON.parse(byId("data").textContent ?? "[]");
const list = new List(entries, visit);
const goban = new Goban(byId("board"), (at) => viewer?.click(at));
let selected = 0;
/** @type {Viewer | Practice | Mistake | undefined} */
let viewer;

/**
 * @param {number} index
 * @param {boolean} showsAnswer
 */
function show(index, showsAnswer = field("answers").checked) {
  const entry = entries[index];
  if (!entry) return;
  selected = index;
  document.body.classList.toggle("trying", !showsAnswer);
  list.mark(index);
  drawTimeline(entries, index, visit);
  byId("rank").replaceChildren(entry.rank ?? "");
  viewer?.close();
  // No part of an answer is left in the document.
  for (const id of ["answer", "tags", "notes", "findings", "details", "tree", "place", "choices", "statuses"]) byId(id).replaceChildren();
  delete document.body.dataset.verdict;
  const options = { name: discreetName(entry, index), isDisguised: field("disguise").checked, onResult: () => list.drawRow(index) };
  if (!showsAnswer) viewer = new Practice(entry, goban, options);
  else viewer = entry.moment && entry.playable ? new Mistake(entry, goban) : new Viewer(entry, goban);
  document.body.classList.toggle("walking", viewer instanceof Viewer);
  document.body.classList.toggle("mistake", entry.moment !== undefined);
  byId("try").hidden = !entry.playable;
  viewer.open();
}

/**
 * Goes to a problem, so that the browser's Back returns to this one.
 * @param {number | undefined} index
 */
function visit(index) {
  if (index === undefined) return;
  if (index !== selected) history.pushState(null, "", `#${index + 1}`);
  document.body.classList.remove("browsing");
  show(index);
  goban.bringIntoView();
}

function followLink() {
  const index = Number(location.hash.slice(1)) - 1;
  show(entries[index] ? index : 0);
}

/** @param {number | undefined} index */
function visitWhileBrowsing(index) {
  const wasBrowsing = document.body.classList.contains("browsing");
  visit(index);
  document.body.classList.toggle("browsing", wasBrowsing);
}

function changeFilter() {
  list.filter();
  if (!list.listed.includes(selected)) visitWhileBrowsing(list.listed[0]);
}

function changeMode() {
  list.draw();
  show(selected);
}

/** @param {number} step */
function upOrDown(step) {
  if (byId("list").contains(document.activeElement)) {
    visit(list.neighbour(selected, step));
    list.rows[selected]?.focus();
  } else if (viewer instanceof Viewer) viewer.toSibling(step);
}

/** @param {boolean} showsAnswer */
function turnTo(showsAnswer) {
  show(selected, showsAnswer);
  goban.bringIntoView();
}

/** @type {[id: string | null, key: string | null, action: () => void][]} */
const CONTROLS = [
  ["start", "Home", () => viewer?.toStart()],
  ["back", "ArrowLeft", () => viewer?.back()],
  ["forward", "ArrowRight", () => viewer instanceof Practice || viewer?.forward()],
  ["end", "End", () => viewer instanceof Viewer && viewer.toEnd()],
  [null, "ArrowUp", () => upOrDown(-1)],
  [null, "ArrowDown", () => upOrDown(1)],
  ["previous", "PageUp", () => visit(list.neighbour(selected, -1))],
  ["next", "PageDown", () => visit(list.neighbour(selected, 1))],
  ["onward", "n", () => visit(list.neighbour(selected, 1))],
  ["pass", "p", () => viewer?.click(PASS)],
  ["hint", "h", () => viewer instanceof Practice && viewer.playout.hint()],
  ["reveal", null, () => turnTo(true)],
  ["try", null, () => turnTo(false)],
  ["browse", null, () => document.body.classList.toggle("browsing")],
  ["forget", null, () => confirm("Forget which of these problems were solved?") && (forget(entries), list.draw())],
];

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const isChoosing = event.target === byId("filter") && !/^(Page|ArrowLeft|ArrowRight)/.test(event.key);
  const isTyping = event.target === byId("search") && !event.key.startsWith("Page");
  const control = CONTROLS.find(([, key]) => key === event.key);
  if (!control || isChoosing || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control[2]();
}

for (const [id, , action] of CONTROLS) if (id) byId(id).addEventListener("click", action);
if (entries.some((entry) => entry.layers.length > 0)) document.body.classList.add("sheet");
else document.addEventListener("keydown", pressKey);
// The arrow keys of someone who has clicked on a problem are meant for its moves.
byId("list").addEventListener("click", (event) => event.detail > 0 && list.rows[selected]?.blur());
document.body.classList.toggle("single", entries.length === 1);
byId("filter").addEventListener("change", changeFilter);
byId("search").addEventListener("input", changeFilter);
byId("answers").addEventListener("change", changeMode);
byId("disguise").addEventListener("change", () => show(selected));
byId("frame").addEventListener("change", () => viewer?.draw());
byId("shuffle").addEventListener("change", () => {
  list.arrange(field("shuffle").checked);
  visitWhileBrowsing(list.listed[0]);
});
window.addEventListener("hashchange", followLink);
field("answers").checked = !entries.some((entry) => entry.isPractice);
list.draw();
followLink();
