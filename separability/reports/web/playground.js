"use strict";
// Weights are counted in tenths and points are integers over one denominator, so ties are exact.
for (const root of document.querySelectorAll(".playground")) {
  const set = JSON.parse(root.dataset.settings);
  const sliders = [...root.querySelectorAll("input")];
  const rows = root.querySelectorAll("tbody tr");
  const svg = root.querySelector("svg");
  const size = set.inputs.length;
  const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0);
  const signed = (value) => String(value).replace("-", "−");

  const corners = Array.from({ length: 2 ** size }, (_, k) =>
    set.inputs.map((_, j) => ((k >> j) & 1 ? set.high[j] : set.low[j])));
  const edges = corners.flatMap((corner, k) =>
    set.inputs.flatMap((_, j) => ((k >> j) & 1 ? [] : [[corner, corners[k | (1 << j)]]])));

  function project(point) {
    const [x, y, z] = point.map((value, j) => (value - set.low[j]) / (set.high[j] - set.low[j]));
    return size === 2 ? [30 + 260 * x, 270 - 260 * y] : [35 + 165 * x + 70 * y, 265 - 60 * y - 170 * z];
  }

  function draw(tag, attributes, text = "") {
    const element = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    svg.append(element);
  }

  function polygon(points, look) {
    const flat = points.map(project);
    const [x, y] = [0, 1].map((j) => flat.reduce((sum, p) => sum + p[j], 0) / flat.length);
    flat.sort((p, q) => Math.atan2(p[1] - y, p[0] - x) - Math.atan2(q[1] - y, q[0] - x));
    draw("polygon", { points: flat.join(" "), ...look });
  }

  function picture(score, holds) {
    svg.replaceChildren();
    const crossings = edges
      .filter(([a, b]) => score(a) > 0 !== score(b) > 0)
      .map(([a, b]) => a.map((v, j) => v + ((b[j] - v) * score(a)) / (score(a) - score(b))));
    if (size === 2) polygon([...crossings, ...corners.filter((c) => score(c) > 0)], { fill: "#cfe6f5" });
    polygon(crossings, { class: "boundary", fill: "#cfe6f5", stroke: "#0072B2", "stroke-width": 2 });
    for (const edge of edges) draw("polyline", { points: edge.map(project).join(" "), stroke: "#999" });
    set.inputs.forEach((name, j) => {
      const places = size === 2 ? [[160, 290, 0], [18, 140, -90]] : [[118, 286, 0], [250, 250, -41], [18, 180, -90]];
      const [x, y, turn] = places[j];
      draw("text", { transform: `translate(${x} ${y}) rotate(${turn})`, "text-anchor": "middle" }, name);
    });
    set.points.forEach((point, i) => {
      const [cx, cy] = project(point);
      if (!holds[i]) draw("rect", { x: cx - 11, y: cy - 11, width: 22, height: 22, fill: "none", stroke: "#D55E00", "stroke-width": 3 });
      draw("circle", { cx, cy, r: 6, fill: set.fires[i] ? "#000" : "#fff", stroke: "#000" });
      draw("text", { x: cx, y: cy - 15, "text-anchor": "middle" }, set.names[i]);
    });
  }

  function update() {
    const tenths = sliders.map((slider) => Math.round(10 * slider.value));
    const weights = tenths.slice(0, size);
    const threshold = (set.bias ? -1 : 1) * tenths[size] * set.denominator;
    const score = (point) => dot(weights, point) - threshold;
    const shown = (value) => signed(value / (10 * set.denominator));
    const holds = set.points.map((point, i) => {
      const s = score(point);
      const relation = set.relations[i];
      const right = { ">": s > 0, "≥": s >= 0, "<": s < 0, "≤": s <= 0 }[relation];
      const [left, against] = set.bias ? [s, 0] : [s + threshold, threshold];
      rows[i].cells[2].textContent = `${shown(left)} ${relation} ${shown(against)}`;
      rows[i].cells[3].textContent = right ? `✓ ${set.holds}` : `✗ ${set.fails}`;
      rows[i].className = right ? "holds" : "fails";
      return right;
    });
    sliders.forEach((slider, j) => (slider.nextElementSibling.value = signed(tenths[j] / 10)));
    root.querySelector("[role=status]").textContent = set.status.replace("#", holds.filter(Boolean).length);
    picture(score, holds);
  }

  sliders.forEach((slider, j) => {
    const reach = j < size ? set.reach : set.offsetReach;
    Object.assign(slider, { min: -reach, max: reach, value: set.start[j] });
    slider.addEventListener("input", update);
  });
  update();
}
