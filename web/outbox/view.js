// The outbox on screen: what is on its way, what needs a yes, and what was refused.
import { withFlag } from "../server/http.js";
import { authorIn, isPlayer } from "../server/session.js";
import { h } from "../ui/dom.js";
import { campaignLink } from "../ui/place.js";
import { actionButton } from "../ui/widgets.js";
import { hasForms, isTyped, openFormMend, openTextMend, whyRefused } from "./mending.js";
import { discard, isRetrying, mend, ready, UNSEEN_MS } from "./outbox.js";
import { review } from "./preview.js";
import { propose } from "./record.js";
import { stored } from "./storage.js";

/** @import { Action } from "./storage.js" */

/** The trials that have been put to the user. @type {Set<string>} */
const asked = new Set();

/** A question opens by itself only when that cannot get in the way of what is being entered next. @param {Action} action */
function askIfFree(action) {
  const question = `${action.key} ${action.trial?.version}`;
  if (asked.has(question)) return;
  asked.add(question);
  const isTyping = document.querySelector("dialog[open], [data-typing]");
  const isFromForm = document.querySelector(`[data-sending="${action.key}"]`);
  if (isFromForm || (!isTyping && document.hasFocus())) review(action);
}

/** @param {string} label @param {Action} action @param {() => unknown} onclick */
const choice = (label, action, onclick) => actionButton(label, `${label}: ${action.label}`, onclick);

/** @param {Action} action */
function remedies(action) {
  const { key, label, body, url, refusal } = action;
  function proposeInstead() {
    discard(key);
    propose(label, body.text && !body.kind ? body : { entries: [body].flat() });
  }
  const acceptRules = () => mend(key, { url: withFlag(url, "accept_rule_changes") });
  return [
    hasForms(action) && choice("Mend", action, () => openFormMend(action)),
    isTyped(action) && choice("Mend", action, () => openTextMend(action)),
    refusal?.status === 403 &&
      isPlayer() &&
      (body.text || hasForms(action)) &&
      choice("Propose", action, proposeInstead),
    refusal?.error === "RulesChanged" && choice("Accept these changes", action, acceptRules),
    refusal?.status !== 422 && choice("Try again", action, () => mend(key)),
  ];
}

/** @param {Action} action @param {boolean} mayGo @returns {[state: string, said: string, buttons?: View]} */
function progress(action, mayGo) {
  const { refusal, asking, author, campaign } = action;
  if (author !== authorIn(campaign)) return ["refused", `Entered as ${author}, and waits for that sign-in.`];
  if (refusal)
    return [
      "refused",
      `${refusal.status < 500 ? "Not recorded." : "Perhaps not recorded; trying again is safe."} ${whyRefused(action)}`,
      remedies(action),
    ];
  if (asking)
    return [
      "asking",
      action.trial?.alarms[0]?.text ?? "Waits for your yes.",
      choice("Review", action, () => review(action)),
    ];
  if (!mayGo) return ["waiting", "Waits for the one above."];
  return ["sending", isRetrying(campaign) ? "No answer yet. It is kept, and will be sent once." : "Sending…"];
}

/** @param {string} campaign the open one */
export function outboxView(campaign) {
  const { here = [], elsewhere = [] } = Object.groupBy(stored(), (action) =>
    action.campaign === campaign ? "here" : "elsewhere",
  );
  const going = ready(campaign).map(({ key }) => key);
  const others = new Set(elsewhere.map((action) => action.campaign).filter(authorIn));
  return h(
    "ul.outbox",
    { "aria-label": "Outbox", "aria-live": "polite" },
    here.map((action) => {
      if (action.asking) askIfFree(action);
      const [state, said, buttons] = progress(action, going.includes(action.key));
      const mayDiscard = !action.sent || state === "refused";
      return h(
        "li",
        { key: action.key, class: state, hidden: state === "sending" && Date.now() - action.order < UNSEEN_MS },
        h("p", h("b", action.label), " ", h("span", said)),
        h("div.row", buttons, mayDiscard && choice("Discard", action, () => discard(action.key))),
      );
    }),
    [...others].map((id) =>
      h("li.waiting", { key: id }, h("a", { href: campaignLink(id) }, `Something for ${id} is still in the outbox`)),
    ),
  );
}
