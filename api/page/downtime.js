// One form for the whole party's rest and exertion.
import { state } from "./api.js";
import { button, dialog, form, h, labelled, select } from "./dom.js";
import { record } from "./record.js";

const DAYS = { hours: 1 / 24, days: 1, weeks: 7 };

export function downtime() {
  const located = state.campaign.ruleset === "hit-locations";
  const amount = h("input", { type: "number", min: 1, value: located ? 1 : 8, required: true });
  const unit = select(["hours", "days", "weeks", "months"], {}, located ? "days" : "hours");
  const party = state.sheets.filter((sheet) => sheet.alive && !sheet.npc).map((sheet) => ({
    sheet,
    doing: select([["rest", "rests"], ["work", located ? "exerts every day" : "does not rest"]], { "aria-label": `What ${sheet.name} does` }),
    dice: h("input", { "aria-label": `Dice for ${sheet.name}`, placeholder: located ? "a d3 a day" : `${sheet.healing_dice} each 8 hours`, autocomplete: "off" }),
  }));
  const faces = ({ dice }) => dice.value.split(/[\s,]+/).filter(Boolean);

  function entries() {
    const rest = { kind: "rest", [unit.value]: amount.value };
    const working = party.filter(({ doing }) => doing.value === "work");
    if (located) {
      const days = Math.ceil(amount.value * (DAYS[unit.value] ?? state.campaign.house_rules.month_days));
      return [...working.map((member) => ({ kind: "exertion", character: member.sheet.id, days, rolls: faces(member) })), rest];
    }
    const rolled = party.filter((member) => !working.includes(member) && faces(member).length);
    const resting = state.sheets.filter((sheet) => sheet.alive && !working.some((member) => member.sheet.id === sheet.id));
    return { ...rest, faces: Object.fromEntries(rolled.map((member) => [member.sheet.id, faces(member)])), characters: working.length ? resting.map(({ id }) => id) : null };
  }

  return dialog("Downtime", (close) => form(
    async () => (await record(entries())) && close(),
    h("div", { class: "fields" }, labelled("how long", amount), labelled("in", unit)),
    h("table", {}, party.map(({ sheet, doing, dice }) => h("tr", {}, h("th", {}, sheet.name), h("td", {}, doing), h("td", {}, dice)))),
    h("p", { class: "hint" }, "Dice can be left empty: any that matter are asked for afterwards."),
    h("div", { class: "actions" }, button("Cancel", () => close()), h("button", { class: "main" }, "Pass the time")),
  ));
}
