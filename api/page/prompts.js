// What the table must not forget: countdowns, and rolls that are wanted. Neither ever blocks the next hit.
import { inTurn, isGm, mayTend, path, sheetOf, state, write } from "./api.js";
import { button, form, h, patch, spaced } from "./dom.js";
import { record } from "./record.js";
import { treat } from "./roster.js";

const THREATS = { "blood-loss": "bleeds out", down: "dies", "fatal-wound": "dies of a wound", maiming: "is maimed", scar: "is scarred" };
const UNITS = [[86400, "day"], [3600, "hour"], [60, "minute"], [5, "round"]];
const MOST_ROLLS = 8;
const later = new Set();

function when(time) {
  const { round, time: now } = state.campaign;
  if (round && time - now < 600) return `after round ${round + (time - now) / 5}`;
  const [size, unit] = UNITS.find(([size]) => time - now >= size) ?? [];
  const count = Math.floor((time - now) / size);
  return size ? `in ${count} ${unit}${count === 1 ? "" : "s"}` : "when the clock next moves";
}

export function showCountdowns(list) {
  const running = state.sheets.flatMap(({ id, name, deadlines = [] }) => deadlines.map((d) => ({ id, name, ...d, when: when(d.time) })));
  patch(list, running.sort((a, b) => a.time - b.time), ({ id, name, what, location, when }) =>
    h("li", { class: ["maiming", "scar"].includes(what) ? "countdown" : "countdown mortal" },
      h("span", {}, h("b", {}, name), ` ${THREATS[what] ?? spaced(what)} ${when}`, location && ` (${spaced(location)})`),
      what === "down"
        ? isGm() && button("Pick up", () => record({ kind: "pick-up", character: id }))
        : mayTend(id) && button("Treat", () => treat(sheetOf(id), location, what))));
}

export function showRolls(list) {
  const keyOf = (roll) => `${state.id}/${roll.character}/${roll.entry}/${roll.field}`;
  const wanted = state.sheets.filter(({ id }) => mayTend(id)).flatMap(({ id, name, pending = [] }) => pending.map((roll) => ({ character: id, name, ...roll })));
  const asked = wanted.filter((roll) => !later.has(keyOf(roll))).sort((a, b) => b.entry - a.entry).slice(0, MOST_ROLLS).sort((a, b) => a.entry - b.entry);
  const waiting = wanted.length - asked.length;
  patch(list, [...asked, ...(waiting ? [{ waiting }] : [])], (roll) =>
    roll.waiting
      ? h("li", {}, button(`${roll.waiting} more pending`, () => (later.clear(), showRolls(list))))
      : prompt(roll, () => (later.add(keyOf(roll)), showRolls(list))));
}

function prompt({ character, name, entry, field, sides, slots, why }, putOff) {
  const fill = (values) => inTurn(() => write(path("/pending"), { character, entry, field, values }));
  const die = sides ? `${slots.length || 1}d${sides}` : "a number";
  const input = h("input", { "aria-label": `${name}, ${why}`, placeholder: die, autocomplete: "off", inputmode: slots.length > 1 ? "text" : "numeric" });
  const words = { endurance_roll: ["Pass", "Fail"], attack_roll: ["None"] }[field] ?? [];
  return h("li", { class: "roll" }, form(
    () => fill(input.value.split(/[\s,]+/).filter(Boolean)),
    h("p", {}, h("b", {}, name), ` #${entry}: ${why}`),
    h("div", { class: "answers" }, input,
      words.map((word) => button(word, () => fill([word]))),
      sides && button("Roll", () => fill(null)),
      field === "endurance_roll" && why.includes("Major") && isGm() && button("Luck", () => record({ kind: "amend", target: entry, set: { luck: true }, note: "A Luck Point" }), { title: "Spend a Luck Point to stay short of a Major Wound" }),
      button("Later", putOff))));
}
