// A sheet's fields: checked as they are typed, kept as a draft, and saved as a small file.

/** @typedef {Record<"group" | "part" | "column" | "kind", string>} FieldData */
/** @typedef {HTMLInputElement & { dataset: FieldData }} Field */
/** @typedef {Record<string, Record<string, Record<string, string>>>} Answers */

const TYPING_PAUSE = 1200; // milliseconds, so that a half-typed entry is not called wrong

/**
 * A field's text among the answers, which go by exercise, part and column.
 * @param {Answers} answers
 * @param {Field} field
 */
const answerIn = (answers, { dataset: { group, part, column } }) =>
  answers[group]?.[part]?.[column] ?? "";

/**
 * Writes a field's text into the answers.
 * @param {Answers} answers
 * @param {Field} field
 */
function record(answers, { value, dataset: { group, part, column } }) {
  answers[group] ??= {};
  answers[group][part] ??= {};
  answers[group][part][column] = value.trim();
  return answers;
}

/**
 * Keeps the fields in the browser's storage, in step with any other tab that has the same sheet.
 * A keystroke writes its own field alone, so that a tab that is out of date erases nothing.
 * @param {string} key
 * @param {Field[]} fields
 * @param {{ onLoad: () => void, onRefusal: () => void }} listeners
 * @returns {() => void} A function that takes in what other tabs have written.
 */
function keepDraft(key, fields, { onLoad, onRefusal }) {
  /** @type {Answers} The draft as this tab last read or wrote it. */
  let known = {};

  /** @param {Field} [typedIn] */
  function synchronize(typedIn) {
    try {
      const stored = localStorage.getItem(key);
      /** @type {Answers} If the storage was cleared, what this tab knows is all that is left. */
      const draft = stored ? JSON.parse(stored) : known;
      const changed = fields.filter(
        (field) => field !== typedIn && answerIn(draft, field) !== answerIn(known, field),
      );
      for (const field of changed) field.value = answerIn(draft, field);
      known = draft;
      if (changed.length) onLoad();
      if (!typedIn) return;
      const updated = record(structuredClone(draft), typedIn);
      localStorage.setItem(key, JSON.stringify(updated));
      known = updated;
    } catch {
      onRefusal();
    }
  }

  const load = () => synchronize();
  for (const field of fields) field.addEventListener("input", () => synchronize(field));
  // A sleeping tab may miss the storage event.
  for (const event of ["storage", "focus", "focusin", "pageshow"]) addEventListener(event, load);
  load();
  return load;
}

/**
 * Hides a table's spare lines until they are asked for.
 * @param {Element} holder
 * @returns {() => void} A function that shows those that are in use.
 */
function hideSpares(holder) {
  const waiting = [...holder.querySelectorAll("tr")].filter(
    (line) => line.querySelector("input") && !line.querySelector("input:not([data-spare])"),
  );
  const more = button(say("form.more"), () => {
    const field = required(waiting[0].querySelector("input"));
    show(1);
    field.focus();
  });

  /** @param {number} count */
  function show(count) {
    for (const line of waiting.splice(0, count)) line.hidden = false;
    more.hidden = !waiting.length;
  }

  /** @param {Element} line */
  const isInUse = (line) => [...line.querySelectorAll("input")].some((field) => field.value);
  for (const line of waiting) line.hidden = true;
  if (waiting.length) holder.after(more);
  return () => show(waiting.findLastIndex(isInUse) + 1);
}

/**
 * Tells of the first unreadable field in a table or line, just below it.
 * @param {Element} holder
 * @returns {() => void} A function that brings the alert up to date.
 */
function alertBelow(holder) {
  const fault = html("p", { role: "alert", class: "fault" });
  holder.after(fault);
  return () => {
    /** @type {Field | null} */
    const wrong = holder.querySelector("[aria-invalid=true]");
    const advice = wrong && say(`form.${wrong.dataset.kind}`);
    announce(fault, wrong ? `${wrong.getAttribute("aria-label")}: ${advice}` : "");
  };
}

/**
 * Tells which answers of an exercise are given. A run or a network is one answer, since it may
 * rightly leave lines empty.
 * @param {Field[][]} parts
 * @param {Exercise} exercise
 * @returns {boolean[]} For each answer that is asked for, whether it is given.
 */
function answersGiven(parts, exercise) {
  const started = parts.filter((part) => part.some(cellOf));
  if (exercise.kind === "training") return [started.length > 0];
  if (exercise.kind === "network") {
    const hidden = started.map((part) => part[0].dataset.part).filter((part) => part !== "y");
    /** The output neuron needs a weight for each hidden one that is used. @param {Field} field */
    const isNeeded = ({ dataset: { part, column } }) =>
      hidden.includes(part) ||
      (part === "y" && (column[0] !== "w" || hidden.includes(column.replace("w", "h"))));
    const missing = parts.flatMap((part) => readPart(part, exercise).missing);
    return [hidden.length > 0 && !missing.some(isNeeded)];
  }
  /** Rows that clash stand in for the weights. @param {Field} field */
  const isRows = (field) => field.dataset.kind === "rows";
  return parts.map(
    (part) => part.filter(isRows).some(cellOf) || readPart(part, exercise).missing.every(isRows),
  );
}

/**
 * Downloads a file.
 * @param {string} fileName
 * @param {object} content
 */
function download(fileName, content) {
  const blob = new Blob([JSON.stringify(content, null, 1)], { type: "application/json" });
  html("a", { href: URL.createObjectURL(blob), download: fileName }).click();
}

/** Shows the fields. Until then the page has only a notice, since nothing could be saved. */
function showFields() {
  document.querySelector(".no-script")?.remove();
  document.documentElement.classList.add("scripted");
}

/**
 * Brings the sheet on the page to life.
 * @param {Sheet} sheet
 */
function openSheet({ student, fingerprint, fileName, exercises }) {
  const fields = /** @type {Field[]} */ ([...document.querySelectorAll("input[data-part]")]);
  const statusLine = html("p", { role: "status" });
  const holders = [...new Set(fields.map((field) => required(field.closest(".fit, p"))))];
  const [alerts, spares] = [holders.map(alertBelow), holders.map(hideSpares)];

  /** The fields of each part of an exercise. @param {string} number */
  function partsOf(number) {
    const own = fields.filter(({ dataset }) => dataset.group === number);
    const names = new Set(own.map(({ dataset }) => dataset.part));
    return [...names].map((part) => own.filter(({ dataset }) => dataset.part === part));
  }

  /** Marks the fields that cannot be read, and counts them. */
  function check() {
    const unreadable = Object.entries(exercises).flatMap(([number, exercise]) =>
      partsOf(number).flatMap((part) => readPart(part, exercise).unreadable),
    );
    for (const field of fields) field.ariaInvalid = String(unreadable.includes(field));
    for (const update of alerts) update();
    return unreadable.length;
  }

  function refresh() {
    for (const update of spares) update();
    check();
  }

  /** Says how many answers are blank, and in which exercises. */
  function blanksSentence() {
    const blanks = Object.entries(exercises).flatMap(([number, exercise]) =>
      answersGiven(partsOf(number), exercise).flatMap((isGiven) => (isGiven ? [] : [number])),
    );
    const numbers = [...new Set(blanks)];
    const where = say("form.exercises", { count: numbers.length, numbers: numbers.join(", ") });
    return blanks.length ? say("form.blank", { count: blanks.length, where }) : "";
  }

  function save() {
    loadDraft();
    const filled = fields.filter((field) => field.value.trim());
    const [count, blanks] = [check(), blanksSentence()];
    const sentences = [say(filled.length ? "form.saved" : "form.empty", { name: fileName })];
    if (count) sentences.push(say("form.unreadable", { count }));
    sentences.push(blanks || say("form.complete"));
    if (filled.length) {
      // An empty file would only displace an earlier one.
      const [saved, answers] = [new Date().toISOString(), filled.reduce(record, {})];
      download(fileName, { ...page.file, student, sheet: fingerprint, saved, answers });
      if (blanks) sentences.push(say("form.last_counts"));
    }
    statusLine.classList.toggle("fault", Boolean(count || blanks));
    announce(statusLine, sentences.join(" "));
    statusLine.scrollIntoView({ block: "nearest" });
  }

  let pause = 0;
  for (const field of fields) {
    Object.assign(field, { maxLength: page.limits.characters, value: "" });
    field.addEventListener("change", check);
    field.addEventListener("input", () => {
      clearTimeout(pause);
      pause = setTimeout(check, field.ariaInvalid === "true" ? 0 : TYPING_PAUSE);
    });
  }
  const loadDraft = keepDraft(`separability ${fingerprint}`, fields, {
    onLoad: refresh,
    onRefusal: () => statusLine.textContent || announce(statusLine, say("form.no_draft")),
  });
  refresh();
  required(document.querySelector("article")).append(
    html("div", { class: "saving" }, button(say("form.save"), save), statusLine),
  );
  // Leaving a field may add an alert, which would move a button away in the middle of a click.
  for (const each of document.querySelectorAll("button")) {
    each.addEventListener("mousedown", (event) => event.preventDefault());
  }
  showFields();
}

if (page.own) openSheet(page.own);
