// The tab on which a polynomial's degree rises, until it fits the training rows and their noise.

/**
 * A polynomial's value.
 * @param {StoredPolynomial["terms"]} terms
 * @param {number[]} x
 */
function polynomialValue(terms, x) {
  let total = 0;
  for (const term of terms) {
    let product = term[0];
    for (let k = 1; k < term.length; k++) product *= x[term[k]];
    total += product;
  }
  return total;
}

/**
 * Builds the tab on which the student compares degrees.
 * @param {LabProblem} problem
 * @returns {Tab}
 */
function degreeTab(problem) {
  if (!problem.fits) return unfittedTab(problem);
  const { polynomials } = problem.fits;
  const view = new FitView(problem, problem.fits);
  const last = polynomials.length - 1;
  const slider = scrubber(say("lab.degree"), last, (k) => address.set({ degree: k + 1 }));
  const series = polynomials.map(({ wrong }, k) => ({ along: k / last, text: `${k + 1}`, wrong }));
  const chart = new ErrorChart(view.sets, series, series, say("lab.degree"));
  /** @param {StoredPolynomial} fit */
  const verdict = ({ separable }) => (separable === null ? "undecided" : separable ? "yes" : "no");
  const listing = table(
    [say("lab.degree"), ...errorNames(view.sets), say("lab.perfect_fit")],
    polynomials.map((fit, k) => ({
      cells: [`${k + 1}`, ...errorCounts(view.sets, fit.wrong), say(`lab.fit_${verdict(fit)}`)],
    })),
    "counts",
  );
  const readout = html("p", { role: "status", class: "readout" });

  /** Shows the polynomial of the chosen degree. */
  function update() {
    const degree = address.integer("degree", 1, polynomials.length);
    const fit = polynomials[degree - 1];
    const standardised = view.standardiser(fit);
    /** @type {Score} */
    const score = (at) => polynomialValue(fit.terms, standardised(at));
    view.show(view.marking(fit.wrong), { score, cells: CELLS });
    slider.show(degree - 1, `${degree}`);
    chart.show(degree - 1);
    const lines = [
      say("lab.of_degree", { degree, count: fit.terms.length }),
      ...errorLines(view.sets, fit.wrong),
      say(`lab.exists_${verdict(fit)}`),
    ];
    announce(readout, lines.join("\n"));
    for (const [k, line] of [...listing.tBodies[0].rows].entries())
      line.ariaCurrent = String(k === degree - 1);
  }

  return {
    elements: [
      html("p", {}, say("lab.degree_task")),
      columns([slider.element, view.picture.element, readout], [chart.element, listing]),
      view.note,
    ],
    update,
  };
}
