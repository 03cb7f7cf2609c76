// The campaign's story, drawn as one line through its sessions and fights.
import { campaign } from "../game/campaign.js";
import { characterChoices, everyoneButton } from "../game/characters.js";
import { url } from "../server/http.js";
import { watch } from "../server/reads.js";
import { isGm } from "../server/session.js";
import { h } from "../ui/dom.js";
import { choiceFilter, textFilter } from "../ui/filters.js";
import { link, place, setQuery } from "../ui/place.js";
import { button, checkbox, whenRead } from "../ui/widgets.js";
import { openRecap } from "./recap.js";

const ROUTE = "/campaigns/{campaign}/timeline";
const EXPORTS = [
  ["markdown", "Markdown", "md"],
  ["timelinejs", "TimelineJS", "json"],
  ["chronos", "Chronos", "chronos.md"],
];
/** @type {Record<string, string>} */
const SIGNS = { death: "†", fight: "⚔", scar: "≠", session: "§" };

/** @param {Schemas["TimelineItem"]} item @param {Schemas["TimelineItem"]} [before] */
function moment(item, before) {
  const { id, kind, text, round, fight, character } = item;
  const when = (/** @type {Schemas["TimelineItem"]} */ { round, kind, date }) =>
    round && !["fight", "session"].includes(kind) ? `Round ${round}` : date;
  return h(
    "li.moment",
    { key: id, class: [`is-${kind}`, fight && round && "in-fight"] },
    h("small", (!before || when(before) !== when(item)) && when(item)),
    h("span.mark", { "aria-hidden": true }, SIGNS[kind]),
    kind === "session"
      ? h("h2", text)
      : h("p", kind === "death" && character ? h("a", { href: link("character", character) }, text) : text),
  );
}

/** Files are made to be shared, so they hold secrets only when the GM ticks the box. @param {Fields} filters */
function exportsView(filters) {
  const withSecrets = isGm() && Boolean(place().query.secrets);
  return h(
    "div.row.exports",
    "Download:",
    EXPORTS.map(([format, name, suffix]) =>
      h(
        "a",
        {
          href: url(ROUTE, { ...filters, format, audience: withSecrets ? "gm" : "players" }),
          download: `${campaign().id}.${suffix}`,
        },
        name,
      ),
    ),
    isGm() && checkbox("with the GM’s secrets", withSecrets, (on) => setQuery({ secrets: on ? 1 : null })),
  );
}

export function timelineScreen() {
  const { character, session, detail, pages = 1 } = place().query;
  const filters = { character, session, detail };
  const reads = [watch(ROUTE, filters, { slot: "timeline" })];
  for (let after = reads[0].value?.next; after && reads.length < Number(pages); after = reads.at(-1)?.value?.next) {
    reads.push(watch(ROUTE, { ...filters, after }, { slot: `timeline ${reads.length}` }));
  }
  const items = reads.flatMap((read) => read.value?.items ?? []);
  return [
    h(
      "div.round",
      h("h1", "Timeline"),
      h(
        "div.tools",
        button("Recap", () => openRecap(session), { class: "main" }),
      ),
    ),
    h(
      "search.fields",
      choiceFilter("Character", "character", "Everyone", characterChoices()),
      textFilter("Session", "session", "number or title"),
      choiceFilter("Detail", "detail", "Highlights", [{ value: "all", label: "Everything" }]),
    ),
    everyoneButton(),
    exportsView(filters),
    whenRead(reads[0], () =>
      items.length
        ? h(
            "ol.story",
            items.map((item, index) => moment(item, items[index - 1])),
          )
        : h("p.hint", "Nothing has happened yet."),
    ),
    reads.at(-1)?.value?.next && button("Show more", () => setQuery({ pages: reads.length + 1 })),
  ];
}
