// One real server and one Chromium for all the tests, and a fresh profile for each.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** Generous, since the machine may be busy. */
const PATIENCE_MS = 90_000;

export const scratch = mkdtempSync(join(tmpdir(), "leaper-web-"));

/** Starts `leaper serve` on loopback. */
export async function serve(flags = [], port = 0) {
  const args = ["serve", "--nice", "0", "--port", "0", "--http-port", `${port}`, ...flags];
  const child = spawn(process.env.LEAPER_PROGRAM, args, {
    env: { ...process.env, XDG_DATA_HOME: scratch },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  const stop = () => (child.kill(), exited);
  for await (const line of createInterface(child.stdout)) {
    const address = line.match(/^listening http (.+:(\d+))$/);
    if (address) return { url: `http://${address[1]}/`, port: Number(address[2]), stop };
  }
  throw new Error("leaper serve ended before it listened");
}

export function launchChromium() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

let shared;

after(async () => {
  const [server, browser] = (await shared) ?? [];
  await Promise.all([server?.stop(), browser?.close()]);
  rmSync(scratch, { recursive: true });
});

/** A test that also fails on a script error, a breach of the policy, or a load from elsewhere. */
export function pageTest(name, body, options = {}) {
  test(name, async (t) => {
    const [server, browser] = await (shared ??= Promise.all([serve(), launchChromium()]));
    const context = await browser.newContext({
      baseURL: server.url,
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      ...options,
    });
    t.after(() => context.close());
    context.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => {
      if (/Content.Security.Policy|Trusted/i.test(message.text())) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).hostname !== "127.0.0.1") faults.push(request.url());
    });
    await body(await context.newPage(), t);
    assert.deepEqual(faults, []);
  });
}

/** Waits until `read` gives what is expected: a value, or text that matches. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const actual = await read();
    try {
      if (expected instanceof RegExp) assert.match(actual, expected);
      else assert.deepEqual(actual, expected);
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(50);
  }
}

export const sees = (page, selector, text) => eventually(() => page.textContent(selector), text);
export const holds = (page, selector, text) => eventually(() => page.inputValue(selector), text);
export const counts = (page, selector, n) => eventually(() => page.locator(selector).count(), n);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const cell = (square) => `[data-square="${square}"]`;
export const named = (page, square, name) =>
  eventually(() => page.getAttribute(cell(square), "aria-label"), name);

/** Opens the analysis board on a link's fields. */
export async function analyse(page, fields) {
  await page.goto(`#${new URLSearchParams(fields)}`);
  await holds(page, "#pgn", /\[Event/);
}

export async function move(page, text) {
  await page.click(`${cell(text.slice(0, 2))}.movable`);
  await page.click(`${cell(text.slice(2))}.target`);
}

/** Fills in the open dialog for a new game. */
export async function start(page, { side = "White", level = "1", time = "" } = {}) {
  await page.getByRole("radio", { name: side }).check();
  await page.selectOption("#level", level);
  await page.selectOption("#time", time);
  await press(page, "Start");
  await page.waitForSelector("#new-game-dialog", { state: "hidden" });
}

export async function newGame(page, terms, url = "/") {
  await page.goto(url);
  await sees(page, "#status-title", "Your move");
  await press(page, "New game");
  await start(page, terms);
}

export async function playFrom(page, fen, terms) {
  await analyse(page, { fen });
  await press(page, "Play from here");
  await start(page, terms);
  await page.waitForSelector("#status");
}

/** The lines that the page sends, as they go. */
export function recordSent(page) {
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  return sent;
}
