// The tab that plays a network's training. The library made the runs; this evaluates their weights.

const SNAPSHOTS_PER_SECOND = 4;
const LONGEST_FRAME = 100; // ms; after a longer wait, as in a hidden window, nothing is skipped
const MOVING_CELLS = 40; // enough for tanh's gentle curves, and few enough for a phone

/**
 * A unit's weighted sum, with its bias.
 * @param {number[]} unit
 * @param {number[]} x
 */
function weightedSum(unit, x) {
  let total = unit[x.length];
  for (let j = 0; j < x.length; j++) total += unit[j] * x[j];
  return total;
}

/**
 * The values of a network's hidden units, which are all but its last.
 * @param {number[][]} units
 * @param {number[]} x
 */
const hiddenValues = (units, x) =>
  units.slice(0, -1).map((unit) => Math.tanh(weightedSum(unit, x)));

/**
 * The output unit's weighted sum. It is wanted thousands of times a frame, so it makes no arrays.
 * @param {number[][]} units
 * @param {number[]} x
 */
function outputSum(units, x) {
  const width = units.length - 1;
  let total = units[width][width];
  for (let k = 0; k < width; k++) total += units[width][k] * Math.tanh(weightedSum(units[k], x));
  return total;
}

/**
 * The hidden space as it is drawn. Past three units, each half of them gives one axis: their mean,
 * weighted as the output weighs them. The output's boundary is still a true line there.
 * @param {number[]} output The output unit.
 * @returns {{ plane: number[], project: (h: number[]) => number[] }}
 */
function hiddenSpace(output) {
  const width = output.length - 1;
  if (width <= 3) return { plane: output, project: (h) => h };
  const all = [...Array(width).keys()];
  const halves = [all.slice(0, width / 2), all.slice(width / 2)];
  const sizes = halves.map((half) => half.reduce((total, k) => total + Math.abs(output[k]), 0));
  return {
    plane: [...sizes, output[width]],
    project: (h) =>
      halves.map((half, j) => half.reduce((total, k) => total + output[k] * h[k], 0) / sizes[j]),
  };
}

/** One run's pictures and curves. */
class RunView {
  /**
   * @param {StoredNetwork} run
   * @param {FitView} view
   * @param {string[]} sides
   */
  constructor(run, view, sides) {
    this.view = view;
    this.snapshots = run.snapshots;
    this.width = run.snapshots[0].units.length - 1;
    this.standardised = view.standardiser(run);
    this.inputs = view.places.map(this.standardised);
    const units = numbered("h", this.width);
    const halves = [units.slice(0, this.width / 2), units.slice(this.width / 2)];
    const names =
      this.width <= 3
        ? units
        : halves.map((half) => say("lab.mean_of", { first: half[0], last: half[half.length - 1] }));
    const corners = [ONE.negated, ONE].map((end) => names.map(() => end));
    this.frame = new Frame(names, corners, false, "0.15");
    this.ends = corners.map((corner) => this.frame.inBox(corner)[0]);
    this.picture = new Picture(sides);
    this.picture.legend.hidden = true;
    const last = required(this.snapshots.at(-1)).epoch;
    /** @param {number} epoch */
    const along = (epoch) => Math.log1p(epoch) / Math.log1p(last);
    this.chart = new ErrorChart(
      view.sets,
      this.snapshots.map(({ epoch, wrong }) => ({ along: along(epoch), wrong })),
      [0, 10, 100, 1000]
        .filter((epoch) => epoch <= last)
        .map((epoch) => ({ along: along(epoch), text: `${epoch}` })),
      say("lab.epoch_axis"),
    );
    this.listing = table(
      [say("lab.epoch"), ...errorNames(view.sets)],
      this.snapshots.map(({ epoch, wrong }) => ({
        cells: [`${epoch}`, ...errorCounts(view.sets, wrong)],
      })),
      "counts",
    );
  }

  /**
   * Draws a snapshot, or while the run plays, the weights part of the way to the next.
   * @param {number} position
   */
  show(position) {
    const { units: stored, wrong } = this.snapshots[Math.floor(position)];
    const units = stored.map((_, k) => interpolated(position, (n) => this.snapshots[n].units[k]));
    const [output, rows] = [units[this.width], this.view.marking(wrong)];
    /** @type {Score} */
    const score = (at) => outputSum(units, this.standardised(at));
    this.view.show(rows, { score, cells: MOVING_CELLS });
    const { plane, project } = hiddenSpace(output);
    const [low, high] = this.ends;
    const places = this.inputs.map((x) =>
      project(hiddenValues(units, x)).map((h) => low + ((h + 1) / 2) * (high - low)),
    );
    const neuron = new Neuron(
      plane.slice(0, -1).map(exact),
      exact(plane[plane.length - 1]).negated,
    );
    this.picture.show({ frame: this.frame, rows, places, lines: [{ neuron }] });
    this.chart.show(position);
  }
}

/**
 * Builds the tab on which the student plays a run, or scrubs through it.
 * @param {LabProblem} problem
 * @returns {Tab}
 */
function backpropTab(problem) {
  if (!problem.fits) return unfittedTab(problem);
  const view = new FitView(problem, problem.fits);
  const runs = problem.fits.networks.map((run) => new RunView(run, view, problem.sides));
  const epochs = runs[0].snapshots.map(({ epoch }) => epoch);
  const last = epochs.length - 1;
  const chosen = () => runs.find((run) => `${run.width}` === address.get("width")) ?? runs[1];
  const snapshot = () =>
    epochs.findLastIndex((epoch) => epoch <= address.integer("epoch", 0, Infinity));
  let nextFrame = 0; // the request for it, while the run plays
  let beyond = 0; // the part of the way to the next snapshot

  /** Stops on a stored snapshot. */
  function pause() {
    cancelAnimationFrame(nextFrame);
    [nextFrame, beyond] = [0, 0];
  }

  /** Asks for the frame after the one drawn at this time. @param {number} then */
  function advance(then) {
    nextFrame = requestAnimationFrame((now) => {
      if (!readout.isConnected) return pause();
      const elapsed = Math.max(0, Math.min(now - then, LONGEST_FRAME));
      const position = Math.min(
        last,
        snapshot() + beyond + (elapsed / 1000) * SNAPSHOTS_PER_SECOND,
      );
      beyond = position % 1;
      if (position < last) advance(now);
      else pause();
      address.set({ epoch: epochs[Math.floor(position)] });
    });
  }

  const play = button(
    "",
    () => {
      const isOver = !nextFrame && snapshot() === last;
      if (nextFrame) pause();
      else advance(performance.now());
      address.set(isOver ? { epoch: 0 } : {});
    },
    { class: "play" },
  );
  const slider = scrubber(say("lab.epoch"), last, (k) => {
    pause();
    address.set({ epoch: epochs[k] });
  });
  const widths = runs.map(({ width }) =>
    button(`${width}`, () => address.set({ width }), {
      "aria-label": say("figure.hidden_layer", { count: width }),
    }),
  );
  const readout = html("p", { role: "status", class: "readout" });
  const [hidden, errors, listing] = [html("div"), html("div"), html("div")];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");

  /** Shows the chosen run at the chosen epoch. */
  function update() {
    const [run, k] = [chosen(), snapshot()];
    if (!hidden.contains(run.picture.element)) {
      hidden.replaceChildren(run.picture.element);
      errors.replaceChildren(run.chart.element);
      listing.replaceChildren(run.listing);
      for (const [n, each] of widths.entries()) each.ariaPressed = String(runs[n] === run);
    }
    run.show(Math.min(last, k + (calm.matches ? 0 : beyond)));
    slider.show(k, `${epochs[k]}`);
    announce(play, say(nextFrame ? "lab.pause" : "lab.play"));
    readout.ariaLive = nextFrame ? "off" : "polite"; // or else a screen reader would chatter
    const network = [problem.inputs.length, run.width, 1].join("-");
    const lines = errorLines(view.sets, run.snapshots[k].wrong);
    announce(readout, [say("lab.at_epoch", { network, epoch: epochs[k] }), ...lines].join("\n"));
  }

  /** @type {(key: string, ...parts: HTMLElement[]) => HTMLElement} */
  const titled = (key, ...parts) => html("div", {}, html("h3", {}, say(key)), parts);
  const sizing = { class: "buttons", role: "group", "aria-label": say("lab.widths") };
  return {
    elements: [
      html("p", {}, say("lab.backprop_task")),
      html("div", sizing, say("lab.widths"), widths),
      html("div", { class: "player" }, play, slider.element),
      html(
        "div",
        { class: "film" },
        titled("figure.before", view.picture.element),
        titled("lab.hidden_space", hidden),
        view.picture.legend,
        html("div", { class: "curves" }, readout, errors),
      ),
      view.note,
      html("p", { class: "note" }, say("lab.backprop_about")),
      html("details", {}, html("summary", {}, say("lab.every_epoch")), listing),
    ],
    update,
  };
}
