// The tab with a hidden layer: the inputs' space, and the space that the output neuron sees.

/**
 * Each row as the output neuron sees it. Where a tie is wrong, it is so in any neuron.
 * @param {Row[]} rows
 * @param {Neuron[]} hidden
 * @param {Neuron} output
 */
function throughLayer(rows, hidden, output) {
  return rows.map((row) => {
    const point = hidden.map((neuron) => (neuron.satisfies(row.point, true) ? ONE : ZERO));
    const tied = hidden.findIndex(
      (neuron) => !neuron.satisfies(row.point, true) && !neuron.satisfies(row.point, false),
    );
    const fault = tied < 0 ? undefined : say("lab.tied", { unit: `h${subscript(tied + 1)}` });
    return { ...row, point, fault, marked: tied >= 0 || !output.satisfies(point, row.fires) };
  });
}

/**
 * Builds the tab on which the student adjusts a network.
 * @param {LabProblem} problem
 * @returns {Tab}
 */
function hiddenTab(problem) {
  const { network, rows, scale } = problem;
  const frame = new Frame(
    problem.inputs,
    rows.map((row) => row.point),
    problem.cube,
  );
  const size = () => address.integer("hidden", 1, network.starts.length, 2);
  const outputNeuron = () =>
    address.neuron(
      "y",
      new Neuron(
        Array.from({ length: size() }, () => ONE),
        HALF,
      ),
    );
  /** @param {number} change */
  const resize = (change) => {
    const hidden = Math.max(1, Math.min(network.starts.length, size() + change));
    const { weights, threshold } = outputNeuron();
    address.set({ hidden, y: new Neuron([...weights, ZERO].slice(0, hidden), threshold) });
  };
  /** @type {(k: number, neuron: Neuron) => void} */
  const setHidden = (k, neuron) => address.set({ [`h${k + 1}`]: neuron });
  /** @param {Neuron} neuron */
  const setOutput = (neuron) => address.set({ y: neuron });
  const names = numbered("h", network.starts.length);
  const weights = numbered("w", problem.inputs.length);
  const layer = names.map(
    (name, k) => new Controls(weights, scale, (neuron) => setHidden(k, neuron), name),
  );
  const inputSpace = new Picture(problem.sides, { onLine: setHidden });
  const hiddenSpace = new Picture(problem.sides, { onLine: (_, neuron) => setOutput(neuron) });
  const outcomes = new Outcomes(problem.noun);
  const [holder, count] = [html("div"), html("span", { "aria-live": "polite" })];
  /** @type {Controls | undefined} */
  let outputControls;

  /** Shows the network in both spaces. */
  function update() {
    const hidden = network.starts
      .slice(0, size())
      .map((start, k) => address.neuron(`h${k + 1}`, readNeuron(start)));
    const output = outputNeuron();
    const [hiddenRows, symbols] = [
      nameFailures(throughLayer(rows, hidden, output)),
      numbered("v", size()),
    ];
    const [unit, offset] = readScale(page.tableScale);
    const outputScale = [...hidden.map(() => unit), offset];
    if (outputControls?.scale.length !== outputScale.length) {
      outputControls = new Controls(symbols, outputScale, setOutput, "y");
      holder.replaceChildren(outputControls.element);
    }
    const planes = hidden.map((neuron) => frame.plane(neuron));
    // Whether the output fires, for each pattern of hidden outputs read as a number's bits.
    const firesOn = Array.from({ length: 2 ** size() }, (_, bits) =>
      output.satisfies(
        hidden.map((_, k) => ((bits >> k) & 1 ? ONE : ZERO)),
        true,
      ),
    );
    inputSpace.show({
      frame,
      rows: hiddenRows.map((row, i) => ({ ...row, point: rows[i].point })),
      lines: hidden.map((neuron, k) => ({ neuron, scale, name: names[k] })),
      shades: (at) =>
        firesOn[planes.reduce((bits, score, k) => bits + (Number(score(at) > 0) << k), 0)],
    });
    hiddenSpace.show(neuronScene(names.slice(0, size()), hiddenRows, true, output, outputScale));
    for (const [k, controls] of layer.entries()) controls.element.hidden = k >= size();
    for (const [k, neuron] of hidden.entries()) layer[k].show(neuron, rows);
    outputControls.show(output, hiddenRows);
    outcomes.show(hiddenRows, output, symbols);
    announce(count, say("figure.hidden_layer", { count: size() }));
  }

  const solution = revealer(say("lab.solution"), (answer) => {
    answer.textContent = network.note;
    const layerValues = network.hidden.map((values, k) => [`h${k + 1}`, readNeuron(values)]);
    if (layerValues.length)
      address.go({
        hidden: layerValues.length,
        y: readNeuron(required(network.output)),
        ...Object.fromEntries(layerValues),
      });
  });
  const sizing = html(
    "div",
    { class: "buttons" },
    button(say("lab.add_neuron"), () => resize(1)),
    button(say("lab.remove_neuron"), () => resize(-1)),
    count,
  );
  return {
    elements: [
      html("p", {}, say("lab.hidden_task")),
      sizing,
      html(
        "div",
        { class: "pair" },
        html("div", {}, html("h3", {}, say("figure.before")), inputSpace.element),
        html("div", {}, html("h3", {}, say("lab.hidden_space")), hiddenSpace.element),
        outcomes.status,
      ),
      columns(
        layer.map((controls) => controls.element),
        [holder, ...solution, outcomes.listing],
      ),
    ],
    update,
  };
}
