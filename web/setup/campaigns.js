// The list of campaigns.
import { watch } from "../server/reads.js";
import { isOwner } from "../server/session.js";
import { h } from "../ui/dom.js";
import { campaignLink, link, place } from "../ui/place.js";
import { badge, whenRead } from "../ui/widgets.js";
import { restorationView } from "./backup.js";
import { creationView } from "./new-campaign.js";

const PAGE = 100;

export function campaignsScreen() {
  const rulesets = watch("/rulesets", {}, { every: Infinity }).value?.rulesets;
  return whenRead(watch("/campaigns", { after: place().query.after, limit: PAGE }), ({ campaigns, damaged = [] }) => [
    h("h1", campaigns.length ? "Campaigns" : "Welcome to Scarbook"),
    h(
      "ul.campaigns",
      campaigns.map(({ id, name, ruleset, version, date }) =>
        h(
          "li.panel",
          { key: id },
          h("a", { href: campaignLink(id) }, name),
          h(
            "small",
            [rulesets?.find(({ name }) => name === ruleset)?.label, `entry ${version}`, date]
              .filter(Boolean)
              .join(" · "),
          ),
        ),
      ),
      damaged.map(({ id, problem }) =>
        h("li.panel", { key: id }, h("b", id, " ", badge("damaged", "bad")), h("small", problem.detail)),
      ),
    ),
    campaigns.length + damaged.length === PAGE &&
      h("a", { href: link("", "", { after: campaigns.at(-1)?.id }) }, "More campaigns"),
    isOwner() && [
      h(
        "section.panel",
        { key: "new" },
        h("h2", campaigns.length ? "New campaign" : "Start your first campaign"),
        rulesets && creationView(rulesets),
      ),
      restorationView(),
    ],
  ]);
}
