// Fractions of big integers, so that a tie on the page is a tie in the library.

const NUMERAL = /^([-+]?)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,4}))?$/i;
const JOINER = "\u2060"; // or else a line may break after an ellipsis

/** A rational number, in lowest terms with a positive denominator. */
class Exact {
  /** @param {bigint} numerator */
  constructor(numerator, denominator = 1n) {
    let [a, b] = [numerator, denominator];
    while (b) [a, b] = [b, a % b];
    const gcd = a < 0n ? -a : a;
    const common = denominator < 0n ? -gcd : gcd;
    this.numerator = numerator / common;
    this.denominator = denominator / common;
  }

  /**
   * Reads "-0.5", "−0,5", "1/3" or "1e-3". Anything else gives null, as does the doubtful "1,000".
   * @param {string} text
   */
  static read(text) {
    if (/^\D*[1-9]\d{0,2},\d{3}\s*$/.test(text)) return null;
    const plain = text.trim().replace(/[−–]/g, "-").replace(",", ".");
    const fraction = /^([-+]?\d+)\s*\/\s*(0*[1-9]\d*)$/.exec(plain);
    if (fraction) return new Exact(BigInt(fraction[1]), BigInt(fraction[2]));
    const [, sign, whole = "", decimals = "", exponent = "0"] = NUMERAL.exec(plain) ?? [];
    if (!whole && !decimals) return null;
    return new Exact(BigInt(sign + whole + decimals)).times(
      Exact.tenTo(Number(exponent) - decimals.length),
    );
  }

  /**
   * Ten to a whole power.
   * @param {number} power
   */
  static tenTo(power) {
    return power < 0 ? new Exact(1n, 10n ** BigInt(-power)) : new Exact(10n ** BigInt(power));
  }

  /** The sum. @param {Exact} b */
  plus(b) {
    return new Exact(
      this.numerator * b.denominator + b.numerator * this.denominator,
      this.denominator * b.denominator,
    );
  }

  /** The difference. @param {Exact} b */
  minus(b) {
    return this.plus(b.negated);
  }

  /** The product. @param {Exact} b */
  times(b) {
    return new Exact(this.numerator * b.numerator, this.denominator * b.denominator);
  }

  /** The quotient. @param {Exact} b */
  over(b) {
    return new Exact(this.numerator * b.denominator, this.denominator * b.numerator);
  }

  /** Whether the two are the same number. @param {Exact} b */
  equals(b) {
    return this.numerator === b.numerator && this.denominator === b.denominator;
  }

  /** The number with the opposite sign. */
  get negated() {
    return new Exact(-this.numerator, this.denominator);
  }

  /** The absolute value. @returns {Exact} */
  get abs() {
    return this.numerator < 0n ? this.negated : this;
  }

  /** The sign, as −1, 0 or 1. */
  get sign() {
    return Math.sign(Number(this.numerator));
  }

  /** The value to 18 decimals, for drawing. */
  get float() {
    return Number((this.numerator * 10n ** 18n) / this.denominator) / 1e18;
  }

  /** The power of ten of its first digit. */
  get exponent() {
    const guess = String(this.abs.numerator).length - String(this.denominator).length;
    return this.abs.minus(Exact.tenTo(guess)).sign < 0 ? guess - 1 : guess;
  }

  /**
   * The nearest multiple of `step`.
   * @param {Exact} step
   */
  roundedTo(step) {
    const { numerator, denominator } = this.over(step).abs;
    return new Exact(
      (BigInt(this.sign) * (2n * numerator + denominator)) / (2n * denominator),
    ).times(step);
  }

  /** The number in full: a decimal where there is one, or else a fraction. */
  toString() {
    const places = this.denominator.toString(2).length;
    const scaled = this.abs.times(Exact.tenTo(places));
    if (scaled.denominator !== 1n) return `${this.numerator}/${this.denominator}`;
    const digits = String(scaled.numerator).padStart(places + 1, "0");
    const decimal = `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(/\.?0*$/, "");
    return (this.sign < 0 ? "-" : "") + decimal;
  }

  /** The number for display: in full if it is short, or else cut with an ellipsis. */
  brief(figures = 5) {
    const [sign, full] = [this.sign < 0 ? "−" : "", String(this.abs)];
    if (full.length <= figures + 4) return sign + full;
    const power = this.exponent;
    const scaled = this.abs.times(Exact.tenTo(figures - 1 - power));
    const isCut = scaled.denominator !== 1n;
    const digits = String(scaled.numerator / scaled.denominator).replace(isCut ? "" : /0+$/, "");
    const dots = isCut ? "…" : "";
    if (-5 < power && power < 0) return `${sign}0.${"0".repeat(-1 - power)}${digits}${dots}`;
    const isPlain = 0 <= power && power < digits.length;
    const whole = isPlain ? power + 1 : 1;
    const decimal = `${digits.slice(0, whole)}.${digits.slice(whole)}`.replace(/\.$/, "");
    return sign + decimal + dots + (isPlain ? "" : `${dots && JOINER}e${power}`.replace("-", "−"));
  }
}

/**
 * Reads a number that the library or a script wrote. A user's text goes to `Exact.read`.
 * @param {string | number} numeral
 */
function exact(numeral) {
  const value = Exact.read(String(numeral));
  if (!value) throw new TypeError(`${numeral} is not a number`);
  return value;
}

const [ZERO, HALF, ONE] = ["0", "0.5", "1"].map(exact);

/**
 * The total, which is 0 for no values.
 * @param {Exact[]} values
 */
const sum = (values) => values.reduce((a, b) => a.plus(b), ZERO);

/**
 * The dot product.
 * @param {Exact[]} a
 * @param {Exact[]} b
 */
const dot = (a, b) => sum(a.map((value, j) => value.times(b[j])));

/**
 * The minimum of one or more values.
 * @param {Exact[]} values
 */
const least = (values) => values.reduce((a, b) => (b.minus(a).sign < 0 ? b : a));

/**
 * The maximum of one or more values.
 * @param {Exact[]} values
 */
const greatest = (values) => values.reduce((a, b) => (b.minus(a).sign > 0 ? b : a));
