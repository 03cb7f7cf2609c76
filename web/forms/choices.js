// What a field can be chosen from: the description's own words, and whatever in the campaign it refers to.
import { characterChoices, knownSheets, sheetOf, sheets } from "../game/characters.js";
import { choicesOf, parts } from "../game/sheet.js";
import { spaced } from "../ui/words.js";

/** @import { FormState } from "./controls.js" */

/** @param {string} id */
const plainly = (id) => ({ value: id, label: spaced(id) });

/** @param {Field["refers"]} reference @param {FormState} form @returns {Schemas["Choice"][]} */
function referred(reference, { drafts: entry, bare }) {
  if (!reference || reference === "entry") return [];
  if (reference === "character") return characterChoices(bare);
  // `by` may be anything, such as a trap.
  if (reference === "attacker-weapon")
    return choicesOf(
      "weapons",
      (bare ? sheets() : knownSheets())?.find(({ id }) => id === entry.by),
    );
  const sheet = sheetOf(entry.character || entry.characters?.[0]);
  if (!sheet) return [];
  if (reference === "weapon") return choicesOf("weapons", sheet);
  if (reference === "location") return parts(sheet).map(({ id }) => plainly(id));
  return choicesOf("afflictions", sheet);
}

/** @param {Field} field @param {FormState} form */
export const choicesFor = (field, form) => [...referred(field.refers, form), ...(field.choices ?? [])];
