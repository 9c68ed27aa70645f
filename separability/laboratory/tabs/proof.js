// The tab on which rows are picked, and their inequalities add up.

const FEWEST_DIGITS = 3; // that the box of a count has room for

/**
 * The sum of the picked inequalities of one class.
 * @param {Row[]} rows
 * @param {Exact[]} counts
 * @param {boolean} fires
 */
function classSum(rows, counts, fires) {
  const own = counts.map((count, i) => (rows[i].fires === fires ? count : ZERO));
  const point = rows[0].point.map((_, j) =>
    dot(
      own,
      rows.map((row) => row.point[j]),
    ),
  );
  return { point, times: sum(own), fires };
}

/**
 * Builds the tab on which the student looks for a contradiction.
 * @param {LabProblem} problem
 * @param {string} key
 * @returns {Tab}
 */
function proofTab(problem, key) {
  const { rows } = problem;
  const symbols = numbered("w", problem.inputs.length);
  /** @param {Exact} value */
  const isCount = (value) => value.denominator === 1n && value.sign >= 0;
  const counts = () =>
    address
      .numbers(
        "rows",
        rows.map(() => ZERO),
      )
      .map((n) => (isCount(n) ? n : ZERO));
  /** @type {(i: number, count: Exact | null) => void} */
  const setCount = (i, count) => {
    if (count && isCount(count))
      address.set({
        rows: counts()
          .map((old, k) => (k === i ? count : old))
          .join("_"),
      });
  };
  /** @type {(i: number, change: number) => void} */
  const add = (i, change) => setCount(i, counts()[i].plus(exact(change)));

  /** @type {HTMLInputElement[]} */
  const boxes = rows.map((row, i) =>
    html("input", {
      type: "text",
      inputmode: "numeric",
      autocomplete: "off",
      "aria-label": say("lab.times", { row: row.name }),
      onfocus: () => boxes[i].select(),
      onchange: () => {
        setCount(i, Exact.read(boxes[i].value));
        update(); // which puts back a count that cannot be read
      },
    }),
  );
  const inFull = rows.map(() => html("span", { "aria-hidden": true, class: "in-full" }));
  /** @type {(row: Row, i: number) => HTMLElement} */
  const stepper = (row, i) =>
    html(
      "span",
      { class: "stepper" },
      button("−", () => add(i, -1), { "aria-label": say("lab.remove_row", { row: row.name }) }),
      boxes[i],
      button("+", () => add(i, 1), { "aria-label": say("lab.add_row", { row: row.name }) }),
    );
  const listing = table(
    [problem.noun, say("column.inequality"), say("column.times")],
    rows.map((row, i) => ({
      cells: [
        row.name,
        inequality(row.point, relation(row.fires), symbols),
        html("div", {}, stepper(row, i), inFull[i]),
      ],
    })),
  );
  // Of many rows, only the picked ones are listed, and a list adds others.
  const isLong = rows.length > LISTED_ROWS;
  const others = html(
    "select",
    {},
    rows.map((row) => html("option", {}, row.name)),
  );
  const adding = html(
    "div",
    { class: "buttons", hidden: isLong ? false : "" },
    html("label", { class: "choice" }, problem.noun, others),
    button(say("lab.pick"), () => add(others.selectedIndex, 1)),
  );
  /** @param {number} i */
  const onPoint = (i) => setCount(i, counts()[i].sign ? ZERO : ONE);
  const picture = new Picture(problem.sides, { onPoint, marked: "lab.picked" });
  const frame = new Frame(
    problem.inputs,
    rows.map((row) => row.point),
    problem.cube,
  );
  const hints = new Hints(problem, key);
  const working = html("p", { role: "status", class: "working" });

  /** Adds up the picked inequalities, and shows what follows. */
  function update() {
    const times = counts();
    const [yes, no] = [true, false].map((fires) => classSum(rows, times, fires));
    const used = [yes, no].filter((each) => each.times.sign);
    const rest = yes.point.map((value, j) => value.minus(no.point[j]));
    const surplus = yes.times.minus(no.times);
    const cancels = used.length === 2 && [...rest, surplus].every((value) => !value.sign);
    const lines = used.map((each) =>
      say(each.fires ? "lab.firing_sum" : "lab.silent_sum", {
        sum: inequality(each.point, relation(each.fires), symbols, each.times),
      }),
    );
    // One of the two sums is strict under every rule for ties.
    if (used.length === 2)
      lines.push(say("lab.difference", { sum: inequality(rest, ">", symbols, surplus) }));
    lines.push(say(cancels ? "lab.proved" : used.length === 2 ? "lab.not_yet" : "lab.pick_both"));
    announce(working, lines.join("\n"));
    working.classList.toggle("won", cancels);
    boxes.forEach((box, i) => {
      box.value = String(times[i]);
      inFull[i].textContent = overflowing(box.value);
      required(box.closest("tr")).hidden = isLong && !times[i].sign;
    });
    const digits = Math.max(FEWEST_DIGITS, ...boxes.map((box) => box.value.length));
    listing.style.setProperty("--digits", String(Math.min(digits, BOX_CHARACTERS)));
    const hinted = hints.show();
    picture.show({
      frame,
      rows: rows.map((row, i) => ({
        ...row,
        marked: times[i].sign > 0,
        named: times[i].sign > 0 || hinted.includes(i),
      })),
      stars: used.map((each) => ({
        fires: each.fires,
        point: each.point.map((value) => value.over(each.times)),
      })),
    });
  }

  const clear = button(say("lab.clear"), () => address.go({ rows: null }));
  const solution = revealer(say("lab.solution"), (answer) => {
    answer.textContent = problem.verdict;
    if (problem.proof) address.go({ rows: problem.proof.join("_") });
  });
  const stars = html("p", { class: "note" }, say("lab.stars"));
  return {
    elements: [
      html("p", {}, say("lab.proof_task")),
      html("div", {}, hints.button, hints.element),
      columns([picture.element, stars], [working, adding, listing, clear]),
      ...solution,
    ],
    update,
  };
}
