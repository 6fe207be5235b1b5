// Starting `napkin web` and Chromium. NAPKIN and CHROMIUM name other programs than the usual ones.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const NAPKIN = process.env.NAPKIN ?? fileURLToPath(new URL("../../target/debug/napkin", import.meta.url));

/** @type {(...words: string[]) => Promise<{address: string, stop: () => void}>} */
export async function startServer(...words) {
  const server = spawn(NAPKIN, ["web", "--port", "0", "--no-open", "--threads", "1", ...words]);
  const ended = once(server, "exit").then(() => Promise.reject(new Error("napkin web ended")));
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  return { address, stop: () => server.kill() };
}

/** @type {() => Promise<import("playwright-core").Browser>} */
export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
