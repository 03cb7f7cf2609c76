// Which screen the address asks for.
import { characterScreen } from "../character/screen.js";
import { dock } from "../fight/dock.js";
import { playerScreen } from "../fight/player.js";
import { fightScreen } from "../fight/screen.js";
import { readOverview, readRuleset } from "../game/campaign.js";
import { sheets } from "../game/characters.js";
import { logScreen } from "../log/screen.js";
import { noticeView } from "../outbox/notices.js";
import { outboxView } from "../outbox/view.js";
import { partyScreen } from "../party/screen.js";
import { follow } from "../server/live.js";
import { isGm, isPlayer, looksAsPlayer, session, signInFor } from "../server/session.js";
import { campaignsScreen } from "../setup/campaigns.js";
import { setupScreen } from "../setup/screen.js";
import { timelineScreen } from "../timeline/screen.js";
import { h } from "../ui/dom.js";
import { place } from "../ui/place.js";
import { whenRead } from "../ui/widgets.js";
import { campaignFrame, plain } from "./frame.js";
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

/** @param {Overview} overview */
function campaignPage(overview) {
  sheets(); // on every screen, so that the fight can go on even if the network is lost meanwhile
  const open = SCREENS.filter(({ isFor }) => isFor());
  const screen = open.find(({ name }) => name === place().screen) ?? open[0];
  return campaignFrame(
    overview,
    open,
    screen,
    h(
      "main",
      { key: `${overview.id} ${screen.name}`, class: [screen.name, screen.docked && "docked"] },
      h("div.screen", screen.view()),
      h(
        "aside.dock",
        { "aria-label": "At the table", tabindex: -1 },
        !looksAsPlayer() && [outboxView(overview.id), noticeView(overview.id)], // both are in the GM's own words
        screen.docked && dock(),
      ),
    ),
  );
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
