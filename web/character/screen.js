// One character: their sheet now or at any point of their story, and how they died.
import { deathView } from "../audit/death.js";
import { historyView } from "../audit/history.js";
import { openEntryForm } from "../forms/entry-form.js";
import { ruleset } from "../game/campaign.js";
import { isPublic } from "../game/sheet.js";
import { watch } from "../server/reads.js";
import { isGm } from "../server/session.js";
import { h } from "../ui/dom.js";
import { link, place } from "../ui/place.js";
import { button, whenRead } from "../ui/widgets.js";
import { nameOf } from "./glance.js";
import { sheetView } from "./sheet.js";

/** @param {Sheet} sheet */
function tools({ id, name, alive, presence }) {
  const pointless = ["character", "revive", presence === "active" ? "enter" : "retire"];
  const applies = (/** @type {string} */ kind) =>
    alive ? !pointless.includes(kind) : ["revive", "ruling", "change"].includes(kind);
  const actions = ruleset().actions.filter(
    ({ kind, group, fields }) =>
      ["care", "character"].includes(group) && applies(kind) && fields.some(({ name }) => name === "character"),
  );
  return h(
    "div.tools",
    actions.map(({ kind, label }) =>
      button(label, () => openEntryForm({ title: `${label}: ${name}`, entry: { kind, character: id } }), {
        key: kind,
        class: "small",
      }),
    ),
    button("Other entry", () => openEntryForm({ title: `Record an entry: ${name}`, entry: { character: id } }), {
      class: "small",
    }),
    h("a", { href: link("log", "", { character: id }) }, "In the log"),
  );
}

export function characterScreen() {
  const { detail: id, query } = place();
  const read = watch("/campaigns/{campaign}/characters/{id}", { id, at: query.at }, { slot: `sheet ${id}` });
  return whenRead(read, (/** @type {Sheet} */ sheet) => {
    const isOpen = !isPublic(sheet);
    return [
      h("h1", nameOf(sheet)),
      isGm() && tools(sheet),
      isOpen && deathView(id),
      isOpen && historyView(id),
      h(
        "section.panel",
        { key: "sheet" },
        h("h2", query.at ? `Just after #${query.at}` : "Now"),
        sheetView(sheet, { past: Boolean(query.at) }),
      ),
    ];
  });
}
