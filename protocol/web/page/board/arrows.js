import { FILES, RANKS, squaresOf } from "../game/fen.js";
import { svg } from "../ui/dom.js";

/** @typedef {{move: string, kind: "best" | "other" | "hint"}} Arrow */

/** In squares. */
const SHAFT_WIDTHS = { best: 0.17, hint: 0.17, other: 0.11 };
const TAIL_GAP = 0.34;

/**
 * An arrow on the board as White sees it, in units of a square.
 * @param {Arrow} arrow
 */
export function arrowShape({ move, kind }) {
  const [[x, y], [toX, toY]] = squaresOf(move).map((square) => [
    FILES.indexOf(square[0]) + 0.5,
    RANKS.length - RANKS.indexOf(square[1]) - 0.5,
  ]);
  const tip = Math.hypot(toX - x, toY - y) + 0.08;
  const half = SHAFT_WIDTHS[kind] / 2;
  const [neck, barb] = [tip - half * 4.2, half * 2.8];
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return svg("path", {
    class: kind,
    d: `M${TAIL_GAP} ${-half}H${neck}V${-barb}L${tip} 0L${neck} ${barb}V${half}H${TAIL_GAP}Z`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  });
}
