// The mouse, fingers and the keyboard on the board's grid.

/**
 * @typedef {object} Controls
 * @property {() => string | null} selected
 * @property {(square: string | null) => void} select
 * @property {(square: string) => void} activate Moves to the square, or else selects it.
 * @property {(from: string, to: string) => boolean} tryMove
 * @property {(square: string) => HTMLElement | undefined} pieceOn
 */

const DRAG_THRESHOLD_PIXELS = 4;

/** @type {Record<string, [number, number]>} Rows and columns on the screen. */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {HTMLElement} grid
 * @param {Controls} controls
 */
export function listenForGestures(grid, controls) {
  grid.addEventListener("pointerdown", (event) => press(grid, controls, event));
  grid.addEventListener("keydown", (event) => type(grid, controls, event));
  // A click takes no focus, so the arrow keys go on stepping through the game.
  grid.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  // A screen reader clicks without a pointer.
  grid.addEventListener("click", (event) => {
    const square = squareOf(event.target);
    if (square && event.detail === 0) toggle(controls, square);
  });
}

/** @param {EventTarget | null} target */
const squareOf = (target) => (target instanceof HTMLElement ? target.dataset.square : undefined);

/**
 * @param {Controls} controls
 * @param {string} square
 */
function toggle(controls, square) {
  if (controls.selected() === square) controls.select(null);
  else controls.activate(square);
}

/**
 * @param {HTMLElement} grid
 * @param {Controls} controls
 * @param {PointerEvent} down
 */
function press(grid, controls, down) {
  const from = squareOf(down.target);
  if (!from || down.button !== 0 || !down.isPrimary) return;
  const wasSelected = controls.selected() === from;
  controls.activate(from);
  const piece = controls.selected() === from && controls.pieceOn(from);
  if (!piece) return;

  const held = new AbortController();
  const { signal } = held;
  const home = /** @type {HTMLElement} */ (down.target).getBoundingClientRect();
  let dragged = false;
  /** @param {PointerEvent} event */
  const follow = ({ clientX, clientY }) => {
    dragged ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > DRAG_THRESHOLD_PIXELS;
    if (!dragged) return;
    const [x, y] = [clientX - home.x - home.width / 2, clientY - home.y - home.height / 2];
    piece.classList.add("dragged");
    piece.style.transform = `translate(${x}px, ${y}px)`;
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    held.abort();
    const to = squareOf(document.elementFromPoint(event.clientX, event.clientY));
    if (event.type === "pointerup" && to && to !== from) controls.tryMove(from, to);
    if (to === from ? wasSelected : dragged) controls.select(null);
    piece.style.transform = "";
    // Layout is forced first, so that the piece does not glide in from its old square.
    piece.getBoundingClientRect();
    piece.classList.remove("dragged");
  };
  grid.setPointerCapture(down.pointerId);
  grid.addEventListener("pointermove", follow, { signal });
  grid.addEventListener("pointerup", release, { signal });
  grid.addEventListener("pointercancel", release, { signal });
}

/**
 * @param {HTMLElement} grid
 * @param {Controls} controls
 * @param {KeyboardEvent} event
 */
function type(grid, controls, event) {
  const square = squareOf(event.target);
  if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter" || event.key === " ") toggle(controls, square);
  else if (event.key === "Escape") controls.select(null);
  else if (event.key in STEPS) moveFocus(grid, square, STEPS[event.key]);
  else return;
  event.preventDefault();
}

/**
 * @param {HTMLElement} grid
 * @param {string} square
 * @param {[number, number]} step
 */
function moveFocus(grid, square, [down, right]) {
  const rows = [...grid.children].map((row) => [...row.children]);
  const row = rows.findIndex((cells) => cells.map(squareOf).includes(square));
  const next = rows[row + down]?.[rows[row].map(squareOf).indexOf(square) + right];
  if (!(next instanceof HTMLElement)) return;
  for (const cell of rows.flat()) cell.setAttribute("tabindex", cell === next ? "0" : "-1");
  next.focus();
}
