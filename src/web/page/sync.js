// Keeping the page and the server's work in step with what the person has chosen.
/** @import {View} from "./api.js" */
/** @import {Choices} from "./state.js" */
import { ask } from "./api.js";
import { renderFindings, renderView, showProblem } from "./render.js";
import { NOTHING_FOUND, isComputersTurn, state, toAddress } from "./state.js";

const POLL_MILLISECONDS = 100;

/** Counts the changes. Work that was started for an earlier one is dropped. */
let revision = 0;
/** The server has one engine, so its jobs are asked for in order. */
let jobs = Promise.resolve();
/** @type {{choices: Choices, view: View} | null} What is on the screen, to fall back on. */
let shown = null;

/**
 * Applies a change. If the server refuses it, what was shown stays.
 * @param {Partial<Choices>} change
 * @returns {Promise<void>}
 */
export async function choose(change) {
  const mine = ++revision;
  const choices = (state.choices = { ...state.choices, ...change });
  state.view = null;
  try {
    const view = await ask("view", choices);
    // An address may spell its moves in any way, and the page compares them by name.
    const place = { ...choices.place, moves: view.plies.map((ply) => ply.name) };
    if (mine === revision) show({ ...choices, place }, view, mine);
  } catch (problem) {
    if (mine !== revision) return;
    if (shown) show(shown.choices, shown.view, mine);
    throw problem;
  }
}

/** @type {(choices: Choices, view: View, mine: number) => void} */
function show(choices, view, mine) {
  const isSameGame = shown?.view.saved === view.saved;
  const position = isSameGame && shown?.choices.place.at === choices.place.at ? state.findings.position : null;
  state.findings = isSameGame ? { ...state.findings, running: true, position } : NOTHING_FOUND;
  shown = { choices, view };
  Object.assign(state, shown);
  history.replaceState(null, "", toAddress(choices));
  renderView(view);
  jobs = jobs.then(() => (mine === revision ? work(view, mine) : undefined)).catch(showProblem);
}

/** @type {(view: View, mine: number) => Promise<void>} */
async function work(view, mine) {
  const { place, level, values, retry, setup } = state.choices;
  if (isComputersTurn(view)) {
    const move = await ask("reply", { place, level });
    if (move && mine === revision) await choose({ place: { ...place, moves: [...place.moves, move], at: place.at + 1 } });
  } else if ((values || retry) && !setup) {
    await analyse(view, mine);
  } else {
    await ask("stop", {});
  }
}

/** @type {(view: View, mine: number) => Promise<void>} */
async function analyse(view, mine) {
  const ticket = await ask("analyse", state.choices);
  while (mine === revision && state.findings.running) {
    await new Promise((wake) => setTimeout(wake, state.findings.position ? POLL_MILLISECONDS : POLL_MILLISECONDS / 5));
    // There are none if another window has taken the engine.
    const found = (await ask("findings", { ticket })) ?? { ...state.findings, running: false };
    const findings = { ...found, position: found.position ?? state.findings.position };
    if (mine === revision && JSON.stringify(findings) !== JSON.stringify(state.findings)) {
      state.findings = findings;
      renderFindings(view);
    }
  }
}
