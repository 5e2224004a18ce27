// What the tables say of a position and of each move in it.

import { moveLabel } from "../board/pieces.js";
import { sideToMove } from "../game/fen.js";
import { counted } from "../game/words.js";
import { html, part, refill, setText } from "../ui/dom.js";
import { capitalised } from "../ui/notices.js";

/** @import { Board } from "../board/board.js" */
/** @import { Endgame, Value } from "../protocol/engine.js" */

const EXAMPLES = {
  "Two elephants": "7/7/3e3/7/7/7/3E3/7/7 w",
  "Leap in time": "7/7/7/e6/7/T6/7/7/7 w",
  "One move wins": "7/7/7/6l/7/T6/2R4/7/7 w",
};

export class EndgamePanel {
  #board;
  #onMove;

  /**
   * @param {Board} board
   * @param {(move: string) => void} onMove
   * @param {(fen: string) => void} onExample
   */
  constructor(board, onMove, onExample) {
    this.#board = board;
    this.#onMove = onMove;
    part("endgame-examples").append(
      ...Object.entries(EXAMPLES).map(([name, fen]) =>
        html("button", { onclick: () => onExample(fen) }, name),
      ),
    );
  }

  /** The old rows stay, without effect, so that the page does not jump between positions. */
  wait() {
    part("endgame").ariaBusy = "true";
    this.#board.setNotes(new Map());
  }

  /**
   * @param {string} fen
   * @param {Endgame | null} endgame
   */
  show(fen, endgame) {
    Object.assign(part("endgame"), { ariaBusy: "false", hidden: !endgame });
    if (!endgame) return;
    setText(part("endgame-verdict"), verdict(fen, endgame));
    refill(
      part("endgame-moves"),
      endgame.moves.map((entry) => this.#row(fen, entry)),
    );
    this.#board.setNotes(
      new Map(
        endgame.moves.map((entry) => [entry.move, { text: brief(entry), kind: entry.result }]),
      ),
    );
  }

  /**
   * @param {string} fen
   * @param {Value & {move: string}} entry
   */
  #row(fen, entry) {
    const onclick = () => part("endgame").ariaBusy === "false" && this.#onMove(entry.move);
    const badge = html("span", { className: `badge ${entry.result}` }, brief(entry));
    return html("li", {}, html("button", { onclick }, moveLabel(fen, entry.move), badge));
  }
}

/** @param {Value} value */
const brief = ({ result, plies }) => capitalised(plies > 0 ? `${result} ${plies}` : result);

/**
 * @param {string} fen
 * @param {Value} value
 */
function verdict(fen, { result, plies }) {
  if (result === "draw") return "Drawn with best play";
  const verb = result === "win" ? "wins" : "loses";
  return `${capitalised(sideToMove(fen))} ${verb} in ${counted(plies, "ply", "plies")}`;
}
