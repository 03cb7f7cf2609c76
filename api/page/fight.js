// The screen a GM keeps open in a fight. Players get the same one, without the controls.
import { isGm, read, refresh, state } from "./api.js";
import { button, h, patch, put } from "./dom.js";
import { downtime } from "./downtime.js";
import { addCharacter, newEntry } from "./entry-form.js";
import { hitBar } from "./hit-bar.js";
import { showCountdowns, showRolls } from "./prompts.js";
import { record } from "./record.js";
import { inPlay, moveByArrows, row } from "./roster.js";

const RECENT = 4;
const nextRound = () => record({ kind: "advance", rounds: 1 });

export function fightView() {
  const bar = isGm() && hitBar();
  const clock = h("div", { class: "clock" });
  const roster = h("ul", { class: "roster", onkeydown: moveByArrows });
  const [countdowns, rolls] = [h("ul", { "aria-label": "Countdowns" }), h("ul", { "aria-label": "Rolls wanted" })];
  const recent = h("ul", { class: "recent", "aria-live": "polite", "aria-label": "Latest entries" });
  const empty = h("p", { class: "hint" }, isGm() ? "Nobody is here yet. Add characters, or import them under Set-up." : "Nobody is here yet.");
  const next = button(["Next Round ", h("kbd", {}, "N")], nextRound, { class: "main next" });
  const fight = button("", () => (state.campaign.round ? record({ kind: "end-fight" }) : newEntry("Start a fight", { kind: "fight" })));
  const fold = button("", () => ((state.everyone = !state.everyone), refresh()), { class: "quiet" });
  const tools = isGm() && h("div", { class: "tools" }, fight, button("Add characters", addCharacter), button("Downtime", downtime), button("Other entry", () => newEntry("Record an entry", {})));
  const node = h("div", { class: "fight" },
    h("div", { class: "round" }, clock, isGm() && next, tools),
    bar && bar.node,
    h("div", { class: "combatants" }, roster, empty, fold),
    h("div", { class: "side" }, h("div", { class: "urgent" }, countdowns, rolls), recent));

  async function update() {
    const { round, date, fight: running, version } = state.campaign;
    put(clock, h("b", {}, round ? `Round ${round}` : "No fight"), h("small", {}, [round && running.title, date].filter(Boolean).join(" · ")));
    put(fight, round ? "End fight" : "Start fight");
    put(fold, state.everyone ? "Fold away the dead and the NPCs of ended fights" : "Show the dead and the NPCs of ended fights");
    empty.hidden = state.sheets.length > 0;
    patch(roster, inPlay(), (sheet) => row(sheet, bar && bar.pick));
    showCountdowns(countdowns);
    showRolls(rolls);
    patch(recent, (await latest(version)).slice(-RECENT).reverse(), ({ number, text, undoable }) =>
      h("li", {}, h("span", {}, h("b", {}, `#${number} `), text), undoable && button("Undo", () => record({ kind: "void", target: number }, `Undo #${number}?`), { "aria-label": `Undo ${number}` })));
  }

  function onkey(event) {
    const typing = event.target.closest("input, select, textarea, dialog");
    if (isGm() && event.key.toLowerCase() === "n" && !typing && !event.repeat && !event.ctrlKey && !event.metaKey && !event.altKey) next.click();
  }
  return { node, update, onkey };
}

async function latest(version) {
  if (!isGm()) {
    const { items } = await read("/timeline", { detail: "all", after: Math.max(0, version - 3 * RECENT) });
    return items.map(({ id, at, text }) => ({ id, number: at, text }));
  }
  const { entries } = await read("/entries", { after: Math.max(0, version - RECENT) });
  return entries.map(({ number, text, now, void: isVoid }) => ({ number, text: (isVoid ? "(void) " : "") + (now?.text ?? text), undoable: !isVoid }));
}
