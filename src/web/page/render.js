// From the state to the page. Text is only ever set as text.
/** @import {PositionFindings, View} from "./api.js" */
import { drawGraph } from "./graph.js";
import { editTargets, figureText, moveTargets, shapeMarks, signed, valueMarks } from "./marks.js";
import { isComputersTurn, mistakes, showsAnswers, state } from "./state.js";

const SIDES = ["A", "B"];
const LONGEST_LINE = 60;
/** A board of more cells than this, across or down, has small ones. */
const ROOMY_CELLS = 10;

const GAMES = {
  dots: {
    shapes: "Chains",
    example: "Type a1-b1 or 7",
    setup: "Click a line to draw or remove it, and a closed box to change its owner.",
  },
  sos: { shapes: "Traps", example: "Type 2,3,S", setup: "Click a square for S, again for O, and again to clear it." },
};

const valuesLayer = svgElement("g", { class: "values" });

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} For a button or a menu too, which have the same properties. */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @type {(problem: unknown, place?: string) => void} */
export function showProblem(problem, place = "problem") {
  element(place).textContent = problem instanceof Error ? problem.message : String(problem);
}

/** @type {(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @type {(count: number) => string} */
const points = (count) => `${count} point${count === 1 ? "" : "s"}`;

/** @type {(view: View) => void} Everything, after a change of place or of choices. */
export function renderView(view) {
  renderBoard(view);
  renderScores(view);
  renderControls(view);
  renderMoves(view);
  renderFindings(view);
  const list = element("moves");
  list.scrollTop = (list.querySelector("[aria-current=true]")?.parentElement?.offsetTop ?? 0) - list.clientHeight / 3;
}

/** @type {(view: View) => void} */
function renderBoard(view) {
  const { setup, shapes } = state.choices;
  const board = drawBoard(view.drawing);
  const { width, height } = board.viewBox.baseVal;
  board.setAttribute("role", "group");
  board.style.setProperty("--across", `${width / BOARD_UNIT}`);
  board.style.setProperty("--down", `${height / BOARD_UNIT}`);
  board.classList.toggle("dense", Math.max(width, height) > ROOMY_CELLS * BOARD_UNIT);
  if (shapes) board.firstElementChild?.after(shapeMarks(view));
  board.append(setup ? editTargets(view.drawing) : moveTargets(view), valuesLayer);
  element("board").replaceChildren(board);
  scrollBoardTo(board.querySelector(".halo, .last"));
}

/** @type {(part: Element | null) => void} Only the board scrolls, and only if the part is out of its view. */
function scrollBoardTo(part) {
  if (!part) return;
  const [frame, { x, y }] = [element("board").getBoundingClientRect(), part.getBoundingClientRect()];
  if (x < frame.left || x > frame.right || y < frame.top || y > frame.bottom) {
    element("board").scrollBy(x - frame.x - frame.width / 2, y - frame.y - frame.height / 2);
  }
}

/** @type {(view: View) => void} */
function renderScores(view) {
  const { scores, side, legal, drawing } = view;
  for (const each of [0, 1]) {
    const who = state.choices.computer === null ? "" : state.choices.computer === each ? " (computer)" : " (you)";
    element(`player-${each}`).textContent = `${SIDES[each]}${who}: ${scores[each]}`;
    element(`player-${each}`).classList.toggle("to-move", legal.length > 0 && side === each);
    field(`score-${each}`).value = `${scores[each ^ side]}`;
  }
  const result = scores[0] === scores[1] ? "A draw" : `${SIDES[Number(scores[1] > scores[0])]} wins`;
  const turn = `${SIDES[side]} ${isComputersTurn(view) ? "is thinking" : "to move"}`;
  element("turn").textContent = legal.length > 0 ? turn : view.scored ? result : "Game over";
  const [rows, columns] = [drawing.grid.length, drawing.grid[0].length];
  element("caption").textContent =
    drawing.game === "sos" ? `SOS, ${rows}\u00d7${columns}` : `Dots and Boxes, ${(rows + 1) / 2}\u00d7${(columns + 1) / 2} dots`;
}

/** @type {(view: View) => void} */
function renderControls({ drawing: { game } }) {
  const { choices } = state;
  const { at, moves } = choices.place;
  for (const id of ["first", "back", "undo"]) field(id).disabled = at === 0;
  for (const id of ["forward", "last"]) field(id).disabled = at === moves.length;
  field("values").checked = choices.values;
  field("shapes").checked = choices.shapes;
  field("notation").value = choices.notation;
  field("level").value = choices.level;
  field("computer").value = `${choices.computer ?? ""}`;
  field("typed").placeholder = GAMES[game].example;
  element("shapes-name").textContent = GAMES[game].shapes;
  element("setup-hint").textContent = GAMES[game].setup;
  element("setup").setAttribute("aria-pressed", `${choices.setup}`);
  element("setup-card").hidden = !choices.setup;
  element("retry-card").hidden = !choices.retry;
  element("variation").hidden = !choices.game;
  element("swap").hidden = element("notation-choice").hidden = game !== "dots";
  element("setup-scores").hidden = game !== "sos";
}

/** @type {(view: View) => void} */
function renderMoves({ plies }) {
  const { at } = state.choices.place;
  const items = plies.map(({ label, side }, index) => {
    const parts = [
      make("span", { class: "number faint" }, `${index + 1}`),
      make("b", { class: `side-${side}` }, SIDES[side]),
      make("span", {}, label),
      make("span", { class: "loss" }),
    ];
    return make("li", {}, make("button", { "data-step": `${index + 1}`, "aria-current": `${index + 1 === at}` }, ...parts));
  });
  element("moves").replaceChildren(...items);
}

/** @type {(view: View) => void} What the analysis changes. Moves stay in place, so that no click on one is lost. */
export function renderFindings(view) {
  const { place } = state.choices;
  const found = showsAnswers() ? state.findings.position : null;
  valuesLayer.replaceChildren(...(found ? valueMarks(view, found, place.moves[place.at]) : []));
  valuesLayer.parentElement?.classList.toggle("bare", !showsAnswers() && !state.choices.setup);
  element("verdict").textContent = found ? verdict(view, found) : "";
  element("detail").textContent = detail(view, found);
  const favourite = found?.best && found.line.length === 0 ? [{ ...found.best, turn: 0 }] : null;
  const line = favourite ?? found?.line.slice(0, LONGEST_LINE) ?? [];
  const heading = make("span", { class: "faint" }, favourite ? "Best so far" : "Best line");
  const steps = line.map(({ label, turn }, index) => {
    const names = line.slice(0, index + 1).map((move) => move.name);
    return make("button", { class: `side-${(view.side + turn) % 2}`, "data-play": names.join(" ") }, label);
  });
  element("line").replaceChildren(...(steps.length > 0 ? [heading, ...steps] : []));
  element("retry-verdict").textContent = retryVerdict(view);
  renderReview(view);
}

/** @type {(view: View) => void} */
function renderReview(view) {
  const { place, retry } = state.choices;
  const notes = showsAnswers() ? state.findings.notes : [];
  const hasGraph = showsAnswers() && place.moves.length > 0;
  element("graph").replaceChildren(...(hasGraph ? [drawGraph(state.findings, place.moves.length + 1, place.at)] : []));
  element("moves").querySelectorAll(".loss").forEach((label, at) => {
    const note = notes[at];
    const loss = note && note.loss.points > 0 ? figureText({ ...note.loss, points: -note.loss.points }) : "";
    label.textContent = note?.change ? `${loss} !!` : loss;
    label.classList.toggle("estimate", !note?.loss.exact && !note?.change);
  });
  element("comment").textContent = place.moves.length > 0 ? comment(view) : "Click the board to make a move.";
  field("mistake").disabled = mistakes().length === 0;
  field("retry").disabled = retry !== null || (view.legal.length === 0 && mistakes().length === 0);
}

/** @type {(view: View, found: PositionFindings) => string} */
function verdict({ side, scores, scored, legal }, { value, outcome }) {
  const margin = scores[side] - scores[1 - side] + value.points;
  const leader = SIDES[margin > 0 ? side : 1 - side];
  if (!scored) return `${figureText(value)} for ${SIDES[side]} from here`;
  if (value.exact) {
    const result = margin === 0 ? "A draw" : `${leader} wins by ${Math.abs(margin)}`;
    return legal.length > 0 ? `${result} with best play` : result;
  }
  if (outcome) return `${leader} wins, by about ${Math.abs(margin)}`;
  return margin === 0 ? "Looks level" : `${leader} looks ahead by ${Math.abs(margin)}`;
}

/** @type {(view: View, found: PositionFindings | null) => string} */
function detail(view, found) {
  if (!showsAnswers()) return "Values are hidden.";
  if (!found) return "Thinking\u2026";
  if (view.legal.length === 0) return "The game is over.";
  const proven = found.moves.filter((figure) => figure?.exact).length;
  const value = `${found.value.exact ? "Proven" : "Estimated"}: ${signed(found.value.points)} for ${SIDES[view.side]} from here.`;
  if (proven === found.moves.length) return `${value} All moves exact.`;
  return `${value} ${proven} of ${found.moves.length} moves exact${state.findings.running ? " so far\u2026" : "."}`;
}

/** @type {(view: View) => string} On the move about to be played if it is a mistake, or else on the last one. */
function comment({ plies }) {
  const { at } = state.choices.place;
  const index = [at, at - 1].find((index) => mistakes().includes(index)) ?? -1;
  const note = state.findings.notes[index];
  if (!note || !showsAnswers()) return "";
  const move = `${index === at ? "Here" : "Last move:"} ${SIDES[plies[index].side]} played ${plies[index].label}`;
  const loss = `${note.loss.exact ? "" : "about "}${points(note.loss.points)}`;
  const change = note.change ? ` and turned a ${note.change[0]} into a ${note.change[1]}` : "";
  return `${move}, which lost ${loss}${change}. Better was ${note.best.label}.`;
}

/** @type {(view: View) => string} */
function retryVerdict({ legal, side, plies }) {
  const { retry, place } = state.choices;
  const index = legal.findIndex((move) => move.name === retry?.tried);
  const played = plies[place.at] ? ` In the game, ${SIDES[side]} played ${plies[place.at].label}.` : "";
  if (index < 0) return `${SIDES[side]} to move.${played}`;
  const [found, { label }] = [state.findings.position, legal[index]];
  const figure = found?.moves[index];
  if (!found?.value.exact || !figure?.exact) {
    return state.findings.running ? `Checking ${label}\u2026` : `This position is too hard to prove ${label} right or wrong.`;
  }
  const loss = found.value.points - figure.points;
  return loss === 0 ? `Yes, ${label} is a best move.` : `No, ${label} loses ${points(loss)}. Try again.`;
}
