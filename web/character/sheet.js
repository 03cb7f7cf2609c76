// A whole sheet: the body, the numbers, and every list with what can be done about its items.
import { openTrace } from "../audit/trace.js";
import { bodyView } from "../figure/body.js";
import { offer, offerButton, offerButtons } from "../game/offers.js";
import { facts, lists, parts } from "../game/sheet.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { capitalised, spaced } from "../ui/words.js";
import { badgesView } from "./glance.js";

const MOST_LISTED = 100;

/** @param {string} title @param {View[]} lines */
const listed = (title, lines) =>
  lines.length > 0 &&
  h(
    "section",
    { key: title },
    h("h3", title, lines.length > MOST_LISTED && ` (the latest ${MOST_LISTED} of ${lines.length})`),
    h("ul.lines", lines.slice(-MOST_LISTED)),
  );

/** @param {Sheet} sheet @param {{ past?: boolean }} [options] Nothing can be done about a sheet of the past. */
export function sheetView(sheet, { past } = {}) {
  const why = (/** @type {number=} */ entry) =>
    Boolean(entry) &&
    button("Why", () => openTrace(sheet.id, Number(entry)), { class: "small", "aria-label": `Why: entry ${entry}` });
  const flagged = parts(sheet).filter((part) => part.flags.length);
  const numbers = facts(sheet);
  return h(
    "div.sheet",
    h(
      "div.portrait",
      bodyView(sheet),
      h("div.state", !past && h("div.offers", offerButtons(sheet)), badgesView(sheet)),
    ),
    h(
      "div.details",
      numbers.length > 0 &&
        h(
          "dl.facts",
          numbers.map(({ label, text }) => h("div", h("dt", label), h("dd", text))),
        ),
      listed(
        "Injuries",
        flagged.map(({ id, flags }) => h("li", h("p", `${capitalised(spaced(id))}: ${flags.join(", ")}`))),
      ),
      lists(sheet).map(({ label, items, remedies }) =>
        listed(
          label,
          items.map(({ item, text, isOver }) =>
            h(
              "li",
              h("p", capitalised(text), item.text && `: ${item.text}`),
              !past &&
                !isOver &&
                sheet.alive &&
                remedies.map((remedy) => offerButton(sheet, offer(sheet, remedy, item))),
              why(item.entry),
            ),
          ),
        ),
      ),
      listed(
        "Scars",
        (sheet.scars ?? []).map((/** @type {Fields} */ { location, text, entry }) =>
          h("li", h("p", location && `${capitalised(spaced(location))}: `, text), why(entry)),
        ),
      ),
    ),
  );
}
