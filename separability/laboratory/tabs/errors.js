// Errors on the training rows and on the held-out rows: in words, in a table and as curves.

const CHART = { left: 44, right: 308, top: 10, foot: 38 }; // margins on the canvas

/**
 * @typedef {object} RowSet
 * @property {"training" | "held_out"} kind
 * @property {number} size
 * @property {(wrong: number[]) => number} errors How many of these rows are in the set.
 */

/**
 * The training rows, and the held-out rows if there are any.
 * @param {Row[]} rows
 * @returns {RowSet[]}
 */
function rowSets(rows) {
  return [false, true]
    .map((heldOut) => ({
      kind: heldOut ? /** @type {const} */ ("held_out") : /** @type {const} */ ("training"),
      size: rows.filter((row) => row.heldOut === heldOut).length,
      /** @param {number[]} wrong */
      errors: (wrong) => wrong.filter((i) => rows[i].heldOut === heldOut).length,
    }))
    .filter((set) => set.size);
}

/**
 * Each set's errors, such as "3 of 70".
 * @param {RowSet[]} sets
 * @param {number[]} wrong
 */
const errorCounts = (sets, wrong) =>
  sets.map((set) => say("lab.so_many", { count: set.errors(wrong), total: set.size }));

/**
 * What each set's errors are called.
 * @param {RowSet[]} sets
 */
const errorNames = (sets) => sets.map((set) => say(`lab.errors_${set.kind}`));

/**
 * A line for each set, such as "Training errors: 3 of 70".
 * @param {RowSet[]} sets
 * @param {number[]} wrong
 */
const errorLines = (sets, wrong) =>
  errorCounts(sets, wrong).map((count, k) => `${errorNames(sets)[k]}: ${count}`);

/** A curve of each set's error rate along a series of fits, with a cursor on one of them. */
class ErrorChart {
  /**
   * @param {RowSet[]} sets
   * @param {{ along: number, wrong: number[] }[]} series Each fit lies from 0 to 1 along the axis.
   * @param {{ along: number, text: string }[]} ticks
   * @param {string} axisName
   */
  constructor(sets, series, ticks, axisName, height = 190) {
    const rates = sets.map((set) => series.map((fit) => (100 * set.errors(fit.wrong)) / set.size));
    const highest = 20 * Math.max(1, Math.ceil(Math.max(...rates.flat()) / 20));
    const floor = height - CHART.foot;
    /** @param {number} along */
    const x = (along) => CHART.left + along * (CHART.right - CHART.left);
    /** @param {number} rate */
    const y = (rate) => floor - (rate / highest) * (floor - CHART.top);
    this.curves = rates.map((curve) => curve.map((rate, k) => [x(series[k].along), y(rate)]));
    const grid = [0, highest / 2, highest].flatMap((rate) => [
      segment(
        [0, 1].map((along) => [x(along), y(rate)]),
        "grid",
      ),
      label([CHART.left / 2 - 2, y(rate)], `${rate}%`),
    ]);
    this.cursor = svg("line", { y1: CHART.top, y2: floor, class: "edge" });
    this.beads = sets.map((set) => svg("circle", { r: 4, class: `bead ${set.kind}` }));
    const canvas = svg(
      "svg",
      { viewBox: `0 0 ${CANVAS_SIZE} ${height}` },
      grid,
      ticks.map(({ along, text }) => label([x(along), floor + 13], text)),
      label([x(0.5), floor + 30], axisName),
      this.cursor,
      this.curves.map((curve, k) => segment(curve, `errors ${sets[k].kind}`)),
      this.beads,
    );
    const keys = errorNames(sets).map((text, k) =>
      html("span", { class: `key ${sets[k].kind}` }, text),
    );
    const legend = html("p", { class: "legend" }, keys);
    this.element = html("div", { class: "picture chart", "aria-hidden": true }, canvas, legend);
  }

  /**
   * Moves the cursor to a fit, or part of the way to the next.
   * @param {number} position
   */
  show(position) {
    this.curves.forEach((curve, k) => {
      const [cx, cy] = interpolated(position, (fit) => curve[fit]);
      populate(this.beads[k], { cx, cy }, []);
      populate(this.cursor, { x1: cx, x2: cx }, []);
    });
  }
}

/**
 * The values at a position in a series, which may lie between two of its entries.
 * @param {number} position
 * @param {(entry: number) => number[]} valuesAt
 */
function interpolated(position, valuesAt) {
  const [from, to] = [Math.floor(position), Math.ceil(position)].map(valuesAt);
  return from.map((value, j) => value + (position % 1) * (to[j] - value));
}
