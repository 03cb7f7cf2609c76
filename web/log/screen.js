// The log, newest first. Any entry can be edited, voided or restored where it stands.
import { openEditForm, openEntryForm } from "../forms/entry-form.js";
import { ruleset } from "../game/campaign.js";
import { characterChoices, everyoneButton } from "../game/characters.js";
import { record, takeBack } from "../outbox/record.js";
import { watch } from "../server/reads.js";
import { h } from "../ui/dom.js";
import { choiceFilter, textFilter } from "../ui/filters.js";
import { link, place } from "../ui/place.js";
import { actionButton, badge, whenRead } from "../ui/widgets.js";

const PAGE = 50;

/** The story entry as it now stands. A form takes only the fields it knows. @param {Fields} item @returns {Entry} */
const inForce = (item) => item.now?.entry ?? (item.kind === "insert" ? item.entry : item);

/** @param {Fields} item */
function tools(item) {
  const { number, kind, group } = item;
  /** @param {string} verb @param {() => unknown} onclick */
  const tool = (verb, onclick) => actionButton(verb, `${verb} #${number}`, onclick);
  const inStory = !["void", "amend"].includes(kind);
  const restore = () =>
    record(
      `Restore #${number}`,
      item.voided_by.map((/** @type {number} */ target) => ({ kind: "void", target })),
      { preview: true, subject: `restore ${number}` },
    );
  return h(
    "div.row",
    inStory && !item.void && tool("Edit", () => openEditForm(number, inForce(item))),
    item.void ? tool("Restore", restore) : tool("Void", () => takeBack(`Void #${number}`, { number })),
    group && !item.void && tool("Void its group", () => takeBack(`Void the group of #${number}`, { number, group })),
    inStory && tool("Insert before", () => openEntryForm({ title: `Insert before #${number}`, before: number })),
  );
}

/** @param {Fields} item */
function line(item) {
  const { number, kind, now, author, recorded_at, note } = item;
  const isCorrection = ["void", "amend", "insert"].includes(kind) && !item.fills;
  const marks = [
    item.void && "void",
    isCorrection && "correction",
    now && kind !== "insert" && "revised",
    inForce(item).secret && "secret",
  ];
  return h(
    "li.entry",
    { key: number, class: [item.void && "void", String(number) === place().detail && "sought"] },
    h("b", `#${number}`),
    h(
      "div.about",
      h("p", kind === "insert" && now && `Inserted before #${item.before}. `, now?.text ?? item.text),
      h(
        "small",
        marks.map((mark) => mark && [badge(mark), " "]),
        `${author}, ${new Date(recorded_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`,
        note && ` · ${note}`,
      ),
    ),
    tools(item),
  );
}

export function logScreen() {
  const { detail, query } = place();
  const { character, kind, session, search } = query;
  const sought = /^#\d+$/.test(search ?? "") ? search.slice(1) : detail;
  const before = query.before ?? (Number(sought) ? Number(sought) + 1 : null);
  const filters = { character, kind, session, search: search?.startsWith("#") ? null : search };
  const read = watch(
    "/campaigns/{campaign}/entries",
    { ...filters, before, backwards: true, limit: PAGE + 1 },
    { slot: "log" },
  );
  return [
    h("h1", "Log"),
    h(
      "search.fields",
      textFilter("Search", "search", "words, or #12"),
      choiceFilter("Character", "character", "Everyone", characterChoices()),
      choiceFilter(
        "Kind",
        "kind",
        "Every kind",
        ruleset().actions.map(({ kind, label }) => ({ value: kind, label })),
      ),
      textFilter("Session", "session", "number or title"),
    ),
    everyoneButton(),
    whenRead(read, ({ entries }) => [
      entries.length ? h("ul.log.panel", entries.slice(0, PAGE).map(line)) : h("p.hint", "No entry matches."),
      h(
        "nav.row",
        { "aria-label": "Pages" },
        before && h("a", { href: link("log", "", filters) }, "Newest"),
        entries.length > PAGE &&
          h("a", { href: link("log", "", { ...filters, before: entries[PAGE - 1].number }) }, "Older"),
      ),
    ]),
  ];
}
