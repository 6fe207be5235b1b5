// What the page holds, and the part of it that the address keeps.
/** @import {Findings, Place, View} from "./api.js" */

/**
 * @typedef {object} Choices What the person has chosen.
 * @property {Place} place
 * @property {string[] | null} game The moves that a variation has left.
 * @property {string} notation
 * @property {boolean} values
 * @property {boolean} shapes
 * @property {number | null} computer Its side.
 * @property {string} level
 * @property {boolean} setup
 * @property {{tried: string | null} | null} retry
 */

/** @type {Findings} */
export const NOTHING_FOUND = { running: true, position: null, notes: [], margins: [] };

export const state = {
  /** @type {Choices} */
  choices: {
    place: { start: "", moves: [], at: 0 },
    game: null,
    notation: "dots",
    values: true,
    shapes: true,
    computer: null,
    level: "hard",
    setup: false,
    retry: null,
  },
  /** @type {View | null} Null until the server has described the current place. */
  view: null,
  findings: NOTHING_FOUND,
};

/** @type {() => boolean} */
export const showsAnswers = () => state.choices.values && !state.choices.retry && !state.choices.setup;

/** @type {(view: View) => boolean} */
export function isComputersTurn(view) {
  const { computer, place, setup, retry } = state.choices;
  return view.side === computer && view.legal.length > 0 && place.at === place.moves.length && !setup && !retry;
}

/** @type {() => number[]} The index of each move that is proven to have lost points or changed the result. */
export const mistakes = () =>
  state.findings.notes.flatMap((note, at) => (note && (note.change || (note.loss.exact && note.loss.points > 0)) ? [at] : []));

/** @type {(choices: Choices) => string} */
export function toAddress({ place, game, notation, values, computer, level }) {
  const fields = new URLSearchParams({ start: place.start, moves: place.moves.join(" "), at: `${place.at}`, notation, level });
  if (game) fields.set("game", game.join(" "));
  if (!values) fields.set("values", "off");
  if (computer !== null) fields.set("computer", `${computer}`);
  return `#${fields}`;
}

/** @type {(address: string) => Partial<Choices> | null} */
export function fromAddress(address) {
  const fields = new URLSearchParams(address.slice(1));
  const start = fields.get("start");
  if (start === null) return null;
  /** @type {(name: string) => string[] | undefined} */
  const list = (name) => fields.get(name)?.split(" ").filter(Boolean);
  const moves = list("moves") ?? [];
  return {
    place: { start, moves, at: Number(fields.get("at") ?? moves.length) },
    game: list("game") ?? null,
    notation: fields.get("notation") ?? "dots",
    level: fields.get("level") ?? "hard",
    values: fields.get("values") !== "off",
    computer: fields.has("computer") ? Number(fields.get("computer")) : null,
    setup: false,
    retry: null,
  };
}
