// A slider and a box to type in, for each of a neuron's values.

class Control {
  /** `onChange` is given the new value, and whether it came from the slider. */
  constructor(symbol, owner, onChange) {
    const name = owner ? `${symbol} (${owner})` : symbol;
    const slid = () => onChange(this.low.plus(this.step.times(exact(this.slider.value))), true);
    const typed = () => {
      const value = exact(this.box.value);
      if (value) onChange(value);
    };
    const common = { "aria-label": name, autocomplete: "off" };
    this.slider = html("input", { type: "range", min: 0, oninput: slid, ...common });
    this.box = html("input", {
      type: "text",
      spellcheck: "false",
      oninput: typed,
      onchange: () => this.checkBox(),
      ...common,
    });
    this.fault = html("span", { role: "alert", class: "fault" });
    const shown = html("span", { "aria-hidden": true }, symbol);
    this.element = html("div", { class: "control" }, shown, this.slider, this.box, this.fault);
  }

  /** The slider counts steps from `low`, so it is exact at any scale. */
  show(value, low, high, step) {
    Object.assign(this, { low: low.roundedTo(step), step });
    const steps = (end) => Math.round(end.minus(this.low).over(step).float);
    this.slider.max = steps(high);
    this.slider.value = Math.min(steps(value), steps(high));
    this.slider.setAttribute("aria-valuetext", value.brief());
    if (!exact(this.box.value)?.equals(value)) this.box.value = value;
    this.box.style.width = `${Math.min(this.box.value.length + 2, 16)}ch`;
    this.checkBox();
  }

  checkBox() {
    const unreadable = !exact(this.box.value);
    this.box.setAttribute("aria-invalid", unreadable);
    announce(this.fault, unreadable ? say("play.not_a_number") : "");
  }
}

class Controls {
  constructor(symbols, scale, onChange, owner = "") {
    this.scale = scale;
    this.controls = [...symbols, OFFSET].map(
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

  /** Data may lie far from the origin. There a weight's slider turns the line about the rows' middle. */
  changed(j, value, slid) {
    const neuron = Neuron.of(this.neuron.values.map((old, k) => (k === j ? value : old)));
    const { step, reach } = this.scale.at(-1);
    if (!slid || reach || j === neuron.weights.length) return neuron;
    const column = this.rows.map((row) => row.point[j]);
    const shift = value
      .minus(this.neuron.weights[j])
      .times(least(column).plus(greatest(column)).times(HALF));
    return new Neuron(neuron.weights, neuron.threshold.plus(shift).roundedTo(step));
  }

  /** A threshold with no fixed reach gets the one that carries the line across all the rows. */
  show(neuron, rows) {
    Object.assign(this, { neuron, rows });
    const sums = rows.map((row) => asWritten(dot(neuron.weights, row.point)));
    const [low, high] = [least(sums), greatest(sums)];
    const room = greatest([high.minus(low).over(exact(4)), HALF]);
    this.scale.forEach(({ step, reach }, j) => {
      const ends = reach ? [reach.negated, reach] : [low.minus(room), high.plus(room)];
      this.controls[j].show(neuron.values[j], ...ends, step);
    });
  }
}
