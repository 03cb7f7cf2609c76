// What will happen to whom if nobody acts, each with the entry that deals with that very wound.
import { campaign } from "../game/campaign.js";
import { due } from "../game/clock.js";
import { offer, offerButton } from "../game/offers.js";
import { countdowns } from "../game/sheet.js";
import { viewer } from "../server/session.js";
import { memoised } from "../ui/crowds.js";
import { h } from "../ui/dom.js";
import { spaced } from "../ui/words.js";

/** @typedef {ReturnType<typeof countdowns>[number] & { sheet: Sheet }} Running */

/** @param {Running} running */
const keyOf = ({ sheet, deadline }) => `${sheet.id} ${deadline.what} ${deadline.entry} ${deadline.location}`;

/** @param {Running} running */
function countdownView(running) {
  const { sheet, deadline, text, fatal, remedy } = running;
  return h(
    "li.countdown",
    { key: keyOf(running), class: fatal && "fatal" },
    h(
      "p",
      h("b", sheet.name),
      ` ${text} ${due(deadline.time)}`,
      deadline.location && ` (${spaced(deadline.location)})`,
    ),
    remedy && offerButton(sheet, offer(sheet, remedy, deadline)),
  );
}

/** @param {Sheet[]} sheets */
export function countdownsView(sheets) {
  const running = sheets.flatMap((sheet) => countdowns(sheet).map((countdown) => ({ sheet, ...countdown })));
  running.sort((a, b) => Number(b.fatal) - Number(a.fatal) || a.deadline.time - b.deadline.time);
  const { round, time } = campaign();
  const seenBy = viewer();
  return h(
    "ul.countdowns",
    { "aria-label": "Countdowns" },
    memoised("countdowns", running, (one) => [keyOf(one), one, round, time, seenBy], countdownView),
  );
}
