// What an action would do, shown before it is stored.
import { summary } from "../game/sheet.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { capitalised, counted } from "../ui/words.js";
import { agree, discard } from "./outbox.js";
import { find } from "./storage.js";

const MOST_SHOWN = 12;

/** @param {Schemas["SheetChange"]} change */
function beforeAndAfter({ character, text, before, after }) {
  const [old, now] = [summary(before), summary(after)];
  const changed = before && after ? [...now.keys()].filter((fact) => old.get(fact) !== now.get(fact)) : ["State"];
  if (!changed.length) return h("p", { key: character }, text);
  return h(
    "table.changes",
    { key: character },
    h(
      "thead",
      h(
        "tr",
        [(after ?? before)?.name, "Before", "After"].map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      changed.map((fact) =>
        h("tr", h("th", { scope: "row" }, capitalised(fact)), h("td", old.get(fact)), h("td", now.get(fact))),
      ),
    ),
  );
}

/** @template T @param {T[]} items @param {(item: T) => View} view @param {string} noun */
const atMost = (items, view, noun) => [
  items.slice(0, MOST_SHOWN).map(view),
  items.length > MOST_SHOWN && h("p.hint", `And ${counted(items.length - MOST_SHOWN, `more ${noun}`)}.`),
];

/** @param {Answer} trial */
const trialView = ({ alarms, entries, changes, remarks }) => [
  alarms.map(({ text }) => h("p.alarm", text)),
  atMost(entries, ({ text }) => h("p", String(text)), "line"),
  remarks?.map((remark) => h("p.hint", remark)),
  changes?.length === 0 && h("p.hint", "No sheet changes."),
  atMost(changes ?? [], beforeAndAfter, "sheet"),
];

/** Asks about an action that waits for a yes. @param {import("./storage.js").Action} action */
export async function review(action) {
  const trial = /** @type {Answer} */ (action.trial);
  const alarming = trial.alarms.length > 0;
  const yes = await openDialog(alarming ? `${action.label}: are you sure?` : action.label, (close) => [
    trialView(trial),
    h(
      "div.actions",
      button("Cancel", () => close(false), { autofocus: alarming }),
      button(alarming ? "Do it anyway" : "Apply", () => close(true), {
        class: "main",
        autofocus: !alarming,
        "data-steady": true,
      }),
    ),
  ]);
  if (!find(action.key)?.asking) return; // it was settled in another tab
  if (yes) agree(action);
  else discard(action.key);
}
