// What a form needs to know of an entry: its fields, its name, and how to make it from what was typed.
import { actionOf, ruleset } from "../game/campaign.js";
import { sheetOf } from "../game/characters.js";
import { isGm } from "../server/session.js";
import { idFrom, valuesOf } from "./drafts.js";

/** @import { Form } from "./form.js" */

/** The fields of a kind of entry. Those of a `rules` entry's `set` are the house rules. @param {string} kind @returns {Field[]} */
export function fieldsOf(kind) {
  /** @param {Field} field @returns {Field} */
  const drawable = (field) =>
    field.type === "fields"
      ? {
          ...field,
          type: "group",
          label: "House rules",
          help: "Leave empty what does not change.",
          fields: ruleset().house_rules.map(withoutDefault),
        }
      : field;
  const fields = actionOf(kind)?.fields.map(drawable) ?? [];
  if (kind !== "character") return isGm() ? fields : fields.filter(({ name }) => name !== "secret");
  return fields.map((field) =>
    field.name === "id"
      ? { ...field, required: false, common: false, help: "What commands call them. Made from the name if left empty." }
      : field,
  );
}

/** An empty house rule stays as it is, whatever its default. @param {Field} field @returns {Field} */
const withoutDefault = (field) => ({
  ...field,
  default: undefined,
  required: false,
  fields: field.fields?.map(withoutDefault),
});

/** @param {string} kind @param {Form} form @returns {Entry} */
export function entryFrom(kind, { fields, drafts }) {
  const values = valuesOf(fields, drafts);
  if (kind === "character") values.id ??= idFrom(values.name);
  return { kind, ...values };
}

/** @param {Entry} entry */
export const labelOf = ({ kind, character, name }) =>
  [actionOf(kind)?.label, sheetOf(character)?.name ?? name].filter(Boolean).join(": ");
