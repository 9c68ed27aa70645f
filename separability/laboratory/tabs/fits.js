// What the tabs on degree and on backpropagation share. The library made the fits, and said which
// rows each gets wrong. Floats serve here only to draw.

/** A problem's rows, some of them held out, and their picture under a fit's boundary. */
class FitView {
  /**
   * @param {LabProblem} problem
   * @param {Fits} fits
   */
  constructor(problem, fits) {
    this.rows = problem.rows.map((row, i) => ({ ...row, heldOut: fits.heldOut.includes(i) }));
    const points = this.rows.map((row) => row.point);
    this.frame = new Frame(problem.inputs, points, problem.cube);
    this.places = points.map((point) => this.frame.inBox(point));
    /** @type {Map<number[], Row[]>} Kept, since a picture need not redraw the very same rows. */
    this.markings = new Map();
    this.sets = rowSets(this.rows);
    this.picture = new Picture(problem.sides, { marked: "figure.failing" });
    const count = fits.heldOut.length;
    if (count) this.picture.legend.append(html("span", {}, `△ ${say("lab.held_out")}`));
    const split = say(count ? "lab.some_held_out" : "lab.none_held_out", { count });
    this.note = html(
      "p",
      { class: "note" },
      split,
      this.frame.solid ? ` ${say("lab.no_surface")}` : "",
    );
  }

  /**
   * The map from a point of the box to the inputs as a fit takes them.
   * @param {Standardising} fit
   * @returns {(at: BoxPoint) => number[]}
   */
  standardiser({ centre, spread }) {
    const { axes } = this.frame;
    const lows = axes.map(({ low }, j) => low.minus(exact(centre[j])).over(exact(spread[j])).float);
    const spans = axes.map(({ span }, j) => span.over(exact(spread[j])).float);
    return (at) => at.map((value, j) => lows[j] + value * spans[j]);
  }

  /**
   * The rows, of which the wrong ones are marked.
   * @param {number[]} wrong
   */
  marking(wrong) {
    const rows =
      this.markings.get(wrong) ??
      this.rows.map((row, i) => ({ ...row, marked: wrong.includes(i) }));
    this.markings.set(wrong, rows);
    return rows;
  }

  /**
   * Draws a fit's boundary among the rows.
   * @param {Row[]} rows
   * @param {Scene["curve"]} curve
   */
  show(rows, curve) {
    this.picture.show({ frame: this.frame, rows, places: this.places, curve });
  }
}

/**
 * Builds a tab that says why a problem has no fits, and offers those that have some.
 * @param {LabProblem} problem
 * @returns {Tab}
 */
function unfittedTab(problem) {
  const others = page.listed
    .filter(([key]) => page.problems[key].fits)
    .map(([key, title]) => button(title, () => choose(key)));
  const why = say(problem.fits === null ? "lab.cannot_fit" : "lab.not_fitted");
  return {
    elements: [html("p", {}, why), html("div", { class: "buttons" }, others)],
    update: () => {},
  };
}

/**
 * Makes a slider over the entries of a series, from 0 to `last`.
 * @param {string} text What it is called.
 * @param {number} last
 * @param {(entry: number) => void} onChange
 */
function scrubber(text, last, onChange) {
  const oninput = () => onChange(+slider.value);
  /** @type {HTMLInputElement} */
  const slider = html("input", { type: "range", min: 0, max: last, autocomplete: "off", oninput });
  return {
    element: html("label", { class: "scrubber" }, text, slider),
    /** @type {(entry: number, spoken: string) => void} */
    show(entry, spoken) {
      slider.value = String(entry);
      slider.setAttribute("aria-valuetext", spoken);
    },
  };
}
