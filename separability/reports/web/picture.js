// Rows as points, with neurons' lines or planes. The tables beside it say the same in words.

const NAMED_POINTS = 8;
let lastTurn = 25; // so that a box keeps its angle from one picture to the next

class Picture {
  /** `onPoint` is told of a click on a row, and `onLine` of a line's number and its new neuron. */
  constructor(sides, { onPoint, onLine, marked = "play.fails" } = {}) {
    Object.assign(this, { onPoint, onLine, marks: [] });
    [this.back, this.dots, this.front] = [svg("g"), svg("g"), svg("g")];
    const paper = svg("rect", { width: SIDE, height: SIDE, class: "paper" });
    const layers = [paper, this.back, this.front, this.dots];
    this.canvas = svg("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true }, layers);
    const oninput = () => this.turnTo(+this.turn.value);
    this.turn = html("input", {
      type: "range",
      min: -180,
      max: 180,
      step: 5,
      value: lastTurn,
      autocomplete: "off",
      oninput,
    });
    this.turning = html("label", { class: "turn" }, say("play.turn"), this.turn);
    const key = (kind, text) => html("span", { class: `key ${kind}` }, text);
    this.shading = key("shaded", say("figure.fires"));
    this.pointing = html("span", {}, `→ ${say("play.arrow")}`);
    const keys = [
      key("firing", sides[1]),
      key("silent", sides[0]),
      key("marked", say(marked)),
      this.shading,
      this.pointing,
    ];
    const legend = html("p", { class: "legend", "aria-hidden": true }, keys);
    this.element = html("div", { class: "picture" }, this.canvas, legend, this.turning);
    followDrags(this.canvas, (target, start) => this.beginDrag(target, start));
  }

  /**
   * A scene has a `frame`, and `rows` that may be `marked`. It may have `lines`, each with a neuron,
   * perhaps a name, and a scale if it can be dragged; a function that `shades` the box; `stars`;
   * and `stems` from the floor up to each point.
   */
  show(scene) {
    this.scene = { lines: [], stars: [], ...scene };
    const { frame, rows, lines, stars, stems } = this.scene;
    const place = (at) => frame.onScreen(at, +this.turn.value);
    const inBox = rows.map((row) => frame.inBox(row.point));
    const shaded = frame.solid ? null : this.shade(place);
    const drops =
      stems && frame.solid
        ? inBox.map((at) => segment([at, [at[0], at[1], 0]].map(place), "stem"))
        : [];
    this.back.replaceChildren(...[shaded, ...axes(frame, place), ...drops].filter(Boolean));
    this.front.replaceChildren(
      ...lines.flatMap((line, k) => this.line(line, k, place)),
      ...stars.map(({ point, fires }) => star(place(frame.inBox(point)), fires)),
    );
    this.showRows(rows, inBox.map(place));
    this.turning.hidden = !frame.solid;
    this.shading.hidden = !shaded;
    this.pointing.hidden = !lines.some((line) => frame.solid || line.name);
    this.canvas.classList.toggle("solid", frame.solid);
  }

  shade(place) {
    const { frame, lines, shades } = this.scene;
    if (shades) return region(shades, place);
    return lines.length === 1 ? firingSide(frame, lines[0].neuron, place) : null;
  }

  line({ neuron, name, scale }, k, place) {
    const score = this.scene.frame.plane(neuron);
    const ends = this.scene.frame.crossings(score);
    const kind = name ? `boundary colour${k % 3}` : "boundary";
    if (!ends.length) {
      const isElsewhere = !name && neuron.weights.some((weight) => weight.sign);
      return isElsewhere ? [label([SIDE / 2, 5], say("figure.out_of_view"))] : [];
    }
    const along = (part) => ends[0].map((value, j) => value + part * (ends[1][j] - value));
    const tag = name ? [label(place(along(0.3)), name, { class: "tag" })] : [];
    if (this.scene.frame.solid)
      return [polygon(ends.map(place), kind), arrow(ends, score, kind, place), ...tag];
    const shapes = [
      segment(ends.map(place), kind),
      ...tag,
      ...(name ? [arrow(ends, score, kind, place)] : []),
    ];
    if (!scale) return shapes;
    const grip = (shape, handle) => Object.assign(shape, { gripped: { k, handle } });
    const handles = [0.12, 0.88].map((part) => {
      const [cx, cy] = place(along(part));
      const rings = [
        svg("circle", { cx, cy, r: 18, class: "reach" }),
        svg("circle", { cx, cy, r: 6, class: `handle ${kind}` }),
      ];
      return grip(svg("g", { class: "grip" }, rings), along(part));
    });
    return [...shapes, grip(segment(ends.map(place), "grip")), ...handles];
  }

  /** Each row keeps its element, so that it glides to a new place. Rows on one spot fan out. */
  showRows(rows, places) {
    const few = rows.length <= NAMED_POINTS;
    const spots = new Map();
    const neighbours = rows.map((row, i) => {
      const spot = places[i].map(Math.round).join();
      if (!spots.has(spot)) spots.set(spot, []);
      spots.get(spot).push(row);
      return spots.get(spot);
    });
    rows.forEach((row, i) => {
      this.marks[i] ??= this.dots.appendChild(this.newMark(row, i, few));
      const mark = this.marks[i];
      mark.style.transform = `translate(${places[i][0]}px, ${places[i][1] + fanning(row, neighbours[i], few)}px)`;
      const kinds = {
        firing: row.fires,
        silent: !row.fires,
        marked: row.marked,
        named: few || row.named,
      };
      for (const [kind, applies] of Object.entries(kinds))
        mark.classList.toggle(kind, Boolean(applies));
    });
  }

  newMark(row, i, few) {
    const [r, box] = few ? [7, 11] : [4, 7];
    return svg(
      "g",
      {
        class: "point",
        ...(this.onPoint && { onclick: () => this.onPoint(i), cursor: "pointer" }),
      },
      this.onPoint && svg("circle", { r: 2 * r + 2, class: "reach" }),
      svg("rect", { x: -box, y: -box, width: 2 * box, height: 2 * box }),
      svg("circle", { r, class: "dot" }),
      label([box + 3, 0], row.name, { class: "name" }),
    );
  }

  turnTo(degrees) {
    lastTurn = this.turn.value =
      Math.abs(degrees) > 180 ? degrees - 360 * Math.round(degrees / 360) : degrees;
    this.canvas.classList.add("still");
    this.show(this.scene);
    this.canvas.getBoundingClientRect(); // so that the points arrive before they may glide again
    this.canvas.classList.remove("still");
  }

  beginDrag(target, start) {
    const { frame, lines } = this.scene;
    if (frame.solid && !(this.onPoint && target.closest(".point"))) {
      const before = +this.turn.value;
      return (at) => this.turnTo(before + start.x - at.x);
    }
    const { k, handle } = target.closest(".grip")?.gripped ?? {};
    if (k === undefined) return null;
    const moved = (handle ? swinging : sliding)(frame, lines[k].neuron, lines[k].scale, handle);
    return (at) => this.onLine(k, moved(Frame.fromScreen(at)));
  }
}

/** How far a row is drawn from a spot that it shares. Of many rows, only the classes are parted. */
function fanning(row, sharing, few) {
  if (few) return 15 * (sharing.indexOf(row) - (sharing.length - 1) / 2);
  if (sharing.every((other) => other.fires === row.fires)) return 0;
  return row.fires ? -4 : 4;
}

/** One neuron on some rows. Unless they have two or three inputs, each stands at its weighted sum. */
function neuronScene(names, rows, cube, neuron, scale) {
  if (names.length === 2 || names.length === 3) {
    return {
      frame: new Frame(
        names,
        rows.map((row) => row.point),
        cube,
      ),
      rows,
      lines: [{ neuron, scale }],
    };
  }
  const level = page.bias ? ZERO : neuron.threshold;
  const sums = rows.map((row, i) => ({
    ...row,
    point: [neuron.lead(row.point).plus(level), exact(i + 1)],
  }));
  const frame = new Frame(
    [say("play.sum"), say("play.rows")],
    [...sums.map((row) => row.point), [level, ONE]],
    false,
    "0.2",
  );
  return { frame, rows: sums, lines: [{ neuron: new Neuron([ONE, ZERO], level) }] };
}
