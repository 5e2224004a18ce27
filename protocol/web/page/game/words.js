// Pieces, moves and results in English.

import { capitalised } from "../ui/notices.js";
import { placementOf, squaresOf } from "./fen.js";
import { opponentOf } from "./game.js";

/** @import { Outcome } from "../protocol/referee.js" */
/** @import { Color } from "./game.js" */

/** @type {Record<string, string>} */
export const ANIMALS = {
  E: "elephant",
  L: "lion",
  T: "tiger",
  P: "panther",
  D: "dog",
  W: "wolf",
  C: "cat",
  R: "rat",
};

/** @param {string} letter */
export const animalOf = (letter) => ANIMALS[letter.toUpperCase()];

/**
 * @param {string} letter
 * @returns {Color}
 */
export const colorOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/** @param {string} letter */
export const pieceName = (letter) => `${colorOf(letter)} ${animalOf(letter)}`;

/**
 * @param {string} fen The position before the move.
 * @param {string} move
 */
export function describeMove(fen, move) {
  const placement = placementOf(fen);
  const [from, to] = squaresOf(move);
  const letter = placement.get(from) ?? "";
  const victim = placement.get(to);
  const capture = victim ? `, takes the ${animalOf(victim)}` : "";
  return {
    letter,
    written: `${from}${victim ? "×" : "–"}${to}`,
    spoken: `${capitalised(pieceName(letter))} ${from} to ${to}${capture}`,
  };
}

/** @param {Outcome} outcome */
export function describeOutcome({ winner, reason }) {
  if (winner === "draw") {
    /** @type {Record<string, string>} */
    const reasons = {
      stalemate: "There is no legal move.",
      repetition: "The position came up for the third time.",
      "move-limit": "Too many moves went by without a capture.",
    };
    return { title: "Draw", detail: reasons[reason] ?? reason };
  }
  const [victor, loser] = [winner, opponentOf(winner)].map(capitalised);
  /** @type {Record<string, string>} */
  const reasons = {
    den: `${victor} entered the den.`,
    wipeout: `${loser} has no animals left.`,
    stalemate: `${loser} has no legal move.`,
    time: `${loser} ran out of time.`,
    resignation: `${loser} resigned.`,
  };
  return { title: `${victor} wins`, detail: reasons[reason] ?? reason };
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
