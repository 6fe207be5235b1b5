// The main jobs of the page, end to end in Chromium.
/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { NAPKIN, startBrowser, startServer } from "./support.js";

const [server, browser] = await Promise.all([startServer("dots", "3x3"), startBrowser()]);
after(() => browser.close().finally(server.stop));

/** An unfinished game with mistakes in it. */
const THROWN_GAME = { start: "dots 3x3", moves: "0 1 2 3 6 8 10 4 9" };

/** @type {(name: string, game: Record<string, string>, steps: (page: Page) => Promise<void>) => void} */
function onPage(name, game, steps) {
  test(name, async (context) => {
    const page = await browser.newPage();
    context.after(() => page.close());
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(new URL(server.address).host) || faults.push(request.url()));
    await page.goto(`${server.address}#${new URLSearchParams(game)}`);
    await page.waitForSelector(".board");
    await steps(page);
    assert.deepEqual(faults, []);
  });
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });

/** @type {(page: Page, selector: string, count: number) => Promise<void>} */
const counts = async (page, selector, count) => {
  if (count > 0) await page.locator(selector).nth(count - 1).waitFor({ state: "attached" });
  await page.locator(selector).nth(count).waitFor({ state: "detached" });
};

/** @type {(page: Page, name: string) => Promise<void>} */
const clickMove = (page, name) => page.click(`.board [data-play="${name}"]`);

/** @type {(page: Page, text: string) => Promise<void>} */
async function paste(page, text) {
  if (!(await page.isVisible("#pasted"))) await page.click("#open");
  await page.fill("#pasted", text);
  await page.click("#open-form .main");
}

onPage("every move's value is on the board, as napkin solve gives it", {}, async (page) => {
  await clickMove(page, "a3-b3");
  await counts(page, ".value.proven", 11);
  const words = "solve dots 3x3 --moves 0 --all-moves --json --notation dots".split(" ");
  const { moves, value } = JSON.parse(execFileSync(NAPKIN, words, { encoding: "utf8" }));
  for (const [name, worth] of Object.entries(moves)) {
    const label = page.locator(`.value[data-move="${name}"]`);
    assert.equal(Number((await label.textContent())?.replace("\u2212", "-")), worth);
    assert.equal((await label.getAttribute("class"))?.includes("best"), worth === value);
  }
  await sees(page, "#verdict", "A wins by 2 with best play");
  await page.click("#line button:last-child");
  await sees(page, "#turn", "A wins");
});

onPage("keys step, try a variation and undo, and a reload loses nothing", THROWN_GAME, async (page) => {
  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await sees(page, "#moves [aria-current=true] .number", "2");
  await counts(page, ".played", 1);
  await page.keyboard.press("/");
  await page.keyboard.type("11 a1-b1\n");
  await counts(page, "#moves li", 4);
  await page.reload();
  await counts(page, ".board .line", 4);
  await page.keyboard.press("u");
  await counts(page, "#moves li", 3);
  await page.keyboard.press("Escape");
  await counts(page, "#moves li", 9);
  await counts(page, ".board .line", 2);
});

onPage("a mistake is found, and retried with the answer hidden", THROWN_GAME, async (page) => {
  await counts(page, "#graph rect.proven", 10);
  const words = ["review", THROWN_GAME.start, "--moves", THROWN_GAME.moves, "--json", "--notation", "dots"];
  const notes = execFileSync(NAPKIN, words, { encoding: "utf8" }).trim().split("\n").map((line) => JSON.parse(line));
  const mistake = notes.find((note) => note.played < note.value);
  await page.click("#mistake");
  await counts(page, ".board .line", mistake.number - 1);
  await sees(page, "#comment", "Better was");
  await page.click("#retry");
  await counts(page, ".value, #line button, #graph svg", 0);
  await clickMove(page, mistake.move);
  await sees(page, "#retry-verdict", `loses ${mistake.value - mistake.played} points`);
  await clickMove(page, mistake.best);
  await sees(page, "#retry-verdict", "is a best move");
  await page.click("#reveal");
  await page.waitForSelector(".value.best");
});

onPage("a position is set up by clicking, in both games", {}, async (page) => {
  await page.click("#setup");
  for (const [cell, lines] of /** @type {const} */ ([["0,1", 1], ["1,0", 2], ["1,2", 3], ["2,1", 4]])) {
    await page.click(`[data-edit="[${cell}]"]`);
    await counts(page, ".board .line", lines);
  }
  await page.click('[data-edit="[1,1]"]');
  await sees(page, "#player-1", "B: 1");
  await page.click("#swap");
  await sees(page, "#turn", "B to move");
  await page.click("#new");
  await page.selectOption("#new-game", "sos");
  await page.click("#new-form .main");
  await sees(page, "#caption", "SOS, 5");
  for (const [cell, letters] of /** @type {const} */ ([["0,0", 1], ["0,3", 2]])) {
    await page.click(`[data-edit="[${cell}]"]`);
    await counts(page, ".letter", letters);
  }
  await page.click("#setup-done");
  await counts(page, ".trap", 1);
  await clickMove(page, "1,2,O");
  await sees(page, "#turn", "B to move");
  await clickMove(page, "1,3,S");
  await counts(page, ".word.side-1", 1);
});

onPage("a game is pasted, saved and opened again, and a bad paste loses nothing", {}, async (page) => {
  await paste(page, "1. a1\u2013b1 2. 0");
  await counts(page, "#moves li", 2);
  await paste(page, "<b>chess</b>");
  await sees(page, "#open-problem", 'found "<b>chess</b>", expected a format that napkin reads');
  await page.keyboard.press("Escape");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const saved = readFileSync(await download.path(), "utf8");
  assert.equal(saved, 'dots 3x3 --moves "a1-b1 a3-b3"\n');
  await paste(page, "+-+-+-+\n\n+-+-+-+");
  await sees(page, ".chain", "3");
  await page.click("#open");
  await page.setInputFiles("#file", { name: "game.txt", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${saved}`, "utf16le") });
  await counts(page, "#moves li", 2);
  await page.goBack();
  await sees(page, ".chain", "3");
});

onPage("a bad address is reported over a board that works", { start: "dots 3x3", moves: "0 0" }, async (page) => {
  await sees(page, "#problem", "already drawn");
  await clickMove(page, "a1-b1");
  await counts(page, "#moves li", 1);
});

for (const [side, level, end] of /** @type {const} */ ([["A", "best", /A wins/], ["B", "random", /wins|draw/]])) {
  onPage(`the computer plays a whole game as ${side} at the level ${level}`, {}, async (page) => {
    await page.selectOption("#level", level);
    await page.selectOption("#computer", { label: side });
    await sees(page, "#scores", "(computer)");
    const yourTurn = `${side === "A" ? "B" : "A"} to move`;
    for (;;) {
      await sees(page, "#turn", new RegExp(`${yourTurn}|wins|draw`));
      if ((await page.textContent("#turn")) !== yourTurn) break;
      const made = await page.locator("#moves li").count();
      await page.locator(".board [data-play]").first().click();
      await page.locator("#moves li").nth(made).waitFor();
    }
    assert.match((await page.textContent("#turn")) ?? "", end);
    assert.equal(await page.locator("#moves li").count(), 12);
  });
}

onPage("the largest board takes moves while it is analysed, and claims no proof", { start: "sos 32x32" }, async (page) => {
  await page.waitForSelector(".value.estimate");
  await clickMove(page, "32,32,S");
  await counts(page, ".letter", 1);
  await sees(page, "#detail", "Estimated");
  await sees(page, "#line", "Best so far");
  assert.equal(await page.locator(".value.best").count(), 0);
  await page.reload();
  await counts(page, ".letter", 1);
  assert.ok(await page.evaluate(() => document.getElementById("board")?.scrollTop), "the last move is scrolled into view");
});

onPage("a narrow window needs no scrolling sideways", THROWN_GAME, async (page) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.waitForSelector("#graph rect");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
