// One neuron to adjust: its picture, its controls, and every row's inequality.

const LISTED_ROWS = 32;
const LISTED_FAILURES = 10; // of a problem with more rows than that
const SPOKEN_ROWS = 4;

/**
 * Has the names drawn of the failing rows that the status speaks of.
 * @param {Row[]} rows
 * @returns {Row[]}
 */
function nameFailures(rows) {
  const spoken = rows.filter((row) => row.marked).slice(0, SPOKEN_ROWS);
  return rows.map((row) => ({ ...row, named: spoken.includes(row) }));
}

/**
 * Marks the rows whose inequality fails.
 * @param {Row[]} rows
 * @param {Neuron} neuron
 */
const markFailures = (rows, neuron) =>
  nameFailures(rows.map((row) => ({ ...row, marked: !neuron.satisfies(row.point, row.fires) })));

/** How many rows hold, and a table of their inequalities. */
class Outcomes {
  /** @param {string} noun What a row is called. */
  constructor(noun) {
    this.noun = noun;
    this.status = html("p", { role: "status" });
    this.listing = html("div");
  }

  /**
   * Lists the rows, of which the marked ones fail.
   * @param {Row[]} rows
   * @param {Neuron} neuron
   * @param {string[]} symbols
   */
  show(rows, neuron, symbols) {
    const failing = rows.filter((row) => row.marked);
    const names = failing
      .slice(0, SPOKEN_ROWS)
      .map((row) => row.name)
      .join(", ");
    const count = say("play.status", { held: rows.length - failing.length, total: rows.length });
    const rest = failing.length
      ? say("play.failing", { names: names + (failing.length > SPOKEN_ROWS ? ", etc" : "") })
      : say("play.won");
    announce(this.status, `${count}. ${rest}`);
    this.status.classList.toggle("won", !failing.length);
    const listed = (rows.length <= LISTED_ROWS ? rows : failing.slice(0, LISTED_FAILURES)).map(
      (row) => ({
        class: row.marked ? "fails" : "holds",
        cells: [
          row.name,
          inequality(row.point, relation(row.fires), symbols),
          row.fault ?? neuron.substituted(row.point, row.fires),
          row.marked ? `✗\u00a0${say("play.fails")}` : `✓\u00a0${say("play.holds")}`,
        ],
      }),
    );
    const header = [
      this.noun,
      say("column.inequality"),
      say("column.numbers"),
      say("column.outcome"),
    ];
    // If the page grew shorter, it could scroll, and take a slider from under the finger.
    this.listing.style.minHeight = `${this.listing.offsetHeight}px`;
    this.listing.replaceChildren(listed.length ? table(header, listed, "outcomes") : "");
  }
}

/** A neuron's picture, controls and outcomes, kept in step. */
class Bench {
  /**
   * @param {Problem & Pick<Scene, "stems">} problem
   * @param {(neuron: Neuron) => void} onChange
   * @param {(row: number) => void} [onPoint] Told of a click on a row.
   */
  constructor(problem, onChange, onPoint) {
    this.problem = problem;
    this.symbols = numbered("w", problem.inputs.length);
    this.picture = new Picture(problem.sides, { onPoint, onLine: (_, neuron) => onChange(neuron) });
    this.controls = new Controls(this.symbols, problem.scale, onChange);
    this.outcomes = new Outcomes(problem.noun);
    this.extras = html("div");
    this.element = columns(
      [this.picture.element, this.outcomes.status],
      [this.controls.element, this.extras, this.outcomes.listing],
    );
  }

  /**
   * Shows a neuron on the problem's rows.
   * @param {Neuron} neuron
   * @param {number[]} named Rows whose names are drawn, however many there are.
   */
  show(neuron, named = []) {
    const { inputs, cube, scale, stems } = this.problem;
    const rows = markFailures(this.problem.rows, neuron).map((row, i) => ({
      ...row,
      named: row.named || named.includes(i),
    }));
    this.picture.show({ ...neuronScene(inputs, rows, cube, neuron, scale), stems });
    this.controls.show(neuron, rows);
    this.outcomes.show(rows, neuron, this.symbols);
  }
}

/**
 * Lays parts side by side, where there is room.
 * @param {...Child[]} parts
 */
const columns = (...parts) =>
  html(
    "div",
    { class: "columns" },
    parts.map((part) => html("div", {}, part)),
  );
