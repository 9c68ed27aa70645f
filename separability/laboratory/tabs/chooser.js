// Picking a problem: from the list, or by clicking the outputs of a table.

/** @typedef {ReturnType<typeof readProblem<EmbeddedLabProblem>>} LabProblem */

/**
 * Whether a problem is a truth table, whose key is its outputs.
 * @param {string} key
 */
const isTable = (key) => /^[01]+$/.test(key);

/**
 * All that was embedded of a problem. The tables of one size share some of it.
 * @param {string} key
 */
function embeddedProblem(key) {
  const own = page.problems[key];
  const shared = own.size ? page.common[own.size] : {};
  return /** @type {EmbeddedLabProblem} */ ({ ...shared, ...own });
}

/** @type {Map<string, URLSearchParams>} The state in which each problem was last seen. */
const workOn = new Map();

/**
 * Opens a problem as the student left it, on the same tab.
 * @param {string} key
 */
function choose(key) {
  const work = workOn.get(key) ?? new URLSearchParams();
  address.go({ problem: key, tab: address.get("tab") || null }, work);
}

/**
 * Flips one output of a table. The student's neuron stays, so that only that row changes.
 * @param {string} key
 * @param {number} row
 */
function flipOutput(key, row) {
  const w = address.neuron("w", readNeuron(embeddedProblem(key).start));
  const problem = key.slice(0, row) + (1 - Number(key[row])) + key.slice(row + 1);
  /** @param {string} part */
  const earlier = (part) => workOn.get(problem)?.get(part) ?? null;
  address.go({ problem, w, rows: earlier("rows"), step: earlier("step") });
}

/** The list of problems, and a button for each output of a table. */
class Chooser {
  constructor() {
    this.key = "";
    const options = [...new Set(page.listed.map(([, , group]) => group))].map((group) =>
      html(
        "optgroup",
        { label: say(`lab.group_${group}`) },
        page.listed
          .filter((entry) => entry[2] === group)
          .map(([key, title]) => html("option", { value: key }, title)),
      ),
    );
    this.other = html("option", { value: "", hidden: "" });
    /** @type {HTMLSelectElement} */
    this.list = html(
      "select",
      { autocomplete: "off", onchange: () => choose(this.list.value) },
      options,
      this.other,
    );
    this.outputs = html("div", { class: "outputs" });
    this.editor = html("fieldset", {}, html("legend", {}, say("lab.outputs")), this.outputs);
    this.element = html(
      "div",
      {},
      html("label", { class: "choice" }, say("lab.problem"), this.list),
      this.editor,
    );
  }

  /**
   * Shows which problem is open.
   * @param {string} key
   * @param {LabProblem} problem
   */
  show(key, problem) {
    this.key = key;
    Object.assign(this.other, { value: key, textContent: problem.title });
    this.list.value = key;
    this.editor.hidden = !isTable(key);
    if (!isTable(key)) return;
    if (this.outputs.children.length !== key.length) {
      // or else the focus would be lost
      this.outputs.replaceChildren(
        ...problem.rows.map((_, i) => button("", () => flipOutput(this.key, i))),
      );
    }
    problem.rows.forEach((row, i) => {
      const each = this.outputs.children[i];
      each.replaceChildren(html("small", {}, row.name), key[i]);
      each.setAttribute("aria-label", say("lab.fires_on", { row: row.name }));
      each.setAttribute("aria-pressed", String(row.fires));
    });
  }
}
