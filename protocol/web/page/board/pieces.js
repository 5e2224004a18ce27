import { animalOf, colorOf, describeMove } from "../game/words.js";
import { html } from "../ui/dom.js";

/**
 * A piece's picture. Whatever holds it gives it its name.
 * @param {string} letter
 */
export const pieceImage = (letter) =>
  html("img", { src: `art/${colorOf(letter)}-${animalOf(letter)}.svg`, alt: "", draggable: false });

/**
 * A piece's picture with its strength in the corner.
 * @param {string} letter
 * @param {number | undefined} strength
 */
export const rankedPiece = (letter, strength) =>
  html(
    "span",
    { className: `ranked ${colorOf(letter)}` },
    pieceImage(letter),
    html("b", {}, `${strength ?? ""}`),
  );

/**
 * A move as its piece's picture and its squares.
 * @param {string} fen The position before the move.
 * @param {string} move
 */
export function moveLabel(fen, move) {
  const { letter, written, spoken } = describeMove(fen, move);
  const properties = { className: "move", role: "img", ariaLabel: spoken };
  return html("span", properties, pieceImage(letter), written);
}
