// Setting a campaign up, one topic at a time.
import { h } from "../ui/dom.js";
import { link, place } from "../ui/place.js";
import { backupView } from "./backup.js";
import { calendarView } from "./calendar.js";
import { discordView } from "./discord.js";
import { houseRulesView } from "./house-rules.js";
import { importView } from "./import.js";
import { invitationsView } from "./invitations.js";

/** @type {[name: string, title: string, view: () => View][]} */
const TOPICS = [
  ["import", "Import characters", importView],
  ["invitations", "Invitations", invitationsView],
  ["rules", "House rules", houseRulesView],
  ["calendar", "Name and calendar", calendarView],
  ["discord", "Discord", discordView],
  ["backup", "Backup", backupView],
];

export function setupScreen() {
  const [chosen, title, view] = TOPICS.find(([name]) => name === place().detail) ?? TOPICS[0];
  return [
    h("h1", "Set-up"),
    h(
      "nav.topics",
      { "aria-label": "Topics" },
      TOPICS.map(([name, label]) =>
        h("a", { href: link("setup", name), "aria-current": name === chosen ? "page" : null }, label),
      ),
    ),
    h("section.panel", { key: chosen }, h("h2", title), view()),
  ];
}
