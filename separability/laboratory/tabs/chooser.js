// Picking a problem: from the list, or by clicking the outputs of a table.

const isTable = (key) => /^[01]+$/.test(key);

/** All that was embedded of a problem. The tables of one size share some of it. */
const given = (key) => ({ ...page.shapes[page.problems[key].shape], ...page.problems[key] });

function choose(key) {
  address.keepOnly("tab");
  address.set({ problem: key });
}

/** The student's neuron stays as it is, so that only the flipped row changes. */
function flipOutput(key, row) {
  const w = address.neuron("w", readNeuron(given(key).start));
  address.set({
    problem: key.slice(0, row) + (1 - key[row]) + key.slice(row + 1),
    w,
    rows: null,
    step: null,
  });
}

class Chooser {
  constructor() {
    const options = page.listed.map(([key, title]) => html("option", { value: key }, title));
    this.other = html("option", { value: "", hidden: "" });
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
      each.setAttribute("aria-pressed", row.fires);
    });
  }
}
