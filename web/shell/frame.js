// The header around every screen.
import { isOffline } from "../server/live.js";
import { holdsGm, isGm, session, signOut } from "../server/session.js";
import { discordHasStopped } from "../setup/discord.js";
import { confirm, dialogs, tell } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { asPlayer, link, place } from "../ui/place.js";
import { badge, button } from "../ui/widgets.js";

async function leave() {
  if (!(await confirm("Sign out?", h("p", "You will need your link to sign in again."), "Sign out"))) return;
  await signOut().catch((problem) => tell("You are still signed in", problem.message));
}

/** @param {string} title */
function entitle(title) {
  if (document.title !== title) document.title = title;
}

/** @param {View} main @param {View} [inHeader] */
const frame = (main, inHeader) => [
  h(
    "header.top",
    h("a.brand", { href: "#/" }, h("img", { src: "/static/icon.svg", alt: "" }), h("span", "Scarbook")),
    inHeader,
    Boolean(session.signIns?.length) && button("Sign out", leave, { class: "link" }),
  ),
  main,
  dialogs({ inCampaign: Boolean(inHeader) }),
];

/** @param {View} view */
export function plain(view) {
  entitle("Scarbook");
  return frame(h("main", { key: "plain" }, h("div.screen", view)));
}

/** @typedef {{ name: string, tab?: string }} Tab */

/** @param {Overview} overview @param {Tab[]} open @param {Tab} screen @param {View} main */
export function campaignFrame(overview, open, screen, main) {
  entitle(`${screen.tab ?? "Sheet"} · ${overview.name} · Scarbook`);
  const other = asPlayer() ? { as: null } : { as: "player" };
  return frame(main, [
    h("b.title", overview.name),
    h(
      "nav",
      { "aria-label": "Screens" },
      open.map(
        ({ name, tab }) =>
          tab && h("a", { key: name, href: link(name), "aria-current": name === screen.name ? "page" : null }, tab),
      ),
    ),
    h("span.live", { role: "status" }, isOffline() && badge("Not live: reconnecting", "bad")),
    isGm() &&
      discordHasStopped() &&
      h("a.stopped", { href: link("setup", "discord") }, badge("Discord has stopped", "bad")),
    holdsGm() &&
      h(
        "a.look",
        { href: link(screen.name, place().detail, other), class: asPlayer() && "on" },
        asPlayer() ? "Back to the GM’s view" : "Look as a player",
      ),
  ]);
}
