// The page's entry: buttons, keys and dialogs, and the first game.
import * as actions from "./actions.js";
import { ask, decode } from "./api.js";
import { element, field, showProblem } from "./render.js";
import { fromAddress, state } from "./state.js";
import { choose } from "./sync.js";

/** @type {(id: string) => HTMLDialogElement} */
const dialog = (id) => /** @type {HTMLDialogElement} */ (element(id));

/** @type {(task: () => unknown, place?: string) => Promise<void>} Shows any refusal, until the next task. */
async function attempt(task, place = "problem") {
  element(place).textContent = "";
  try {
    await task();
  } catch (problem) {
    showProblem(problem, place);
  }
}

/** @type {Record<string, () => unknown>} By the id of the button. */
const buttons = {
  new: () => dialog("new-dialog").showModal(),
  open: () => dialog("open-dialog").showModal(),
  help: () => dialog("help-dialog").showModal(),
  save: actions.save,
  setup: () => choose({ setup: !state.choices.setup, retry: null }),
  "setup-done": () => choose({ setup: false }),
  swap: () => actions.edit("mover"),
  first: () => actions.stepTo(0),
  back: () => actions.stepTo(state.choices.place.at - 1),
  forward: () => actions.stepTo(state.choices.place.at + 1),
  last: () => actions.stepTo(Infinity),
  undo: actions.undo,
  mistake: () => actions.seekMistake(true),
  retry: actions.startRetry,
  reveal: () => choose({ retry: null, values: true }),
  return: actions.leaveVariation,
};

const editScores = () => actions.edit({ scores: [0, 1].map((side) => Number(field(`score-${side}`).value)) });

/** @type {Record<string, (changed: HTMLInputElement) => unknown>} By the id of the field. */
const fields = {
  values: ({ checked }) => choose({ values: checked }),
  shapes: ({ checked }) => choose({ shapes: checked }),
  notation: ({ value }) => choose({ notation: value }),
  level: ({ value }) => choose({ level: value }),
  // Values would give the game away, so they start hidden.
  computer: ({ value }) => choose({ computer: value ? Number(value) : null, values: !value }),
  "score-0": editScores,
  "score-1": editScores,
};

/** @type {Record<string, () => unknown>} */
const keys = {
  Home: buttons.first,
  ArrowLeft: buttons.back,
  ArrowRight: buttons.forward,
  End: buttons.last,
  u: actions.undo,
  b: actions.playBest,
  m: buttons.mistake,
  M: () => actions.seekMistake(false),
  r: actions.startRetry,
  v: () => choose({ values: !state.choices.values }),
  "/": () => field("typed").focus(),
  "?": buttons.help,
  Escape: () =>
    state.choices.retry || state.choices.setup ? choose({ retry: null, setup: false }) : actions.leaveVariation(),
};

/** @type {(event: Event) => boolean} */
const isForText = ({ target }) =>
  target instanceof Element && target.closest("dialog[open], select, input:not([type=checkbox])") !== null;

/** @type {(name: string, text: () => string | Promise<string>) => Promise<void>} The dialog stays open at an error. */
const openFrom = (name, text) =>
  attempt(async () => {
    await actions.open(await text());
    dialog(`${name}-dialog`).close();
  }, `${name}-problem`);

/** @type {(name: string, text: () => string) => void} */
function openOnSubmit(name, text) {
  element(`${name}-form`).addEventListener("submit", (event) => {
    if (!event.submitter?.getAttribute("value")) return;
    event.preventDefault();
    openFrom(name, text);
  });
}

for (const [id, task] of Object.entries(buttons)) element(id).addEventListener("click", () => attempt(task));
for (const [id, task] of Object.entries(fields)) field(id).addEventListener("change", () => attempt(() => task(field(id))));
openOnSubmit("new", () => `${field("new-game").value} ${field("new-rows").value}x${field("new-columns").value}`);
openOnSubmit("open", () => field("pasted").value);

field("file").addEventListener("change", async () => {
  const file = field("file").files?.[0];
  if (file) await openFrom("open", () => decode(file));
  field("file").value = "";
});

element("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    await actions.playTyped(field("typed").value);
    field("typed").value = "";
  });
});

// The board, the best line, the graph and the list of moves say what a click on them does.
document.addEventListener("click", ({ target }) => {
  const clicked = target instanceof Element ? target.closest("[data-play], [data-edit], [data-step]") : null;
  if (!(clicked instanceof HTMLElement || clicked instanceof SVGElement)) return;
  const { play, edit, step } = clicked.dataset;
  if (play) attempt(() => actions.play(play.split(" ")));
  if (edit) attempt(() => actions.edit({ cell: JSON.parse(edit) }));
  if (step) attempt(() => actions.stepTo(Number(step)));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") field("typed").blur();
  if (isForText(event) || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  attempt(keys[event.key]);
});

document.addEventListener("paste", (event) => {
  if (!isForText(event)) attempt(() => actions.open(event.clipboardData?.getData("text") ?? ""));
});

/** @type {() => Promise<void>} A bad address is reported, over the game that the command was given. */
async function followAddress() {
  const first = async () => choose(await ask("first", {}));
  const [choices, before] = [fromAddress(location.hash), state.choices];
  if (!choices) return first();
  await choose(choices).catch(async (problem) => {
    state.choices = before;
    if (!state.view) await first();
    throw problem;
  });
}

addEventListener("hashchange", () => attempt(followAddress));
attempt(followAddress);
