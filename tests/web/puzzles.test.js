import assert from "node:assert/strict";
import { counts, eventually, pageTest, press, sees } from "./support.js";

async function set(page, selector, value) {
  await page.fill(selector, value);
  await page.press(selector, "Tab");
}

pageTest("the trapped knight is drawn, pans and zooms, on any board", async (page) => {
  await page.goto("#trapped");
  await sees(page, "#walk-result", "Trapped on square 2084 after 2,015 moves");
  await sees(page, "#walk-where", "Move 2,015 · square 2084");
  const picture = () => page.$eval("canvas", (canvas) => canvas.toDataURL());
  const whole = await picture();
  await press(page, "Zoom in");
  const zoomed = await picture();
  await page.dragAndDrop("#walk", "#walk", { targetPosition: { x: 50, y: 50 } });
  assert.equal(new Set([whole, zoomed, await picture()]).size, 3);
  await press(page, "Fit");
  assert.ok((await picture()) === whole);

  await press(page, "Play");
  await sees(page, "#walk-where", /^Move [1-9]\d* /);
  await page.selectOption("#walk-board", "antidiagonal");
  await sees(page, "#walk-result", /^Trapped on square 1378 /);
  await set(page, "#walk-limit", "100");
  await page.selectOption("#walk-leaper", "Zebra");
  await eventually(() => page.inputValue("#walk-b"), "3");
  await set(page, "#walk-a", "0");
  await set(page, "#walk-b", "0");
  await sees(page, "#walk-fault", /0/);
});

pageTest("the heat map follows the slider and the chosen square", async (page) => {
  await page.goto("#chances");
  await sees(page, "#heat-result", "0.875");
  await counts(page, "#heat div", 64);
  await page.press("#heat-steps", "ArrowLeft");
  await sees(page, "#heat-result", "1");
  await page.click("#heat div");
  await sees(page, "#heat-result", "0.25");
  await sees(page, "#heat .chosen", "25%");
  await set(page, "#heat-columns", "3");
  await counts(page, "#heat div", 24);
});
