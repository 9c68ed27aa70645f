// Making elements and sentences. Text is only ever set as text.

/** What the library embedded for the whole page: its words and its convention, at least. */
const page = JSON.parse(document.getElementById("embedded").textContent);

/** A sentence of the catalogue. A pair has a form for a count of one, and a form for the rest. */
function say(key, values = {}) {
  const entry = page.words[key];
  const template = Array.isArray(entry) ? entry[values.count === 1 ? 0 : 1] : entry;
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** Attributes named onclick, oninput and so on are listeners. Those that are false are left out. */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const button = (text, onclick, more = {}) =>
  html("button", { type: "button", onclick, ...more }, text);

/** A screen reader hears a change, and not the same words again. */
function announce(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Each row has its `cells`, and may have a `class`. */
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

const subscript = (number) => String(number).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[digit]);
const numbered = (letter, count) =>
  Array.from({ length: count }, (_, j) => letter + subscript(j + 1));
