// Draws the board.

import { byId, html, refill, svg } from "./dom.js";
import { nextOnLine, rulesShown, showsValues, starred } from "./state.js";
import {
  chanceText,
  gamesByResult,
  gamesTexts,
  lastMoveText,
  percent,
  shortValueText,
  valueText,
  whole,
  winnerOf,
} from "./words.js";

const nameOf = (row, col) => `${String.fromCharCode(97 + col)}${row + 1}`;

export const placeOf = (name) => ({ row: name.slice(1) - 1, col: name.charCodeAt(0) - 97 });

export function drawBoard(known) {
  const { state, position, analysis } = known;
  const { rows, cols } = rulesShown(known);
  const moves = new Map(analysis?.moves.map((move) => [move.square, move]));
  const stars = starred(state, analysis);
  const squares = (state.edit || position.board).split("/").flatMap((cells, row) =>
    [...cells].map((mark, col) => {
      const name = nameOf(row, col);
      const move = moves.get(name);
      const label = move && labelOf(move, state, analysis);
      const last = !state.edit && name === state.moves[state.at - 1];
      const is = {
        best: stars.includes(name),
        last,
        blunder: last && isBlunder(known, state.at - 1),
        next: name === nextOnLine(state),
      };
      const inLine = !state.edit && position.lines.flat().includes(name);
      const spoken = [name, mark === "." ? "open" : mark, label?.spoken, is.best && "best"];
      spoken.push(last && "last move", is.blunder && "a blunder", inLine && "in the finished line");
      const classes = Object.keys(is).filter((each) => is[each]);
      return html(
        "button",
        {
          type: "button",
          class: ["square", move ? toneOf(move) : "", ...classes].join(" "),
          "data-key": name,
          "data-square": name,
          "aria-label": spoken.filter(Boolean).join(", "),
          "aria-disabled": !state.edit && !position.legal_moves.includes(name),
        },
        html("span", { class: "name" }, name),
        (is.best || is.blunder) && html("span", { class: "star" }, is.best ? "★" : "??"),
        ...(mark === "." ? (label?.drawn ?? []) : [drawMark(mark)]),
      );
    }),
  );
  byId("board").style.setProperty("--rows", rows);
  byId("board").style.setProperty("--cols", cols);
  refill(byId("board"), [...squares, strike(state.edit ? [] : position.lines, rows, cols)]);
}

export const toneOf = (move) => move.outcome ?? "unproven";

/** Of the game's moves, counted from 0. A game that hides the values hides these until it ends. */
export const isBlunder = ({ state, game, review }, index) =>
  (showsValues(state) || !!game.positions.at(-1).result) &&
  !!review?.some(
    ({ move, changed_outcome: changed }) =>
      changed && move === game.positions[index].moves_played + 1,
  );

/** A label comes long and short, and the square's size picks one. */
function labelOf(move, { show, style }, { turn, games }) {
  const value = valueText(move, turn);
  const lines = (kind, [strong, ...rest]) =>
    html(
      "span",
      { class: `label ${kind}` },
      strong && html("strong", {}, strong),
      ...rest.filter(Boolean).map((line) => html("span", {}, line)),
    );
  const label = (spoken, long, short) => ({
    spoken,
    drawn: [lines("long", long), lines("short", short)],
  });
  if (show === "games" && move.games) {
    // Counts too long for a square show as shares there. The list beside it has every digit.
    const counts = gamesByResult(move.games, turn);
    const share = (count) => Number(count) / Number(counts.reduce((sum, [, n]) => sum + n, 0n));
    const fits = games.wins + games.losses + games.draws < 1_000_000;
    return label(
      [value, ...gamesTexts(move.games, turn)].join(", "),
      ["", ...counts.map(([whose, n]) => `${whose} ${fits ? whole(n) : percent(share(n))}`)],
      ["", ...counts.slice(0, 2).map(([whose, n]) => `${whose[0]} ${percent(share(n))}`)],
    );
  }
  if (show === "traps" && move.chances) {
    const chance = move.chances[style];
    const risk = chance.loss > 0 && `${percent(chance.loss)} to lose`;
    const win = percent(chance.win);
    return label(
      `${value}, ${turn} ${chanceText(chance)}`,
      [win, `for ${turn} to win`, risk],
      [win],
    );
  }
  if (move.outcome === "draw") return label(value, ["Draw"], ["Draw"]);
  if (!move.outcome) {
    const isBound = move.possible.length === 2;
    return label(value, ["?", isBound && value], ["?", isBound && shortValueText(move, turn)]);
  }
  const long = [`${winnerOf(move, turn)} wins`, `move ${lastMoveText(move)}`];
  return label(value, long, [shortValueText(move, turn)]);
}

function drawMark(mark) {
  const shape =
    mark === "X"
      ? svg("path", { d: "M17 17L83 83M83 17L17 83" })
      : svg("circle", { cx: 50, cy: 50, r: 36 });
  return svg("svg", { class: mark, viewBox: "0 0 100 100" }, shape);
}

function strike(lines, rows, cols) {
  const strokes = lines.map((line) => {
    const [from, to] = [placeOf(line[0]), placeOf(line.at(-1))];
    return svg("line", { x1: from.col, y1: from.row, x2: to.col, y2: to.row });
  });
  const viewBox = `-0.5 -0.5 ${cols} ${rows}`;
  return svg("svg", { class: "strike", viewBox, "aria-hidden": true }, ...strokes);
}
