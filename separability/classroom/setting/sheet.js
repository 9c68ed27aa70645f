// A sheet's fields: checked as they are typed, kept as a draft, and saved as a small file.

const fields = [...document.querySelectorAll("input[data-part]")];
const DRAFT = `separability ${page.file.sheet}`;

const plain = (text) =>
  text.toLowerCase().replace(/[₀-₉]/g, (digit) => "₀₁₂₃₄₅₆₇₈₉".indexOf(digit));

/** Whether the text is arithmetic on numbers and on names that match. It is never worked out. */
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

/** For each kind of field, whether marking will be able to read a text. */
const READABLE = {
  number: (text, field) =>
    exact(field.dataset.column === "value" ? text : plain(text).replace(/^(w_?\d+|[tbθ])\s*=/, "")),
  rows: (text, field) => {
    const [names, numerals] = [page.rows[field.dataset.group], text.match(/\d+/g) ?? []];
    return numerals.length && numerals.every((numeral) => names.includes(numeral));
  },
  inequality: (text) => {
    const sides = plain(text)
      .replace(/(w_?\d)\./g, "$1*")
      .split(/>=|<=|=>|=<|[<>≥≤]/);
    return (
      sides.length === 2 &&
      sides.every((side) => isArithmetic(side, "(?<![a-z])(?:w_?\\d+|[tbθ])(?![a-z])"))
    );
  },
  feature: (text, field) => {
    const names = [...page.inputs[field.dataset.group], "abs", "relu"].map((name) =>
      plain(name).replace(/[^\p{L}\d]/gu, "."),
    );
    const formula = plain(text)
      .replace(/^\s*\p{L}\w*\s*=/u, "")
      .replace(/x_(\d)/g, "x$1");
    return isArithmetic(formula, `(?:${names.sort((a, b) => b.length - a.length).join("|")})`);
  },
};

const isUnreadable = (field) =>
  field.value.trim() !== "" && !READABLE[field.dataset.kind](field.value.trim(), field);

/** The fault is told just below the table or the line that the field is in. */
function check(field) {
  field.setAttribute("aria-invalid", isUnreadable(field));
  const holder = field.closest(".fit, p");
  holder.fault ??= holder.insertAdjacentElement(
    "afterend",
    html("p", { role: "alert", class: "fault" }),
  );
  const wrong = holder.querySelector("[aria-invalid=true]");
  announce(
    holder.fault,
    wrong ? `${wrong.getAttribute("aria-label")}: ${say(`form.${wrong.dataset.kind}`)}` : "",
  );
}

function answers() {
  const found = {};
  for (const { value, dataset } of fields.filter((field) => field.value.trim())) {
    const { group, part, column } = dataset;
    found[group] ??= {};
    found[group][part] ??= {};
    found[group][part][column] = value.trim();
  }
  return found;
}

/** A browser may refuse to store anything, and then the student must be told. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    announce(status, say("form.no_draft"));
    return null;
  }
}

function save() {
  const file = { ...page.file, saved: new Date().toISOString(), answers: answers() };
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }),
  );
  html("a", { href, download: page.name }).click();
  const unreadable = fields.filter(isUnreadable).length;
  announce(
    status,
    `${say("form.saved", { name: page.name })} ${unreadable ? say("form.unreadable", { count: unreadable }) : ""}`,
  );
}

/** Spare lines stay hidden until they are asked for. */
function hideSpares(holder) {
  const spares = [...holder.querySelectorAll("input[data-spare]")];
  const lines = [...new Set(spares.map((field) => field.closest("tr")))].filter(
    (line) => !line.querySelector("input:not([data-spare])"),
  );
  const inUse = lines.findLastIndex((line) =>
    [...line.querySelectorAll("input")].some((field) => field.value),
  );
  const waiting = lines.slice(inUse + 1);
  for (const line of waiting) line.hidden = true;
  const more = button(say("form.more"), () => {
    const line = waiting.shift();
    line.hidden = false;
    line.querySelector("input").focus();
    more.hidden = !waiting.length;
  });
  if (waiting.length) holder.after(more);
}

const status = html("p", { role: "status" });
const draft = withStorage((storage) => JSON.parse(storage.getItem(DRAFT)));
for (const field of fields) {
  const { group, part, column } = field.dataset;
  Object.assign(field, { maxLength: page.longest, value: draft?.[group]?.[part]?.[column] ?? "" });
  field.addEventListener("change", () => check(field));
  field.addEventListener("input", () => {
    withStorage((storage) => storage.setItem(DRAFT, JSON.stringify(answers())));
    clearTimeout(field.pause);
    field.pause = setTimeout(
      () => check(field),
      field.getAttribute("aria-invalid") === "true" ? 0 : 1200,
    );
  });
  check(field);
}
document.querySelectorAll(".fit").forEach(hideSpares);
document
  .querySelector("article")
  .append(html("div", { class: "saving" }, button(say("form.save"), save), status));
