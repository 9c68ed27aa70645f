// A neuron, and its inequalities in the page's convention.

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {boolean} fires Whether it must fire.
 * @property {Exact[]} point
 * @property {boolean} [marked] Whether it stands out, as a rule because it fails.
 * @property {boolean} [named] Whether its name is drawn even among many rows.
 * @property {boolean} [heldOut] Whether it was kept from training.
 * @property {string} [fault] Why it fails, if its inequality does not say.
 */

/**
 * A slider for each weight, and last one for the threshold. Each runs from −reach to reach, and
 * only the threshold's may have no fixed reach.
 * @typedef {{ step: Exact, reach: Exact | null }[]} Scale
 */

/** @typedef {ReturnType<typeof readProblem<EmbeddedProblem>>} Problem */

const OFFSET_SYMBOL = page.bias ? "b" : "t";

/**
 * Turns a threshold into what the page writes, a bias being its negative, or back again.
 * @param {Exact} threshold
 */
const asOffset = (threshold) => (page.bias ? threshold.negated : threshold);

/** A threshold unit with exact weights. */
class Neuron {
  /**
   * @param {Exact[]} weights
   * @param {Exact} threshold
   */
  constructor(weights, threshold) {
    this.weights = weights;
    this.threshold = threshold;
  }

  /**
   * Makes a neuron from its weights, and last its threshold or bias.
   * @param {Exact[]} values
   */
  static of(values) {
    return new Neuron(values.slice(0, -1), asOffset(required(values.at(-1))));
  }

  /** Its weights, and last its threshold or bias. */
  get values() {
    return [...this.weights, asOffset(this.threshold)];
  }

  /** The neuron that fires on the other side of the same boundary. */
  get reversed() {
    return Neuron.of(this.values.map((value) => value.negated));
  }

  /**
   * The weighted sum at a point, minus the threshold.
   * @param {Exact[]} point
   */
  netInput(point) {
    return dot(this.weights, point).minus(this.threshold);
  }

  /**
   * Whether the inequality holds for a point that must fire, or must not.
   * @param {Exact[]} point
   * @param {boolean} fires
   */
  satisfies(point, fires) {
    const sign = this.netInput(point).sign;
    if (!sign) return page.tie === (fires ? "fires" : "silent");
    return fires ? sign > 0 : sign < 0;
  }

  /**
   * A point's inequality with the numbers put in. Two that differ must not look the same.
   * @param {Exact[]} point
   * @param {boolean} fires
   */
  substituted(point, fires) {
    const sides = page.bias
      ? [this.netInput(point), ZERO]
      : [dot(this.weights, point), this.threshold];
    const figures = sides[0].brief() === sides[1].brief() ? 20 : 5;
    return sides.map((side) => side.brief(figures)).join(` ${relation(fires)}\u00a0`);
  }
}

/**
 * Reads an embedded neuron.
 * @param {EmbeddedNeuron} texts
 */
const readNeuron = (texts) => Neuron.of(texts.map(exact));

/**
 * The sign in the inequality of a row that must fire, or must not.
 * @param {boolean} fires
 */
const relation = (fires) => page.relations[Number(fires)];

/**
 * Writes a sum such as "2w₁ − w₃", without the terms that are 0.
 * @param {Exact[]} coefficients
 * @param {string[]} symbols
 */
function linearForm(coefficients, symbols) {
  const terms = coefficients.flatMap((value, j) => {
    const size = value.abs.equals(ONE) ? "" : value.abs.brief().replace(/.*[/e].*/, "($&)");
    return value.sign ? [`${value.sign < 0 ? "−" : "+"} ${size}${symbols[j]}`] : [];
  });
  return terms.join(" ").replace(/^\+ /, "").replace(/^− /, "−") || "0";
}

/**
 * Writes a point's inequality, or the sum of as many inequalities as `times` says.
 * @param {Exact[]} point
 * @param {string} sign
 * @param {string[]} symbols
 */
function inequality(point, sign, symbols, times = ONE) {
  if (page.bias) return `${linearForm([...point, times], [...symbols, OFFSET_SYMBOL])} ${sign} 0`;
  return `${linearForm(point, symbols)} ${sign} ${linearForm([times], [OFFSET_SYMBOL])}`;
}

/**
 * Reads the numbers of an embedded problem, and keeps the rest of it.
 * @template {EmbeddedProblem} T
 * @param {T} embedded
 */
function readProblem(embedded) {
  const { rows: embeddedRows, start, scale, ...rest } = embedded;
  /** @type {Row[]} */
  const rows = embeddedRows.map(([name, fires, ...point]) => ({
    name,
    fires,
    point: point.map(exact),
  }));
  return { ...rest, rows, start: readNeuron(start), scale: readScale(scale) };
}

/**
 * Reads embedded sliders.
 * @param {EmbeddedSlider[]} scale
 * @returns {Scale}
 */
function readScale(scale) {
  return scale.map(([step, reach]) => ({ step: exact(step), reach: reach ? exact(reach) : null }));
}
