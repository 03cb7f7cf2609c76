// Reads a sheet through its ruleset's layout. Nothing else in the page looks at a ruleset's own fields.
import { spaced } from "../ui/words.js";
import { campaign, ruleset } from "./campaign.js";

/**
 * @typedef {object} Part One location of a body.
 * @property {string} id
 * @property {string} kind
 * @property {number} level From 0 (unhurt) to 3 (the worst).
 * @property {string} severity
 * @property {number[]} [range]
 * @property {string} points Such as `3/5`; empty where players may not know.
 * @property {{ label: string, text: string }[]} facts
 * @property {string[]} flags
 * @property {boolean} lost
 * @property {boolean} maimed Some of it is lost.
 * @property {boolean} useless
 * @property {boolean} bleeding
 * @property {number} scars
 */

const WORST = 3;
const layout = () => ruleset().sheet;

/** @param {Fields} source @param {string} path @returns {any} */
const at = (source, path) => path.split(".").reduce((value, name) => value?.[name], source);

/** @param {unknown} value @returns {string} */
function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (value && typeof value === "object")
    return Object.entries(value)
      .map(([name, part]) => `${spaced(name)} ${inWords(part)}`)
      .join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "string" ? value.replaceAll(/(?<=\p{L})-(?=\p{L})/gu, " ") : String(value ?? "");
}

/** @param {Fields} source @param {readonly Schemas["Fact"][]} [facts] */
function factsIn(source, facts = []) {
  return facts.flatMap(({ path, label, glance, usual, max }) => {
    const value = at(source, path);
    const text = inWords(value) + (max ? `/${at(source, max)}` : "");
    return value == null || !text ? [] : [{ label, text, glance, isUsual: value === usual }];
  });
}

/** @param {Sheet} sheet */
export const facts = (sheet) => factsIn(sheet, layout().facts);

/** @param {Sheet} sheet @returns {Part[]} */
export function parts(sheet) {
  const { body } = layout();
  if (!body) return [];
  return (at(sheet, body.path) ?? []).map((/** @type {Fields} */ part) => ({
    id: part.id,
    kind: part.kind,
    severity: part.severity,
    level: Math.ceil((body.severities.indexOf(part.severity) / (body.severities.length - 1)) * WORST),
    range: part.range,
    points: at(part, body.track.path) == null ? "" : `${at(part, body.track.path)}/${at(part, body.track.max)}`,
    facts: factsIn(part, body.facts).filter((fact) => !fact.isUsual),
    flags: body.flags.flatMap(({ path, label }) => {
      const value = at(part, path);
      return value && inWords(value) ? [value === true ? label : `${label} ${inWords(value)}`] : [];
    }),
    lost: Boolean(at(part, body.looks.gone)),
    maimed: Boolean(at(part, body.looks.partly_gone)),
    useless: Boolean(at(part, body.looks.useless)),
    bleeding: Boolean(at(part, body.looks.bleeding)),
    scars: sheet.scars?.filter((/** @type {Fields} */ scar) => scar.location === part.id).length ?? 0,
  }));
}

/** @param {Sheet} sheet */
export function tracks(sheet) {
  return (layout().tracks ?? []).flatMap(({ path, max, label, lost_to = [] }) => {
    const lost = lost_to.map((fact) => ({ label: fact.label, size: Number(at(sheet, fact.path)) }));
    return at(sheet, path) == null
      ? []
      : [{ label, value: Number(at(sheet, path)), max: Number(at(sheet, max)), lost }];
  });
}

/** How badly hurt they are overall, from 0 to 3. @param {Sheet} sheet */
export function level(sheet) {
  const ofTracks = tracks(sheet).map(({ value, max }) => (value <= 0 ? WORST : Math.ceil((1 - value / max) * 2)));
  return Math.max(0, ...ofTracks, ...parts(sheet).map((part) => part.level));
}

/** The sheet's own lists, such as wounds or afflictions. @param {Sheet} sheet */
export function lists(sheet) {
  return (layout().lists ?? []).map(({ path, label, line, glance, over_when = {}, remedies = [] }) => {
    const ends = Object.entries(over_when);
    /** @type {Fields[]} */
    const found = [at(sheet, path) ?? []].flat();
    const items = found.map((item) => ({
      item,
      text: line
        .replaceAll(/{([\w.]+)}/g, (_, name) => inWords(at(item, name)))
        .replace(/\s*\(\)/, "")
        .trim(),
      isOver: ends.length > 0 && ends.every(([name, value]) => item[name] === value),
    }));
    return { path, label, glance, remedies, items };
  });
}

/** What must be seen at a glance. @param {Sheet} sheet @returns {{ text: string, tone: string }[]} */
export function badges(sheet) {
  const { conditions = {}, condition_counts = {} } = layout();
  const counted = (/** @type {string} */ name) =>
    (Object.hasOwn(condition_counts, name) && at(sheet, condition_counts[name])) || "";
  const labelled = (/** @type {string} */ name) => (Object.hasOwn(conditions, name) ? conditions[name] : name);
  const listed = lists(sheet).flatMap((list) => (list.glance ? list.items.filter((item) => !item.isOver) : []));
  const repeats = [...Map.groupBy(listed, (item) => item.text)];
  const glanced = facts(sheet).filter((fact) => fact.glance && !fact.isUsual);
  return [
    ...(campaign().secret_characters?.includes(sheet.id) ? [{ text: "secret", tone: "secret" }] : []),
    ...sheet.conditions.map((name) => ({ text: `${labelled(name)} ${counted(name)}`.trim(), tone: "bad" })),
    ...repeats.map(([text, same]) => ({ text: same.length > 1 ? `${text} ×${same.length}` : text, tone: "warn" })),
    ...glanced.map(({ label, text }) => ({ text: `${label} ${text}`, tone: "info" })),
    ...(sheet.tags ?? []).map((/** @type {string} */ text) => ({ text, tone: "info" })),
  ];
}

/** @param {Sheet} sheet @returns {{ deadline: Fields, text: string, fatal: boolean, remedy?: Remedy | null }[]} */
export function countdowns(sheet) {
  return (sheet.deadlines ?? []).map((/** @type {Fields} */ deadline) => {
    const {
      text,
      fatal = true,
      remedy,
    } = layout().countdowns?.[deadline.affliction ? "affliction" : deadline.what] ?? {
      text: `dies (${spaced(deadline.what)})`,
    };
    return {
      deadline,
      text: text.replace("{affliction}", () => deadline.affliction ?? "an affliction"),
      fatal,
      remedy,
    };
  });
}

/** What they have of either, as choices. @param {"weapons" | "afflictions"} what @param {Sheet} [sheet] @returns {Schemas["Choice"][]} */
export function choicesOf(what, sheet) {
  const { path, key, dice } = layout()[what];
  /** @type {Fields[]} */
  const items = (sheet && at(sheet, path)) ?? [];
  return [...Map.groupBy(items, (item) => item[key])].map(([value, [item]]) => ({
    value,
    label: `${spaced(value)}${dice && item[dice] ? ` (${item[dice]})` : ""}`,
  }));
}

/** Whether it holds only what anyone in the room can see, as an NPC's does for players. @param {Sheet} sheet */
export const isPublic = (sheet) => Object.keys(sheet).every((name) => ruleset().public.includes(name));

/** Everything a before-and-after table compares. @param {Sheet | null} sheet @returns {Map<string, string>} */
export function summary(sheet) {
  if (!sheet) return new Map([["State", "not in the story"]]);
  const threats = countdowns(sheet).map(({ text }) => text);
  const state =
    badges(sheet)
      .map(({ text }) => text)
      .join(", ") || (level(sheet) || threats.length ? "hurt" : "unhurt");
  return new Map(
    [
      ["State", state],
      ["Unless helped", threats.join(", ") || "–"],
      ["Name", sheet.name],
      ...parts(sheet).map((part) => [
        spaced(part.id),
        [part.points || part.severity, ...part.flags, ...part.facts.map(({ label, text }) => `${label} ${text}`)].join(
          ", ",
        ),
      ]),
      ...tracks(sheet).flatMap(({ label, value, max, lost }) => [
        [label, `${value}/${max}`],
        ...lost.map(({ label, size }) => [label, String(size)]),
      ]),
      ...facts(sheet)
        .filter((fact) => !fact.glance)
        .map(({ label, text }) => [label, text]),
      ["Scars", String(sheet.scars?.length ?? 0)],
    ].map(([label, text]) => [label, text]),
  );
}
