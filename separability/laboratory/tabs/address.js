// The page's whole state is in its address, so a link shares it. What cannot be read is ignored.

/** @typedef {Record<string, Neuron | string | number | null>} Changes */

const SAVING_PAUSE = 150; // ms; Safari refuses a hundred changes of address in ten seconds

const address = {
  values: new URLSearchParams(location.hash.slice(1)),
  onChange: () => {},
  saving: 0, // the timer that will write the address

  /**
   * A key's text, which is empty if it is missing.
   * @param {string} key
   */
  get(key) {
    return this.values.get(key) ?? "";
  },

  /**
   * Changes the state, and redraws. A value of null removes its key.
   * @param {Changes} changes
   */
  set(changes) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) this.values.delete(key);
      else this.values.set(key, value instanceof Neuron ? value.values.join("_") : String(value));
    }
    clearTimeout(this.saving);
    this.saving = setTimeout(() => history.replaceState(null, "", this.url), SAVING_PAUSE);
    this.onChange();
  },

  /**
   * Makes a change that puts work aside, as a step that the browser's Back undoes.
   * @param {Changes} changes
   * @param {URLSearchParams} [from] The state to change, if not the present one.
   */
  go(changes, from) {
    const before = this.url;
    this.values = new URLSearchParams(from ?? this.values);
    this.set(changes);
    if (this.url === before) return;
    history.replaceState(null, "", before);
    history.pushState(null, "", this.url);
  },

  /** The whole address. In Jupyter's frame, a relative one would be read as the notebook's. */
  get url() {
    return `${location.href.split("#")[0]}#${this.values}`;
  },

  /**
   * Reads as many numbers as `fallback` has, or else gives those.
   * @param {string} key
   * @param {Exact[]} fallback
   */
  numbers(key, fallback) {
    const numbers = this.get(key).split("_").map(Exact.read);
    return numbers.length === fallback.length && numbers.every((number) => number !== null)
      ? numbers
      : fallback;
  },

  /**
   * Reads a neuron of the size of `fallback`, or else gives that one.
   * @param {string} key
   * @param {Neuron} fallback
   */
  neuron(key, fallback) {
    return Neuron.of(this.numbers(key, fallback.values));
  },

  /**
   * Reads a whole number, clamped to a range.
   * @param {string} key
   * @param {number} low
   * @param {number} high
   */
  integer(key, low, high, fallback = low) {
    return /^\d+$/.test(this.get(key)) ? Math.max(low, Math.min(high, +this.get(key))) : fallback;
  },

  /**
   * Reads one of the choices, or else gives the first.
   * @param {string} key
   * @param {string[]} choices
   */
  choice(key, choices) {
    return choices.includes(this.get(key)) ? this.get(key) : choices[0];
  },
};
