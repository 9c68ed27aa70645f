// The tab with one neuron, the hints and the verdict.

/**
 * Builds the tab on which the student adjusts one neuron.
 * @param {LabProblem} problem
 * @param {string} key
 * @returns {Tab}
 */
function weightsTab(problem, key) {
  /** @type {((row: number) => void) | undefined} */
  const flip = isTable(key) ? (row) => flipOutput(key, row) : undefined;
  const bench = new Bench(problem, (neuron) => address.set({ w: neuron }), flip);
  const hints = new Hints(problem, key);
  const [ask, verdict] = revealer(say("lab.verdict"), (answer) => {
    const { solution, proof } = problem;
    const evidence = solution
      ? button(say("lab.use_solution"), () => address.go({ w: readNeuron(solution) }))
      : button(say("lab.see_proof"), () =>
          address.go({ tab: "proof", rows: required(proof).join("_") }),
        );
    answer.replaceChildren(html("p", {}, problem.verdict), evidence);
  });
  bench.extras.append(html("div", { class: "buttons" }, hints.button, ask), hints.element, verdict);
  const update = () => bench.show(address.neuron("w", problem.start), hints.show());
  const how = say(problem.inputs.length === 2 ? "play.move_line" : "play.move_plane");
  return {
    elements: [
      html("p", {}, `${say("lab.weights_task")} ${how}`),
      bench.element,
      html("p", { class: "note" }, problem.rule),
    ],
    update,
  };
}
