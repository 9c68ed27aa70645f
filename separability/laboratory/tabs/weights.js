// The tab with one neuron, the hints and the verdict.

/**
 * Makes a button, and the place where what it reveals is announced.
 * @param {string} text
 * @param {(answer: HTMLElement) => void} reveal
 */
function revealer(text, reveal) {
  const answer = html("div", { "aria-live": "polite", class: "answer" });
  return [button(text, () => reveal(answer)), answer];
}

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
  const [hint, hints] = revealer(say("lab.hint"), (answer) => {
    const next = [...problem.hints, say("lab.no_more_hints")][answer.children.length];
    if (next) answer.append(html("p", {}, next));
    update();
  });
  const [ask, verdict] = revealer(say("lab.verdict"), (answer) => {
    const { solution, proof } = problem;
    const evidence = solution
      ? button(say("lab.use_solution"), () => address.set({ w: readNeuron(solution) }))
      : button(say("lab.see_proof"), () =>
          address.set({ tab: "proof", rows: required(proof).join("_") }),
        );
    answer.replaceChildren(html("p", {}, problem.verdict), evidence);
  });
  bench.extras.append(html("div", { class: "buttons" }, hint, ask), hints, verdict);
  // From the second hint on, the rows that it speaks of are named in the picture.
  const update = () =>
    bench.show(address.neuron("w", problem.start), hints.children.length > 1 ? problem.close : []);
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
