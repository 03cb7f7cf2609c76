// A form for any kind of entry, made from the same schema that the server checks against.
import { call, sheetOf, state } from "./api.js";
import { button, dialog, form, h, labelled, put, select, spaced } from "./dom.js";
import { record } from "./record.js";

const NOT_TYPED = ["kind", "number", "recorded_at", "author"];
// Shown without opening "More", besides whatever is required or already filled in.
const USUAL = {
  character: "name con siz endurance armour body max_health stamina npc count",
  hit: "location location_roll faces parry flavour by",
  treatment: "roll restores knowledge by",
  advance: "rounds minutes hours days",
  rest: "hours days weeks",
  ruling: "location hp health tags scar",
  change: "name armour endurance max_health",
  exertion: "days rolls",
  maim: "roll",
  fight: "title",
  kill: "note",
};
let schemas;

async function kinds() {
  schemas ??= (await call("GET", "/openapi.json")).components.schemas;
  const named = (option) => schemas[(option.$ref ?? option.allOf[0].$ref).split("/").pop()];
  return Object.fromEntries(schemas[`${state.campaign.ruleset}-entry`].oneOf.map(named).map((schema) => [schema.title, schema]));
}

function shown(value) {
  const plain = (item) => typeof item !== "object" && !String(item).match(/[,:]/);
  if (value == null || typeof value !== "object") return value ?? "";
  if (!Object.values(value).every(plain)) return JSON.stringify(value);
  return Array.isArray(value) ? value.join(", ") : Object.entries(value).map((pair) => pair.join(": ")).join(", ");
}

function parsed(name, text, options) {
  const takes = (type) => options.some((option) => option.type === type || (type === "object" && (option.$ref || option.patternProperties)));
  if (!takes("object") && !takes("array")) return text;
  try {
    if (/^[[{]/.test(text)) return JSON.parse(text);
  } catch (error) {
    throw new Error(`${name}: ${error.message}`);
  }
  const items = text.split(",").map((item) => item.trim());
  if (takes("array")) return items;
  return text.includes(":") ? Object.fromEntries(items.map((item) => item.split(":").map((part) => part.trim()))) : text;
}

function control(name, options, value, entry) {
  const choices = options.filter((option) => option.type !== "null").every((option) => option.enum) && options.flatMap((option) => option.enum ?? []);
  const pick = (items) => select([["", ""], ...items, ...(value && !items.some(([id]) => id === value) ? [value] : [])], { name }, value);
  if (name === "character") return pick(state.sheets.map((sheet) => [sheet.id, sheet.name]));
  if (name === "location" && sheetOf(entry.character)) return pick(sheetOf(entry.character).locations.map((at) => [at.id, spaced(at.id)]));
  if (choices) return pick(choices.map((choice) => [choice, spaced(choice)]));
  if (options[0].type !== "boolean") return h("input", { name, value: shown(value), autocomplete: "off" });
  return options.length > 1 ? select([["", ""], ["true", "yes"], ["false", "no"]], { name }, String(value)) : h("input", { type: "checkbox", name, checked: value });
}

/** The controls for an entry, and `changes()`: the fields that now differ from it, a cleared one as null. */
async function fieldsOf(entry, without = []) {
  const schema = (await kinds())[entry.kind];
  const usual = ["name", ...(entry.kind === "character" ? [] : schema.required), ...(USUAL[entry.kind] ?? "").split(" "), ...schema.required, ...Object.keys(entry)];
  const fields = Object.entries(schema.properties)
    .filter(([name]) => !NOT_TYPED.includes(name) && !without.includes(name))
    .sort(([a], [b]) => (usual.indexOf(a) + 1 || 99) - (usual.indexOf(b) + 1 || 99))
    .map(([name, property]) => {
      const options = property.anyOf ?? [property];
      const input = control(name, options, entry[name], entry);
      const now = () => (input.type === "checkbox" ? input.checked : input.value.trim());
      const label = Object.assign(labelled(spaced(name), input), { title: property.description ?? "" });
      return { name, options, now, at_first: now(), label };
    });
  const grid = (wanted) => h("div", { class: "fields" }, fields.filter(({ name }) => usual.includes(name) === wanted).map(({ label }) => label));
  const value = ({ name, options, now }) => (now() === true ? true : now() ? parsed(name, now(), options) : null);
  return {
    node: [grid(true), h("details", {}, h("summary", {}, "More"), grid(false))],
    changes: () => Object.fromEntries(fields.filter((field) => field.now() !== field.at_first).map((field) => [field.name, value(field)])),
  };
}

const actions = (close, label) => h("div", { class: "actions" }, button("Cancel", () => close()), h("button", { class: "main" }, label));

/** Asks for a new entry, starting from `given`. With no kind given, that is asked too. */
export async function newEntry(title, given, { before, finish = (entry) => entry, without } = {}) {
  const all = Object.keys(await kinds()).filter((kind) => !["void", "amend", "insert"].includes(kind));
  const holder = h("div");
  let entry, fields;
  async function start(from) {
    entry = from;
    fields = await fieldsOf(entry, without);
    put(holder, fields.node);
  }
  await start({ kind: "hit", ...given });
  // Locations belong to a character, so choosing one draws the form again.
  holder.addEventListener("change", async ({ target }) => {
    if (target.name !== "character") return;
    await start({ ...entry, ...fields.changes(), location: null });
    holder.querySelector("[name=character]").focus();
  });
  const kind = !given.kind && labelled("kind", select(all, { onchange: ({ target }) => start({ ...given, kind: target.value }) }, "hit"));
  return dialog(title, (close) =>
    form(async () => {
      const whole = finish({ ...entry, ...fields.changes() });
      if (await record(before ? { kind: "insert", before, entry: whole } : whole, before && "Insert this?")) close();
    }, kind, holder, actions(close, before ? "Preview" : "Record")),
  );
}

export async function amendForm(number, entry, close) {
  const fields = await fieldsOf(entry, ["id", "count"]);
  const why = h("input", { name: "reason", autocomplete: "off" });
  return form(async () => {
    const set = fields.changes();
    if (!Object.keys(set).length) throw new Error("Nothing was changed.");
    if (await record({ kind: "amend", target: number, set, note: why.value || null }, `Change #${number}?`)) close();
  }, fields.node, labelled("reason for the change", why), actions(close, "Preview"));
}

export function addCharacter() {
  const idOf = (name) => (name ?? "").match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 56);
  const finish = (entry) => {
    if (!entry.name) throw new Error("name: is required");
    return { id: idOf(entry.name) ?? "character", ...entry };
  };
  return newEntry("Add characters", { kind: "character" }, { finish, without: ["id"] });
}
