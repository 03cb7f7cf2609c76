// The frame around every screen, and which screen the address asks for.
import { characterScreen } from "../character/screen.js";
import { dock } from "../fight/dock.js";
import { playerScreen } from "../fight/player.js";
import { fightScreen } from "../fight/screen.js";
import { readOverview, readRuleset } from "../game/campaign.js";
import { logScreen } from "../log/screen.js";
import { noticeView } from "../outbox/notices.js";
import { outboxView } from "../outbox/view.js";
import { partyScreen } from "../party/screen.js";
import { follow, isOffline } from "../server/live.js";
import { holdsGm, isGm, isPlayer, session, signInFor, signOut } from "../server/session.js";
import { campaignsScreen } from "../setup/campaigns.js";
import { discordHasStopped } from "../setup/discord.js";
import { setupScreen } from "../setup/screen.js";
import { timelineScreen } from "../timeline/screen.js";
import { confirm, dialogs } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { asPlayer, link, place } from "../ui/place.js";
import { badge, button, whenRead } from "../ui/widgets.js";
import { signInScreen } from "./sign-in.js";

const always = () => true;

/** The first that a visitor may open is where they land. @type {{ name: string, tab?: string, view: () => View, isFor: () => boolean, docked?: boolean }[]} */
const SCREENS = [
  { name: "me", tab: "Me", view: playerScreen, isFor: isPlayer, docked: true },
  { name: "fight", tab: "Fight", view: fightScreen, isFor: always, docked: true },
  { name: "party", tab: "Party", view: partyScreen, isFor: always, docked: true },
  { name: "log", tab: "Log", view: logScreen, isFor: isGm },
  { name: "timeline", tab: "Timeline", view: timelineScreen, isFor: always },
  { name: "setup", tab: "Set-up", view: setupScreen, isFor: isGm },
  { name: "character", view: characterScreen, isFor: always },
];

async function leave() {
  if (await confirm("Sign out?", h("p", "You will need your link to sign in again."), "Sign out")) await signOut();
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

/** @param {Overview} overview */
function campaignPage(overview) {
  const open = SCREENS.filter(({ isFor }) => isFor());
  const screen = open.find(({ name }) => name === place().screen) ?? open[0];
  entitle(`${screen.tab ?? "Sheet"} · ${overview.name} · Scarbook`);
  const other = asPlayer() ? { as: null } : { as: "player" };
  return frame(
    h(
      "main",
      { key: `${overview.id} ${screen.name}`, class: [screen.name, screen.docked && "docked"] },
      h("div.screen", screen.view()),
      h(
        "aside.dock",
        { "aria-label": "At the table", tabindex: -1 },
        outboxView(overview.id),
        noticeView(overview.id),
        screen.docked && dock(),
      ),
    ),
    [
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
    ],
  );
}

/** @param {View} view */
function plain(view) {
  entitle("Scarbook");
  return frame(h("main", { key: "plain" }, h("div.screen", view)));
}

export function page() {
  const { campaign } = place();
  if (!session.signIns) return plain(h("p.loading", "Loading…"));
  const mayEnter = Boolean(campaign && signInFor());
  follow(mayEnter ? campaign : "");
  if (!session.signIns.length) return plain(signInScreen());
  if (!campaign) return plain(campaignsScreen());
  if (!mayEnter) return plain(signInScreen("This browser is not signed in to that campaign."));
  const overview = readOverview();
  const status = overview.problem?.status;
  if (status === 401 || status === 403)
    return plain(signInScreen("Your invitation to this campaign has been withdrawn."));
  const rules = overview.value && readRuleset(overview.value.ruleset);
  return overview.value && rules?.value
    ? campaignPage(overview.value)
    : plain(whenRead(/** @type {Read<unknown>} */ (rules || overview), () => null));
}
