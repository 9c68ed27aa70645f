// The page's whole state is in its address, so a link shares it. What cannot be read is ignored.

const SAVING_PAUSE = 150; // ms; Safari refuses a hundred changes of address in ten seconds

const address = {
  values: new URLSearchParams(location.hash.slice(1)),
  onChange: () => {},

  get(key) {
    return this.values.get(key) ?? "";
  },

  /** A value of null removes its key. */
  set(changes) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) this.values.delete(key);
      else this.values.set(key, value instanceof Neuron ? value.values.join("_") : value);
    }
    clearTimeout(this.saving);
    this.saving = setTimeout(() => history.replaceState(null, "", `#${this.values}`), SAVING_PAUSE);
    this.onChange();
  },

  keepOnly(...keys) {
    this.values = new URLSearchParams([...this.values].filter(([key]) => keys.includes(key)));
  },

  /** So many numbers, or else `usual`. */
  numbers(key, usual) {
    const numbers = this.get(key).split("_").map(exact);
    return numbers.length === usual.length && numbers.every(Boolean) ? numbers : usual;
  },

  neuron(key, usual) {
    return Neuron.of(this.numbers(key, usual.values));
  },

  whole(key, low, high, usual = low) {
    return /^\d+$/.test(this.get(key)) ? Math.max(low, Math.min(high, +this.get(key))) : usual;
  },

  choice(key, choices) {
    return choices.includes(this.get(key)) ? this.get(key) : choices[0];
  },
};
