import assert from "node:assert/strict";
import { cell, counts, named, newGame, pageTest, sees } from "./support.js";

const VIEWS = ["play", "analyse", "setup", "trapped", "chances"];

async function open(page, view) {
  await page.goto(`#${view}`);
  await page.waitForSelector(`body[data-view=${view}]`);
}

pageTest("the keyboard alone makes a move, which is announced", async (page) => {
  await newGame(page, { side: "Both sides" });
  await sees(page, "#status-title", "White to move");
  await page.focus("#console-toggle");
  for (const key of ["Tab", "ArrowLeft", "Enter", "ArrowRight", "Space"]) {
    await page.keyboard.press(key);
  }
  await sees(page, "#announcer", "White wolf c3 to d3");
});

pageTest("squares and controls have names", async (page) => {
  await page.goto("/");
  await named(page, "a9", "a9, black lion, strength 7");
  await named(page, "b4", "b4, water");
  await named(page, "d2", "d2, white's trap");
  await named(page, "d9", "d9, black's den");
  for (const view of VIEWS) {
    await open(page, view);
    const nameless = /- (button|link|textbox|combobox|slider|spinbutton|checkbox|gridcell)\b(?! ")/;
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), nameless);
  }
});

pageTest(
  "every view fits a phone, and fingers move pieces",
  async (page) => {
    await page.goto("/");
    await page.tap(`${cell("a3")}.movable`);
    await page.tap(cell("a4"));
    await counts(page, "#moves button", 2);
    for (const view of VIEWS) {
      await open(page, view);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340, view);
    }
  },
  { viewport: { width: 340, height: 700 }, hasTouch: true },
);

pageTest("the page follows the light or dark setting", async (page) => {
  await page.goto("/");
  const red = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    const color = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    return Number(color.match(/\d+/)[0]);
  };
  assert.ok((await red("light")) > 200);
  assert.ok((await red("dark")) < 50);
});
