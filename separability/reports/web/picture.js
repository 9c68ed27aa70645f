// Rows as points, with neurons' lines or planes. The tables beside it say the same in words.

/**
 * A neuron's boundary. One that has a scale can be dragged.
 * @typedef {{ neuron: Neuron, name?: string, scale?: Scale }} Line
 */

/**
 * @typedef {object} Scene
 * @property {Frame} frame
 * @property {Row[]} rows
 * @property {BoxPoint[]} [places] Where the rows are drawn, in a scene that is animated.
 * @property {Line[]} [lines]
 * @property {{ score: Score, cells: number }} [curve] A smooth boundary, and how finely to trace it.
 * @property {(at: BoxPoint) => boolean} [shades] Where to shade, if not one side of one line.
 * @property {{ point: Exact[], fires: boolean }[]} [stars]
 * @property {boolean} [stems] Whether a stem joins each point to the floor.
 */

const NAMED_POINTS = 8;
let lastTurn = 25; // so that a box keeps its angle from one picture to the next

/** A drawing of a scene, with its legend and a slider that turns a solid box. */
class Picture {
  /**
   * @param {string[]} sides The names of the silent class and the firing one.
   * @param {object} [options]
   * @param {(row: number) => void} [options.onPoint] Told of a click on a row.
   * @param {(line: number, neuron: Neuron) => void} [options.onLine] Told of a dragged line.
   * @param {string} [options.marked] The catalogue's key for what a marked row means.
   */
  constructor(sides, { onPoint, onLine, marked = "play.fails" } = {}) {
    this.onPoint = onPoint;
    this.onLine = onLine;
    /** @type {Scene | undefined} */
    this.scene = undefined;
    /** @type {SVGGElement[]} */
    this.marks = [];
    /** @type {WeakMap<Element, { line: number, handle?: BoxPoint }>} */
    this.grips = new WeakMap();
    this.back = svg("g");
    this.axes = svg("g");
    /** @type {{ frame: Frame, turn: string } | undefined} What the axes were drawn for. */
    this.framed = undefined;
    this.dots = svg("g");
    this.front = svg("g");
    this.names = svg("g");
    const paper = svg("rect", { width: CANVAS_SIZE, height: CANVAS_SIZE, class: "paper" });
    const layers = [paper, this.back, this.axes, this.front, this.dots, this.names];
    this.canvas = svg(
      "svg",
      { viewBox: `0 0 ${CANVAS_SIZE} ${CANVAS_SIZE}`, "aria-hidden": true },
      layers,
    );
    const oninput = () => this.turnTo(+this.turn.value);
    /** @type {HTMLInputElement} */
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
    /** @type {(kind: string, text: string) => HTMLElement} */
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
    this.legend = html("p", { class: "legend", "aria-hidden": true }, keys);
    this.element = html("div", { class: "picture" }, this.canvas, this.legend, this.turning);
    followDrags(this.canvas, (target, start) => this.beginDrag(target, start));
  }

  /**
   * Draws a scene in place of the last.
   * @param {Scene} scene
   */
  show(scene) {
    const before = this.scene;
    this.scene = scene;
    const { frame, rows, lines = [], stars = [], stems } = scene;
    /** @type {Projection} */
    const project = (at) => frame.onScreen(at, +this.turn.value);
    const inBox = scene.places ?? rows.map((row) => frame.inBox(row.point));
    const shaded = frame.solid ? null : this.shade(scene, project);
    const drops =
      stems && frame.solid
        ? inBox.map((at) => segment([at, [at[0], at[1], 0]].map(project), "stem"))
        : [];
    this.back.replaceChildren(...(shaded ? [shaded] : []), ...drops);
    this.showAxes(frame, project);
    this.front.replaceChildren(
      ...lines.flatMap((line, k) => this.line(frame, line, k, project)),
      ...stars.map(({ point, fires }) => star(project(frame.inBox(point)), fires)),
    );
    const areStill = !frame.solid && before?.rows === rows && before.places === inBox;
    if (!areStill) this.showRows(rows, inBox.map(project), Boolean(scene.places));
    this.turning.hidden = !frame.solid;
    this.shading.hidden = !shaded;
    this.pointing.hidden = !lines.some((line) => frame.solid || line.name);
    this.canvas.classList.toggle("solid", frame.solid);
  }

  /**
   * Draws the box, unless it is as it was: its exact ticks are too slow for an animation.
   * @param {Frame} frame
   * @param {Projection} project
   */
  showAxes(frame, project) {
    if (this.framed?.frame === frame && this.framed.turn === this.turn.value) return;
    this.framed = { frame, turn: this.turn.value };
    this.axes.replaceChildren(...axes(frame, project));
  }

  /**
   * Shades where a flat scene fires, if it has one such region.
   * @param {Scene} scene
   * @param {Projection} project
   */
  shade({ frame, lines = [], shades, curve }, project) {
    if (curve) return contour(curve.score, curve.cells, project);
    if (shades) return region(shades, project);
    return lines.length === 1 ? firingSide(frame, lines[0].neuron, project) : null;
  }

  /**
   * Draws boundary `k`, with grips if it can be dragged.
   * @param {Frame} frame
   * @param {Line} line
   * @param {number} k
   * @param {Projection} project
   * @returns {SVGElement[]}
   */
  line(frame, { neuron, name, scale }, k, project) {
    const score = frame.plane(neuron);
    const ends = frame.crossings(score);
    const kind = name ? `boundary colour${k % 3}` : "boundary";
    if (!ends.length) {
      const isElsewhere = !name && neuron.weights.some((weight) => weight.sign);
      return isElsewhere ? [label([CANVAS_SIZE / 2, 5], say("figure.out_of_view"))] : [];
    }
    /** @param {number} part */
    const along = (part) => ends[0].map((value, j) => value + part * (ends[1][j] - value));
    const tag = name ? [label(project(along(0.3)), name, { class: "tag" })] : [];
    if (frame.solid)
      return [polygon(ends.map(project), kind), arrow(ends, score, kind, project), ...tag];
    const shapes = [
      segment(ends.map(project), kind),
      ...tag,
      ...(name ? [arrow(ends, score, kind, project)] : []),
    ];
    if (!scale) return shapes;
    /** @type {(shape: SVGElement, handle?: BoxPoint) => SVGElement} */
    const grip = (shape, handle) => {
      this.grips.set(shape, { line: k, handle });
      return shape;
    };
    const handles = [0.12, 0.88].map((part) => {
      const [cx, cy] = project(along(part));
      const rings = [
        svg("circle", { cx, cy, r: 18, class: "reach" }),
        svg("circle", { cx, cy, r: 6, class: `handle ${kind}` }),
      ];
      return grip(svg("g", { class: "grip" }, rings), along(part));
    });
    return [...shapes, grip(segment(ends.map(project), "grip")), ...handles];
  }

  /**
   * Draws the rows. Those on one spot fan out.
   * @param {Row[]} rows
   * @param {ScreenPoint[]} places
   * @param {boolean} isAnimated Whether they move at every frame, and may crowd together.
   */
  showRows(rows, places, isAnimated) {
    const few = rows.length <= NAMED_POINTS;
    /** @type {Map<number, Row[]>} */
    const spots = new Map();
    const neighbours = rows.map((row, i) => {
      const spot = Math.round(places[i][0]) * CANVAS_SIZE + Math.round(places[i][1]);
      const sharing = spots.get(spot) ?? [];
      spots.set(spot, sharing);
      sharing.push(row);
      return sharing;
    });
    const fanned = places.map(([x, y], i) => [x, y + fanOffset(rows[i], neighbours[i], few)]);
    if (isAnimated && !few) this.dots.replaceChildren(...cloud(rows, fanned));
    else
      for (const [i, row] of rows.entries())
        this.showMark(row, i, fanned[i], few, few && !isAnimated);
    const named = rows.flatMap((row, i) =>
      (few ? isAnimated : row.named) ? [{ at: fanned[i], text: row.name }] : [],
    );
    this.names.replaceChildren(...callouts(named));
  }

  /**
   * Moves the element of row `i`, which it keeps, so that it glides.
   * @param {Row} row
   * @param {number} i
   * @param {ScreenPoint} at
   * @param {boolean} few
   * @param {boolean} named Whether its name is written at its side.
   */
  showMark(row, i, [x, y], few, named) {
    this.marks[i] ??= this.dots.appendChild(this.newMark(row, i, few));
    this.marks[i].style.transform = `translate(${x}px, ${y}px)`;
    const kinds = { firing: row.fires, silent: !row.fires, marked: row.marked, named };
    for (const [kind, applies] of Object.entries(kinds))
      this.marks[i].classList.toggle(kind, Boolean(applies));
  }

  /**
   * Makes the element of row `i`, larger if the rows are few.
   * @param {Row} row
   * @param {number} i
   * @param {boolean} few
   */
  newMark(row, i, few) {
    const [r, box] = few ? [7, 11] : [4, 7];
    return svg(
      "g",
      {
        class: "point",
        ...(this.onPoint && { onclick: () => this.onPoint?.(i), cursor: "pointer" }),
      },
      this.onPoint && svg("circle", { r: 2 * r + 2, class: "reach" }),
      svg("rect", { x: -box, y: -box, width: 2 * box, height: 2 * box }),
      svg("circle", { r, class: "dot" }),
      label([box + 3, 0], row.name, { class: "name" }),
    );
  }

  /**
   * Turns a solid box at once, with no gliding.
   * @param {number} degrees
   */
  turnTo(degrees) {
    lastTurn = Math.abs(degrees) > 180 ? degrees - 360 * Math.round(degrees / 360) : degrees;
    this.turn.value = String(lastTurn);
    this.canvas.classList.add("still");
    this.show(required(this.scene));
    this.canvas.getBoundingClientRect(); // so that the points arrive before they may glide again
    this.canvas.classList.remove("still");
  }

  /**
   * Decides what a drag from here does: it turns the box, moves a line, or does nothing.
   * @param {Element} target
   * @param {DOMPoint} start
   * @returns {OnMove | null}
   */
  beginDrag(target, start) {
    const { frame, lines = [] } = required(this.scene);
    if (frame.solid && !(this.onPoint && target.closest(".point"))) {
      const before = +this.turn.value;
      return (at) => this.turnTo(before + start.x - at.x);
    }
    const grip = target.closest(".grip");
    if (!grip) return null;
    const { line, handle } = required(this.grips.get(grip));
    const [neuron, scale] = [lines[line].neuron, required(lines[line].scale)];
    const moved = handle ? swinging(frame, neuron, scale, handle) : sliding(frame, neuron, scale);
    return (at) => this.onLine?.(line, moved(Frame.fromScreen(at)));
  }
}

/**
 * How far a row is drawn from a spot that it shares. Of many rows, only the classes are parted.
 * @param {Row} row
 * @param {Row[]} sharing
 * @param {boolean} few
 */
function fanOffset(row, sharing, few) {
  if (few) return 15 * (sharing.indexOf(row) - (sharing.length - 1) / 2);
  if (sharing.every((other) => other.fires === row.fires)) return 0;
  return row.fires ? -4 : 4;
}

/**
 * The scene of one neuron. Unless rows have two or three inputs, each stands at its weighted sum.
 * @param {string[]} names
 * @param {Row[]} rows
 * @param {boolean} cube
 * @param {Neuron} neuron
 * @param {Scale} [scale]
 * @returns {Scene}
 */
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
    point: [neuron.netInput(row.point).plus(level), exact(i + 1)],
  }));
  const frame = new Frame(
    [say("play.sum"), say("play.rows")],
    [...sums.map((row) => row.point), [level, ONE]],
    false,
    "0.2",
  );
  return { frame, rows: sums, lines: [{ neuron: new Neuron([ONE, ZERO], level) }] };
}
