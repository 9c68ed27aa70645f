// The grammar of model/nonlinear/grammar.py, so that a sheet can say what marking cannot read.
// Whatever cannot be read throws a SyntaxError.

/**
 * A node of a formula. Its `kind` is number, name, sum, minus, product, inverse, power or a function.
 * @typedef {{ kind: string, parts: Formula[], value?: number, name?: string }} Formula
 */

/** @type {Record<string, (x: number) => number>} */
const FUNCTIONS = {
  abs: Math.abs,
  relu: (x) => Math.max(0, x),
  sigmoid: (x) => 1 / (1 + Math.exp(-x)),
  tanh: Math.tanh,
  exp: Math.exp,
  sqrt: Math.sqrt,
  sin: Math.sin,
  cos: Math.cos,
  log: Math.log,
};
const CALL = new RegExp(`^(${Object.keys(FUNCTIONS).join("|")}|gauss|σ|sigmoide)\\s*\\(`, "i");
const NAME = /^(?![\d²³⁴])(?:(?![²³⁴])[\p{L}\p{N}_])+/u;
const QUOTED = /^(?:"[^"]+"|'[^']+'|`[^`]+`)/;
const DECIMAL = /^(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/i;
const SIGN = /^[-+−–]/;

/**
 * Stops the reading of an entry, unless the condition holds.
 * @param {unknown} condition
 * @returns {asserts condition}
 */
function expect(condition) {
  if (!condition) throw new SyntaxError("marking cannot read this");
}

/**
 * Parses arithmetic by recursive descent.
 * @param {string} text
 * @returns {Formula}
 */
function parseFormula(text) {
  let rest = text.trim();

  /** Consumes the next token if it matches, and gives "" if not. @param {RegExp} pattern */
  function take(pattern) {
    const token = pattern.exec(rest)?.[0] ?? "";
    rest = rest.slice(token.length).trimStart();
    return token;
  }

  /** @type {(kind: string, parts: Formula[]) => Formula} */
  const joined = (kind, parts) => (parts.length === 1 ? parts[0] : { kind, parts });

  /** @type {(operand: () => Formula) => Formula} */
  const signed = (operand) =>
    /[-−–]/.test(take(SIGN)) ? { kind: "minus", parts: [operand()] } : operand();

  function terms() {
    const parts = [signed(factors)];
    while (SIGN.test(rest)) parts.push(signed(factors));
    return joined("sum", parts);
  }

  function factors() {
    const parts = [power()];
    while (/^[^-+−–),]/.test(rest)) {
      const operator = take(/^[*·⋅×/]/);
      const factor = operator ? signed(power) : power();
      expect(operator || factor.kind !== "number");
      parts.push(operator === "/" ? { kind: "inverse", parts: [factor] } : factor);
    }
    return joined("product", parts);
  }

  function power() {
    const base = atom();
    const hasCaret = take(/^(?:\^|\*\*)/);
    const exponent = hasCaret ? take(DECIMAL) : take(/^[²³⁴]/).normalize("NFKC");
    if (!hasCaret && !exponent) return base;
    const value = Number.parseFloat(exponent);
    expect(Number.isInteger(value) && value <= page.limits.power);
    return { kind: "power", parts: [base], value };
  }

  /** @returns {Formula} */
  function atom() {
    const numeral = take(DECIMAL);
    expect(!/e[-+]?\d$/i.test(numeral)); // 2e1 may be 2 times the input e1
    if (numeral) return { kind: "number", parts: [], value: Number(numeral) };
    const opening = take(CALL) || take(/^\(/);
    if (!opening) {
      const name = take(NAME) || take(QUOTED).slice(1, -1);
      expect(name);
      return { kind: "name", parts: [], name };
    }
    const called = opening.slice(0, -1).trim().toLowerCase();
    const parts = [terms()];
    while (called === "gauss" && take(/^,/)) parts.push(terms());
    expect(take(/^\)/));
    return called ? { kind: called.replace(/σ|sigmoide/, "sigmoid"), parts } : parts[0];
  }

  const formula = terms();
  expect(!rest);
  return formula;
}

/**
 * Checks that a formula is affine in the symbols, and says whether it has any of them.
 * @param {Formula} formula
 * @param {string[]} symbols
 * @returns {boolean}
 */
function checkAffine({ kind, parts, name }, symbols) {
  if (name) expect(symbols.includes(name));
  const varying = parts.filter((part) => checkAffine(part, symbols)).length;
  if (kind === "inverse") expect(!varying && evaluate(parts[0], [], new Map()));
  else if (kind === "product") expect(varying < 2);
  else expect(["number", "name", "sum", "minus"].includes(kind));
  return Boolean(name || varying);
}

/**
 * A formula's value at a point, which must be finite. Floats will do, since it earns no marks.
 * @param {Formula} formula
 * @param {number[]} point
 * @param {Map<string, number>} places Each input's place in the point, by name.
 * @returns {number}
 */
function evaluate({ kind, parts, value = 0, name = "" }, point, places) {
  const operands = parts.map((part) => evaluate(part, point, places));
  /** @type {(values: number[]) => number} */
  const product = (values) => values.reduce((a, b) => a * b, 1);
  /** @type {Record<string, (x: number) => number>} */
  const operations = {
    ...FUNCTIONS,
    number: () => value,
    name: () => {
      const names = places.has(name) ? [name] : (name.match(/\D\d*/gu) ?? []); // x1x2
      return product(names.map((each) => point[places.get(each) ?? -1]));
    },
    sum: () => operands.reduce((a, b) => a + b),
    minus: (x) => -x,
    product: () => product(operands),
    inverse: (x) => 1 / x,
    power: (x) => x ** value,
    gauss: () => {
      const [width = 1, ...more] = operands.slice(point.length);
      expect(width && !more.length);
      return Math.exp(-((Math.hypot(...point.map((x, j) => x - operands[j])) / width) ** 2));
    },
  };
  const result = operations[kind](operands[0]);
  expect(Number.isFinite(result));
  return result;
}
