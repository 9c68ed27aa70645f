// What is shown only when the student asks. It is no part of the address, which may be shared.

/**
 * Makes a button, and the place where what it reveals is announced.
 * @param {string} text
 * @param {(answer: HTMLElement) => void} reveal
 */
function revealer(text, reveal) {
  const answer = html("div", { "aria-live": "polite", class: "answer" });
  return [button(text, () => reveal(answer)), answer];
}

/** @type {Map<string, number>} How many hints have been read, by problem. */
const hintsRead = new Map();

/** A problem's hints, one at a time. Those read on one tab are shown on the others. */
class Hints {
  /**
   * @param {LabProblem} problem
   * @param {string} key
   */
  constructor(problem, key) {
    this.problem = problem;
    this.read = () => hintsRead.get(key) ?? 0;
    const [ask, answer] = revealer(say("lab.hint"), () => {
      hintsRead.set(key, this.read() + 1);
      address.onChange();
    });
    this.button = ask;
    this.element = answer;
  }

  /** Shows the hints read so far, and returns the rows to name, from the second hint on. */
  show() {
    const texts = [...this.problem.hints, say("lab.no_more_hints")];
    const fresh = texts.slice(this.element.children.length, this.read());
    this.element.append(...fresh.map((text) => html("p", {}, text)));
    return this.read() > 1 ? this.problem.close : [];
  }
}
