import { badge, button, byId, field, html, themeName, titleOf } from "./dom.js";
import { discreetName } from "./practice.js";
import { resultOf } from "./progress.js";

/** Begins the filter's value for a theme, since "ko" is an outcome too. */
const THEME = "theme:";

/** The problems to choose from. While the answers are hidden it shows ranks and progress alone. */
export class List {
  /**
   * @param {Entry[]} entries
   * @param {(index: number) => void} onChoice
   */
  constructor(entries, onChoice) {
    this.entries = entries;
    this.rows = entries.map((_, index) => button(() => onChoice(index), {}));
    this.order = [...entries.keys()];
    /** The indices of the entries that pass the filter, in their order. */
    this.listed = this.order;
  }

  /**
   * @param {Entry} entry
   * @returns {[Tone | null, string][]}
   */
  tags(entry) {
    /** @type {[Tone | null, string][]} */
    const rank = entry.rank ? [[null, entry.rank]] : [];
    if (field("answers").checked) return [...rank, ...entry.tags];
    const result = resultOf(entry);
    return result ? [...rank, [result === "solved" ? "good" : "bad", result]] : rank;
  }

  /**
   * @param {Entry} entry
   * @param {number} index
   * @returns {string}
   */
  name(entry, index) {
    return field("answers").checked ? titleOf(entry.name) : discreetName(entry, index);
  }

  /** @param {number} index */
  drawRow(index) {
    const entry = this.entries[index];
    if (entry) this.rows[index]?.replaceChildren(html("span", { class: "name" }, this.name(entry, index)), ...this.tags(entry).map(badge));
  }

  /** Draws every row, and offers the filters that there are now. */
  draw() {
    const kinds = new Set(this.entries.flatMap((entry) => this.tags(entry).map(([, name]) => name)));
    const progress = field("answers").checked ? [] : ["unsolved", "solved", "failed"];
    const sorted = [...kinds].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const [chosen, filters] = [field("filter").value, [...new Set([...progress, ...sorted])]];
    const themes = [...new Set(this.entries.flatMap((entry) => entry.themes))].sort();
    const byTheme = html("optgroup", { label: "Themes" }, ...themes.map((it) => html("option", { value: THEME + it }, themeName(it))));
    const options = filters.map((it) => html("option", { value: it }, it));
    byId("filter").replaceChildren(html("option", { value: "" }, "All problems"), ...options, ...(themes.length > 0 ? [byTheme] : []));
    field("filter").value = filters.includes(chosen) || chosen.startsWith(THEME) ? chosen : "";
    this.entries.forEach((_, index) => this.drawRow(index));
    this.filter();
  }

  filter() {
    const [tag, text] = [field("filter").value, field("search").value.toLowerCase().replaceAll("-", " ")];
    this.listed = this.order.filter((index) => {
      const entry = this.entries[index];
      if (!entry) return false;
      const names = ["", ...this.tags(entry).map(([, name]) => name), ...entry.themes.map((it) => THEME + it)];
      const hasTag = tag === "unsolved" ? resultOf(entry) !== "solved" : names.includes(tag);
      return hasTag && `${this.name(entry, index)} ${entry.place}`.toLowerCase().replaceAll("-", " ").includes(text);
    });
    const shown = document.createDocumentFragment();
    for (const index of this.listed) shown.append(this.rows[index] ?? "");
    byId("list").replaceChildren(shown);
    byId("count").replaceChildren(`${this.listed.length} of ${this.entries.length} problems`);
  }

  /** @param {boolean} isShuffled */
  arrange(isShuffled) {
    const lots = this.entries.map((_, index) => ({ index, lot: isShuffled ? Math.random() : index }));
    this.order = lots.sort((a, b) => a.lot - b.lot).map((it) => it.index);
    this.filter();
  }

  /** @param {number} index */
  mark(index) {
    for (const row of this.rows) row.removeAttribute("aria-current");
    this.rows[index]?.setAttribute("aria-current", "true");
    this.rows[index]?.scrollIntoView({ block: "nearest" });
  }

  /**
   * The next listed problem in a direction. The one at `index` need not be listed.
   * @param {number} index
   * @param {number} step
   * @returns {number | undefined}
   */
  neighbour(index, step) {
    const [order, listed] = [step > 0 ? this.order : [...this.order].reverse(), new Set(this.listed)];
    return order.slice(order.indexOf(index) + 1).find((it) => listed.has(it));
  }
}
