// A draft is what a form holds while it is being typed. These turn an entry's values into drafts and back.

/** Numbers are typed in one box, as `4 6 1`. @param {Field} field */
export const isTypedList = ({ type, item }) => type === "list" && item?.type === "integer";

/** @param {Field} field */
export function itemOf(field) {
  const item = /** @type {Field} */ (field.item);
  return { ...item, choices: [...(item.choices ?? []), ...(field.choices ?? [])] }; // a list's own words, such as `all`
}

/** Alternatives that are all typed in one box need no choosing between. @param {Field} field */
export const isTypedEither = ({ type, fields = [] }) =>
  type === "either" && fields.every((option) => ["integer", "text", "dice"].includes(option.type));

const SKIPPED = "?"; // a die of a list that has not been rolled yet

/** @param {Field} field @param {unknown} value */
function fits({ type }, value) {
  if (Array.isArray(value)) return type === "list";
  return (typeof value === "object") === ["map", "group", "duration"].includes(type);
}

/** @param {readonly Field[]} fields @param {Fields} [values] @returns {Fields} */
export const draftsOf = (fields, values = {}) =>
  Object.fromEntries(fields.map((field) => [field.name, draftOf(field, values[field.name])]));

/** @param {Field} field @param {any} [value] @returns {any} */
export function draftOf(field, value) {
  const { fields = [] } = field;
  const type = isTypedEither(field) ? "dice" : field.type;
  if (isTypedList(field))
    return [value ?? []]
      .flat()
      .map((item) => item ?? SKIPPED)
      .join(" ");
  switch (type) {
    case "boolean":
      return value ?? field.default ?? "";
    case "duration":
      return typeof value === "string"
        ? value
        : Object.entries(value ?? {})
            .flatMap(([unit, amount]) => (amount ? [`${amount} ${amount === 1 ? unit.slice(0, -1) : unit}`] : []))
            .join(" ");
    case "group":
      return draftsOf(fields, typeof value === "string" ? { [fields[0].name]: value } : (value ?? {}));
    case "list":
      return [value ?? []].flat().map((item) => draftOf(itemOf(field), item));
    case "map":
      return Object.entries(value ?? {}).map(([key, item]) => ({ key, item: draftOf(itemOf(field), item) }));
    case "either": {
      const chosen =
        value == null
          ? 0
          : Math.max(
              0,
              fields.findIndex((option) => fits(option, value)),
            );
      return { chosen, drafts: fields.map((option, index) => draftOf(option, index === chosen ? value : undefined)) };
    }
    default:
      return String(value ?? "");
  }
}

/** What was typed goes as text unless it is a plain number: the server reads `45%` and the like. @param {string} text */
export const numberOrText = (text) => (/^-?\d{1,9}$/.test(text) ? Number(text) : text);

/** The server would store it as nothing, and whoever types `-4` means 4. @param {string} dice */
export const isBelowZero = (dice) => /^\s*[-−]\s*\d+\s*$/.test(dice);

/** @param {string} text */
export const typedWords = (text) => text.split(/[\s,;]+/).filter(Boolean);

/** @param {string} text */
export const typedList = (text) => typedWords(text).map((word) => (word === SKIPPED ? null : numberOrText(word)));

/** @template {object} T @param {T} value */
const unlessEmpty = (value) => (Object.keys(value).length ? value : undefined);

/** Those that were given. @param {readonly Field[]} fields @param {Fields} drafts @returns {Fields} */
export const valuesOf = (fields, drafts) =>
  Object.fromEntries(
    fields
      .map((field) => [field.name, valueFrom(field, drafts[field.name])])
      .filter(([, value]) => value !== undefined),
  );

/** @param {Field} field @param {any} draft @returns {any} undefined if it was left empty */
export function valueFrom(field, draft) {
  const { fields = [] } = field;
  const type = isTypedEither(field) ? "dice" : field.type;
  if (isTypedList(field)) return unlessEmpty(typedList(draft));
  switch (type) {
    case "boolean":
      return draft === "" || draft === field.default ? undefined : draft === true || draft === "true";
    case "group":
      return unlessEmpty(valuesOf(fields, draft));
    case "list": {
      const items = /** @type {any[]} */ (draft)
        .map((item) => valueFrom(itemOf(field), item))
        .filter((item) => item !== undefined);
      return items.length === 1 && field.choices?.some(({ value }) => value === items[0])
        ? items[0]
        : unlessEmpty(items);
    }
    case "map": {
      const rows = draft.map((/** @type {Fields} */ row) => [row.key.trim(), valueFrom(itemOf(field), row.item)]);
      return unlessEmpty(Object.fromEntries(rows.filter((/** @type {any[]} */ [, item]) => item !== undefined)));
    }
    case "either":
      return valueFrom(fields[draft.chosen], draft.drafts[draft.chosen]);
    case "integer":
    case "dice":
      return draft.trim() ? numberOrText(draft.trim()) : undefined;
    default:
      return draft.trim() || undefined;
  }
}

/**
 * What the form changed, as an amendment's `set`. Changed dice take along the faces that the form shows, which the
 * server would otherwise drop.
 * @param {readonly Field[]} fields @param {Fields} original @param {Fields} drafts @returns {Fields}
 */
export function changesOf(fields, original, drafts) {
  const [before, after] = [valuesOf(fields, draftsOf(fields, original)), valuesOf(fields, drafts)];
  const changed = fields.filter(({ name }) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
  const faces = changed.flatMap(({ name, faces }) =>
    faces && after[faces] && typeof after[name] === "string" ? [faces] : [],
  );
  return Object.fromEntries([...changed.map(({ name }) => name), ...faces].map((name) => [name, after[name] ?? null]));
}

/** An id made from a name. @param {string} [name] */
export const idFrom = (name) =>
  name
    ?.normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 56)
    .replace(/-$/, "");
