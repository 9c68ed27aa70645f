// Moving a line, and turning a box, with a mouse or a finger.

/** `begin` is given the target and the place of a press. It returns what to do on each move. */
function followDrags(canvas, begin) {
  const place = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(canvas.getScreenCTM().inverse());
  let move = null;
  canvas.addEventListener("pointerdown", (event) => {
    move = event.button ? null : begin(event.target, place(event));
    if (move) canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => move?.(place(event)));
  for (const end of ["pointerup", "pointercancel"])
    canvas.addEventListener(end, () => (move = null));
  // A finger on the line moves the line. Anywhere else it scrolls the page.
  const hold = (event) => event.target.closest(".grip") && event.preventDefault();
  canvas.addEventListener("touchstart", hold, { passive: false });
}

/** The neuron of these weights whose line passes through a point of the box. */
function through(frame, weights, at, scale) {
  return new Neuron(weights, dot(weights, frame.inData(at)).roundedTo(scale.at(-1).step));
}

const sliding = (frame, neuron, scale) => (at) => through(frame, neuron.weights, at, scale);

/** The line swings about its middle, so that its `handle` follows the pointer. */
function swinging(frame, neuron, scale, handle) {
  const score = frame.plane(neuron);
  const [a, b] = frame.crossings(score);
  const pivot = a.map((value, j) => (value + b[j]) / 2);
  const normal = (at) => [pivot[1] - at[1], at[0] - pivot[0]];
  const side = Math.sign(score(normal(handle).map((value, j) => value + pivot[j])));
  // Weights near the sliders' ends leave the most directions to choose from.
  const length = least(frame.axes.map(({ span }, j) => span.times(scale[j].reach))).times(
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
    return through(frame, weights, pivot, scale);
  };
}
