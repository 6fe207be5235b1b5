// The questions that the server answers. The types mirror those of src/web/.

/**
 * @typedef {{start: string, moves: string[], at: number}} Place A game, and how many of its moves are made.
 * @typedef {{name: string, label: string}} NamedMove
 * @typedef {{points: number, exact: boolean}} Figure
 * @typedef {"win" | "draw" | "loss"} Outcome
 * @typedef {{kind: "chain" | "loop" | "offer" | "trap", size: number, path: Cell[]}} Shape
 * @typedef {{cell: Cell} | {scores: number[]} | "mover"} Edit
 *
 * @typedef {object} View
 * @property {Drawing} drawing
 * @property {Shape[]} shapes
 * @property {(NamedMove & {cell: Cell})[]} legal
 * @property {(NamedMove & {side: number, points: number})[]} plies
 * @property {number} side
 * @property {number[]} scores
 * @property {boolean} scored
 * @property {string} saved
 *
 * @typedef {object} PositionFindings
 * @property {Figure} value
 * @property {Outcome | null} outcome
 * @property {NamedMove | null} best
 * @property {(NamedMove & {turn: number})[]} line
 * @property {(Figure | null)[]} moves
 *
 * @typedef {{loss: Figure, best: NamedMove, change: [Outcome, Outcome] | null}} MoveFindings
 *
 * @typedef {object} Findings
 * @property {boolean} running
 * @property {PositionFindings | null} position
 * @property {(MoveFindings | null)[]} notes
 * @property {(Figure | null)[]} margins
 *
 * @typedef {object} Questions What each question takes, and its answer.
 * @property {[{}, {place: Place, notation: string}]} first
 * @property {[{text: string, start: string, notation: string}, Place]} read
 * @property {[{place: Place, notation: string}, View]} view
 * @property {[{place: Place, text: string, notation: string}, Place]} play
 * @property {[{place: Place, edit: Edit}, Place]} edit
 * @property {[{place: Place, notation: string}, number]} analyse
 * @property {[{ticket: number}, Findings | null]} findings
 * @property {[{}, null]} stop
 * @property {[{place: Place, level: string}, string | null]} reply
 */

const MAX_BYTES = 1 << 20;

/**
 * @param {string} path
 * @param {Blob} body
 * @returns {Promise<Response>}
 */
async function post(path, body) {
  if (body.size > MAX_BYTES) throw new Error("found more than 1 MB, expected at most that");
  const response = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Error("napkin web is not answering. Start it again and reload; the address holds the game.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @template {keyof Questions} Kind
 * @param {Kind} kind
 * @param {Questions[Kind][0]} details
 * @returns {Promise<Questions[Kind][1]>}
 */
export async function ask(kind, details) {
  return (await post("ask", new Blob([JSON.stringify({ ask: kind, ...details })]))).json();
}

/** @type {(file: Blob) => Promise<string>} */
export const decode = async (file) => (await post("decode", file)).text();
