// Game time, as it is shown.
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { campaign, ruleset } from "./campaign.js";

/** @type {[number, string][]} */
const UNITS = [
  [86400, "day"],
  [3600, "hour"],
  [60, "minute"],
];
const COUNTED_IN_ROUNDS = 600;

export function clockView() {
  const { round, fight, date } = campaign();
  return h(
    "div.clock",
    h("h1", round ? `Round ${round}` : "Between fights"),
    h("small", [round && fight?.title, date].filter(Boolean).join(" · ")),
  );
}

/** When something falls due: "after round 6", "in 3 days". @param {number} time */
export function due(time) {
  const { round, time: now } = campaign();
  const seconds = time - now;
  const rounds = Math.floor(seconds / ruleset().round_seconds);
  if (round && seconds < COUNTED_IN_ROUNDS) return `after round ${round + rounds}`;
  const [whole, rest] = [...UNITS, /** @type {[number, string]} */ ([ruleset().round_seconds, "round"])].filter(
    ([size]) => seconds >= size,
  );
  if (!whole) return "when the clock next moves";
  const left = rest && Math.floor((seconds % whole[0]) / rest[0]);
  return `in ${counted(Math.floor(seconds / whole[0]), whole[1])}${left ? ` ${counted(left, rest[1])}` : ""}`;
}
