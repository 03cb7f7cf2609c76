// Between fights: who is hurt, what is running, and who is fit when.
import { badgesView, characterLink } from "../character/glance.js";
import { figure } from "../figure/figure.js";
import { openEntryForm, otherEntryButton } from "../forms/entry-form.js";
import { campaign } from "../game/campaign.js";
import { everyoneButton, knownSheets, sheets } from "../game/characters.js";
import { clockView } from "../game/clock.js";
import { offerButtons } from "../game/offers.js";
import { isGm } from "../server/session.js";
import { h } from "../ui/dom.js";
import { link } from "../ui/place.js";
import { button } from "../ui/widgets.js";
import { capitalised } from "../ui/words.js";
import { openDowntime } from "./downtime.js";

/** @param {Schemas["Fitness"]} fitness @param {number} longest the longest wait in the party, in seconds */
function member({ character, name, hurts, whole_at, text }, longest) {
  const sheet = sheets()?.find(({ id }) => id === character);
  const wait = Math.max(0, (whole_at ?? 0) - campaign().time);
  return h(
    "li.member",
    { key: character },
    sheet && figure(sheet),
    h(
      "div.about",
      h("h2", h("a", { href: link("character", character) }, name)),
      h("p", capitalised(hurts.join(", ")) || "Unhurt"),
      sheet && badgesView(sheet),
    ),
    h("div.fit", h("b", capitalised(text)), wait > 0 && h("span.wait", { style: `width: ${(100 * wait) / longest}%` })),
    h("div.offers", sheet && offerButtons(sheet)),
  );
}

const tools = () =>
  h(
    "div.tools",
    button("Downtime", openDowntime, { class: "main" }),
    button("Pass time", () => openEntryForm({ title: "Pass time", entry: { kind: "advance" } })),
    button("New session", () => openEntryForm({ title: "New session", entry: { kind: "session" } })),
    otherEntryButton(),
  );

export function partyScreen() {
  const { party, time } = campaign();
  const fallen = knownSheets().filter(({ npc, alive }) => !npc && !alive);
  const longest = Math.max(1, ...(party ?? []).map(({ whole_at }) => (whole_at ?? 0) - time));
  return [
    h("div.round", clockView(), isGm() && tools()),
    party?.length
      ? h(
          "ul.members",
          party.map((fitness) => member(fitness, longest)),
        )
      : h("p.hint", "No player character is in play."),
    fallen.length > 0 &&
      h(
        "section.panel",
        h("h2", "The fallen"),
        h(
          "ul.lines",
          fallen.map((sheet) => h("li", { key: sheet.id }, characterLink(sheet))),
        ),
      ),
    everyoneButton("Show all the fallen"),
  ];
}
