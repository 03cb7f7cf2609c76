// The hit that the GM is entering. Once it is sent or dropped, nothing of it is left to get into the next one.
import { numberOrText, typedList, valuesOf } from "../forms/drafts.js";
import { newForm } from "../forms/form.js";
import { actionOf, fieldOf, locationField, ruleset } from "../game/campaign.js";
import { focus, kept } from "../ui/draw.js";
import { spaced } from "../ui/words.js";

/**
 * @typedef {object} Aim
 * @property {{ character: string, name: string, location?: string }[]} targets
 * @property {boolean} several A tap adds a target, instead of replacing the one there is.
 * @property {string} die The location roll.
 * @property {string} damage As typed: `7`, or `2d6+1=6,3`.
 * @property {Fields} toggled
 * @property {import("../forms/form.js").Form} form The bar's other fields, such as the attacker.
 * @property {string} hint Why Enter did nothing.
 */

/** What holds whoever the target is: who struck, with what, its effects, and that it is secret. @param {Field} field */
const isOfAttack = ({ name, refers, type }) =>
  refers === "character" || refers === "attacker-weapon" || type === "list" || name === "secret";

export const toggles = () => actionOf("hit")?.toggles ?? [];

function barFields() {
  const typed = [
    "character",
    locationField("hit"),
    "damage",
    fieldOf("hit", "damage")?.faces,
    ...toggles().map(({ field }) => field),
  ];
  return actionOf("hit")?.fields.filter(({ name, common }) => common && !typed.includes(name)) ?? [];
}

function barForm() {
  const form = newForm(barFields());
  return { ...form, drafts: { ...form.drafts, character: "" }, bare: true }; // whose weapon parries
}

/** @returns {Aim} */
const blank = () => ({ targets: [], several: false, die: "", damage: "", toggled: {}, hint: "", form: barForm() });

export const currentAim = () => kept("aim", blank);

/** @param {Aim} aim */
export const clear = (aim) => Object.assign(aim, blank());

/** @param {Aim} aim @param {string} character @param {string} [location] */
export const isAimed = ({ targets }, character, location) =>
  targets.some((target) => target.character === character && target.location === location);

/** @param {Aim} aim */
export const wantsDie = ({ targets }) => Boolean(ruleset().sheet.body) && targets.some(({ location }) => !location);

/** @param {Aim} aim @param {Sheet} sheet @param {string} [location] */
export function pick(aim, { id, name }, location) {
  const target = { character: id, name, location };
  if (aim.several) {
    const others = aim.targets.filter((other) => other.character !== id || other.location !== location);
    aim.targets = others.length < aim.targets.length ? others : [...others, target];
  } else if (!isAimed(aim, id, location)) {
    const attack = aim.form.fields.filter(isOfAttack).map(({ name }) => [name, aim.form.drafts[name]]);
    // What was typed for one target is never kept for another.
    if (aim.targets.length) Object.assign(clear(aim).form.drafts, Object.fromEntries(attack));
    aim.targets = [target];
  }
  aim.form.drafts.character = aim.targets[0]?.character;
  aim.hint = "";
  focus(wantsDie(aim) && !aim.die ? "#hit-die" : "#hit-damage");
}

/** @param {Aim} aim @param {Schemas["Toggle"]} toggle */
export function flip({ toggled }, { field, value }) {
  if (toggled[field] === value) delete toggled[field];
  else toggled[field] = value;
}

/** @param {Aim} aim */
export const targetNames = ({ targets }) =>
  targets.map(({ name, location }) => (location ? `${name}, ${spaced(location)}` : name)).join(" + ");

/** One entry where the ruleset can say it in one, so that the dice are rolled once for all. @param {Aim} aim @returns {{ who: Fields, where: string[] }[]} */
function blows({ targets }) {
  const characters = [...new Set(targets.map(({ character }) => character))];
  const locations = [...new Set(targets.map(({ location }) => location))];
  const named = locations.filter((location) => location !== undefined);
  const isGrid =
    characters.length * locations.length === targets.length &&
    (locations.length === 1 || (named.length === locations.length && locationField("hit", true)));
  if (isGrid && fieldOf("hit", "characters"))
    return [{ who: characters[1] ? { characters } : { character: characters[0] }, where: named }];
  return targets.map(({ character, location }) => ({ who: { character }, where: location ? [location] : [] }));
}

/** @param {Aim} aim @param {string[]} where none to go by the location roll */
function placed({ die }, where) {
  if (where.length > 1) return { [String(locationField("hit", true))]: where };
  if (where.length) return { [String(locationField("hit"))]: where[0] };
  const rollField = ruleset().sheet.body?.roll_field;
  return rollField && die.trim() ? { [rollField]: numberOrText(die.trim()) } : {};
}

/** @param {Aim} aim @returns {Entry[]} */
export function hits(aim) {
  const [dice, ...faces] = aim.damage.split("=");
  const facesField = fieldOf("hit", "damage")?.faces;
  const shared = {
    ...(dice.trim() && { damage: numberOrText(dice.trim()) }),
    ...(faces.length > 0 && { [facesField ?? "faces"]: typedList(faces.join("=")) }),
    ...valuesOf(aim.form.fields, aim.form.drafts),
    ...aim.toggled,
  };
  return blows(aim).map(({ who, where }) => ({ kind: "hit", ...who, ...placed(aim, where), ...shared }));
}
