// Draws described fields. Every form of the page is made here, so a ruleset's new field needs no code.
import { h } from "../ui/dom.js";
import { button, tick } from "../ui/widgets.js";
import { draftOf, isTypedEither, isTypedList, itemOf, valueFrom } from "./drafts.js";
import { inLabels, pathOf } from "./faults.js";
import { input } from "./inputs.js";

/**
 * @typedef {object} FormState
 * @property {string} id Makes its elements' ids unique.
 * @property {readonly Field[]} fields
 * @property {Fields} drafts
 * @property {Fault[]} faults
 * @property {boolean} [bare] As on the hit bar: no help, and only the characters in play.
 *
 * @typedef {{ form: FormState, holder: Fields, name: string | number, path: string }} Slot Where a draft is kept.
 */

/** @param {FormState} form @param {Field} field one of its own */
export const fieldView = (form, field) =>
  control(field, { form, holder: form.drafts, name: field.name, path: field.name });

/** @param {Slot} slot @param {Fields} holder @param {string | number} name @param {string | number} [step] @returns {Slot} */
const within = ({ form, path }, holder, name, step = name) => ({ form, holder, name, path: `${path}.${step}` });

/** @param {Slot} slot */
const idOf = ({ form, path }) => `${form.id}-${path}`;

/** @param {Field} field @param {Slot} slot @returns {View} */
function control(field, slot) {
  if (field.type === "either" && !isTypedEither(field)) return either(field, slot);
  if (field.type === "group") return group(field, slot);
  if (field.type === "map") return map(field, slot);
  if (field.type === "list" && !isTypedList(field)) return list(field, slot);
  return single(field, slot);
}

/** The faults of this field, and those of its parts that are not drawn on their own. @param {Slot} slot @param {boolean} deep */
function errors({ form, path }, deep) {
  const isHere = (/** @type {string} */ found) => found === path || (deep && found.startsWith(`${path}.`));
  return form.faults
    .filter((fault) => isHere(pathOf(fault, form.fields)))
    .map(({ cause }) => inLabels(cause, form.fields))
    .join("; ");
}

/** @param {Field} field @param {Slot} slot @param {string} error */
function notes(field, slot, error) {
  if (error) return h("small.error", { id: `${idOf(slot)}-note` }, error);
  return (
    field.help &&
    !slot.form.bare &&
    h("small.help", { id: `${idOf(slot)}-note` }, inLabels(field.help, slot.form.fields))
  );
}

/** @param {Field} field @param {Slot} slot */
function single(field, slot) {
  const [id, error] = [idOf(slot), errors(slot, true)];
  const note = notes(field, slot, error);
  const props = {
    id,
    name: slot.path,
    "aria-invalid": error ? true : null,
    "aria-describedby": note ? `${id}-note` : null,
    "aria-required": field.required || null,
  };
  const label = h("label", { for: id, class: field.required && "required" }, field.label);
  if (field.type === "boolean" && field.default != null) {
    const ticked = tick(Boolean(slot.holder[slot.name]), (on) => Object.assign(slot.holder, { [slot.name]: on }));
    return h("div.field.tick", { key: slot.path }, h("input", { ...props, ...ticked }), label, note);
  }
  return h("div.field", { key: slot.path }, label, input(field, slot, props), note);
}

/** @param {Field} field @param {Slot} slot @param {...View} content */
const fieldset = (field, slot, ...content) =>
  h(
    "fieldset",
    { key: slot.path, name: slot.path, class: field.type },
    h("legend", field.label),
    content,
    notes(field, slot, errors(slot, false)),
  );

/** @param {Field} field @param {Slot} slot */
function group(field, slot) {
  const drafts = slot.holder[slot.name];
  return fieldset(
    field,
    slot,
    h(
      "div.fields",
      field.fields?.map((part) => control(part, within(slot, drafts, part.name))),
    ),
  );
}

/** @param {Field} field @param {Slot} slot */
function list(field, slot) {
  const [item, drafts] = [itemOf(field), /** @type {any[]} */ (slot.holder[slot.name])];
  const nth = (/** @type {number} */ index) =>
    control({ ...item, help: "", required: false, label: `${field.label} ${index + 1}` }, within(slot, drafts, index));
  if (item.type === "text" || item.type === "id" || item.type === "choice") {
    if (drafts.at(-1) !== "") drafts.push(""); // there is always an empty one to fill
    return fieldset(
      field,
      slot,
      h(
        "div.row",
        drafts.map((_, index) => nth(index)),
      ),
    );
  }
  const rows = drafts.map((_, index) =>
    h(
      "div.item",
      nth(index),
      button("Remove", () => drafts.splice(index, 1), {
        class: "small",
        "aria-label": `Remove ${field.label} ${index + 1}`,
      }),
    ),
  );
  return fieldset(
    field,
    slot,
    rows,
    button("Add", () => drafts.push(draftOf(item)), { class: "small", "aria-label": `Add to ${field.label}` }),
  );
}

/** @param {Field} field @param {Slot} slot */
function map(field, slot) {
  const [item, rows] = [itemOf(field), /** @type {Fields[]} */ (slot.holder[slot.name])];
  const last = rows.at(-1);
  if (!last || last.key || valueFrom(item, last.item) !== undefined) rows.push({ key: "", item: draftOf(item) });
  /** @type {Field} */
  const key = { name: "key", label: "For", type: field.keys ? "id" : "text", refers: field.keys };
  const faults = slot.form.faults.map((fault) => {
    const index = rows.findIndex(
      (row) => row.key && `${pathOf(fault, slot.form.fields)}.`.startsWith(`${slot.path}.${row.key}.`),
    );
    return index < 0 ? fault : { ...fault, field: `${slot.path}.${index}.item` };
  });
  const inner = { ...slot, form: { ...slot.form, faults } };
  return fieldset(
    field,
    slot,
    rows.map((row, index) =>
      h(
        "div.fields",
        control(key, within(inner, row, "key", `${index}.key`)),
        control({ ...item, help: "", required: false }, within(inner, row, "item", `${index}.item`)),
      ),
    ),
  );
}

/** @param {Field} option */
function shapeOf({ type, keys }) {
  if (type === "map") return `by ${keys ?? "name"}`;
  return { list: "a list", group: "in detail" }[/** @type {string} */ (type)] ?? "one value";
}

/** @param {Field} field @param {Slot} slot */
function either(field, slot) {
  const draft = slot.holder[slot.name];
  const all = field.fields ?? [];
  const [chosen, next] = [all[draft.chosen], (draft.chosen + 1) % all.length];
  const option = {
    ...chosen,
    label: field.label,
    help: field.help,
    required: field.required,
    choices: [...(chosen.choices ?? []), ...(field.choices ?? [])],
  };
  const change = () => Object.assign(draft, { chosen: next });
  return h(
    "div.either",
    { key: slot.path },
    control(option, { ...slot, holder: draft.drafts, name: draft.chosen }),
    button(`Give ${shapeOf(all[next])}`, change, {
      class: "link",
      "aria-label": `${field.label}: give ${shapeOf(all[next])}`,
    }),
  );
}
