// Making elements and sentences. Text is only ever set as text.

/** @typedef {Record<string, string | number | boolean | (() => void)>} Attributes */
/** @typedef {Node | string | undefined} Child */

/**
 * Asserts that a value is there, where its type cannot show it.
 * @template T
 * @param {T | null | undefined} value
 */
function required(value) {
  if (value === null || value === undefined) throw new TypeError("a required value is missing");
  return value;
}

/**
 * What the library embedded for the whole page. Each page's type is in .ci/js/.
 * @type {Page}
 */
const page = JSON.parse(required(document.getElementById("embedded")).textContent);

/**
 * A sentence of the catalogue. A pair has a form for a count of one, and one for the rest.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
function say(key, values = {}) {
  const entry = page.words[key];
  const template = Array.isArray(entry) ? entry[values.count === 1 ? 0 : 1] : entry;
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Gives an element its attributes and children. A function, named as `onclick` is, becomes a
 * listener. False attributes and empty children are left out.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children.flat().flatMap((child) => child || []));
  return element;
}

/**
 * Makes an HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
const html = (tag, attributes = {}, ...children) =>
  populate(document.createElement(tag), attributes, children);

/**
 * Makes an SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
const svg = (tag, attributes = {}, ...children) =>
  populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Makes a button.
 * @param {string} text
 * @param {() => void} onclick
 * @param {Attributes} more
 */
const button = (text, onclick, more = {}) =>
  html("button", { type: "button", onclick, ...more }, text);

/**
 * Sets a live region's text, so that a screen reader hears only what is new.
 * @param {Element} element
 * @param {string} text
 */
function announce(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes a table, with `kind` as its class.
 * @param {string[]} header
 * @param {{ cells: Child[], class?: string }[]} rows
 */
function table(header, rows, kind = "") {
  const head = html(
    "tr",
    {},
    header.map((text) => html("th", { scope: "col" }, text)),
  );
  const body = rows.map((row) =>
    html(
      "tr",
      { class: row.class ?? false },
      row.cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html("table", { class: `live ${kind}` }, html("thead", {}, head), html("tbody", {}, body));
}

/**
 * Writes a number in subscript digits.
 * @param {number} number
 */
const subscript = (number) => String(number).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);

/**
 * Symbols such as w₁, w₂, w₃.
 * @param {string} letter
 * @param {number} count
 */
const numbered = (letter, count) =>
  Array.from({ length: count }, (_, j) => letter + subscript(j + 1));
