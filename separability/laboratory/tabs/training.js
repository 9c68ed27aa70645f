// The tab that steps through a rule's run. The library made the run; this adds up its corrections.

/**
 * The neuron before each correction, and after the last.
 * @param {Run} run
 * @param {Row[]} rows
 */
function neuronsOf(run, rows) {
  const neurons = [readNeuron(run.start)];
  for (const [row, text] of run.steps) {
    const [{ weights, threshold }, amount] = [required(neurons.at(-1)), exact(text)];
    const moved = weights.map((weight, j) => weight.plus(amount.times(rows[row].point[j])));
    neurons.push(new Neuron(moved, run.fixedBias ? threshold : threshold.minus(amount)));
  }
  return neurons;
}

/**
 * Writes out one correction: the failing row, its size, and each new value.
 * @param {Run} run
 * @param {string} noun
 * @param {Row} row
 * @param {Exact} amount
 * @param {Neuron} before
 * @param {Neuron} after
 */
function correctionLines(run, noun, row, amount, before, after) {
  const symbols = numbered("w", row.point.length);
  /** @param {Exact} value */
  const bracketed = (value) => (value.sign < 0 ? `(${value.brief()})` : value.brief());
  /** @param {number} sign */
  const change = (sign) => `${sign < 0 ? "−" : "+"} ${amount.abs.brief()}`;
  const [error, d] = [before.netInput(row.point).abs.brief(), amount.abs.brief()];
  const size = {
    delta: `E = ${error},  d = (${error} + ${run.constant})/2 = ${d}`,
    damped: `E = ${error},  d = ${d}`,
    perceptron: `d = ${amount.brief()}`,
  }[run.rule];
  const weights = symbols.map(
    (symbol, j) =>
      `${symbol} = ${before.weights[j].brief()} ${change(amount.sign)}·${bracketed(row.point[j])} = ${after.weights[j].brief()}`,
  );
  const offset = `${OFFSET_SYMBOL} = ${asOffset(before.threshold).brief()} ${change(asOffset(amount.negated).sign)} = ${asOffset(after.threshold).brief()}`;
  const fault = say("lab.corrected", {
    row: `${noun} ${row.name}`,
    inequality: inequality(row.point, relation(row.fires), symbols),
    numbers: before.substituted(row.point, row.fires),
  });
  return [fault, size, ...weights, ...(run.fixedBias ? [] : [offset])];
}

/**
 * Builds the tab on which the student steps through a run.
 * @param {LabProblem} problem
 * @returns {Tab}
 */
function trainingTab(problem) {
  const { rows } = problem;
  const rules = Object.keys(problem.runs);
  const rule = () => address.choice("rule", rules);
  const step = () => address.integer("step", 0, problem.runs[rule()].steps.length);
  /** @param {number} to */
  const go = (to) =>
    address.set({ step: Math.max(0, Math.min(problem.runs[rule()].steps.length, to)) });
  const options = rules.map((name) => html("option", { value: name }, say(`method.${name}`)));
  /** @type {HTMLSelectElement} */
  const list = html(
    "select",
    { autocomplete: "off", onchange: () => address.set({ rule: list.value, step: null }) },
    options,
  );
  const moves = {
    first: () => go(0),
    back: () => go(step() - 1),
    next: () => go(step() + 1),
    last: () => go(Infinity),
  };
  const buttons = Object.entries(moves).map(([name, move]) => button(say(`lab.${name}`), move));
  const picture = new Picture(problem.sides, { marked: "figure.corrected" });
  const outcomes = new Outcomes(problem.noun);
  const [working, about] = [
    html("p", { role: "status", class: "working" }),
    html("p", { class: "note" }),
  ];

  /** Shows the neuron at this step, and its next correction. */
  function update() {
    const [run, k] = [problem.runs[rule()], step()];
    const neurons = neuronsOf(run, rows);
    const [corrected, amount] = run.steps[k] ?? [];
    const symbols = numbered("w", problem.inputs.length);
    const values = [...symbols, OFFSET_SYMBOL]
      .map((symbol, j) => `${symbol} = ${neurons[k].values[j].brief()}`)
      .join(", ");
    const lines = amount
      ? [
          say("figure.step", { step: k + 1, total: run.steps.length }),
          ...correctionLines(
            run,
            problem.noun,
            rows[corrected],
            exact(amount),
            neurons[k],
            neurons[k + 1],
          ),
        ]
      : [run.ending, values];
    announce(working, lines.join("\n"));
    picture.show(
      neuronScene(
        problem.inputs,
        rows.map((row, i) => ({ ...row, marked: i === corrected, named: i === corrected })),
        problem.cube,
        neurons[k],
      ),
    );
    outcomes.show(markFailures(rows, neurons[k]), neurons[k], symbols);
    list.value = rule();
    about.textContent = page.rules[run.rule][Number(run.fixedBias)];
  }

  return {
    elements: [
      html("p", {}, say("lab.training_task")),
      html("label", { class: "choice" }, say("column.method"), list),
      columns(
        [picture.element, html("div", { class: "buttons" }, buttons)],
        [working, outcomes.listing],
      ),
      about,
    ],
    update,
  };
}
