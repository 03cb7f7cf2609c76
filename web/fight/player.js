// A player's own screen: their characters in full, and the friends they could help.
import { badgesView, characterLink } from "../character/glance.js";
import { sheetView } from "../character/sheet.js";
import { openEntryForm } from "../forms/entry-form.js";
import { sheetOf, sheets } from "../game/characters.js";
import { clockView } from "../game/clock.js";
import { offerButtons } from "../game/offers.js";
import { ownCharacters } from "../server/session.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/** @param {Sheet} sheet */
const friend = (sheet) =>
  h("li", { key: sheet.id }, h("p", characterLink(sheet), " ", badgesView(sheet)), offerButtons(sheet));

export function playerScreen() {
  const own = ownCharacters();
  const friends = sheets()?.filter(({ id, npc }) => !npc && !own.includes(id)) ?? [];
  const proposeEntry = () => openEntryForm({ title: "Propose to the GM" });
  return [
    h("div.round", clockView(), h("div.tools", button("Propose something", proposeEntry))),
    own.length === 0 && h("p.hint", "Your invitation names no character. Ask your GM for one that does."),
    own
      .map(sheetOf)
      .map((sheet) => sheet && h("section.panel", { key: sheet.id }, h("h2", characterLink(sheet)), sheetView(sheet))),
    friends.length > 0 &&
      h("section.panel", { key: "*friends" }, h("h2", "Friends"), h("ul.lines", friends.map(friend))),
  ];
}
