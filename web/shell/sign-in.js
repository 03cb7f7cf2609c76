// Signing in, with a link or its token.
import { sendAll } from "../outbox/outbox.js";
import { refresh } from "../server/reads.js";
import { session, signIn } from "../server/session.js";
import { tell } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { kept } from "../ui/draw.js";
import { campaignLink } from "../ui/place.js";
import { bound, form, labelled } from "../ui/widgets.js";

/** @param {string} token */
async function accept(token) {
  const answer = await signIn(token);
  if (!answer) return;
  const { campaign, name } = answer.invited;
  history.replaceState(null, "", campaign ? campaignLink(campaign) : "#/");
  if (answer.kept && campaign) {
    tell(
      "You are still the GM here",
      `That link is ${name}'s, and works on their device. To see what players see, use “Look as a player”.`,
    );
  }
  refresh();
  sendAll();
}

/** An invitation's token is in the address's fragment, which never reaches a server or its log. */
export async function takeInvitation() {
  const { hash } = location;
  if (!hash.startsWith("#token=")) return;
  history.replaceState(null, "", "#/");
  await accept(hash);
  if (session.problem && session.signIns?.length) tell("That link did not work", session.problem);
}

/** @param {string} [why] */
export function signInScreen(why) {
  const typed = kept("sign-in", () => ({ token: "" }));
  return h(
    "section.panel.narrow",
    h("h1", "Sign in"),
    why && h("p", why),
    h("p", "Open the link that your GM sent you or that ", h("code", "scarbook serve"), " printed, or paste it here."),
    form(
      () => accept(typed.token),
      {},
      labelled(
        "Link or token",
        h("input", { ...bound(typed, "token"), type: "password", autocomplete: "current-password" }),
      ),
      session.problem && h("p.error", { role: "alert" }, session.problem),
      h("div.actions", h("button.main", "Sign in")),
    ),
  );
}
