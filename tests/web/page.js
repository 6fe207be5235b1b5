// Running each test of the page on both transports, and the steps that the tests share.
/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { NAPKIN, startBrowser, startServer, startSite } from "./support.js";

const [server, site, chromium, firefox] = await Promise.all([startServer(), startSite(), startBrowser(), startBrowser("firefox")]);
after(() => Promise.all([chromium.close(), firefox.close()]).finally(() => [server.stop(), site.stop()]));

export const SERVED = { name: "napkin web", host: server, browser: chromium };
export const SITE = { name: "the site", host: site, browser: chromium };
export const IN_FIREFOX = { name: "the site in Firefox", host: site, browser: firefox };
export const EVERYWHERE = [SERVED, SITE, IN_FIREFOX];

/** An unfinished game with mistakes in it. */
export const THROWN_GAME = { start: "dots 3x3", moves: "0 1 2 3 6 8 10 4 9" };

/** @type {(name: string, game: Record<string, string>, steps: (page: Page) => Promise<void>, ways?: typeof EVERYWHERE) => void} */
export function onPage(name, game, steps, ways = [SERVED, SITE]) {
  for (const { name: way, host, browser } of ways) {
    test(`${name} (${way})`, { timeout: 90_000 }, async (context) => {
      const windows = await browser.newContext();
      context.after(() => windows.close());
      const page = await windows.newPage();
      page.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => request.url().includes(new URL(host.address).host) || faults.push(request.url()));
      await page.goto(`${host.address}#${new URLSearchParams({ start: "dots 3x3", ...game })}`);
      await page.waitForSelector(".board");
      await steps(page);
      assert.deepEqual(faults, []);
    });
  }
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });

/** @type {(page: Page, selector: string, count: number) => Promise<void>} */
export const counts = async (page, selector, count) => {
  if (count > 0) await page.locator(selector).nth(count - 1).waitFor({ state: "attached" });
  await page.locator(selector).nth(count).waitFor({ state: "detached" });
};

/** @type {(page: Page, name: string) => Promise<void>} */
export const clickMove = (page, name) => page.click(`.board [data-play="${name}"]`);

/** @type {(page: Page, text: string) => Promise<void>} */
export async function paste(page, text) {
  if (!(await page.isVisible("#pasted"))) await page.click("#open");
  await page.fill("#pasted", text);
  await page.click("#open-form .main");
}

/** @type {(page: Page) => Promise<string>} */
export async function savedGame(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  return readFileSync(await download.path(), "utf8");
}

/** @type {(...words: string[]) => any[]} Each line that a command answers in JSON. */
export function napkin(...words) {
  const lines = execFileSync(NAPKIN, [...words, "--json", "--notation", "dots"], { encoding: "utf8" });
  return lines.trim().split("\n").map((line) => JSON.parse(line));
}

/** @type {(page: Page, ...parts: string[]) => Promise<void>} Each is whole in the window, and no frame round it cuts it off. */
export async function inSight(page, ...parts) {
  for (const part of parts) {
    /** @type {number | null} */
    let share = null;
    // An answer from the engine can redraw the part while it is measured, and the old one says nothing of the new.
    while (share === null) {
      share = await page.locator(part).evaluate(
        (shown) => new Promise((resolve) => new IntersectionObserver(([entry]) => resolve(shown.isConnected ? entry.intersectionRatio : null)).observe(shown)),
      );
    }
    assert.ok((await page.isVisible(part)) && share > 0.98, `${Math.round(100 * share)}% of ${part} is in sight`);
  }
}

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @type {(page: Page) => Promise<string>} Takes the first free line at each turn, and returns the result. */
export async function playOut(page) {
  for (;;) {
    await sees(page, "#turn", /to move|wins|draw/);
    const turn = (await page.textContent("#turn")) ?? "";
    if (!turn.includes("to move")) return turn;
    const drawn = await page.locator(".board .line").count();
    await page.locator(".board [data-play]").first().click();
    await page.locator(".board .line").nth(drawn).waitFor({ state: "attached" });
  }
}

/** @type {(page: Page, dialog: string, side: number) => Promise<void>} In Firefox, `fill` would add to the number. */
export async function setSize(page, dialog, side) {
  for (const count of ["rows", "columns"]) {
    await page.$eval(`#${dialog}-${count}`, (input, side) => Object.assign(input, { value: side }), side);
  }
}
