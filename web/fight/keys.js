// The fight's keys. They act only while nothing is being typed.
import { focus } from "../ui/draw.js";
import { ARROWS, moveFocus } from "./arrows.js";
import { startCommand } from "./command-line.js";
import { lettersAreKeys } from "./key-help.js";

const WORD_MS = 350;

/** A control says which key stands for it, so a key does only what is on screen. @param {string} key @returns {HTMLElement | null} */
const controlFor = (key) => document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]:enabled`);

/** A letter that is about to press its button, unless it turns out to begin a word. */
const held = { key: "", timer: 0 };

function letGo() {
  const { key } = held;
  clearTimeout(held.timer);
  held.key = "";
  return key;
}

const pressHeld = () => held.key && controlFor(letGo())?.click();

/** Someone who forgets the slash is typing a command, not pressing its letters one by one. @param {string} key */
function takeLetter(key) {
  const before = letGo();
  const control = controlFor(key);
  if ((before && before !== key) || !control) return startCommand(before + key);
  if (control instanceof HTMLInputElement) return control.focus();
  Object.assign(held, { key, timer: setTimeout(pressHeld, WORD_MS) });
}

window.addEventListener("pointerdown", pressHeld);

document.addEventListener("keydown", (event) => {
  const from = /** @type {Element} */ (event.target);
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.defaultPrevented ||
    document.querySelector("dialog[open]")
  )
    return;
  if (key === "Escape") {
    letGo();
    return void (controlFor(key) ? controlFor(key)?.click() : focus(".roster", ".dock"));
  }
  if (from.closest("input, select, textarea") || !document.getElementById("command")) return;
  if (key in ARROWS && (from === document.body || from.closest(".roster")) && document.querySelector("[data-target]")) {
    event.preventDefault();
    return moveFocus(from, ARROWS[key]);
  }
  if (!lettersAreKeys()) return;
  if (/^\d$/.test(key)) return document.getElementById("hit-damage")?.focus({ preventScroll: true });
  if (!/^[a-z/?]$/.test(key)) return;
  event.preventDefault();
  if (!event.repeat) takeLetter(key);
});
