// The box around a picture's points, and the way from it to the screen.
// Inside the box each coordinate runs from 0 to 1, so the data's size does not matter.

/** @typedef {number[]} BoxPoint */
/** @typedef {number[]} ScreenPoint */
/** @typedef {(at: BoxPoint) => number} Score Positive where a neuron fires. */

const CANVAS_SIZE = 320;
const FLAT = { left: 48, bottom: 272, size: 260 };
const SOLID = { x: 160, y: 156, size: 160, tilt: 0.33 };

/** The box of a picture: flat for two inputs, and solid for three. */
class Frame {
  /**
   * @param {string[]} names
   * @param {Exact[][]} points
   * @param {boolean} cube Whether each input has just two values, which make the corners.
   */
  constructor(names, points, cube, margin = cube ? "0.35" : "0.1") {
    this.names = names;
    this.cube = cube;
    const room = exact(names.length === 3 ? 0 : margin);
    this.axes = names.map((_, j) => {
      const values = [...points.map((point) => point[j]), ...(cube ? [ZERO, ONE] : [])];
      const [first, last] = [least(values), greatest(values)];
      const width = last.equals(first) ? greatest([ONE, first.abs]) : last.minus(first);
      const span = width.times(ONE.plus(room).plus(room));
      return { first, last, span, low: first.plus(last).minus(span).times(HALF) };
    });
  }

  /** Whether the box has three dimensions. */
  get solid() {
    return this.axes.length === 3;
  }

  /**
   * Takes a point of the data into the box.
   * @param {Exact[]} point
   */
  inBox(point) {
    return this.axes.map(({ low, span }, j) => point[j].minus(low).over(span).float);
  }

  /**
   * Takes a point of the box back to the data.
   * @param {BoxPoint} at
   */
  inData(at) {
    return this.axes.map(({ low, span }, j) => low.plus(span.times(exact(at[j].toFixed(6)))));
  }

  /** The box's corners. Bit j of a corner's index is its coordinate j. */
  get corners() {
    return Array.from({ length: 2 ** this.axes.length }, (_, k) =>
      this.axes.map((_, j) => (k >> j) & 1),
    );
  }

  /** The box's edges, each a pair of corners. */
  get edges() {
    const corners = this.corners;
    return corners.flatMap((corner, k) =>
      corner.flatMap((bit, j) => (bit ? [] : [[corner, corners[k | (1 << j)]]])),
    );
  }

  /**
   * Round values along an axis of the box.
   * @param {number} j
   */
  ticks(j) {
    const { first, last, low, span } = this.axes[j];
    if (this.cube || this.solid) return first.equals(last) ? [first] : [first, last];
    const steps = [1, 2, 5, 10].map((k) =>
      exact(k).times(Exact.tenTo(span.over(exact(5)).exponent)),
    );
    const step = required(steps.find((each) => span.over(each).float <= 5));
    const near = Array.from({ length: 7 }, (_, k) =>
      low.roundedTo(step).plus(step.times(exact(k))),
    );
    return near.filter((value) => Math.abs(value.minus(low).over(span).float - 0.5) <= 0.5);
  }

  /**
   * A neuron's sum minus its threshold, in the box and up to a positive factor.
   * @param {Neuron} neuron
   * @returns {Score}
   */
  plane(neuron) {
    const slopes = neuron.weights.map((weight, j) => weight.times(this.axes[j].span));
    const terms = [...slopes, neuron.netInput(this.axes.map((axis) => axis.low))];
    const largest = greatest(terms.map((term) => term.abs));
    const floats = terms.map((term) => (largest.sign ? term.over(largest).float : 0));
    return (at) =>
      at.reduce((total, value, j) => total + value * floats[j], required(floats.at(-1)));
  }

  /**
   * Where a plane crosses the edges of the box.
   * @param {Score} score
   */
  crossings(score) {
    /** @param {BoxPoint} at */
    const fires = (at) => score(at) > 0;
    return this.edges
      .filter(([a, b]) => fires(a) !== fires(b))
      .map(([a, b]) =>
        a.map((value, j) => value + ((b[j] - value) * score(a)) / (score(a) - score(b))),
      );
  }

  /**
   * Projects a point of the box onto the screen.
   * @param {BoxPoint} at
   * @param {number} turn The angle of a solid box, in degrees.
   */
  onScreen([x, y, z], turn) {
    if (!this.solid) return [FLAT.left + FLAT.size * x, FLAT.bottom - FLAT.size * y];
    const angle = (turn * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const [across, away] = [(x - 0.5) * cos + (y - 0.5) * sin, (y - 0.5) * cos - (x - 0.5) * sin];
    const up = (z - 0.5) * Math.cos(SOLID.tilt) + away * Math.sin(SOLID.tilt);
    return [SOLID.x + SOLID.size * across, SOLID.y - SOLID.size * up];
  }

  /**
   * Takes a pointer's position into a flat box.
   * @param {DOMPoint} pointer
   */
  static fromScreen({ x, y }) {
    return [(x - FLAT.left) / FLAT.size, (FLAT.bottom - y) / FLAT.size];
  }
}
