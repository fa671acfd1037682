// The whole state of the page, which lives in the URL.

const DEFAULTS = {
  mode: "explore",
  size: "",
  k: "",
  misere: "",
  first: "",
  board: "",
  moves: [],
  at: 0, // how many of the moves are on the board
  edit: "", // a board that is being set up
  show: "value",
  against: "novice",
  style: "safe",
  line: "",
  x: "human",
  o: "perfect",
  values: "",
  seed: "",
};

const CHOICES = {
  mode: ["explore", "play"],
  show: ["value", "games", "traps"],
  style: ["safe", "gamble"],
  line: ["perfect", "odds", "trap"],
};

export function readState(search) {
  const given = new URLSearchParams(search);
  const state = { ...DEFAULTS };
  for (const name of Object.keys(DEFAULTS)) {
    const value = given.get(name);
    if (value && (CHOICES[name]?.includes(value) ?? true)) state[name] = value;
  }
  state.moves = (given.get("moves") ?? "").split(/[\s,]+/).filter(Boolean);
  state.at = /^\d+$/.test(given.get("at")) ? Number(given.get("at")) : Infinity;
  return state;
}

export function addressOf(state) {
  const defaults = { ...DEFAULTS, at: state.moves.length };
  const changed = Object.entries(state).filter(
    ([name, value]) => `${value}` !== `${defaults[name]}`,
  );
  const query = `${new URLSearchParams(changed)}`.replaceAll("%2C", ",").replaceAll("%2F", "/");
  return query ? `/?${query}` : "/";
}

/** The parameters for the position after the first `count` moves. */
export function queryOf(state, count = state.at) {
  const { size, k, misere, first, board } = state;
  return { size, k, misere, first, board, moves: state.moves.slice(0, count).join() };
}

/** The state in its shortest spelling, as the server understood it. */
export function understood(state, { rules, first, moves, positions }) {
  const size = `${rules.rows}x${rules.cols}`;
  const draft = new RegExp(`^([XO.]{${rules.cols}}(/|$)){${rules.rows}}$`);
  return {
    ...state,
    size: size === "3x3" ? "" : size,
    k: rules.k === Math.min(rules.rows, rules.cols) ? "" : rules.k,
    misere: rules.misere ? "1" : "",
    first: state.first && first === "O" ? "o" : "", // not where the board alone shows it
    board: positions[0].moves_played ? positions[0].board : "",
    moves,
    at: Math.min(state.at, moves.length),
    edit: draft.test(state.edit) ? state.edit.replace(/\/$/, "") : "",
  };
}

export const showsValues = (state) => !state.edit && (state.mode === "explore" || !!state.values);

/** The squares that get a star: the best by value, or in the traps view by that style's chances. */
export const starred = ({ style }, analysis) =>
  analysis?.[style]?.squares ??
  analysis?.moves.filter((move) => move.best).map((move) => move.square) ??
  [];

/** Who chooses the move in a position. */
export const playerOf = (state, position) =>
  state.mode === "play" && position.turn ? state[position.turn.toLowerCase()] : "human";
