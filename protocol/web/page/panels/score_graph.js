// The game's scores from first move to last. White's share grows from the bottom.

import { shareOf } from "../game/score.js";
import { part, svg } from "../ui/dom.js";

/** @import { Game } from "../game/game.js" */

export class ScoreGraph {
  #frame = part("graph");
  #last = 0;

  /** @param {(index: number) => void} goTo */
  constructor(goTo) {
    /** @param {PointerEvent} event */
    const scrub = ({ buttons, clientX }) => {
      const { left, width } = this.#frame.getBoundingClientRect();
      if (buttons === 1) goTo(Math.round(((clientX - left) / width) * this.#last));
    };
    this.#frame.addEventListener("pointerdown", scrub);
    this.#frame.addEventListener("pointermove", scrub);
  }

  /** @param {Game} game */
  show({ plies, last, cursor }) {
    this.#last = last;
    const points = plies.flatMap(({ score }, x) => (score ? [[x, 1 - shareOf(score)]] : []));
    this.#frame.hidden = last === 0;
    const chart = svg("svg", { viewBox: `0 0 ${last || 1} 1`, preserveAspectRatio: "none" });
    if (points.length > 0) {
      const area = `M${points[0][0]} 1L${points.join(" ")}V1Z`;
      chart.append(svg("path", { class: "area", d: area }));
    }
    chart.append(
      svg("path", { class: "level", d: `M0 .5H${last}` }),
      svg("path", { class: "cursor", d: `M${cursor} 0V1` }),
    );
    this.#frame.replaceChildren(chart);
  }
}
