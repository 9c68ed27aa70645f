// The sliders of a report.

for (const root of document.querySelectorAll(".playground")) {
  /** @type {EmbeddedProblem} */
  const embedded = JSON.parse(required(root.getAttribute("data-problem")));
  const problem = readProblem(embedded);
  const bench = new Bench(problem, (neuron) => bench.show(neuron));
  root.append(bench.element);
  bench.show(problem.start);
}
