// The sliders of a report.

for (const root of document.querySelectorAll(".playground")) {
  const problem = readProblem(JSON.parse(root.dataset.problem));
  const bench = new Bench(problem, (neuron) => bench.show(neuron));
  root.append(bench.element);
  bench.show(problem.start);
}
