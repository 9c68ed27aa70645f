// A sheet's fields: checked as they are typed, kept as a draft, and saved as a small file.

/** @typedef {Record<"group" | "part" | "column" | "kind", string>} FieldData */
/** @typedef {HTMLInputElement & { dataset: FieldData }} Field */
/** @typedef {Record<string, Record<string, Record<string, string>>>} Answers */

const fields = /** @type {Field[]} */ ([...document.querySelectorAll("input[data-part]")]);
const DRAFT_KEY = `separability ${page.file.sheet}`;

/** @type {Map<Element, HTMLElement>} The alert below each table or line that has fields. */
const alerts = new Map();

/**
 * Puts text in lower case, with plain digits for subscripts.
 * @param {string} text
 */
const normalized = (text) =>
  text.toLowerCase().replace(/[₀-₉]/g, (digit) => String("₀₁₂₃₄₅₆₇₈₉".indexOf(digit)));

/**
 * Whether the text is arithmetic on numbers and names. It is never worked out.
 * @param {string} text
 * @param {string} name A regular expression for the names.
 */
function isArithmetic(text, name) {
  const atoms = new RegExp(`${name}|\\d+(?:[.,]\\d*)?|[.,]\\d+`, "gu");
  let shape = text
    .replace(atoms, (atom) => (/^[\d.,]/.test(atom) ? "N" : "A"))
    .replace(/\s|[²³]/g, "")
    .replace(/[−–]/g, "-")
    .replace(/\*\*|[·⋅×/^]/g, "*");
  // N stands for a number and A for a name or a bracket. A number needs a sign before it.
  const flat = /^[-+]?[NA]A*(?:(?:[-+]|\*[-+]?)[NA]A*)*$/;
  while (true) {
    const innermost = /\(([^()]*)\)/.exec(shape);
    if (!innermost || !flat.test(innermost[1])) return flat.test(shape);
    shape = shape.replace(innermost[0], "A");
  }
}

/**
 * For each kind of field, whether marking will be able to read a text.
 * @type {Record<string, (text: string, field: Field) => boolean>}
 */
const READABLE = {
  number: (text, field) => {
    const numeral =
      field.dataset.column === "value" ? text : normalized(text).replace(/^(w_?\d+|[tbθ])\s*=/, "");
    return Exact.read(numeral) !== null;
  },
  rows: (text, field) => {
    const [names, numerals] = [page.rows[field.dataset.group], text.match(/\d+/g) ?? []];
    return numerals.length > 0 && numerals.every((numeral) => names.includes(numeral));
  },
  inequality: (text) => {
    const sides = normalized(text)
      .replace(/(w_?\d)\./g, "$1*")
      .split(/>=|<=|=>|=<|[<>≥≤]/);
    return (
      sides.length === 2 &&
      sides.every((side) => isArithmetic(side, "(?<![a-z])(?:w_?\\d+|[tbθ])(?![a-z])"))
    );
  },
  feature: (text, field) => {
    const names = [...page.inputs[field.dataset.group], "abs", "relu"].map((name) =>
      normalized(name).replace(/[^\p{L}\d]/gu, "."),
    );
    const formula = normalized(text)
      .replace(/^\s*\p{L}\w*\s*=/u, "")
      .replace(/x_(\d)/g, "x$1");
    return isArithmetic(formula, `(?:${names.sort((a, b) => b.length - a.length).join("|")})`);
  },
};

/**
 * Whether a field holds text that marking could not read.
 * @param {Field} field
 */
const isUnreadable = (field) =>
  field.value.trim() !== "" && !READABLE[field.dataset.kind](field.value.trim(), field);

/**
 * Checks a field, and tells of a fault just below its table or line.
 * @param {Field} field
 */
function check(field) {
  field.setAttribute("aria-invalid", String(isUnreadable(field)));
  const holder = required(field.closest(".fit, p"));
  let fault = alerts.get(holder);
  if (!fault) {
    fault = html("p", { role: "alert", class: "fault" });
    holder.after(fault);
    alerts.set(holder, fault);
  }
  /** @type {Field | null} */
  const wrong = holder.querySelector("[aria-invalid=true]");
  announce(
    fault,
    wrong ? `${wrong.getAttribute("aria-label")}: ${say(`form.${wrong.dataset.kind}`)}` : "",
  );
}

/** What has been typed, by exercise, part and column. */
function answers() {
  /** @type {Answers} */
  const found = {};
  for (const { value, dataset } of fields.filter((field) => field.value.trim())) {
    const { group, part, column } = dataset;
    found[group] ??= {};
    found[group][part] ??= {};
    found[group][part][column] = value.trim();
  }
  return found;
}

/**
 * Uses the browser's storage, and tells the student if that is refused.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    announce(statusLine, say("form.no_draft"));
    return null;
  }
}

/** Downloads the answers as the file to hand in. */
function save() {
  const file = { ...page.file, saved: new Date().toISOString(), answers: answers() };
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }),
  );
  html("a", { href, download: page.name }).click();
  const unreadable = fields.filter(isUnreadable).length;
  announce(
    statusLine,
    `${say("form.saved", { name: page.name })} ${unreadable ? say("form.unreadable", { count: unreadable }) : ""}`,
  );
}

/**
 * Hides a table's spare lines until they are asked for.
 * @param {Element} holder
 */
function hideSpares(holder) {
  const spares = [...holder.querySelectorAll("input[data-spare]")];
  const lines = [...new Set(spares.map((field) => required(field.closest("tr"))))].filter(
    (line) => !line.querySelector("input:not([data-spare])"),
  );
  const inUse = lines.findLastIndex((line) =>
    [...line.querySelectorAll("input")].some((field) => field.value),
  );
  const waiting = lines.slice(inUse + 1);
  for (const line of waiting) line.hidden = true;
  const more = button(say("form.more"), () => {
    const line = required(waiting.shift());
    line.hidden = false;
    required(line.querySelector("input")).focus();
    more.hidden = !waiting.length;
  });
  if (waiting.length) holder.after(more);
}

const statusLine = html("p", { role: "status" });
/** @type {Answers | null} */
const draft = withStorage((storage) => JSON.parse(storage.getItem(DRAFT_KEY) ?? "null"));
for (const field of fields) {
  const { group, part, column } = field.dataset;
  Object.assign(field, { maxLength: page.longest, value: draft?.[group]?.[part]?.[column] ?? "" });
  field.addEventListener("change", () => check(field));
  let pause = 0;
  field.addEventListener("input", () => {
    withStorage((storage) => storage.setItem(DRAFT_KEY, JSON.stringify(answers())));
    clearTimeout(pause);
    pause = setTimeout(
      () => check(field),
      field.getAttribute("aria-invalid") === "true" ? 0 : 1200,
    );
  });
  check(field);
}
document.querySelectorAll(".fit").forEach(hideSpares);
required(document.querySelector("article")).append(
  html("div", { class: "saving" }, button(say("form.save"), save), statusLine),
);
