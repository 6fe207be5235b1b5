// What the person can do, by mouse or by key.
/** @import {Edit, Place} from "./api.js" */
import { ask } from "./api.js";
import { isComputersTurn, mistakes, showsAnswers, state } from "./state.js";
import { choose } from "./sync.js";

/** Each edit builds on the one before, however fast they come. */
let edits = Promise.resolve();

/** @type {(whole: string[], part: string[]) => boolean} */
const startsWith = (whole, part) => part.every((move, at) => move === whole[at]);

/** @type {(at: number) => Promise<void>} */
export function stepTo(at) {
  const { place } = state.choices;
  return choose({ place: { ...place, at: Math.max(0, Math.min(at, place.moves.length)) }, retry: null });
}

/**
 * Plays moves from the position shown. If they leave the game, it is kept to return to.
 * @param {string[]} names
 * @returns {Promise<void>}
 */
export async function play(names) {
  const { place, game, retry } = state.choices;
  if (!state.view || isComputersTurn(state.view) || names.length === 0) return;
  if (retry) return choose({ retry: { tried: names[0] } });
  const moves = [...place.moves.slice(0, place.at), ...names];
  if (startsWith(place.moves, moves)) return stepTo(moves.length);
  const left = game ?? place.moves;
  const rejoined = startsWith(left, moves) ? left : startsWith(moves, left) ? moves : null;
  return choose({ place: { ...place, moves: rejoined ?? moves, at: moves.length }, game: rejoined ? null : left });
}

/** @type {(text: string) => Promise<void>} */
export async function playTyped(text) {
  const { place, notation } = state.choices;
  const after = await ask("play", { place: { ...place, moves: place.moves.slice(0, place.at) }, text, notation });
  if (JSON.stringify(place) === JSON.stringify(state.choices.place)) await play(after.moves.slice(place.at));
}

/** @type {() => Promise<void>} */
export async function playBest() {
  const best = state.findings.position?.best;
  if (best && showsAnswers()) await play([best.name]);
}

/** @type {() => Promise<void>} Against the computer, its reply goes too. Inside the game, this only steps back. */
export async function undo() {
  const { place, computer } = state.choices;
  const at = state.view?.plies.slice(0, place.at).findLastIndex((ply) => ply.side !== computer) ?? -1;
  if (at < 0) return;
  const moves = place.at === place.moves.length ? place.moves.slice(0, at) : place.moves;
  await choose({ place: { ...place, moves, at }, retry: null });
}

/** @type {() => Promise<void>} */
export async function leaveVariation() {
  const { place, game } = state.choices;
  if (!game) return;
  const fork = game.findIndex((move, at) => move !== place.moves[at]);
  await choose({ place: { ...place, moves: game, at: fork < 0 ? game.length : fork }, game: null, retry: null });
}

/** @type {(forward: boolean) => Promise<void>} Goes to the position before a mistake, and round at the ends. */
export async function seekMistake(forward) {
  const { place, retry } = state.choices;
  const all = forward ? mistakes() : mistakes().reverse();
  const at = all.find((at) => (forward ? at > place.at : at < place.at)) ?? all[0];
  if (at !== undefined) await choose({ place: { ...place, at }, retry: retry && { tried: null } });
}

/** @type {() => Promise<void>} At the end of the game, this is for the last mistake. */
export function startRetry() {
  const { place } = state.choices;
  const at = place.at < place.moves.length ? place.at : (mistakes().at(-1) ?? place.at);
  return choose({ place: { ...place, at }, retry: { tried: null }, setup: false });
}

/** @type {(place: Place) => Promise<void>} The browser's Back button returns to the game that this replaces. */
export function replaceGame(place) {
  history.pushState(null, "", location.hash);
  return choose({ place, game: null, retry: null });
}

/** @type {(text: string) => Promise<void>} */
export async function open(text) {
  const { place, notation } = state.choices;
  await replaceGame(await ask("read", { text, start: place.start, notation }));
}

/** @type {(change: Edit) => Promise<void>} */
export function edit(change) {
  const done = edits.then(async () => {
    const place = await ask("edit", { place: state.choices.place, edit: change });
    await (state.choices.place.moves.length > 0 ? replaceGame(place) : choose({ place }));
  });
  edits = done.catch(() => {});
  return done;
}

/** @type {() => void} */
export function save() {
  if (!state.view) return;
  const href = URL.createObjectURL(new Blob([`${state.view.saved}\n`], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: `${state.view.drawing.game}-game.txt` }).click();
  URL.revokeObjectURL(href);
}
