// What the table must not lose sight of: beside the roster on a wide screen, and along the bottom of a phone.
import { sheets } from "../game/characters.js";
import { h } from "../ui/dom.js";
import { kept } from "../ui/draw.js";
import { button } from "../ui/widgets.js";
import { commandLine } from "./command-line.js";
import { countdownsView } from "./countdowns.js";
import { latestView } from "./latest.js";
import { proposalsView } from "./proposals.js";
import { rollsView } from "./rolls.js";

export function dock() {
  const state = kept("dock", () => ({ open: false }));
  const present = sheets() ?? [];
  const lists = [countdownsView(present), proposalsView(), rollsView(present)];
  const folded = lists.reduce((count, list) => count + Math.max(0, (list?.children.length ?? 0) - 1), 0); // a phone shows the first of each
  return h(
    "div.prompts",
    { class: state.open && "open" },
    button(
      state.open ? "Show less" : `Show all${folded ? ` (${folded} more)` : ""}`,
      () => Object.assign(state, { open: !state.open }),
      { class: "link unfold", "aria-expanded": state.open },
    ),
    commandLine(),
    lists,
    latestView(),
  );
}
