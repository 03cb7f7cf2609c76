// How a scar, a wound or a death came about.
import { watch } from "../server/reads.js";
import { isGm } from "../server/session.js";
import { closeAction, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { link } from "../ui/place.js";
import { whenRead } from "../ui/widgets.js";

/** @param {number} entry */
export const entryLink = (entry) => (isGm() ? h("a", { href: link("log", entry) }, `#${entry}`) : `#${entry}`);

/** @param {Pick<Schemas["Trace"], "chain" | "corrections">} report */
export const chainView = ({ chain, corrections }) => [
  h(
    "ol.chain",
    chain.map(({ entry, round, text }) =>
      h("li", h("small", round && `Round ${round} · `, entryLink(entry)), h("p", text)),
    ),
  ),
  corrections.length > 0 && [
    h("h3", "Corrections"),
    h(
      "ul.lines",
      corrections.map(({ number, author, text, note }) =>
        h("li", h("p", entryLink(number), ` by ${author}: ${text}`, note && ` “${note}”`)),
      ),
    ),
  ],
];

/** @param {string} id @param {number} entry */
export const openTrace = (id, entry) =>
  openDialog("How it happened", (close) => [
    whenRead(watch("/campaigns/{campaign}/characters/{id}/trace/{entry}", { id, entry }), (trace) => [
      h("p", trace.text),
      chainView(trace),
    ]),
    closeAction(close),
  ]);
