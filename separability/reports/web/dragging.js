// Moving a line, and turning a box, with a mouse or a finger.

/** @typedef {(pointer: DOMPoint) => void} OnMove */

/**
 * Follows drags on a canvas. On a press `begin` says what each move does, or null for nothing.
 * @param {SVGSVGElement} canvas
 * @param {(target: Element, pointer: DOMPoint) => OnMove | null} begin
 */
function followDrags(canvas, begin) {
  /** @param {PointerEvent} event */
  const pointerOf = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(
      required(canvas.getScreenCTM()).inverse(),
    );
  /** @param {Event} event */
  const target = (event) => /** @type {Element} */ (event.target);
  /** @type {OnMove | null} */
  let move = null;
  canvas.addEventListener("pointerdown", (event) => {
    move = event.button ? null : begin(target(event), pointerOf(event));
    if (move) canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => move?.(pointerOf(event)));
  for (const end of ["pointerup", "pointercancel"])
    canvas.addEventListener(end, () => (move = null));
  // A finger on the line moves the line. Anywhere else it scrolls the page.
  /** @param {TouchEvent} event */
  const hold = (event) => target(event).closest(".grip") && event.preventDefault();
  canvas.addEventListener("touchstart", hold, { passive: false });
}

/**
 * The neuron of these weights whose line passes through a point of the box.
 * @param {Frame} frame
 * @param {Exact[]} weights
 * @param {BoxPoint} at
 * @param {Scale} scale
 */
function neuronThrough(frame, weights, at, scale) {
  return new Neuron(weights, dot(weights, frame.inData(at)).roundedTo(required(scale.at(-1)).step));
}

/**
 * A drag that carries a line along with the pointer, keeping its direction.
 * @param {Frame} frame
 * @param {Neuron} neuron
 * @param {Scale} scale
 * @returns {(at: BoxPoint) => Neuron}
 */
const sliding = (frame, neuron, scale) => (at) => neuronThrough(frame, neuron.weights, at, scale);

/**
 * A drag that swings a line about its middle, so that its `handle` follows the pointer.
 * @param {Frame} frame
 * @param {Neuron} neuron
 * @param {Scale} scale
 * @param {BoxPoint} handle
 * @returns {(at: BoxPoint) => Neuron}
 */
function swinging(frame, neuron, scale, handle) {
  const score = frame.plane(neuron);
  const [a, b] = frame.crossings(score);
  const pivot = a.map((value, j) => (value + b[j]) / 2);
  /** @param {BoxPoint} at */
  const normal = (at) => [pivot[1] - at[1], at[0] - pivot[0]];
  const side = Math.sign(score(normal(handle).map((value, j) => value + pivot[j])));
  // Weights near the sliders' ends leave the most directions to choose from.
  const length = least(frame.axes.map(({ span }, j) => span.times(required(scale[j].reach)))).times(
    exact("0.7"),
  );
  return (at) => {
    const direction = normal(at);
    const size = Math.hypot(...direction);
    if (!size) return neuron;
    const weights = direction.map((value, j) =>
      length
        .times(exact(((side * value) / size).toFixed(6)))
        .over(frame.axes[j].span)
        .roundedTo(scale[j].step),
    );
    return neuronThrough(frame, weights, pivot, scale);
  };
}
