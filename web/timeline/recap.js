// A session's recap, to read out, copy or post.
import { url } from "../server/http.js";
import { watch } from "../server/reads.js";
import { isGm } from "../server/session.js";
import { Submission } from "../server/submission.js";
import { closeAction, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { button, copyButton, problemView, whenRead } from "../ui/widgets.js";

/** The little Markdown that a recap uses: headings, bullets, bold, italics and escapes. @param {string} markdown */
function formatted(markdown) {
  const plain = (/** @type {string} */ text) => text.replaceAll(/\\(.)/g, "$1");
  const italic = (/** @type {string} */ text) =>
    text.split(/(?<!\\)\*/).map((part, index) => (index % 2 ? h("i", plain(part)) : plain(part)));
  const inline = (/** @type {string} */ text) =>
    text.split(/(?<!\\)\*\*/).map((part, index) => h(index % 2 ? "b" : "span", italic(part)));
  return markdown
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [, mark = "", text] = /** @type {RegExpMatchArray} */ (line.match(/^(#+ |- )?(.*)/s));
      return h(mark.startsWith("#") ? "h3" : mark ? "p.bullet" : "p", inline(text));
    });
}

/** @param {string} [session] by default the latest */
export function openRecap(session) {
  const posting = new Submission();
  openDialog("Recap, as players read it", (close) => {
    const recap = watch("/campaigns/{campaign}/recap", { session });
    const hasWebhook = isGm() && watch("/campaigns/{campaign}/webhook").value;
    const post = async () =>
      (await posting.send("POST", url("/campaigns/{campaign}/webhook/recap", { session }))) && close();
    return [
      whenRead(recap, (text) => h("div.recap", formatted(String(text)))),
      problemView(posting),
      closeAction(close, hasWebhook && button("Post to Discord", post), recap.value && copyButton(String(recap.value))),
    ];
  });
}
