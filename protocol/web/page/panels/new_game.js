import { LEVELS } from "../game/levels.js";
import { byId, part, select } from "../ui/dom.js";
import { ask } from "../ui/notices.js";

/** @import { Terms } from "../game/match.js" */

const form = byId("new-game-form", HTMLFormElement);

select("level").append(
  ...LEVELS.map(({ name }, i) => new Option(`${i + 1} · ${name}`, `${i + 1}`)),
);

/**
 * The terms that the user picks; null if they cancel.
 * @param {Terms} last
 * @param {boolean} fromPosition
 * @returns {Promise<Terms | null>}
 */
export async function askForTerms(last, fromPosition) {
  const sides = /** @type {RadioNodeList} */ (form.elements.namedItem("human"));
  sides.value = last.human;
  select("level").value = `${last.level}`;
  select("time").value = last.time
    ? `${last.time.base / 60_000}+${last.time.increment / 1000}`
    : "";
  part("new-game-title").textContent = fromPosition ? "Play from this position" : "New game";
  if (!(await ask("new-game-dialog"))) return null;

  const [minutes, seconds] = select("time").value.split("+").map(Number);
  return {
    human: /** @type {Terms["human"]} */ (sides.value),
    level: Number(select("level").value),
    time: minutes ? { base: minutes * 60_000, increment: seconds * 1000 } : null,
  };
}
