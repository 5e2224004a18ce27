// One real server and one browser for all the tests, and a fresh profile for each.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BROWSER, launch } from "./browsers.js";
import { serve } from "./servers.js";

/** Generous, since the machine may be busy. */
const PATIENCE_MS = Number(process.env.LEAPER_PATIENCE_MS ?? 90_000);
export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 640, hasTouch: true };

/**
 * Firefox counts these among a page's errors: a WebSocket that fails, and a load that a reload cuts
 * off. A file that the service worker cannot supply has other words, and is still a fault.
 */
const FIREFOX_NOTICES = [" ws://", "intercepted the request and encountered an unexpected error"];

let sharedServer;
let sharedBrowser;
/** The running test's server, window size and faults. */
let current;

after(async () => {
  await Promise.all([(await sharedServer)?.stop(), (await sharedBrowser)?.close()]);
});

/** A test that also fails on a script error or a breach of the content security policy. */
export function pageTest(
  name,
  body,
  { viewport = DESKTOP, only = BROWSER, serverless = false } = {},
) {
  test(name, { skip: only !== BROWSER && `needs ${only}` }, async (t) => {
    const [server, browser] = await Promise.all([
      serverless ? null : (sharedServer ??= serve()),
      (sharedBrowser ??= launch(PATIENCE_MS)),
    ]);
    const context = await browser.createBrowserContext();
    t.after(() => context.close());
    current = { url: server?.url, context, viewport, faults: [] };
    await body(await newTab(), t);
    assert.deepEqual(current.faults, []);
  });
}

/** A tab that shares its storage with the test's others. */
export async function newTab() {
  const { context, viewport, faults } = current;
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (/** @type {Error} */ { message }) => {
    if (!FIREFOX_NOTICES.some((notice) => message.includes(notice))) faults.push(message);
  });
  await page.setViewport(viewport);
  await page.evaluateOnNewDocument(() => {
    addEventListener("securitypolicyviolation", (event) => {
      throw new Error(`${event.violatedDirective} forbids ${event.blockedURI}`);
    });
  });
  return page;
}

/** Gives the test a server of its own. */
export async function useServer(t, starting) {
  const server = await starting;
  t.after(() => server.stop());
  current.url = server.url;
  return server;
}

/** Goes to an address relative to the test's server. */
export async function open(page, address = "") {
  const url = new URL(address, current.url).href;
  const staysInPage = url.includes("#") && page.url().split("#")[0] === url.split("#")[0];
  if (staysInPage) await page.evaluate((url) => location.assign(url), url);
  else await page.goto(url);
}

/** Waits until `read` gives what is expected: a value, or text that matches. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      const actual = await read();
      if (expected instanceof RegExp) assert.match(actual, expected);
      else assert.deepEqual(actual, expected);
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(25);
  }
}

/** A property of each element that is shown. */
export const all = (page, selector, property = "textContent") =>
  page.evaluate(
    (selector, property) =>
      [...document.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility() || element.matches("option"))
        .map((element) => element[property] ?? element.getAttribute(property)),
    selector,
    property,
  );
export const read = async (page, selector, property) => (await all(page, selector, property))[0];

export const sees = (page, selector, text) => eventually(() => read(page, selector), text);
export const lists = (page, selector, texts) => eventually(() => all(page, selector), texts);
export const holds = (page, selector, text) =>
  eventually(() => read(page, selector, "value"), text);
export const counts = (page, selector, n) =>
  eventually(async () => (await all(page, selector)).length, n);
export const cell = (square) => `[data-square="${square}"]`;
export const named = (page, square, name) =>
  eventually(() => read(page, cell(square), "ariaLabel"), name);

/** Waits until an element is shown, enabled and uncovered, and gives its middle. */
export async function reach(page, selector, name = null) {
  let point;
  const find = (selector, name) => {
    const element = [...document.querySelectorAll(selector)].find(
      (each) =>
        each.checkVisibility() &&
        !each.matches(":disabled, body:has(:modal) :not(:modal *)") &&
        (name === null || (each.ariaLabel ?? each.textContent.trim()) === name),
    );
    for (const block of element ? ["nearest", "center", "end"] : []) {
      element.scrollIntoView({ block });
      const box = element.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
      if (element.contains(document.elementFromPoint(x, y))) return { x, y };
    }
  };
  await eventually(async () => {
    point = await page.evaluate(find, selector, name);
    return point ? "in reach" : (name ?? selector);
  }, "in reach");
  return point;
}

export async function click(page, selector, name = null) {
  const { x, y } = await reach(page, selector, name);
  await page.mouse.click(x, y);
}

export async function tap(page, selector) {
  const { x, y } = await reach(page, selector);
  await page.touchscreen.tap(x, y);
}

/** Clicks the button, link or label with this name. */
export const press = (page, name) => click(page, "button, a, label", name);

export async function drag(page, from, to) {
  const [start, end] = [await reach(page, from), await reach(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 2 });
  await page.mouse.up();
}

/** Replaces a field's text as typing would, and leaves the focus there. */
export async function fill(page, selector, text) {
  await reach(page, selector);
  await page.$eval(
    selector,
    (field, text) => {
      field.focus();
      field.select();
      document.execCommand(text ? "insertText" : "delete", false, text);
    },
    text,
  );
}

export async function choose(page, selector, value) {
  await reach(page, selector);
  await page.select(selector, value);
}

export async function chord(page, modifier, key) {
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

/** Opens the analysis board on a link's fields. The engine stays off unless it is wanted. */
export async function analyse(page, fields, { engine = false } = {}) {
  await open(page, `#${new URLSearchParams(fields)}`);
  await eventually(() => page.evaluate(() => history.state && location.hash), "#analyse");
  if ((await read(page, "#engine-on", "checked")) !== engine) {
    await page.$eval("#engine-on", (control) => control.click());
  }
  await holds(page, "#pgn", /\[Event/);
}

/** Plays moves by clicking their squares. */
export async function move(page, ...moves) {
  for (const text of moves) {
    await click(page, `${cell(text.slice(0, 2))}.movable`);
    await click(page, `${cell(text.slice(2))}.target`);
  }
}

/** Fills in the open dialog for a new game. */
export async function askForGame(
  page,
  { side = "White", level = "1", time = "", rules = "" } = {},
) {
  await press(page, side);
  await choose(page, "#level", level);
  await choose(page, "#time", time);
  if (rules) await choose(page, "#new-rules", rules);
  await press(page, "Start");
  await counts(page, "#new-game-dialog", 0);
}

/** The same, and waits until the board shows that game. */
export async function start(page, terms) {
  await askForGame(page, terms);
  await counts(page, "#board[aria-busy=true]", 0);
}

export async function newGame(page, terms) {
  await open(page);
  await sees(page, "#status-title", "Your move");
  await press(page, "New game");
  await start(page, terms);
}

export async function playFrom(page, fen, terms) {
  await analyse(page, { fen });
  await press(page, "Play from here");
  await start(page, terms);
  await counts(page, "#status", 1);
}

/** Lets the test move the page's clocks on. Call it before the page opens. */
export async function controlTime(page) {
  await page.evaluateOnNewDocument(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + (window["skipped"] ?? 0);
  });
  return (milliseconds) =>
    page.evaluate((more) => (window["skipped"] = (window["skipped"] ?? 0) + more), milliseconds);
}

/** Fills the browser's storage before the page first opens. */
export const store = (page, records) =>
  page.evaluateOnNewDocument((records) => {
    if (location.protocol !== "http:" || localStorage.length > 0) return;
    for (const [key, value] of Object.entries(records)) {
      localStorage.setItem(key, JSON.stringify(value));
    }
  }, records);
