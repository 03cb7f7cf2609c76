// The latest entries, newest first, as they now stand.
import { campaign } from "../game/campaign.js";
import { remark } from "../outbox/notices.js";
import { isBehind } from "../outbox/outbox.js";
import { takeBack } from "../outbox/record.js";
import { watch } from "../server/reads.js";
import { isGm } from "../server/session.js";
import { h } from "../ui/dom.js";
import { actionButton, badge } from "../ui/widgets.js";
import { counted } from "../ui/words.js";

const SHOWN = 5;
const READ = 30;
const TOLD_OF_A_GROUP = 3;

/** Keeps each `5 -> -2` on one line. @param {string} text */
const unbroken = (text) =>
  text.split(/(-?\d+ -> -?\d+)/).map((part, index) => (index % 2 ? h("span.unbroken", part) : part));

/**
 * One line for an entry, or for a group of them.
 * @param {number} number @param {Schemas["FeedItem"][]} members newest first
 * @param {boolean} isCutOff The group began before the entries that were read.
 */
function line(number, members, isCutOff) {
  const [entry] = members;
  const verb = entry.kind === "void" ? "Redo" : "Undo";
  const texts = members
    .slice(-TOLD_OF_A_GROUP)
    .reverse()
    .map(({ text }) => text);
  const untold = members.length - texts.length;
  const others = isCutOff ? "others" : untold > 0 && counted(untold, "other");
  /** The key means "the last thing I entered", which is not this while the outbox holds something. @param {MouseEvent} event */
  function undo({ detail, target }) {
    const isByKey = !detail && target !== document.activeElement;
    if (isByKey && isBehind())
      remark(campaign().id, "Nothing was undone: what you entered last is still in the outbox.");
    else takeBack(`${verb} #${number}`, entry);
  }
  const shortcut = { "aria-keyshortcuts": verb === "Undo" ? "u" : null };
  return h(
    "li",
    { key: number, class: entry.void && "void" },
    h(
      "p",
      h("b", `#${number} `),
      entry.void && [badge("undone"), " "],
      unbroken(texts.join("\n")),
      others && `\nAnd ${others}.`,
    ),
    isGm() && !entry.void && actionButton(verb, `${verb} #${number}`, undo, shortcut),
  );
}

export function latestView() {
  const entries = watch("/campaigns/{campaign}/latest", { limit: READ }).value?.entries ?? [];
  const oldest = entries[READ - 1]?.number ?? 0;
  const groups = Map.groupBy(
    entries.filter(({ text }) => text),
    ({ group, number }) => group ?? number,
  );
  return h(
    "ul.latest",
    { "aria-label": "Latest entries", "aria-live": "polite" },
    [...groups].slice(0, SHOWN).map(([number, members]) => line(number, members, number < oldest)),
  );
}
