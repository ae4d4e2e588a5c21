import { button, byId, field, html } from "./dom.js";
import { drawTimeline } from "./timeline.js";
import { Viewer, badge } from "./viewer.js";

/** @type {Entry[]} */
const entries = JSON.parse(byId("data").textContent ?? "[]");
const rows = entries.map((entry, index) =>
  button(() => select(index), {}, html("span", { class: "name" }, entry.name), ...entry.tags.map(badge)),
);
/** The indices of the entries that pass the filter. */
let listed = [...entries.keys()];
let selected = 0;
/** @type {Viewer | undefined} */
let viewer;

/** @param {number | undefined} index */
function select(index) {
  const entry = entries[index ?? -1];
  if (index === undefined || !entry) return;
  rows[selected]?.removeAttribute("aria-current");
  selected = index;
  rows[index]?.setAttribute("aria-current", "true");
  document.body.classList.remove("browsing");
  rows[index]?.scrollIntoView({ block: "nearest" });
  history.replaceState(null, "", `#${index + 1}`);
  drawTimeline(entries, index, select);
  viewer?.stop();
  viewer = new Viewer(entry);
  viewer.open();
}

/** @param {number} step */
function selectNeighbour(step) {
  select(listed[listed.indexOf(selected) + step]);
}

function applyFilter() {
  const tag = field("filter").value;
  const text = field("search").value.toLowerCase();
  listed = [];
  const shown = document.createDocumentFragment();
  entries.forEach((entry, index) => {
    const hasTag = !tag || entry.tags.some(([, name]) => name === tag);
    if (!hasTag || !`${entry.name} ${entry.place}`.toLowerCase().includes(text)) return;
    listed.push(index);
    shown.append(rows[index] ?? "");
  });
  byId("list").replaceChildren(shown);
  byId("count").replaceChildren(`${listed.length} of ${entries.length} problems`);
}

function changeFilter() {
  const wasBrowsing = document.body.classList.contains("browsing");
  applyFilter();
  if (!listed.includes(selected)) select(listed[0]);
  document.body.classList.toggle("browsing", wasBrowsing);
}

function listTags() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const [, name] of entries.flatMap((entry) => entry.tags)) counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const [name, count] of [...counts].sort()) {
    byId("filter").append(html("option", { value: name }, `${name} (${count})`));
  }
}

function changeMode() {
  document.body.classList.toggle("trying", field("try").checked);
  select(selected);
}

/** @returns {number} */
function linkedIndex() {
  const index = Number(location.hash.slice(1)) - 1;
  return entries[index] ? index : 0;
}

/** @type {[id: string | null, key: string | null, action: () => void][]} */
const CONTROLS = [
  ["start", "Home", () => viewer?.go(viewer.root)],
  ["back", "ArrowLeft", () => viewer?.back()],
  ["forward", "ArrowRight", () => viewer?.forward()],
  ["end", "End", () => viewer?.toEnd()],
  [null, "ArrowUp", () => viewer?.toSibling(-1)],
  [null, "ArrowDown", () => viewer?.toSibling(1)],
  ["previous", "PageUp", () => selectNeighbour(-1)],
  ["next", "PageDown", () => selectNeighbour(1)],
  ["browse", null, () => document.body.classList.toggle("browsing")],
];

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const isTyping = event.target === byId("search") || event.target === byId("filter");
  const control = CONTROLS.find(([, key]) => key === event.key);
  if (!control || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control[2]();
}

for (const [id, , action] of CONTROLS) if (id) byId(id).addEventListener("click", action);
if (entries.some((entry) => entry.layers.length > 0)) document.body.classList.add("sheet");
else document.addEventListener("keydown", pressKey);
document.body.classList.toggle("single", entries.length === 1);
byId("filter").addEventListener("change", changeFilter);
byId("search").addEventListener("input", changeFilter);
byId("try").addEventListener("change", changeMode);
byId("frame").addEventListener("change", () => viewer?.draw());
window.addEventListener("hashchange", () => select(linkedIndex()));
listTags();
applyFilter();
selected = linkedIndex();
changeMode();
