// Explains the rules in force, as the server states them, and lets them be changed.

import { rankedPiece } from "../board/pieces.js";
import { animalOf } from "../game/words.js";
import { html, input, part, select } from "../ui/dom.js";
import { capitalised } from "../ui/notices.js";

/** @import { Rules } from "../protocol/referee.js" */

export class RulesPanel {
  #preset = select("preset");
  #moveLimit = input("move-limit");
  /** @type {Rules | null} */
  #rules = null;
  /** @type {HTMLInputElement[]} */
  #switches = [];

  /** @param {(rules: string) => void} onChange */
  constructor(onChange) {
    this.#preset.addEventListener("change", () => onChange(this.#preset.value));
    part("switches").addEventListener("change", () => onChange(this.#choice()));
    this.#moveLimit.addEventListener("change", () => onChange(this.#choice()));
  }

  /**
   * @param {string} name
   * @param {Rules} rules
   */
  show(name, rules) {
    if (!this.#rules) this.#build(rules);
    if (rules !== this.#rules) explain(rules);
    const [preset, ...changes] = name.split(" ");
    this.#preset.value = changes.length > 0 ? "" : preset;
    rules.switches.forEach(({ on }, index) => (this.#switches[index].checked = on));
    if (rules !== this.#rules || document.activeElement !== this.#moveLimit) {
      this.#moveLimit.value = `${rules.moveLimit}`;
    }
    part("rules-name").textContent = changes.length > 0 ? "Custom" : capitalised(preset);
    this.#rules = rules;
  }

  /** @param {Rules} rules */
  #build({ presets, switches }) {
    this.#preset.prepend(...presets.map((name) => new Option(capitalised(name), name)));
    this.#switches = switches.map(({ name }) => html("input", { type: "checkbox", name }));
    const labels = switches.map(({ meaning }, index) =>
      html("label", { className: "check" }, this.#switches[index], meaning),
    );
    part("switches").replaceChildren(...labels);
  }

  /** Every switch is stated, so any preset serves as the base. */
  #choice() {
    const switches = this.#switches.map(({ name, checked }) => `${name}=${checked}`);
    return [this.#rules?.presets[0], ...switches, `MoveLimit=${this.#moveLimit.value}`].join(" ");
  }
}

/** @param {Rules} rules */
function explain({ strengths, switches }) {
  const inForce = switches.map(({ name, on }) => `${name}=${on}`);
  for (const phrase of part("primer").querySelectorAll("[data-rule]")) {
    phrase.toggleAttribute("hidden", !inForce.includes(phrase.getAttribute("data-rule") ?? ""));
  }
  const ladder = [...strengths].sort(([, a], [, b]) => b - a);
  part("strengths").replaceChildren(
    ...ladder.map(([letter, strength]) =>
      html("li", {}, rankedPiece(letter, strength), capitalised(animalOf(letter))),
    ),
  );
}
