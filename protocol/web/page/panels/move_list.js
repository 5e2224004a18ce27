import { moveLabel } from "../board/pieces.js";
import { moveNumberOf, sideToMove } from "../game/fen.js";
import { button, html, part } from "../ui/dom.js";

/** @import { Game, Ply } from "../game/game.js" */

export class MoveList {
  #list = part("moves");
  /** @type {Ply[]} */
  #plies = [];
  /** @type {HTMLElement[]} By ply. */
  #buttons = [];
  #goTo;

  /** @param {(index: number) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /** @param {Game} game */
  show(game) {
    const hadFocus = this.#list.contains(document.activeElement);
    if (game.plies !== this.#plies) this.#fill(game);
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    const current = this.#buttons[game.cursor];
    if (current) {
      Object.assign(current, { ariaCurrent: "step", tabIndex: 0 });
      if (hadFocus) current.focus({ preventScroll: true });
    }
    // Not scrollIntoView(), which would also scroll the board off a small screen.
    this.#list.scrollTop = current ? current.offsetTop - this.#list.clientHeight / 2 : 0;
    for (const id of ["first", "previous"]) button(id).ariaDisabled = `${game.cursor === 0}`;
    for (const id of ["next", "last"]) button(id).ariaDisabled = `${game.cursor === game.last}`;
    part("main-line").hidden = !game.variation;
  }

  /** @param {Game} game */
  #fill({ plies, variation }) {
    this.#plies = plies;
    this.#buttons = [];
    this.#list.replaceChildren();
    let row = html("li");
    for (let index = 1; index < plies.length; ++index) {
      const { fen } = plies[index - 1];
      if (index === 1 || sideToMove(fen) === "white") {
        row = html("li", {}, html("span", { className: "number" }, `${moveNumberOf(fen)}`));
        this.#list.append(row);
      }
      const properties = {
        className: sideToMove(fen),
        tabIndex: -1,
        onclick: () => this.#goTo(index),
      };
      this.#buttons[index] = html("button", properties, moveLabel(fen, plies[index].move));
      this.#buttons[index].classList.toggle("variation", index > (variation?.fork ?? Infinity));
      row.append(this.#buttons[index]);
    }
  }
}
