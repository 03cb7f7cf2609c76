// The combatants, a row each. A location is a button, and the arrow keys move between them.
import { isGm, link, mayTend, state } from "./api.js";
import { newEntry } from "./entry-form.js";
import { button, h, spaced } from "./dom.js";
import { record } from "./record.js";

// Severity is always a sign as well as a colour.
export const SIGNS = { none: "", minor: "•", serious: "▲", major: "✖" };
const short = (id) => spaced(id).replace(/^right /, "R ").replace(/^left /, "L ");

const isSecret = (sheet) => state.campaign.secret_characters?.includes(sheet.id);

export function conditions(sheet) {
  const words = sheet.conditions.map((c) => (c === "stunned" && sheet.stunned_turns ? `stunned ${sheet.stunned_turns}` : spaced(c)));
  return [...(isSecret(sheet) ? ["secret"] : []), ...words, ...(sheet.tags ?? [])];
}

export function treat(sheet, location, threat) {
  const worst = location ?? sheet.locations?.toSorted((a, b) => a.hp / a.max_hp - b.hp / b.max_hp)[0].id;
  const given = sheet.locations ? { location: worst, method: threat === "maiming" ? "healing" : "first-aid" } : { aim: threat ? "stabilise" : "damage" };
  return newEntry(`Treat ${sheet.name}`, { kind: "treatment", character: sheet.id, ...given }, { without: ["character"] });
}

function target(sheet, at, attributes, onpick, ...content) {
  const key = `${sheet.id}/${at?.id ?? ""}`;
  if (!isGm()) return h("div", { ...attributes, role: "img" }, content);
  return h("button", { ...attributes, type: "button", "data-key": key, onclick: () => onpick({ sheet, at, key }) }, content);
}

function location(sheet, at, onpick) {
  const numbers = "hp" in at;
  const range = numbers && [...new Set(at.range)].join("–");
  const flags = [at.severity !== "none" && at.severity, at.useless && "useless", at.bleeding && "bleeding", at.misses?.length && `${at.misses.join(", ")} miss`].filter(Boolean);
  const told = [`${sheet.name}, ${spaced(at.id)}`, numbers && `d20 ${range}, ${at.hp} of ${at.max_hp}, armour ${at.armour}`, ...flags].filter(Boolean).join(", ");
  return target(
    sheet, at, { class: `place ${at.severity}${at.useless ? " useless" : ""}`, "aria-label": told, title: told }, onpick,
    h("span", { class: "where" }, h("span", {}, short(at.id)), h("small", {}, range, at.misses?.length > 0 && "*")),
    h("span", { class: "points" }, h("b", {}, numbers ? `${at.hp}/${at.max_hp}` : at.severity === "none" ? "unhurt" : at.severity, " ", SIGNS[at.severity]), numbers && h("small", {}, `AP ${at.armour}`)),
  );
}

export function healthBar(sheet) {
  const room = sheet.max_health - Math.min(sheet.max_health, sheet.aggravated);
  const parts = { health: Math.max(0, sheet.health), superficial: Math.min(room, sheet.superficial), aggravated: sheet.max_health - room };
  return h("span", { class: "bar" }, Object.entries(parts).map(([name, size]) => {
    const part = h("span", { class: name });
    part.style.flexGrow = size;
    return part;
  }));
}

export const healthText = (sheet) => `${sheet.health}/${sheet.max_health} · ${sheet.superficial} superficial, ${sheet.aggravated} aggravated · penalty ${sheet.penalty}`;

function pool(sheet, onpick) {
  const open = sheet.wounds.filter((wound) => wound.state !== "healed").map((wound) => `${wound.severity} wound (${wound.state})`);
  const told = ["health" in sheet && healthText(sheet), ...open.slice(-3), open.length > 3 && `${open.length - 3} more`].filter(Boolean).join(" · ") || "no open wound";
  return target(sheet, null, { class: "place pool", "aria-label": `${sheet.name}, ${told}` }, onpick, "health" in sheet && healthBar(sheet), h("span", {}, told));
}

export function row(sheet, onpick) {
  const hurt = sheet.locations ? sheet.locations.some((at) => at.severity !== "none") : sheet.health < sheet.max_health || sheet.wounds.some((w) => w.state !== "healed");
  const told = conditions(sheet).join(", ");
  return h(
    "li", { class: `combatant${sheet.alive ? "" : " dead"}` },
    h("div", { class: "who" },
      h("a", { href: link("character", sheet.id) }, !sheet.alive && "† ", sheet.name, sheet.npc && h("small", {}, " NPC")),
      h("small", { class: "state", title: told }, told)),
    h("div", { class: "tend" },
      isGm() && sheet.stunned_turns > 0 && button("Turn", () => record({ kind: "turn", character: sheet.id }), { title: "Their turn has gone by" }),
      sheet.alive && hurt && mayTend(sheet.id) && button("Treat", () => treat(sheet), { "aria-label": `Treat ${sheet.name}` })),
    h("div", { class: "places" }, sheet.locations ? sheet.locations.map((at) => location(sheet, at, onpick)) : pool(sheet, onpick)),
  );
}

export function moveByArrows(event) {
  const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  if (across === undefined || !event.target.matches(".place")) return;
  event.preventDefault();
  const rows = [...event.currentTarget.querySelectorAll(".places")];
  const from = event.target.parentElement;
  const to = rows[rows.indexOf(from) + down];
  to?.children[Math.min(to.children.length - 1, [...from.children].indexOf(event.target) + across)]?.focus();
}

export const inPlay = () =>
  state.sheets
    .filter((sheet) => state.everyone || sheet.alive || !sheet.npc)
    .map((sheet) => ({ ...sheet, secret: isSecret(sheet) })) // so that revealing someone draws their row again
    .toSorted((a, b) => a.npc - b.npc);
