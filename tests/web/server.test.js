// What the server of `napkin web` answers, and what it refuses.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { startServer } from "./support.js";

const { address, stop } = await startServer("sos", "S--S");
after(stop);

/** @type {(question: object) => Promise<Response>} */
const ask = (question) => fetch(`${address}ask`, { method: "POST", body: JSON.stringify(question) });

/** @type {(start: string, moves?: string[], at?: number) => {place: object, notation: string}} */
const about = (start, moves = [], at = 0) => ({ place: { start, moves, at }, notation: "numbers" });

test("another host name or origin is refused", async () => {
  const statuses = [];
  for (const headers of [{ origin: new URL(address).origin }, { host: "other.example" }, { origin: "http://other.example" }]) {
    const [response] = await once(request(address, { headers }).end(), "response");
    statuses.push(response.resume().statusCode);
  }
  assert.deepEqual(statuses, [200, 403, 403]);
});

test("a bad question is refused with its cause, and the server goes on", async () => {
  /** @type {[object, RegExp][]} */
  const faults = [
    [{ ask: "read", text: " ".repeat(1 << 20) }, /more than 1 MB/],
    [{ ask: "nothing" }, /bad question/],
    [{ ask: "view", ...about("dots 99x99") }, /at most 1,024/],
    [{ ask: "view", ...about("dots 3x3", ["0", "0"]) }, /already drawn/],
    [{ ask: "analyse", ...about("dots 3x3", ["0"], 2) }, /no move 2/],
    [{ ask: "view", ...about(`sos ${fileURLToPath(new URL("../../samples/input1.txt", import.meta.url))}`) }, /expected/],
  ];
  for (const [question, cause] of faults) {
    const response = await ask(question);
    assert.ok(!response.ok);
    assert.match(await response.text(), cause);
  }
  assert.equal((await (await ask({ ask: "first" })).json()).place.start, "sos S--S");
});

test("a new analysis replaces the one before", async () => {
  const first = await (await ask({ ask: "analyse", ...about("dots 9x9") })).json();
  const second = await (await ask({ ask: "analyse", ...about("dots 8x8") })).json();
  assert.equal(await (await ask({ ask: "findings", ticket: first })).json(), null);
  assert.equal((await (await ask({ ask: "findings", ticket: second })).json()).running, true);
});

test("chains, loops, offers and traps are found", async () => {
  /** @type {(start: string) => Promise<string[]>} */
  const shapes = async (start) => {
    const view = /** @type {import("../../src/web/page/api.js").View} */ (await (await ask({ ask: "view", ...about(start) })).json());
    return view.shapes.map(({ kind, size, path }) => `${kind} ${size}: ${path.join(" ")}`);
  };
  assert.deepEqual(await shapes("dots 2x4 A XXXXXX.... ..."), ["chain 3: 1,6 1,5 1,4 1,3 1,2 1,1 1,0"]);
  assert.deepEqual(await shapes("dots 2x3 A XXXXX.. .."), ["offer 1: 1,1", "offer 1: 1,3"]);
  assert.match((await shapes("dots 3x3 A XX..XXXX..XX ....")).join(";"), /^loop 4: (\S+) (\S+ ){7}\1$/);
  assert.deepEqual(await shapes("sos S--S/----/----/O--S"), ["trap 2: 0,1 0,2", "trap 2: 1,3 2,3", "trap 2: 1,1 2,2"]);
});
