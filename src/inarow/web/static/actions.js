// What the user can do.

import { ask } from "./api.js";
import { placeOf } from "./board.js";
import { attempt, change, current, playing } from "./controller.js";
import { playerOf, queryOf, showsValues, starred } from "./state.js";

const FROM_THE_START = { moves: [], at: 0, line: "", edit: "" };

const newSeed = () => Math.floor(Math.random() * 1e6);

export const set = (fields) => change(() => fields);

/** Play goes on from the position shown, unless a finished game is there to review. */
export const setMode = (mode) =>
  change(({ state, game }) => {
    if (mode === "explore" || mode === state.mode) return { mode };
    const isReview = game.positions.at(-1).result && !state.line;
    const moves = isReview ? state.moves : state.moves.slice(0, state.at);
    return { mode, moves, line: "", seed: state.seed || newSeed() };
  });

/** A rule that changes during set-up applies to the draft, and not to the game left behind. */
export const setRule = (fields) =>
  change(({ state }) => ({ ...(state.edit && { board: "", moves: [] }), line: "", ...fields }));

/** A k that was chosen stays, as long as it fits. */
export const setSize = (rows, cols) =>
  change(({ state }) => {
    if (!(rows >= 1 && cols >= 1)) throw new Error("rows and columns must be numbers from 1");
    const k = state.k <= Math.max(rows, cols) ? state.k : "";
    return { ...FROM_THE_START, board: "", size: `${rows}x${cols}`, k };
  });

export const newGame = () => set({ ...FROM_THE_START, seed: newSeed() });

export const emptyBoard = () => set({ ...FROM_THE_START, board: "" });

export const goTo = (at) => change(({ state }) => !state.edit && { at });

/** In a game under way, a step goes on to a human's turn. */
export const step = (by) =>
  change(({ state, game }) => {
    const isOver = game.positions.at(-1).result;
    const stops = game.positions.flatMap((position, at) => {
      const isEnd = at === state.moves.length;
      const hasHuman = [state.x, state.o].includes("human");
      return isEnd || isOver || !hasHuman || playerOf(state, position) === "human" ? [at] : [];
    });
    const at = by > 0 ? stops.find((at) => at > state.at) : stops.findLast((at) => at < state.at);
    return !state.edit && at !== undefined && { at };
  });

export const touch = (square) =>
  change(({ state, position }) => {
    const rows = (state.edit || position.board).split("/").map((row) => [...row]);
    const { row, col } = placeOf(square);
    const mark = rows[row]?.[col];
    if (state.edit && mark) {
      rows[row][col] = { ".": "X", X: "O", O: "." }[mark];
      return { edit: rows.map((cells) => cells.join("")).join("/") };
    }
    const isOurs = !position.result && playerOf(state, position) === "human";
    return isOurs && mark === "." && playing(state, square);
  });

export const playBest = () =>
  change(({ state, position, analysis }) => {
    if (!analysis || !showsValues(state) || playerOf(state, position) !== "human") return null;
    return playing(state, starred(state, analysis)[0]);
  });

export const startEditing = () => change(({ position }) => ({ edit: position.board }));

export const clearDraft = () => change(({ state }) => ({ edit: state.edit.replace(/[XO]/g, ".") }));

export const finishEditing = () => change((known) => startingFrom(known.state.edit, known));

export const load = (board) =>
  change((known) => {
    if (!board) throw new Error("paste a board first, such as XO./.X./...");
    return startingFrom(board, known);
  });

/** A board keeps the size, k and starter in use where they fit it, and else brings its own. */
async function startingFrom(board, { state, game }) {
  const inUse = { size: `${game.rules.rows}x${game.rules.cols}`, k: state.k };
  for (const fields of [{ ...inUse, first: state.first }, inUse]) {
    const fits = await ask("game", { board, ...fields }).catch(() => false);
    if (fits) return { ...FROM_THE_START, board, first: "", ...fields };
  }
  const { rules } = await ask("game", { board });
  const size = `${rules.rows}x${rules.cols}`;
  return { ...FROM_THE_START, board, first: "", size, k: size === inUse.size ? state.k : "" };
}

/** Puts a line ahead of the position, to step through. */
export function showLine(line) {
  const shown = current();
  const { state } = shown;
  const played = state.moves.slice(0, state.at);
  attempt(async (request) => {
    const ahead = await (line === "trap" ? trapLine : playersLine)(state, line, request);
    await change((now) => now === shown && { moves: [...played, ...ahead], line });
    window.scrollTo({ top: 0 }); // on a phone, the board is far above these buttons
  });
}

async function playersLine(state, player, request) {
  const { steps } = await request("path", { ...queryOf(state), x: player, o: player });
  return steps.slice(state.at).map(({ square }) => square);
}

async function trapLine(state, _line, request) {
  const analysis = await request("analyze", {
    ...queryOf(state),
    games: 0,
    against: state.against,
  });
  const { trap } = analysis[state.style];
  if (trap) return [...trap.line, trap.reply, ...trap.finish];
  const reason =
    analysis.outcome === "win" ? "wins by force" : "has none that this opponent falls for";
  throw new Error(`there is no trap to show, because ${analysis.turn} ${reason}`);
}
