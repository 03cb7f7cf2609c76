// The input for one value: a list to choose from, or a box to type in.
import { memoised } from "../ui/crowds.js";
import { h } from "../ui/dom.js";
import { focus, redraw } from "../ui/draw.js";
import { bound, including, options } from "../ui/widgets.js";
import { choicesFor } from "./choices.js";
import { isTypedList } from "./drafts.js";

/** @import { Slot } from "./controls.js" */

/** Begins the draft of a field whose list was left for "Other…", so that what is typed is never taken for a choice. */
const OTHER = " ";
const YES_OR_NO = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

/** @param {Field} field @param {Slot} slot @param {Props} props */
export function input(field, { form, holder, name }, props) {
  const choices = field.type === "boolean" ? YES_OR_NO : choicesFor(field, form);
  const draft = String(holder[name]);
  const isListed = !draft || choices.some(({ value }) => value === draft);
  const isReferring = field.refers === "character" || Boolean(field.refers && "character" in form.drafts);
  const isOpen = field.type === "text" || (field.type === "id" && !isReferring);
  const isNumber = field.type === "integer" || field.type === "dice" || isTypedList(field);
  // A list whose choices are still on their way is a list already, so that it does not change shape in use.
  const isList =
    !isNumber && (choices.length > 0 || field.refers === "character" || (field.type === "id" && isReferring));
  if (isList && (isListed || !isOpen)) {
    const usual = choices.find(({ value }) => value === field.default)?.label;
    const all = [
      ...including(draft, [{ value: "", label: usual ? `${usual} (usual)` : "—" }, ...choices]),
      ...(isOpen ? [{ value: OTHER, label: "Other…" }] : []),
    ];
    /** @param {{ target: HTMLSelectElement }} event */
    function choose({ target }) {
      holder[name] = target.value;
      if (target.value === OTHER) focus(`#${CSS.escape(props.id)}`);
    }
    // The hit bar is drawn at every key, and its lists may name hundreds.
    const listed = memoised(props.id, [all], () => ["options", all], options);
    return h("select", { ...props, value: draft, oninput: choose, onchange: choose }, listed);
  }
  if (isList) return otherInput(holder, name, props);
  const words = isNumber ? choices : [];
  const digitsOnly = field.type === "integer" && !words.length && (field.min ?? -1) >= 0;
  const placeholder = example(field, words);
  return [
    h("input", {
      ...props,
      ...bound(holder, name),
      placeholder,
      inputmode: digitsOnly && "numeric",
      list: words.length > 0 && `${props.id}-words`,
    }),
    words.length > 0 && h("datalist", { id: `${props.id}-words` }, options(words)),
  ];
}

/** Left empty, it goes back to being a list. @param {Fields} holder @param {string | number} name @param {Props} props */
function otherInput(holder, name, props) {
  /** @param {{ target: HTMLInputElement }} event */
  function oninput({ target }) {
    holder[name] = OTHER + target.value;
  }
  function onblur() {
    holder[name] = holder[name].trim() && holder[name];
    redraw();
  }
  return h("input", { ...props, value: holder[name].replace(/^ /, ""), oninput, onblur, autocomplete: "off" });
}

/** @param {Field} field @param {Schemas["Choice"][]} words */
function example(field, words) {
  if (words.length) return ["number", ...words.map(({ value }) => value)].join(", ");
  if (field.type === "duration") return "e.g. 3 days";
  return isTypedList(field) ? "e.g. 4 2" : field.default;
}
