// A slider and a box to type in, for each of a neuron's values.

const BOX_CHARACTERS = 9; // that a box shows whole; bench.css sets its width to match

/**
 * A number's text if a box would cut it, to be written out below the box.
 * @param {string} text
 */
const overflowing = (text) => (text.length > BOX_CHARACTERS ? text : "");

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
    // The last value that did not come from the slider. It may lie between steps, or past an end.
    this.given = ZERO;
    /** @type {Exact | undefined} The last value that did. */
    this.slid = undefined;
    const name = owner ? `${symbol} (${owner})` : symbol;
    const slid = () => {
      const position = +this.slider.value;
      const isBack = position === this.positionOf(this.given);
      this.slid = isBack ? this.given : this.low.plus(this.step.times(exact(position)));
      onChange(this.slid, true);
    };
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
    this.inFull = html("span", { "aria-hidden": true, class: "in-full" });
    const shown = html("span", { "aria-hidden": true }, symbol);
    const parts = [shown, this.slider, this.box, this.inFull, this.fault];
    this.element = html("div", { class: "control" }, parts);
  }

  /**
   * The slider's position nearest to a value.
   * @param {Exact} value
   */
  positionOf(value) {
    const steps = Math.round(value.minus(this.low).over(this.step).float);
    return Math.max(0, Math.min(steps, +this.slider.max));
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
    if (!this.slid?.equals(value)) [this.given, this.slid] = [value, undefined];
    this.slider.max = String(Math.round(high.minus(this.low).over(step).float));
    this.slider.value = String(this.positionOf(value));
    this.slider.setAttribute("aria-valuetext", value.brief());
    if (!Exact.read(this.box.value)?.equals(value)) this.box.value = String(value);
    this.inFull.textContent = overflowing(this.box.value);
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
    const middle = least(column).plus(greatest(column)).times(HALF);
    // Rounding each end, and not their difference, makes the shifts of a round trip cancel.
    const [from, to] = [this.neuron.weights[j], value].map((w) => w.times(middle).roundedTo(step));
    return new Neuron(neuron.weights, neuron.threshold.plus(to).minus(from));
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
