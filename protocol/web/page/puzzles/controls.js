// What the two puzzles' panels have in common.

import { clamp, input, select } from "../ui/dom.js";

const LEAPERS = {
  Knight: [1, 2],
  Camel: [1, 3],
  Zebra: [2, 3],
  Giraffe: [1, 4],
  Antelope: [3, 4],
};

/**
 * Ties the menu of named leapers `PREFIX-leaper` to the numbers `PREFIX-a` and `PREFIX-b`.
 * @param {string} prefix
 * @returns {() => number[]} Reads the leaper.
 */
export function leaperChoice(prefix) {
  const menu = select(`${prefix}-leaper`);
  const legs = [input(`${prefix}-a`), input(`${prefix}-b`)];
  const read = () => legs.map(wholeNumber);
  menu.append(...Object.entries(LEAPERS).map(([name, leap]) => new Option(name, leap.join())));
  menu.append(Object.assign(new Option("Other", ""), { disabled: true }));
  menu.addEventListener("change", () => {
    menu.value.split(",").forEach((length, index) => (legs[index].value = length));
  });
  for (const leg of legs) {
    leg.addEventListener("change", () => {
      menu.value = read()
        .sort((a, b) => a - b)
        .join();
      if (menu.selectedIndex < 0) menu.value = "";
    });
  }
  return read;
}

/**
 * A field's value, which is first brought into the field's range.
 * @param {HTMLInputElement} field
 */
export function wholeNumber(field) {
  const value = clamp(Math.round(field.valueAsNumber) || 0, Number(field.min), Number(field.max));
  field.valueAsNumber = value;
  return value;
}
