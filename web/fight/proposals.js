// What players have asked the GM to record.
import { enter, isUnderWay } from "../outbox/outbox.js";
import { url } from "../server/http.js";
import { watch } from "../server/reads.js";
import { isGm, isPlayer } from "../server/session.js";
import { Submission } from "../server/submission.js";
import { h } from "../ui/dom.js";
import { kept } from "../ui/draw.js";
import { actionButton, badge, problemView } from "../ui/widgets.js";
import { capitalised } from "../ui/words.js";

const SETTLED_SHOWN = 2;

/** @param {Schemas["Proposal"]} proposal */
function proposalView({ id, author, text, status }) {
  const subject = `proposal ${id}`;
  if (isUnderWay(subject)) return null;
  if (status !== "open")
    return h(
      "li.settled",
      { key: id },
      h("p", badge(capitalised(status), status === "accepted" ? "info" : "warn"), " ", text),
    );
  const refusal = kept(subject, () => new Submission());
  const accept = () =>
    enter({
      label: `Accept ${author}’s proposal`,
      url: url("/campaigns/{campaign}/proposals/{id}/accept", { id }),
      body: undefined,
      about: [],
      subject,
      ask: "alarms",
    });
  const decline = () => refusal.send("DELETE", url("/campaigns/{campaign}/proposals/{id}", { id }));
  /** @param {string} label @param {() => unknown} onclick */
  const choice = (label, onclick) => actionButton(label, `${label}: ${text}`, onclick);
  return h(
    "li.proposal",
    { key: id },
    h("p", h("b", isGm() ? `${author} proposes: ` : "Waiting for the GM: "), text),
    problemView(refusal),
    h("div.row", isGm() && choice("Accept", accept), choice(isGm() ? "Decline" : "Withdraw", decline)),
  );
}

export function proposalsView() {
  if (!isGm() && !isPlayer()) return null;
  const all = watch("/campaigns/{campaign}/proposals", { settled: isPlayer() || null }).value?.proposals ?? [];
  const { open = [], settled = [] } = Object.groupBy(all, ({ status }) => (status === "open" ? "open" : "settled"));
  return h(
    "ul.proposals",
    { "aria-label": "Proposals", "aria-live": "polite" },
    [...open, ...settled.slice(-SETTLED_SHOWN)].map(proposalView),
  );
}
