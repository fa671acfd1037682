// Draws the board.

import { byId, html, refill, svg } from "./dom.js";
import { starred } from "./state.js";
import { chanceText, gamesTexts, percent, valueText, whole, winnerOf } from "./words.js";

const nameOf = (row, col) => `${String.fromCharCode(97 + col)}${row + 1}`;

export const placeOf = (name) => ({ row: name.slice(1) - 1, col: name.charCodeAt(0) - 97 });

export function drawBoard({ state, game, position, analysis }) {
  const { rows, cols } = game.rules;
  const moves = new Map(analysis?.moves.map((move) => [move.square, move]));
  const stars = starred(state, analysis);
  const squares = (state.edit || position.board).split("/").flatMap((cells, row) =>
    [...cells].map((mark, col) => {
      const name = nameOf(row, col);
      const move = moves.get(name);
      const best = stars.includes(name);
      const label = move && labelOf(move, state, analysis);
      const last = !state.edit && name === state.moves[state.at - 1];
      const next = state.line && name === state.moves[state.at];
      const inLine = !state.edit && position.lines.flat().includes(name);
      const spoken = [name, mark === "." ? "open" : mark, label?.spoken, best && "best"];
      spoken.push(last && "last move", inLine && "in the finished line");
      return html(
        "button",
        {
          type: "button",
          class: words("square", move?.outcome, best && "best", last && "last", next && "next"),
          "data-key": name,
          "data-square": name,
          "aria-label": spoken.filter(Boolean).join(", "),
          "aria-disabled": !state.edit && (mark !== "." || !!position.result),
        },
        html("span", { class: "name" }, name),
        best && html("span", { class: "star" }, "★"),
        mark === "." ? label?.drawn : drawMark(mark),
      );
    }),
  );
  byId("board").style.setProperty("--rows", rows);
  byId("board").style.setProperty("--cols", cols);
  refill(byId("board"), [...squares, strike(state.edit ? [] : position.lines, rows, cols)]);
}

const words = (...each) => each.filter(Boolean).join(" ");

function labelOf(move, { show, style }, { turn, games }) {
  const value = valueText(move, turn);
  const label = (spoken, strong, ...lines) => ({
    spoken,
    drawn: html(
      "span",
      { class: strong && show === "value" ? "label" : "label small" },
      strong && html("strong", {}, strong),
      ...lines.filter(Boolean).map((line) => html("span", {}, line)),
    ),
  });
  if (show === "games" && move.games) {
    // Counts too long for a square show as shares there. The list beside it has every digit.
    const total = Number(move.games.wins + move.games.losses + move.games.draws);
    const fits = games.wins + games.losses + games.draws < 1_000_000;
    const format = fits ? whole : (count) => percent(Number(count) / total);
    return label(
      [value, ...gamesTexts(move.games)].join(", "),
      "",
      ...gamesTexts(move.games, format),
    );
  }
  if (show === "traps" && move.chances) {
    const chance = move.chances[style];
    return label(
      `${value}, ${chanceText(chance)}`,
      percent(chance.win),
      "to win",
      chance.loss > 0 && `${percent(chance.loss)} to lose`,
    );
  }
  if (move.outcome === "draw") return label(value, "Draw");
  return label(value, `${winnerOf(move, turn)} wins`, `move ${move.ends_on}`);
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
