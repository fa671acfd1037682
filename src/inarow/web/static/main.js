// Wires the controls, the keyboard and the address bar to the actions.

import * as actions from "./actions.js";
import { cancel, change, current } from "./controller.js";
import { byId } from "./dom.js";
import { readState } from "./state.js";
import { showError } from "./view.js";

const BUTTONS = {
  start: () => actions.goTo(0),
  undo: () => actions.step(-1),
  redo: () => actions.step(1),
  end: () => actions.goTo(Infinity),
  best: actions.playBest,
  edit: () => actions.startEditing().then(() => byId("board").firstChild.focus()),
  clear: actions.clearDraft,
  done: actions.finishEditing,
  abandon: () => actions.set({ edit: "" }),
  empty: () => actions.emptyBoard(),
  "new-game": actions.newGame,
  cancel,
  retry: () => actions.set({}),
};

const DATA_BUTTONS = {
  square: actions.touch,
  at: (at) => actions.goTo(Number(at)),
  mode: actions.setMode,
  show: (show) => actions.set({ show }),
  line: actions.showLine,
};

const KEYS = { ArrowLeft: "undo", ArrowRight: "redo", Home: "start", End: "end", " ": "best" };

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || !current()) return;
  BUTTONS[button.id]?.();
  for (const [name, value] of Object.entries(button.dataset)) DATA_BUTTONS[name]?.(value);
});

// A button that was clicked does not take the focus, so Space still plays the best move.
document.addEventListener("mousedown", (event) => {
  if (!event.target.closest("button, summary")) return;
  event.preventDefault();
  document.activeElement.blur();
});

document.addEventListener("change", ({ target: { id, type, value, checked } }) => {
  const fields = {
    [id === "assumed" ? "against" : id]: type === "checkbox" ? (checked ? "1" : "") : value,
  };
  if (id === "rows" || id === "cols") actions.setSize(byId("rows").value, byId("cols").value);
  else if (["k", "misere", "first"].includes(id)) actions.setRule(fields);
  else if (id !== "pasted") actions.set(fields);
});

let column = "";
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target.id === "pasted" && key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    byId("paste").requestSubmit();
  }
  const isTyping = target.matches("input:not([type=checkbox]), select, textarea");
  const pressesIt =
    key === " " && target.matches("button:not(.square[aria-disabled=true]), input, summary");
  if (!current() || isTyping || pressesIt || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key in KEYS && !current().state.edit) {
    if (key === " " && byId("best").hidden) return;
    event.preventDefault();
    BUTTONS[KEYS[key]]();
  } else if (column && /^[1-9]$/.test(key)) actions.touch(column + key);
  column = /^[a-z]$/i.test(key) ? key.toLowerCase() : "";
});

byId("paste").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await actions.load(byId("pasted").value))) byId("pasted").value = "";
});

document.addEventListener("paste", ({ target, clipboardData }) => {
  if (current() && !target.matches("input, textarea")) actions.load(clipboardData.getData("text"));
});

/** A link that can't be read leaves its board in the box, beside a game that works. */
async function followAddress() {
  const state = readState(location.search);
  const error = await change(() => state, { entry: "replaceState" });
  if (!error || current()) return;
  await change(() => readState(""), { entry: null });
  byId("pasted").value = state.board;
  byId("setup").open = true;
  showError(error);
}

window.addEventListener("popstate", followAddress);
followAddress();
