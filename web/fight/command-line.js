// One line of the terminal's language, with completions.
import { enter, resultOf } from "../outbox/outbox.js";
import { url } from "../server/http.js";
import { watch } from "../server/reads.js";
import { isGm, isPlayer } from "../server/session.js";
import { h } from "../ui/dom.js";
import { focus, kept, redraw } from "../ui/draw.js";
import { bound, button, form, keyHint } from "../ui/widgets.js";

const MOST_OFFERED = 6;

/** @typedef {{ text: string, history: string[], back: number, said: string }} Line */

const currentLine = () =>
  kept("command line", () => /** @type {Line} */ ({ text: "", history: [], back: 0, said: "" }));

/** @param {string} text */
export function startCommand(text) {
  currentLine().text += text;
  focus("#command");
}

/** @param {Line} line */
async function run(line) {
  const text = line.text.trim();
  if (!text) return;
  Object.assign(line, { text: "", said: "", back: 0, history: [text, ...line.history] });
  const key = enter({
    label: text,
    url: url("/campaigns/{campaign}/commands"),
    body: { text },
    about: [],
    ask: isGm() ? "alarms" : undefined,
  });
  let result = await resultOf(key);
  while (result.refusal) result = await resultOf(key); // it may yet be mended
  const { answer } = result;
  if (answer && !answer.entries?.length) line.said = String(/** @type {Fields} */ (answer).text ?? "");
  redraw();
}

/** @param {Line} line */
function completions({ text }) {
  if (!text.trim()) return [];
  const read = watch("/campaigns/{campaign}/completions", { text }, { slot: "completions" });
  return read.loading ? [] : (read.value?.completions.slice(0, MOST_OFFERED) ?? []);
}

export function commandLine() {
  if (!isGm() && !isPlayer()) return null;
  const line = currentLine();
  const offered = completions(line);

  /** @param {{ text: string, start: number }} completion */
  function complete({ text, start }) {
    line.text = `${[...line.text].slice(0, start).join("")}${text}${text.endsWith("=") ? "" : " "}`;
    focus("#command");
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (step) {
      line.back = Math.max(0, Math.min(line.history.length, line.back + step));
      line.text = line.history[line.back - 1] ?? "";
    } else if (event.key === "Tab" && !event.shiftKey && offered.length && !line.text.endsWith(" "))
      complete(offered[0]);
    else if (event.key === "Escape" && (line.text || line.said)) Object.assign(line, { text: "", said: "" });
    else return;
    event.preventDefault();
  }

  const placeholder = isGm() ? "Type a command, or help" : "Type a roll or a treatment";
  return form(
    () => run(line),
    { class: "command", "data-typing": Boolean(line.text) },
    h(
      "div.row",
      h("input", {
        id: "command",
        ...bound(line, "text"),
        onkeydown,
        "aria-label": "Command",
        "aria-keyshortcuts": "/",
        placeholder,
        autocapitalize: "off",
        spellcheck: "false",
        enterkeyhint: "send",
      }),
      keyHint("/"),
    ),
    offered.length > 0 &&
      h(
        "div.completions",
        offered.map((completion) =>
          button(completion.text, () => complete(completion), {
            key: completion.text,
            class: "small",
            title: completion.label,
          }),
        ),
      ),
    line.said &&
      h(
        "div.said",
        h("pre", { role: "status", tabindex: 0 }, line.said),
        button("Close", () => Object.assign(line, { said: "" }), { class: "small" }),
      ),
  );
}
