// Every text reaches the page through `append`, so none is ever read as markup.

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {() => void} action
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function button(action, attributes, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no element ${id}`);
  return element;
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {[Tone | null, string]} tag
 * @returns {HTMLElement}
 */
export function badge([tone, text]) {
  return html("span", { class: `tag ${tone ?? ""}` }, text);
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {string} clause
 * @returns {string}
 */
export function sentence(clause) {
  return `${capitalised(clause)}.`;
}

/**
 * @param {string} theme
 * @returns {string}
 */
export function themeName(theme) {
  return theme === "throw-in" ? theme : theme.replaceAll("-", " ");
}

/**
 * A name such as `l-plus-one-kill` or `easy_ones.sgf#3` in words. One with a space is its author's own.
 * @param {string} name
 * @returns {string}
 */
export function titleOf(name) {
  const [, stem = "", number, copy = ""] = /^(\S*?)(?:\.[a-z]{3,4})?(?:#(\d+))?( \(\d+\))?$/i.exec(name) ?? [];
  return stem ? capitalised(stem.replace(/[-_]+/g, " ")) + (number ? `, no. ${number}` : "") + copy : name;
}
