// A death report: the chain of events, and what would have saved them.
import { record } from "../outbox/record.js";
import { url } from "../server/http.js";
import { watch } from "../server/reads.js";
import { isGm } from "../server/session.js";
import { h } from "../ui/dom.js";
import { place, setQuery } from "../ui/place.js";
import { actionButton, button, whenRead } from "../ui/widgets.js";
import { capitalised, spaced } from "../ui/words.js";
import { readHistory } from "./history.js";
import { chainView } from "./trace.js";

const ROUTE = "/campaigns/{campaign}/characters/{id}/death";

/** @param {string} title @param {Schemas["Save"][]} [saves] */
function savesView(title, saves = []) {
  /** @param {Schemas["Save"]} save */
  const apply =
    ({ text, entries }) =>
    () =>
      record(`Apply ${text}`, /** @type {Entry[]} */ (entries), { preview: true, subject: text });
  const lines = saves.map((save) =>
    h(
      "li",
      { key: save.text },
      h("p", capitalised(save.text)),
      isGm() && actionButton("Apply", `Apply ${save.text}`, apply(save)),
    ),
  );
  return saves.length > 0 && h("section", { key: title }, h("h3", title), h("ul.lines", lines));
}

/** @param {string} id */
export function deathView(id) {
  if (!readHistory(id).value?.deaths) return null;
  const asked = watch(ROUTE, { id, entry: place().query.death });
  // A correction may have undone the very death that the address names.
  const read = asked.problem?.status === 404 ? watch(ROUTE, { id }) : asked;
  return h(
    "section.panel.death",
    { key: "death" },
    whenRead(read, (report) => [
      h("h2", "† ", report.text),
      chainView(report),
      h("p", report.summary[0]),
      savesView("Would have lived with", report.saves),
      savesView("Would only have put it off", report.delays),
      h(
        "div.row",
        h(
          "a",
          { href: url(ROUTE, { id, entry: report.entry, format: "markdown" }), download: `${id}-death.md` },
          "Download to share",
        ),
        report.deaths.map(
          ({ entry, cause }) =>
            entry !== report.entry &&
            button(`Their death by ${spaced(cause)}, #${entry}`, () => setQuery({ death: entry }), { class: "link" }),
        ),
      ),
    ]),
  );
}
