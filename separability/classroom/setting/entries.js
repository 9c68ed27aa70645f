// What marking makes of a typed entry. The parsers in classroom/kinds are the authority, and
// tests/classroom/test_sheet_page.py holds both to one table of cases.

const NAMED_VALUE = /[,;\s]*(w_?\d{1,2}|[tbθ])\s*=/i;
const TYPED_NUMBER = /^[-+−–]?\s*(?:\d+\s*\/\s*0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:e[-+−]?(\d+))?)$/i;

/** @param {string} text */
const withoutSubscripts = (text) => text.replace(/[₀-₉]/g, (digit) => digit.normalize("NFKC"));

/**
 * A field's cell as marking sees it. Dashes leave it blank, and so may a word such as "none".
 * @param {Field} field
 */
function cellOf({ value, dataset: { column } }) {
  if (/^[-–—\s]*$/.test(value)) return "";
  const cell = value.trim().replace(/^'(?=.)/, "");
  if (column === "inequality" || column === "value") return cell;
  const word = cell.toLowerCase().replace(/\s+/g, " ").normalize("NFKD").replace(/\p{M}/gu, "");
  const forms = [word, word.replace(/^[-–—. ]+|[-–—. ]+$/g, "")];
  return forms.some((form) => page.nothingWords.includes(form)) ? "" : cell;
}

/**
 * Splits a cell such as `w1 = 2, t = 1` into columns and values. Any other cell gives none.
 * @param {string} cell
 * @returns {[column: string, value: string][]}
 */
function namedValues(cell) {
  const [before, ...pieces] = withoutSubscripts(cell).split(NAMED_VALUE);
  if (before) return [];
  return pieces.flatMap((piece, k) =>
    k % 2 ? [] : [[piece.toLowerCase().replace("_", "").replace("θ", "t"), pieces[k + 1]]],
  );
}

/**
 * Reads a cell as rows named by their bits. 11 may stand for 011, and so may (0, 1, 1).
 * @param {string} cell
 * @param {number} inputs
 */
function rowsAsBits(cell, inputs) {
  const bits = `[01](?:\\D+[01]){${inputs - 1}}`;
  const speltOut = /\d\d/.test(cell) ? `[(\\[]\\s*${bits}\\s*[)\\]]` : bits;
  const found = cell.match(new RegExp(`${speltOut}|\\d+`, "g")) ?? [];
  const names = found.map((each) => each.replace(/\D/g, ""));
  const isBinary = names.every((each) => /^[01]+$/.test(each) && each.length <= inputs);
  return isBinary ? names.map((each) => Number.parseInt(each, 2)) : [];
}

/**
 * For each kind of field, a check that throws a SyntaxError if marking cannot read the cell.
 * @type {Record<string, (cell: string, exercise: Exercise) => void>}
 */
const CHECKS = {
  number(cell) {
    const match = TYPED_NUMBER.exec(cell.trim().replace(/^'/, "").replaceAll(",", "."));
    expect(match && Number(match[1] ?? 0) <= page.limits.exponent);
  },
  rows(cell, { isTable, dimension, rows }) {
    const numerals = cell.match(/\d+/g) ?? [];
    const readings = isTable ? [rowsAsBits(cell, dimension)] : [];
    if (!numerals.some((numeral) => /^0\d/.test(numeral))) {
      readings.push(numerals.map((numeral) => Number(numeral) - (isTable ? 0 : 1)));
    }
    expect(readings.some((named) => named.length && named.every((row) => rows.includes(row))));
  },
  inequality(cell, { dimension }) {
    const sides = withoutSubscripts(cell.toLowerCase())
      .replaceAll("_", "")
      .replace(/(w\d)\./g, "$1*")
      .replaceAll("θ", "t")
      .replaceAll(",", ".")
      .replace(/([\dtb)])\s*\(/g, "$1*(")
      .split(/>=|<=|=>|=<|[<>≥≤]/);
    expect(sides.length === 2);
    const weights = Array.from({ length: dimension }, (_, j) => `w${j + 1}`);
    checkAffine(parseFormula(`(${sides[0]}) - (${sides[1]})`), [...weights, "t", "b"]);
  },
  feature(cell, { inputs, points }) {
    const places = new Map(Object.entries(inputs));
    const text = cell
      .replace(/^\s*[\p{L}_][\p{L}\p{N}_]*\s*=/u, "")
      .replace(/(\d),(?=\d)/g, "$1.")
      .replace(/x_?(\d)/gi, (written, digit) => (places.has(written) ? written : `x${digit}`));
    const formula = parseFormula(withoutSubscripts(text));
    for (const point of points) evaluate(formula, point, places);
  },
};

/**
 * Whether marking can read a cell of this kind.
 * @param {string} kind
 * @param {string} cell
 * @param {Exercise} exercise
 */
function isReadable(kind, cell, exercise) {
  try {
    CHECKS[kind](cell, exercise);
    return true;
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

/**
 * Reads the fields of one part of an answer. A value such as `w2 = -1` goes to the column that it
 * names, if that is free.
 * @param {Field[]} fields
 * @param {Exercise} exercise
 * @returns {{ unreadable: Field[], missing: Field[] }}
 */
function readPart(fields, exercise) {
  const entries = fields.flatMap((field) => {
    const { column, kind } = field.dataset;
    const cell = cellOf(field);
    const named = kind === "number" && column !== "value" ? namedValues(cell) : [];
    const pairs = named.length || !cell ? named : [[column, cell]];
    return pairs.map(([to, text]) => ({ field, to, text, isNamed: named.length > 0 }));
  });
  const isClear = new Set(entries.map(({ to }) => to)).size === entries.length;
  /** A bias is accepted for a threshold, and the reverse. @param {string} column */
  const fieldFor = (column) =>
    fields.find(({ dataset }) => dataset.column.replace(/^b$/, "t") === column.replace(/^b$/, "t"));
  const faulty = entries.filter(
    ({ field, to, text, isNamed }) =>
      (isNamed && !(isClear && fieldFor(to))) || !isReadable(field.dataset.kind, text, exercise),
  );
  return {
    unreadable: [...new Set(faulty.map(({ field }) => field))],
    missing: fields.filter((field) => !entries.some(({ to }) => fieldFor(to) === field)),
  };
}
