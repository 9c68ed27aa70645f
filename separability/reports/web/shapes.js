// The parts of a picture.

/** @typedef {(at: BoxPoint) => ScreenPoint} Projection */

const CELLS = 130; // along each side, where a region is shaded cell by cell
const CALLOUT = { character: 11, height: 18, halfMark: 8 }; // sizes on the canvas
const MARKS = {
  circle: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  triangle: "m0-5.5l-5 9.5h10z",
  square: "m-7-7h14v14h-14z",
};
const LONGEST_NAME = { flat: 34, solid: 18 };

/**
 * Writes a point for a path, to a tenth of a pixel. Short numbers are quicker to write and to read.
 * @param {ScreenPoint} at
 */
const tenths = ([x, y]) => `${Math.round(10 * x) / 10} ${Math.round(10 * y) / 10}`;

/**
 * Draws a line through points, with `kind` as its class.
 * @param {ScreenPoint[]} points
 * @param {string} kind
 */
const segment = (points, kind) => svg("polyline", { points: points.join(" "), class: kind });

/**
 * Draws text at a point.
 * @param {ScreenPoint} at
 * @param {string} text
 * @param {Attributes} more
 */
const label = ([x, y], text, more = {}) => svg("text", { x, y, ...more }, text);

/**
 * Cuts a name to at most so many characters.
 * @param {string} name
 * @param {number} most
 */
const shortened = (name, most) => (name.length > most ? `${name.slice(0, most - 1)}…` : name);

/**
 * Draws a convex polygon from its corners, in any order.
 * @param {ScreenPoint[]} points
 * @param {string} kind
 */
function polygon(points, kind) {
  const [x, y] = [0, 1].map((j) => points.reduce((total, p) => total + p[j], 0) / points.length);
  /** @param {ScreenPoint} p */
  const angle = (p) => Math.atan2(p[1] - y, p[0] - x);
  return svg("polygon", {
    points: points.sort((p, q) => angle(p) - angle(q)).join(" "),
    class: kind,
  });
}

/**
 * Draws the box's edges, and labels each axis.
 * @param {Frame} frame
 * @param {Projection} project
 */
function axes(frame, project) {
  const edges = frame.edges.map((edge) => segment(edge.map(project), "edge"));
  return [
    ...edges,
    ...frame.axes.flatMap((_, j) => (frame.solid ? solidAxis : flatAxis)(frame, j, project)),
  ];
}

/**
 * Draws the ticks and the name of axis `j` of a flat box.
 * @param {Frame} frame
 * @param {number} j
 * @param {Projection} project
 */
function flatAxis(frame, j, project) {
  const { low, span } = frame.axes[j];
  /** @type {(x: number, y: number) => Attributes} */
  const upright = (x, y) => ({ transform: `rotate(-90 ${x} ${y})` });
  const ticks = frame.ticks(j).flatMap((value) => {
    const along = value.minus(low).over(span).float;
    const [x, y] = project(j ? [0, along] : [along, 0]);
    if (!j)
      return [
        segment(
          [
            [x, y],
            [x, y + 4],
          ],
          "edge",
        ),
        label([x, y + 13], value.brief(4)),
      ];
    const text = value.brief(4);
    return [
      segment(
        [
          [x, y],
          [x - 4, y],
        ],
        "edge",
      ),
      label([x - 15, y], text, text.length > 3 ? upright(x - 15, y) : {}),
    ];
  });
  const [x, y] = project(j ? [-0.13, 0.5] : [0.5, -0.125]);
  return [
    ...ticks,
    label([x, y], shortened(frame.names[j], LONGEST_NAME.flat), j ? upright(x, y) : {}),
  ];
}

/**
 * Labels axis `j` of a solid box, just outside its lowest edge, or for the height its leftmost.
 * @param {Frame} frame
 * @param {number} j
 * @param {Projection} project
 */
function solidAxis(frame, j, project) {
  /** @type {(edge: BoxPoint[], part: number, out: number) => BoxPoint} */
  const along = (edge, part, out) =>
    edge[0].map((bit, k) => (k === j ? part : bit + out * (2 * bit - 1)));
  /** @param {BoxPoint[]} edge */
  const middle = (edge) => project(along(edge, 0.5, 0));
  const [edge] = frame.edges
    .filter(([a, b]) => a[j] !== b[j])
    .sort((a, b) => (j === 2 ? middle(a)[0] - middle(b)[0] : middle(b)[1] - middle(a)[1]));
  const [from, to] = edge.map(project);
  const at = project(along(edge, 0.5, j === 2 ? 0.13 : 0.17));
  const slant = j === 2 ? -90 : (Math.atan((to[1] - from[1]) / (to[0] - from[0])) * 180) / Math.PI;
  /** @param {ScreenPoint} at */
  const turned = ([x, y]) => ({ transform: `rotate(${slant} ${x} ${y})` });
  const ends = frame.cube
    ? []
    : frame.ticks(j).map((value, k) => {
        const end = project(along(edge, k ? 0.87 : 0.13, 0.06));
        return label(end, value.brief(3), { class: "small", ...turned(end) });
      });
  return [label(at, shortened(frame.names[j], LONGEST_NAME.solid), turned(at)), ...ends];
}

/**
 * Shades the side of a flat box on which a neuron fires.
 * @param {Frame} frame
 * @param {Neuron} neuron
 * @param {Projection} project
 */
function firingSide(frame, neuron, project) {
  const score = frame.plane(neuron);
  const corners = frame.corners.filter((corner) => neuron.satisfies(frame.inData(corner), true));
  return polygon([...frame.crossings(score), ...corners].map(project), "fires");
}

/**
 * Shades where `fires` holds in a flat box, as runs of cells in each line.
 * @param {(at: BoxPoint) => boolean} fires
 * @param {Projection} project
 */
function region(fires, project) {
  const runs = [];
  for (let line = 0; line < CELLS; line++) {
    const cells = Array.from(
      { length: CELLS },
      (_, k) => +fires([(k + 0.5) / CELLS, (line + 0.5) / CELLS]),
    );
    for (const run of cells.join("").matchAll(/1+/g)) {
      const [left, bottom] = project([run.index / CELLS, line / CELLS]);
      const [right, top] = project([(run.index + run[0].length) / CELLS, (line + 1) / CELLS]);
      runs.push(`M${left} ${bottom}H${right}V${top}H${left}Z`);
    }
  }
  return svg("path", { d: runs.join(""), class: "fires" });
}

/**
 * Shades where a smooth score is positive in a flat box, and draws its zeros, by marching squares.
 * @param {Score} score
 * @param {number} cells Along each side.
 * @param {Projection} project
 */
function contour(score, cells, project) {
  const nodes = Array.from({ length: cells + 1 }, (_, k) => k);
  const values = nodes.map((j) => nodes.map((i) => score([i / cells, j / cells])));
  /** @param {number[][]} points On the grid. */
  const through = (points) =>
    `M${points.map(([i, j]) => tenths(project([i / cells, j / cells]))).join("L")}`;
  let [area, boundary] = ["", ""];
  for (let j = 0; j < cells; j++) {
    const [below, above] = [values[j], values[j + 1]];
    /** @param {number} i */
    const positives = (i) => Number(below[i] > 0) + Number(above[i] > 0);
    for (let i = 0; i < cells; i++) {
      const from = i;
      if (!(positives(i) + positives(i + 1))) continue;
      // Cells that are wholly positive are shaded as one, which keeps the path short.
      while (i + 1 < cells && positives(i) + positives(i + 1) + positives(i + 2) === 6) i++;
      const corners = [
        [from, j],
        [i + 1, j],
        [i + 1, j + 1],
        [from, j + 1],
      ];
      const { outline, zeros } = positivePart(corners, [
        below[from],
        below[i + 1],
        above[i + 1],
        above[from],
      ]);
      area += `${through(outline)}Z`;
      for (let k = 0; k < zeros.length; k += 2) boundary += through(zeros.slice(k, k + 2));
    }
  }
  return svg(
    "g",
    {},
    svg("path", { d: area, class: "fires" }),
    svg("path", { d: boundary, class: "curve" }),
  );
}

/**
 * The part of a cell where a score is positive, and the zeros on its sides, in pairs to be joined.
 * @param {number[][]} corners In order around the cell.
 * @param {number[]} values The score at each.
 */
function positivePart(corners, values) {
  /** @type {number[][][]} */
  const [outline, zeros] = [[], []];
  const first = values.findIndex((value) => value > 0);
  for (let side = first; side < first + 4; side++) {
    const [a, b] = [side % 4, (side + 1) % 4];
    if (values[a] > 0) outline.push(corners[a]);
    if (values[a] > 0 === values[b] > 0) continue;
    const part = values[a] / (values[a] - values[b]);
    const zero = corners[a].map((value, j) => value + part * (corners[b][j] - value));
    outline.push(zero);
    zeros.push(zero);
  }
  return { outline, zeros };
}

/**
 * Draws an arrow from the middle of a boundary toward the side that fires.
 * @param {BoxPoint[]} corners
 * @param {Score} score
 * @param {string} kind
 * @param {Projection} project
 */
function arrow(corners, score, kind, project) {
  const foot = corners[0].map(
    (_, j) => corners.reduce((total, at) => total + at[j], 0) / corners.length,
  );
  const slopes = foot.map(
    (_, j) => score(foot.map((value, k) => value + Number(k === j))) - score(foot),
  );
  const [from, to] = [0, (foot.length === 3 ? 0.22 : 0.09) / Math.hypot(...slopes)].map((length) =>
    project(foot.map((value, j) => value + length * slopes[j])),
  );
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  /** @param {number} turn */
  const barb = (turn) => [to[0] - 8 * Math.cos(angle + turn), to[1] - 8 * Math.sin(angle + turn)];
  return segment([from, to, barb(0.5), to, barb(-0.5)], `arrow ${kind}`);
}

/**
 * Draws many rows as three paths, which a phone redraws far sooner than an element for each.
 * @param {Row[]} rows
 * @param {ScreenPoint[]} places
 */
function cloud(rows, places) {
  const paths = { silent: "", firing: "", marked: "" };
  rows.forEach((row, i) => {
    const move = `M${tenths(places[i])}`;
    paths[row.fires ? "firing" : "silent"] += move + (row.heldOut ? MARKS.triangle : MARKS.circle);
    if (row.marked) paths.marked += move + MARKS.square;
  });
  return Object.entries(paths).map(([kind, d]) => svg("path", { d, class: `cloud ${kind}` }));
}

/**
 * Draws the star that marks a weighted mean of one class.
 * @param {ScreenPoint} at
 * @param {boolean} fires
 */
function star(at, fires) {
  return label(at, "★", { class: fires ? "star firing" : "star silent" });
}

/**
 * Writes each name beside its point, at the first place around it that is free of the others.
 * @param {{ at: ScreenPoint, text: string }[]} names
 */
function callouts(names) {
  /** @typedef {{ x: number, y: number, halfWidth: number }} Room */
  /** @type {Room[]} */
  const taken = names.map(({ at: [x, y] }) => ({ x, y, halfWidth: CALLOUT.halfMark }));
  /** @param {Room} room */
  const isFree = ({ x, y, halfWidth }) =>
    x + halfWidth < CANVAS_SIZE &&
    taken.every(
      (other) =>
        Math.abs(other.x - x) >= other.halfWidth + halfWidth ||
        Math.abs(other.y - y) >= CALLOUT.height,
    );
  return names.flatMap(({ at: [x, y], text }) => {
    const halfWidth = (CALLOUT.character * text.length) / 2;
    const aside = CALLOUT.halfMark + halfWidth + 2;
    const rooms = [0, -1, 1, -2, 2, -3, 3].flatMap((line) =>
      [aside, -aside].map((dx) => ({ x: x + dx, y: y + line * (CALLOUT.height + 1), halfWidth })),
    );
    const room = rooms.find(isFree) ?? rooms[0];
    taken.push(room);
    const written = label([room.x, room.y], text, { class: "callout" });
    if (room.y === y) return [written];
    const nearEnd = [room.x - Math.sign(room.x - x) * halfWidth, room.y];
    return [segment([[x, y], nearEnd], "leader"), written];
  });
}
