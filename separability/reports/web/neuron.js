// A neuron, and its inequalities in the page's convention.

const OFFSET = page.bias ? "b" : "t";

/** The threshold as it is written, a bias being its negative; and also the way back. */
const asWritten = (threshold) => (page.bias ? threshold.negated : threshold);

class Neuron {
  constructor(weights, threshold) {
    Object.assign(this, { weights, threshold });
  }

  /** From its weights, and last its threshold or bias. */
  static of(values) {
    return new Neuron(values.slice(0, -1), asWritten(values.at(-1)));
  }

  get values() {
    return [...this.weights, asWritten(this.threshold)];
  }
  get reversed() {
    return Neuron.of(this.values.map((value) => value.negated));
  }
  lead(point) {
    return dot(this.weights, point).minus(this.threshold);
  }

  /** Whether the point's inequality holds, if it must fire or must not. */
  suits(point, fires) {
    const sign = this.lead(point).sign;
    if (!sign) return page.tie === (fires ? "fires" : "silent");
    return sign > 0 === fires;
  }

  /** The inequality with the numbers put in. Two that differ must not look the same. */
  numbers(point, fires) {
    const sides = page.bias ? [this.lead(point), ZERO] : [dot(this.weights, point), this.threshold];
    const figures = sides[0].brief() === sides[1].brief() ? 20 : 5;
    return sides.map((side) => side.brief(figures)).join(` ${relation(fires)}\u00a0`);
  }
}

const readNeuron = (texts) => Neuron.of(texts.map(exact));
const relation = (fires) => page.relations[Number(fires)];

/** Such as "2w₁ − w₃", without the terms that are 0. */
function linear(coefficients, symbols) {
  const terms = coefficients.flatMap((value, j) => {
    const size = value.size.equals(ONE) ? "" : value.size.brief().replace(/.*[/e].*/, "($&)");
    return value.sign ? [`${value.sign < 0 ? "−" : "+"} ${size}${symbols[j]}`] : [];
  });
  return terms.join(" ").replace(/^\+ /, "").replace(/^− /, "−") || "0";
}

/** `times` is the number of inequalities that were added up to give it. */
function inequality(point, sign, symbols, times = ONE) {
  if (page.bias) return `${linear([...point, times], [...symbols, OFFSET])} ${sign} 0`;
  return `${linear(point, symbols)} ${sign} ${linear([times], [OFFSET])}`;
}

/** The rows of a problem, with its numbers read. */
function readProblem(embedded) {
  const rows = embedded.rows.map(([name, fires, ...point]) => ({
    name,
    fires,
    point: point.map(exact),
  }));
  return { ...embedded, rows, start: readNeuron(embedded.start), scale: readScale(embedded.scale) };
}

/** Each weight's slider has a `step` and a `reach`. So has the threshold's, if its reach is fixed. */
function readScale(scale) {
  return scale.map(([step, reach]) => ({ step: exact(step), reach: reach && exact(reach) }));
}
