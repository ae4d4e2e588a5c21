import { Goban } from "./board.js";
import { byId, field } from "./dom.js";
import { List } from "./list.js";
import { Practice, discreetName } from "./practice.js";
import { forget } from "./progress.js";
import { PASS } from "./rules.js";
import { drawTimeline } from "./timeline.js";
import { Viewer } from "./viewer.js";

/** @type {Entry[]} */
const entries = JSON.parse(byId("data").textContent ?? "[]");
const list = new List(entries, visit);
const goban = new Goban(byId("board"), (at) => viewer?.click(at));
let selected = 0;
/** @type {Viewer | undefined} */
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
  const options = { name: discreetName(entry, index), isDisguised: field("disguise").checked, onResult: () => list.drawRow(index) };
  viewer = showsAnswer ? new Viewer(entry, goban) : new Practice(entry, goban, options);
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
  const isInList = byId("list").contains(document.activeElement);
  if (!isInList && !(viewer instanceof Practice)) return viewer?.toSibling(step);
  visit(list.neighbour(selected, step));
  if (isInList) list.rows[selected]?.focus();
}

/** @type {[id: string | null, key: string | null, action: () => void][]} */
const CONTROLS = [
  ["start", "Home", () => viewer?.go(viewer.root)],
  ["back", "ArrowLeft", () => viewer?.back()],
  ["forward", "ArrowRight", () => viewer?.forward()],
  ["end", "End", () => viewer?.toEnd()],
  [null, "ArrowUp", () => upOrDown(-1)],
  [null, "ArrowDown", () => upOrDown(1)],
  ["previous", "PageUp", () => visit(list.neighbour(selected, -1))],
  ["next", "PageDown", () => visit(list.neighbour(selected, 1))],
  ["pass", "p", () => viewer?.click(PASS)],
  ["hint", "h", () => viewer instanceof Practice && viewer.hint()],
  ["reveal", null, () => show(selected, true)],
  ["try", null, () => show(selected, false)],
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
