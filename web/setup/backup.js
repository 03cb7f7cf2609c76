// Downloading a campaign as one file, and restoring it.
import { idFrom } from "../forms/drafts.js";
import { campaign } from "../game/campaign.js";
import { url } from "../server/http.js";
import { Submission } from "../server/submission.js";
import { tell } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { kept } from "../ui/draw.js";
import { fileDrop } from "../ui/files.js";
import { campaignLink } from "../ui/place.js";
import { bound, button, labelled, problemView } from "../ui/widgets.js";

export const backupView = () => [
  h(
    "p",
    "One file holds the whole campaign, secrets included. The list of campaigns restores it, on this server or another.",
  ),
  h("a", { href: url("/campaigns/{campaign}/journal"), download: `${campaign().id}.json` }, "Download the campaign"),
];

export function restorationView() {
  const state = kept("restore", () => ({ file: /** @type {File | null} */ (null), id: "", sending: new Submission() }));
  /** @param {File | null} file */
  async function restore(file) {
    state.file = file;
    const made = await state.sending.send("POST", url("/restores", { id: idFrom(state.id) }), file);
    if (!made) return;
    if (made.rule_changes.length) await tell("Restored under rules that have changed", made.rule_changes.join(" "));
    location.hash = campaignLink(made.campaign.id);
  }
  return h(
    "section.panel",
    { key: "restore" },
    h("h2", "Restore a campaign"),
    fileDrop("Drop or choose the file that Set-up or scarbook export made", restore),
    state.sending.busy && h("p.loading", "Restoring…"),
    problemView(state.sending),
    state.sending.problem?.status === 409 &&
      h(
        "div.row",
        labelled("Restore it as a copy called", h("input", bound(state, "id"))),
        button("Restore", () => restore(state.file)),
      ),
  );
}
