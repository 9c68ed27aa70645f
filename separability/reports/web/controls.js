// A slider and a box to type in, for each of a neuron's values.

/** The slider and the box of one value. */
class Control {
  /**
   * @param {string} symbol
   * @param {string} owner The neuron's name, if there are several.
   * @param {(value: Exact, slid: boolean) => void} onChange
   */
  constructor(symbol, owner, onChange) {
    this.low = ZERO;
    this.step = ONE;
    const name = owner ? `${symbol} (${owner})` : symbol;
    const slid = () => onChange(this.low.plus(this.step.times(exact(this.slider.value))), true);
    const typed = () => {
      const value = Exact.read(this.box.value);
      if (value) onChange(value, false);
    };
    const common = { "aria-label": name, autocomplete: "off" };
    /** @type {HTMLInputElement} */
    this.slider = html("input", { type: "range", min: 0, oninput: slid, ...common });
    this.box = html("input", {
      type: "text",
      spellcheck: "false",
      oninput: typed,
      onchange: () => this.checkTyped(),
      ...common,
    });
    this.fault = html("span", { role: "alert", class: "fault" });
    const shown = html("span", { "aria-hidden": true }, symbol);
    this.element = html("div", { class: "control" }, shown, this.slider, this.box, this.fault);
  }

  /**
   * Shows a value. The slider counts steps from `low`, so it is exact at any scale.
   * @param {Exact} value
   * @param {Exact} low
   * @param {Exact} high
   * @param {Exact} step
   */
  show(value, low, high, step) {
    this.low = low.roundedTo(step);
    this.step = step;
    /** @param {Exact} end */
    const steps = (end) => Math.round(end.minus(this.low).over(step).float);
    this.slider.max = String(steps(high));
    this.slider.value = String(Math.min(steps(value), steps(high)));
    this.slider.setAttribute("aria-valuetext", value.brief());
    if (!Exact.read(this.box.value)?.equals(value)) this.box.value = String(value);
    this.box.style.width = `${Math.min(this.box.value.length + 2, 16)}ch`;
    this.checkTyped();
  }

  /** Says so if the typed text is not a number. */
  checkTyped() {
    const unreadable = !Exact.read(this.box.value);
    this.box.setAttribute("aria-invalid", String(unreadable));
    announce(this.fault, unreadable ? say("play.not_a_number") : "");
  }
}

/** The controls of one neuron, and a button that swaps its sides. */
class Controls {
  /**
   * @param {string[]} symbols
   * @param {Scale} scale
   * @param {(neuron: Neuron) => void} onChange
   */
  constructor(symbols, scale, onChange, owner = "") {
    this.scale = scale;
    this.neuron = new Neuron([], ZERO);
    /** @type {Row[]} */
    this.rows = [];
    this.controls = [...symbols, OFFSET_SYMBOL].map(
      (symbol, j) =>
        new Control(symbol, owner, (value, slid) => onChange(this.changed(j, value, slid))),
    );
    const swap = button(say("play.swap"), () => onChange(this.neuron.reversed));
    const legend = html("legend", {}, owner || say("play.neuron"));
    this.element = html(
      "fieldset",
      {},
      legend,
      this.controls.map((control) => control.element),
      swap,
    );
  }

  /**
   * The neuron with value `j` changed. Data may lie far from the origin, and there a weight's
   * slider turns the line about the rows' middle.
   * @param {number} j
   * @param {Exact} value
   * @param {boolean} slid
   */
  changed(j, value, slid) {
    const neuron = Neuron.of(this.neuron.values.map((old, k) => (k === j ? value : old)));
    const { step, reach } = required(this.scale.at(-1));
    if (!slid || reach || j === neuron.weights.length) return neuron;
    const column = this.rows.map((row) => row.point[j]);
    const shift = value
      .minus(this.neuron.weights[j])
      .times(least(column).plus(greatest(column)).times(HALF));
    return new Neuron(neuron.weights, neuron.threshold.plus(shift).roundedTo(step));
  }

  /**
   * Shows a neuron. A threshold with no fixed reach gets one that carries the line across all rows.
   * @param {Neuron} neuron
   * @param {Row[]} rows
   */
  show(neuron, rows) {
    this.neuron = neuron;
    this.rows = rows;
    const sums = rows.map((row) => asOffset(dot(neuron.weights, row.point)));
    const [low, high] = [least(sums), greatest(sums)];
    const room = greatest([high.minus(low).over(exact(4)), HALF]);
    this.scale.forEach(({ step, reach }, j) => {
      const [from, to] = reach ? [reach.negated, reach] : [low.minus(room), high.plus(room)];
      this.controls[j].show(neuron.values[j], from, to, step);
    });
  }
}
