// The open campaign's characters.
import { watch } from "../server/reads.js";
import { h } from "../ui/dom.js";
import { kept } from "../ui/draw.js";
import { button } from "../ui/widgets.js";
import { campaign } from "./campaign.js";

/** Beyond this many entries, the sheets of all who ever joined are read only for someone who asks. */
const SHORT_CAMPAIGN = 2000;

/** The sheets of those who are in play now, or of all who ever joined. @returns {Sheet[] | undefined} */
export const sheets = (present = true) => watch("/campaigns/{campaign}/characters", { present }).value?.characters;

/** @param {string} [id] @returns {Sheet | undefined} */
export function sheetOf(id) {
  if (!id) return undefined;
  return sheets()?.find((sheet) => sheet.id === id) ?? watch("/campaigns/{campaign}/characters/{id}", { id }).value;
}

const wish = () => kept("everyone", () => ({ asked: false }));
const knowsEveryone = () => wish().asked || campaign().version <= SHORT_CAMPAIGN;

/** Everyone who ever joined, or in a long campaign those in play, until `everyoneButton` is pressed. */
export const knownSheets = () => (knowsEveryone() && sheets(false)) || sheets() || [];

export function everyoneButton(label = "Choose among those out of play too") {
  if (knowsEveryone()) return wish().asked && !sheets(false) && h("p.loading", "Loading…");
  const state = wish();
  return button(label, () => Object.assign(state, { asked: true }), { class: "link everyone" });
}

/** Those known or only those in play, as choices: player characters first, and the dead last. */
export function characterChoices(present = false) {
  const all = present ? (sheets() ?? []) : knownSheets();
  const namesakes = Map.groupBy(all, ({ name }) => name);
  return all
    .toSorted((a, b) => Number(b.alive) - Number(a.alive) || Number(a.npc) - Number(b.npc))
    .map(({ id, name, alive }) => ({
      value: id,
      label: `${name}${namesakes.get(name)?.[1] ? ` (${id})` : ""}${alive ? "" : " †"}`,
    }));
}
