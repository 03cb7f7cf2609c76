// A campaign's characters, invitations, settings and webhook.
import { call, inTurn, path, read, refresh, state, write } from "./api.js";
import { button, dialog, form, h, labelled, patch, put, select } from "./dom.js";
import { addCharacter, newEntry } from "./entry-form.js";

const section = (title, ...content) => h("section", {}, h("h2", {}, title), content);
const fields = (...controls) => h("div", { class: "fields" }, controls);
const input = (name, value, attributes) => h("input", { name, value, autocomplete: "off", ...attributes });

function importer() {
  const side = select([["", "as the file implies"], ["true", "NPCs"], ["false", "player characters"]]);
  const file = h("input", { type: "file", accept: ".json,application/json", required: true });
  return form(async (self) => {
    const [body, npc] = [file.files[0], side.value];
    const trial = await call("POST", path("/imports", { npc, dry_run: true }), body);
    const agreed = await dialog("Import these?", (close) => [
      h("ul", {}, trial.characters.map((sheet) => h("li", {}, h("b", {}, sheet.name), ` (${sheet.id}${sheet.npc ? ", NPC" : ""}): Endurance ${sheet.endurance}, Healing Rate ${sheet.healing_rate}`))),
      trial.remarks.map((remark) => h("p", { class: "hint" }, remark)),
      h("div", { class: "actions" }, button("Cancel", () => close()), button("Import", () => close(true), { class: "main" })),
    ]);
    if (!agreed) return;
    await inTurn(() => write(path("/imports", { npc }), body));
    self.reset();
    location.hash = `#/${encodeURIComponent(state.id)}`;
  }, fields(labelled("Encounter Generator or Foundry VTT file", file), labelled("as", side), h("button", {}, "Preview")));
}

function invitations(update) {
  const party = state.sheets.filter((sheet) => !sheet.npc).map((sheet) => [sheet.id, sheet.name]);
  const made = h("div");
  return [form(async (self) => {
    const data = new FormData(self);
    const role = data.get("role");
    const { token, name } = await call("POST", path("/tokens"), { name: data.get("name"), role, characters: role === "player" ? data.getAll("characters") : null });
    const invitation = h("input", { readonly: true, value: `${location.origin}/#token=${token}`, onfocus: ({ target }) => target.select() });
    put(made, labelled(`The link for ${name}. Copy it now: it is not shown again.`, invitation));
    invitation.focus();
    await update();
  }, fields(labelled("name", input("name", "", { required: true })), labelled("role", select(["player", "viewer", "gm"], { name: "role" })),
    party.map(([id, name]) => labelled(`plays ${name}`, input("characters", id, { type: "checkbox" }))), h("button", {}, "Invite"))), made];
}

function settings() {
  const { name, start, calendar } = state.campaign;
  const saved = h("span", { role: "status" });
  const months = (text) => text.split(",").map((month) => ({ name: month.split(":")[0].trim(), days: month.split(":")[1]?.trim() }));
  return form(async (self) => {
    const data = Object.fromEntries(new FormData(self));
    put(saved);
    await call("PATCH", path(), { name: data.name || null, start: data.start || null, calendar: data.months ? { months: months(data.months), era: data.era || null } : null });
    put(saved, "Saved.");
    await refresh();
  }, fields(labelled("campaign name", input("name", name)), labelled("start", input("start", start, { placeholder: "4 March 1625 08:00" })),
    labelled("months", input("months", calendar?.months.map((month) => `${month.name}: ${month.days}`).join(", "), { placeholder: "Thaw: 40, Smoke: 40" })),
    labelled("era", input("era", calendar?.era)), h("button", {}, "Save"), saved));
}

export function setupView() {
  const [tokens, rules, hook] = [h("ul", { class: "marks" }), h("p", { class: "hint" }), h("div", { class: "tools" })];

  async function update() {
    put(rules, Object.entries(state.campaign.house_rules).map(([rule, value]) => `${rule}: ${JSON.stringify(value)}`).join(" · "));
    patch(tokens, (await read("/tokens")).tokens, ({ id, name, role, characters }) =>
      h("li", {}, h("span", {}, h("b", {}, name), ` ${[role, ...characters].join(", ")}`), button("Revoke", () => call("DELETE", path(`/tokens/${id}`)).then(update), { "aria-label": `Revoke ${name}` })));
    const webhook = await read("/webhook").catch((error) => (error.status === 404 ? null : Promise.reject(error)));
    put(hook, webhook && [
      `Announced up to entry ${webhook.delivered}.`, webhook.problem && ` ${webhook.stopped ? "Stopped" : "Retrying"}: ${webhook.problem}.`,
      button("Remove", () => call("DELETE", path("/webhook")).then(update)),
    ]);
  }

  const pointWebhook = async (self) => (await call("PUT", path("/webhook"), { url: self.elements.url.value }), self.reset(), update());
  const node = h("div", { class: "page" },
    section("Characters", button("Add characters", addCharacter), state.campaign.ruleset === "hit-locations" && importer()),
    section("Invitations", invitations(update), tokens),
    section("Name and calendar", settings()),
    section("House rules", rules, button("Change from now on", () => newEntry("House rules, as maim_days: 3", { kind: "rules" }))),
    section("Discord", form(pointWebhook, fields(labelled("webhook URL, for the players' highlights", input("url", "", { required: true })), h("button", {}, "Set"))), hook),
    section("Journal", h("a", { href: path("/journal"), download: `${state.id}.json` }, "Download the whole campaign")));
  return { node, update };
}
