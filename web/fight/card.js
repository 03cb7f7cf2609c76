// One combatant.
import { badgesView, characterLink } from "../character/glance.js";
import { bodyView } from "../figure/body.js";
import { actionOf, campaign, ruleset } from "../game/campaign.js";
import { offerButton, offerButtons } from "../game/offers.js";
import { isGm, viewer } from "../server/session.js";
import { memoised } from "../ui/crowds.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { isAimed, pick } from "./aim.js";

/** @import { Aim } from "./aim.js" */

/** @param {Sheet} sheet */
function presenceButton(sheet) {
  const [kind, label] = sheet.presence === "active" ? ["retire", "Send off"] : ["enter", "Bring on"];
  return isGm() && sheet.alive && actionOf(kind) && offerButton(sheet, { label, entry: { kind, character: sheet.id } });
}

/**
 * @param {string} key @param {Sheet[]} sheets @param {Aim | undefined} aim
 * @param {boolean} movable They can be sent off or brought on.
 */
export function cards(key, sheets, aim, movable) {
  const seenBy = viewer();
  const secret = new Set(campaign().secret_characters);
  const aimedAt = Map.groupBy(aim?.targets ?? [], ({ character }) => character);
  return memoised(
    key,
    sheets,
    (sheet) => [sheet.id, sheet, aimedAt.get(sheet.id), secret.has(sheet.id), movable, seenBy],
    (sheet) => card(sheet, aim, movable),
  );
}

/** @param {Sheet} sheet @param {Aim | undefined} aim @param {boolean} movable */
function card(sheet, aim, movable) {
  const aiming = aim && {
    onpick: (/** @type {string | undefined} */ location) => pick(aim, sheet, location),
    isAimed: (/** @type {string | undefined} */ location) => isAimed(aim, sheet.id, location),
  };
  const die = ruleset().sheet.body?.die;
  const byDie = {
    class: "die",
    "aria-label": `d${die}: hit ${sheet.name} by location roll`,
    "aria-pressed": Boolean(aiming?.isAimed(undefined)),
    "data-target": `${sheet.id}/`,
    "data-steady": true,
  };
  return h(
    "li.card",
    {
      key: sheet.id,
      "data-character": sheet.id,
      "data-one-of-many": true,
      tabindex: -1,
      class: [sheet.npc ? "foe" : "friend", !sheet.alive && "dead"],
    },
    h("div.who", characterLink(sheet), aiming && die && button(`d${die}`, () => aiming.onpick(undefined), byDie)),
    bodyView(sheet, aiming),
    h("div.state", h("div.offers", offerButtons(sheet), movable && presenceButton(sheet)), badgesView(sheet)),
  );
}
