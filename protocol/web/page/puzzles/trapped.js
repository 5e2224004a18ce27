// The trapped knight: asks for the path, and plays it back.

import { counted } from "../game/words.js";
import { trappedWalk } from "../protocol/knight.js";
import { byId, input, onClick, part, select, setText } from "../ui/dom.js";
import { Task } from "../ui/task.js";
import { gradientOf, JOURNEY } from "./colors.js";
import { leaperChoice, wholeNumber } from "./controls.js";
import { Viewport } from "./viewport.js";
import { WalkPainter } from "./walk_painter.js";

/** @import { Place, Walk } from "../protocol/knight.js" */
/** @import { Session } from "../protocol/session.js" */

const PLAYBACK_MS = 9000;
/** The camera always takes in at least this many moves. */
const MOVES_IN_VIEW = 40;
const BOARDS_WITH_Y_UP = ["spiral", "diamond"];

export class TrappedView {
  #session;
  #canvas = byId("walk", HTMLCanvasElement);
  #slider = input("walk-step");
  #leaper = leaperChoice("walk");
  #viewport = new Viewport(this.#canvas, () => this.#takeCamera());
  #painter = new WalkPainter(this.#canvas, this.#viewport);
  #task = new Task((cause) => this.#fail(cause));
  /** @type {Walk | null} */
  #walk = null;
  /** Until the user pans or zooms, the camera draws back as the walk grows. */
  #autoCamera = true;
  #frame = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    part("walk-scale").style.background = gradientOf(JOURNEY);
    part("walk-form").addEventListener("change", () => this.#solve());
    this.#slider.addEventListener("input", () => this.#stop());
    onClick("walk-play", () => (this.#frame ? this.#stop() : this.#play()));
    onClick("zoom-in", () => this.#viewport.zoom(1.6));
    onClick("zoom-out", () => this.#viewport.zoom(1 / 1.6));
    onClick("zoom-fit", () => {
      this.#autoCamera = true;
      this.#draw();
    });
    new ResizeObserver(() => this.#draw()).observe(this.#canvas);
  }

  enter() {
    if (!this.#walk) this.#solve();
  }

  leave() {
    this.#task.cancel();
    this.#stop();
  }

  #solve() {
    const board = select("walk-board").value;
    const [start, limit] = [input("walk-start"), input("walk-limit")].map(wholeNumber);
    const puzzle = { board, leaper: this.#leaper(), start, limit };
    this.#walk = null;
    this.#stop();
    setText(part("walk-result"), "Walking…");
    setText(part("walk-fault"), "");
    this.#task.run(async (signal) => {
      const walk = await trappedWalk(this.#session, puzzle, signal);
      if (BOARDS_WITH_Y_UP.includes(board)) {
        for (const place of [...walk.path, ...walk.blockers]) place.y = -place.y;
      }
      this.#begin(walk);
    });
  }

  /** @param {string} cause */
  #fail(cause) {
    setText(part("walk-result"), "");
    setText(part("walk-fault"), cause);
  }

  /** @param {Walk} walk */
  #begin(walk) {
    const moves = walk.path.length - 1;
    const { number } = walk.path[moves];
    const ending = walk.trapped ? `Trapped on square ${number}` : `Still free on square ${number}`;
    setText(part("walk-result"), `${ending} after ${counted(moves, "move")}`);
    this.#walk = walk;
    this.#autoCamera = true;
    this.#slider.max = `${moves}`;
    this.#slider.valueAsNumber = moves;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.#draw();
    else this.#play();
  }

  /** Time runs as the cube root of the moves, so that the first jumps can be followed. */
  #play() {
    const total = Number(this.#slider.max);
    if (!this.#walk || total === 0) return this.#draw();
    const done = this.#slider.valueAsNumber % total;
    const began = performance.now() - Math.cbrt(done / total) * PLAYBACK_MS;
    const advance = () => {
      const share = Math.min(1, (performance.now() - began) / PLAYBACK_MS) ** 3;
      this.#slider.valueAsNumber = Math.round(share * total);
      this.#frame = share < 1 ? requestAnimationFrame(advance) : 0;
      this.#draw();
    };
    advance();
  }

  #stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#draw();
  }

  #takeCamera() {
    this.#autoCamera = false;
    if (!this.#frame) this.#draw();
  }

  #draw() {
    setText(part("walk-play"), this.#frame ? "Pause" : "Play");
    this.#canvas.classList.toggle("stale", !this.#walk);
    if (!this.#walk || this.#canvas.clientWidth === 0) return;
    const { path } = this.#walk;
    const moves = this.#slider.valueAsNumber;
    if (this.#autoCamera)
      this.#viewport.fit(boxAround(path.slice(0, Math.max(moves + 1, MOVES_IN_VIEW))));
    this.#painter.paint(this.#walk, moves);
    const where = `Move ${moves.toLocaleString("en")} · square ${path[moves].number}`;
    setText(part("walk-where"), where);
    this.#slider.ariaValueText = where;
  }
}

/** @param {Place[]} places */
function boxAround(places) {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { x, y } of places) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}
