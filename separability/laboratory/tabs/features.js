// The tab on which the neuron is given new features.

/**
 * A feature's value at a point: a sum of terms, each a product of inputs less their origins.
 * @param {number[][]} terms
 * @param {Exact[]} point
 * @param {Exact[]} origin
 */
const featureValue = (terms, point, origin) =>
  sum(terms.map((term) => term.reduce((value, j) => value.times(point[j].minus(origin[j])), ONE)));

/**
 * The problem with some features as further inputs, whose weights start at 0.
 * @param {LabProblem} problem
 * @param {number[]} chosen Indices into the problem's features.
 */
function lifted(problem, chosen) {
  const features = chosen.map((k) => problem.features[k]);
  const origin = problem.origin.map(exact);
  /** @param {Exact[]} point */
  const lift = (point) => [
    ...point,
    ...features.map((feature) => featureValue(feature.terms, point, origin)),
  ];
  const { scale, start } = problem;
  return {
    ...problem,
    lift,
    stems: chosen.length > 0,
    inputs: [...problem.inputs, ...features.map((feature) => feature.name)],
    rows: problem.rows.map((row) => ({ ...row, point: lift(row.point) })),
    scale: [
      ...scale.slice(0, -1),
      ...readScale(features.map((feature) => feature.scale)),
      ...scale.slice(-1),
    ],
    start: new Neuron([...start.weights, ...features.map(() => ZERO)], start.threshold),
  };
}

/**
 * The scene of a neuron's curved boundary, as the two original inputs see it.
 * @param {LabProblem} problem
 * @param {ReturnType<typeof lifted>} extended
 * @param {Neuron} neuron
 * @returns {Scene}
 */
function curveScene(problem, extended, neuron) {
  const frame = new Frame(
    problem.inputs,
    problem.rows.map((row) => row.point),
    problem.cube,
  );
  const rows = markFailures(extended.rows, neuron).map((row, i) => ({
    ...row,
    point: problem.rows[i].point,
  }));
  // No feature is above the second degree, so Lagrange's parabola through three exact values
  // along each axis gives all the others.
  const nodes = [0, 0.5, 1];
  const netInputs = nodes.flatMap((x) =>
    nodes.map((y) => neuron.netInput(extended.lift(frame.inData([x, y])))),
  );
  const largest = greatest(netInputs.map((value) => value.abs));
  if (!largest.sign)
    return { frame, rows, shades: () => neuron.satisfies(extended.rows[0].point, true) };
  const floats = netInputs.map((value) => value.over(largest).float);
  /** @type {(t: number, values: number[]) => number} */
  const parabola = (t, [a, b, c]) =>
    a * (2 * t - 1) * (t - 1) + 4 * b * t * (1 - t) + c * t * (2 * t - 1);
  const lines = [0, 3, 6].map((k) => floats.slice(k, k + 3));
  /** @type {Score} */
  const score = ([x, y]) =>
    parabola(
      x,
      lines.map((line) => parabola(y, line)),
    );
  return { frame, rows, curve: { score, cells: CELLS } };
}

/**
 * Builds the tab on which the student picks features.
 * @param {LabProblem} problem
 * @returns {Tab}
 */
function featuresTab(problem) {
  const chosen = () =>
    [...problem.features.keys()].filter((k) => address.get("features").split("_").includes(`${k}`));
  const toggle = () => {
    const [d, before] = [problem.inputs.length, chosen()];
    const { weights, threshold } = address.neuron("v", lifted(problem, before).start);
    const now = [...boxes.keys()].filter((k) => boxes[k].checked);
    const kept = now.map((k) => (before.includes(k) ? weights[d + before.indexOf(k)] : ZERO));
    address.set({
      features: now.join("_"),
      v: new Neuron([...weights.slice(0, d), ...kept], threshold),
    });
  };
  const boxes = problem.features.map(() =>
    html("input", { type: "checkbox", autocomplete: "off", onchange: toggle }),
  );
  const choices = boxes.map((box, k) =>
    html("label", { class: "choice" }, box, problem.features[k].name),
  );
  const [holder, key] = [html("div"), html("p", { class: "note" })];
  const curve = new Picture(problem.sides);
  const back = html("div", {}, html("h3", {}, say("figure.back")), curve.element);
  /** @type {Bench} */
  let bench;
  /** @type {string | undefined} The features that the bench was built for. */
  let shown;

  /** Shows the neuron, on a new bench if the features have changed. */
  function update() {
    const extended = lifted(problem, chosen());
    if (shown !== chosen().join()) {
      shown = chosen().join();
      bench = new Bench(extended, (neuron) => address.set({ v: neuron }));
      bench.extras.append(...solution);
      bench.extras.append(back);
      holder.replaceChildren(bench.element);
      if (extended.inputs.length === 3) layOnFloor(bench, extended);
    }
    const neuron = address.neuron("v", extended.start);
    bench.show(neuron);
    for (const [k, box] of boxes.entries()) box.checked = chosen().includes(k);
    const weighs = extended.inputs.map((name, j) =>
      say("lab.weighs", { weight: bench.symbols[j], name }),
    );
    key.textContent = [problem.names, ...weighs].join(" ");
    back.hidden = problem.inputs.length !== 2 || !extended.stems;
    if (!back.hidden) curve.show(curveScene(problem, extended, neuron));
  }

  const solution = revealer(say("lab.solution"), (answer) => {
    answer.textContent = problem.lifting.note;
    if (problem.lifting.neuron)
      address.go({
        features: problem.lifting.features.join("_"),
        v: readNeuron(problem.lifting.neuron),
      });
  });
  const picker = html(
    "fieldset",
    { class: "buttons" },
    html("legend", {}, say("lab.features")),
    choices,
  );
  return { elements: [html("p", {}, say("lab.features_task")), picker, key, holder], update };
}

/**
 * Lays the points on the floor of their box, from which they will glide up.
 * @param {Bench} bench
 * @param {ReturnType<typeof lifted>} extended
 */
function layOnFloor(bench, extended) {
  const frame = new Frame(
    extended.inputs,
    extended.rows.map((row) => row.point),
    extended.cube,
  );
  const floor = extended.rows.map((row) => ({
    ...row,
    point: [...row.point.slice(0, 2), frame.axes[2].low],
  }));
  bench.picture.show({ frame, rows: extended.stems ? floor : extended.rows });
  // Without a forced layout there is nothing to glide from.
  bench.element.getBoundingClientRect();
}
