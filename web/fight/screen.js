// The screen a GM keeps open in a fight. Players get the same one, without the controls.
import { openEntryForm, otherEntryButton } from "../forms/entry-form.js";
import { campaign } from "../game/campaign.js";
import { sheets } from "../game/characters.js";
import { clockView } from "../game/clock.js";
import { record } from "../outbox/record.js";
import { isGm } from "../server/session.js";
import { gradually } from "../ui/crowds.js";
import { h } from "../ui/dom.js";
import { kept } from "../ui/draw.js";
import { link, place, setQuery } from "../ui/place.js";
import { button, keyHint } from "../ui/widgets.js";
import { currentAim } from "./aim.js";
import { cards } from "./card.js";
import { hitBar } from "./hit-bar.js";
import { showKeys } from "./key-help.js";

const ROWS = "scarbook.rows";

const addCharacters = () => openEntryForm({ title: "Add characters", entry: { kind: "character" } });

function tools() {
  const { round } = campaign();
  const next = () => record("Next round", { kind: "advance", rounds: 1 });
  const end = () => record("End the fight", { kind: "end-fight" }, { subject: "end-fight" });
  const start = () => openEntryForm({ title: "Start a fight", entry: { kind: "fight" } });
  return [
    button(["Next round", keyHint("N")], next, { class: "main next", "aria-keyshortcuts": "n", "data-steady": true }),
    h(
      "div.tools",
      round
        ? button("End fight", end, { key: "end", "data-steady": true })
        : button("Start fight", start, { key: "start" }),
      button("Add characters", addCharacters),
      otherEntryButton(),
    ),
  ];
}

const firstSteps = () =>
  h(
    "section.panel.narrow",
    h("h2", "Nobody is here yet"),
    isGm() && [
      h(
        "ol.steps",
        h("li", "Add the party and their foes."),
        h("li", "Start a fight."),
        h("li", "Tap where a blow lands, type its damage, and press Enter."),
      ),
      h(
        "div.row",
        button("Add the first character", addCharacters, { class: "main" }),
        h("a", { href: link("setup", "import") }, "Or paste or drop a stat block"),
      ),
    ],
  );

/** @param {boolean} inRows @param {boolean} everyone */
const viewOptions = (inRows, everyone) =>
  h(
    "div.row.view-options",
    button(
      everyone ? "Fold away those out of play" : "Show those out of play",
      () => setQuery({ all: everyone ? null : 1 }),
      { class: "link" },
    ),
    button(inRows ? "Show as cards" : "Show as rows", () => localStorage.setItem(ROWS, inRows ? "" : "yes"), {
      class: "link",
    }),
    isGm() && button("Keys", showKeys, { class: "link keys", "aria-keyshortcuts": "?" }),
  );

export function fightScreen() {
  const everyone = Boolean(place().query.all);
  const inRows = Boolean(localStorage.getItem(ROWS));
  const aim = isGm() ? currentAim() : undefined;
  const found = sheets(!everyone);
  // Whoever dies keeps their place until the round ends, so that the next tap finds its target where it was.
  const seenAlive = kept(`alive at ${campaign().time}`, () => new Set());
  for (const { id, alive } of found ?? []) if (alive) seenAlive.add(id);
  const shown = (found ?? [])
    .filter(({ id, npc }) => everyone || !npc || seenAlive.has(id))
    .sort((a, b) => Number(a.npc) - Number(b.npc));
  const { here = [], ready = [] } = Object.groupBy(gradually("cards", shown), (sheet) =>
    sheet.presence === "prepared" ? "ready" : "here",
  );
  /** @param {string} label @param {Sheet[]} sheets @param {boolean} movable */
  const roster = (label, sheets, movable) =>
    h(
      "ul.roster",
      { key: label, "aria-label": label, tabindex: -1, class: inRows && "rows" },
      cards(label, sheets, aim, movable),
    );
  return [
    h("div.round", clockView(), aim && tools()),
    aim && h("div.bar-slot", hitBar(aim)),
    found?.length === 0 && firstSteps(),
    roster("Combatants", here, everyone),
    ready.length > 0 && [h("h2.apart", "Ready, and unseen by players"), roster("Ready", ready, true)],
    viewOptions(inRows, everyone),
  ];
}
