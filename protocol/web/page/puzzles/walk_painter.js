// Paints a walk. Its y runs down the screen.

import { colorAt, JOURNEY } from "./colors.js";

/** @import { Place, Walk } from "../protocol/knight.js" */
/** @import { Viewport } from "./viewport.js" */

/** One stroke for each band of colour is far cheaper than one for each step. */
const BANDS = 96;
/** Pixels to a square from which the grid, and then the squares' numbers, appear. */
const GRID_SCALE = 14;
const NUMBER_SCALE = 36;
const GROUND = "#12161f";
const GRID = "#1f2634";
const INK = "#eef1f6";
const KNIGHT = "#39455e";
const TRAP = "#ff4d5e";

export class WalkPainter {
  #pen;
  #viewport;
  #width = 0;
  #height = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Viewport} viewport
   */
  constructor(canvas, viewport) {
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#viewport = viewport;
  }

  /**
   * @param {Walk} walk
   * @param {number} moves How many have been made.
   */
  paint({ path, blockers, trapped }, moves) {
    const { scale } = this.#viewport;
    const isCaught = trapped && moves === path.length - 1;
    this.#clear();
    if (scale >= GRID_SCALE) this.#grid();
    this.#path(path, moves);
    if (scale >= NUMBER_SCALE) path.slice(0, moves + 1).forEach((place) => this.#number(place));
    if (isCaught) blockers.forEach((place) => this.#mark(place, INK, false));
    this.#mark(path[0], colorAt(JOURNEY, 0), true);
    this.#mark(path[moves], isCaught ? TRAP : KNIGHT, true);
  }

  #clear() {
    const pen = this.#pen;
    ({ width: this.#width, height: this.#height } = this.#viewport);
    pen.canvas.width = this.#width * devicePixelRatio;
    pen.canvas.height = this.#height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    pen.fillStyle = GROUND;
    pen.fillRect(0, 0, this.#width, this.#height);
  }

  /** @param {{x: number, y: number}} point */
  #at(point) {
    return this.#viewport.toScreen(point, this.#width, this.#height);
  }

  #grid() {
    const { scale } = this.#viewport;
    const corner = this.#at({ x: 0.5, y: 0.5 });
    this.#pen.fillStyle = GRID;
    for (let x = corner.x % scale; x < this.#width; x += scale) {
      this.#pen.fillRect(x, 0, 1, this.#height);
    }
    for (let y = corner.y % scale; y < this.#height; y += scale) {
      this.#pen.fillRect(0, y, this.#width, 1);
    }
  }

  /**
   * @param {Place[]} path
   * @param {number} moves
   */
  #path(path, moves) {
    const pen = this.#pen;
    const band = Math.ceil(path.length / BANDS);
    // Hairlines are drawn many times faster than wide ones, which matters on a long walk.
    const width = Math.min(2.5, this.#viewport.scale / 8);
    pen.lineWidth = width < 1 ? 1 / devicePixelRatio : width;
    for (let first = 0; first < moves; first += band) {
      pen.beginPath();
      for (let step = first; step <= Math.min(first + band, moves); ++step) {
        const { x, y } = this.#at(path[step]);
        pen.lineTo(x, y);
      }
      pen.strokeStyle = colorAt(JOURNEY, first / path.length);
      pen.stroke();
    }
  }

  /** @param {Place} place */
  #number(place) {
    const { x, y } = this.#at(place);
    const { scale } = this.#viewport;
    if (x < -scale || y < -scale || x > this.#width + scale || y > this.#height + scale) return;
    const pen = this.#pen;
    pen.font = `${Math.min(16, scale * 0.3)}px system-ui, sans-serif`;
    Object.assign(pen, { strokeStyle: GROUND, fillStyle: INK, lineWidth: 6 });
    pen.strokeText(place.number, x, y, scale);
    pen.fillText(place.number, x, y, scale);
  }

  /**
   * @param {Place} place
   * @param {string} color
   * @param {boolean} solid
   */
  #mark(place, color, solid) {
    const pen = this.#pen;
    const { x, y } = this.#at(place);
    const { scale } = this.#viewport;
    pen.beginPath();
    pen.arc(x, y, Math.max(solid ? 6 : 3, scale * 0.42), 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: solid ? color : GROUND, strokeStyle: INK, lineWidth: 2 });
    pen.fill();
    pen.stroke();
    if (scale >= NUMBER_SCALE) this.#number(place);
  }
}
