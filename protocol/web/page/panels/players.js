// The bars above and below the board: who plays, what they have taken, and their time.

import { pieceImage } from "../board/pieces.js";
import { timeText } from "../game/clock.js";
import { placementOf } from "../game/fen.js";
import { opponentOf } from "../game/game.js";
import { colorOf, pieceName } from "../game/words.js";
import { part, setText } from "../ui/dom.js";
import { capitalised } from "../ui/notices.js";

/** @import { Clock } from "../game/clock.js" */
/** @import { Color, Game } from "../game/game.js" */

const LOW_TIME_MS = 15_000;

/**
 * @param {boolean} flipped
 * @returns {[string, Color][]}
 */
const seats = (flipped) => [
  ["top", flipped ? "white" : "black"],
  ["bottom", flipped ? "black" : "white"],
];

/**
 * @param {Game} game
 * @param {boolean} flipped
 * @param {Color | null} toMove
 */
export function showPlayers(game, flipped, toMove) {
  const present = new Set(placementOf(game.current.fen).values());
  const taken = [...placementOf(game.plies[0].fen).values()].filter((piece) => !present.has(piece));
  for (const [seat, color] of seats(flipped)) {
    part(`${seat}-player`).className = `player ${color} ${color === toMove ? "to-move" : ""}`;
    setText(part(`${seat}-name`), game.tags[capitalised(color)] ?? capitalised(color));
    const prizes = taken
      .filter((letter) => colorOf(letter) === opponentOf(color))
      .map((letter) => Object.assign(pieceImage(letter), { alt: `Taken: ${pieceName(letter)}` }));
    part(`${seat}-taken`).replaceChildren(...prizes);
  }
}

/**
 * @param {Clock | null} clock
 * @param {boolean} flipped
 */
export function showClock(clock, flipped) {
  for (const [seat, color] of seats(flipped)) {
    const face = part(`${seat}-clock`);
    face.hidden = !clock;
    if (!clock) continue;
    const left = clock.times[color];
    setText(face, timeText(left));
    face.ariaLabel = `${capitalised(color)}'s clock`;
    face.classList.toggle("running", clock.running === color);
    face.classList.toggle("low", left < LOW_TIME_MS);
  }
}
