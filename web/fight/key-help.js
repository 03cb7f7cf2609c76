// The list of keys, where single letters can be switched off.
import { closeAction, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { checkbox } from "../ui/widgets.js";

const LETTERS_OFF = "scarbook.letters-off";
const HELP = [
  ["Arrows", "Move between locations; Enter aims at one"],
  ["Esc", "Drop the hit being typed"],
  ["M", "Hit several at once"],
  ["R", "Answer the newest roll: its number, or the first letter of a word, then Enter"],
  ["N", "Next round"],
  ["U", "Undo"],
  ["E", "Any other entry"],
  ["/", "Type a command; Tab completes it"],
];

export const lettersAreKeys = () => !localStorage.getItem(LETTERS_OFF);

export const showKeys = () =>
  openDialog("Keys", (close) => [
    h(
      "table",
      HELP.map(([key, does]) => h("tr", h("th", { scope: "row" }, key), h("td", does))),
    ),
    checkbox("Single letters act as keys", lettersAreKeys(), (on) =>
      localStorage.setItem(LETTERS_OFF, on ? "" : "yes"),
    ),
    closeAction(close),
  ]);
