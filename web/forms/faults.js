// Puts a refusal's causes beside their fields, in the form's own words.
import { capitalised, spaced } from "../ui/words.js";

/** A cause may name other fields, and the user knows those only by their labels. @param {string} text @param {readonly Field[]} fields */
export function inLabels(text, fields) {
  const labelOf = (/** @type {string} */ name) => fields.find((field) => field.name === name)?.label;
  return text.replaceAll(/`([^`]+)`|\b([a-z]+(?:_[a-z]+)+)\b/g, (_, quoted, bare) => {
    const label = labelOf(quoted ?? bare);
    return label ? `“${label}”` : (quoted?.replaceAll("_", " ") ?? spaced(bare));
  });
}

/** The fault's field within the entry on the form, whatever correction carried it. @param {Fault} fault @param {readonly Field[]} fields */
export function pathOf({ field }, fields) {
  const path = field?.split(".") ?? [];
  while (path.length && !fields.some(({ name }) => name === path[0])) path.shift();
  return path.join(".");
}

/** A fault in a sentence, for where its field is not on show. @param {Fault} fault @param {readonly Field[]} fields */
function faultText(fault, fields) {
  const field = fields.find(({ name }) => name === pathOf(fault, fields).split(".")[0]);
  const cause = inLabels(fault.cause, fields);
  return field ? `${field.label}: ${cause}` : capitalised(cause);
}

/** @param {Fault[]} faults @param {readonly Field[]} fields */
export const faultsText = (faults, fields) => faults.map((fault) => faultText(fault, fields)).join("; ");
