// Small pieces that every screen uses.
import { h } from "./dom.js";
import { kept, redraw } from "./draw.js";
import { capitalised } from "./words.js";

/** @param {View} label @param {(event: MouseEvent) => unknown} onclick @param {Props} [props] */
export const button = (label, onclick, props) => h("button", { type: "button", onclick, ...props }, label);

/**
 * A small button that records or settles something. There may be several alike, so `name` says to which this belongs.
 * @param {string} label @param {string} name @param {(event: MouseEvent) => unknown} onclick @param {Props} [props]
 */
export const actionButton = (label, name, onclick, props) =>
  button(label, onclick, { key: label, class: "small", "aria-label": name, "data-steady": true, ...props });

/** @param {() => unknown} submit @param {Props} props @param {...View} content */
export const form = (submit, props, ...content) =>
  h(
    "form",
    {
      novalidate: true,
      ...props,
      onsubmit(/** @type {Event} */ event) {
        event.preventDefault();
        submit();
      },
    },
    content,
  );

/**
 * Props that tie an input, select or textarea to `state[name]`.
 * @param {Record<string, any>} state @param {string | number} name
 */
export function bound(state, name) {
  const take = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    state[name] = target.value;
  };
  return { value: String(state[name] ?? ""), oninput: take, onchange: take, autocomplete: "off" };
}

/** @param {boolean} checked @param {(on: boolean) => unknown} set */
export const tick = (checked, set) => ({
  type: "checkbox",
  checked,
  // On the click itself, because the page is drawn after it and before the change event.
  onclick: (/** @type {{ target: HTMLInputElement }} */ { target }) => void set(target.checked),
});

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} set */
export const checkbox = (label, checked, set, key = label) =>
  h("label.field.tick", { key }, h("input", tick(checked, set)), label);

/** A checkbox for each, which puts its id in `chosen`. @param {string} legend @param {{ id: string, name: string }[]} all @param {Set<string>} chosen */
export const checklist = (legend, all, chosen) =>
  h(
    "fieldset",
    h("legend", legend),
    h(
      "div.fields",
      all.map(({ id, name }) => checkbox(name, chosen.has(id), (on) => (on ? chosen.add(id) : chosen.delete(id)), id)),
    ),
  );

/** @param {View} label @param {View} control */
export const labelled = (label, control) => h("label.field", h("span.label", label), control);

/** @param {readonly { value: string | number, label: string }[]} choices */
export const options = (choices) =>
  choices.map(({ value, label }) => h("option", { key: value, value: String(value) }, label));

/** A list must show what is chosen, even if that is not among its choices. @param {string} value @param {Schemas["Choice"][]} choices */
export const including = (value, choices) =>
  choices.some((choice) => choice.value === value) ? choices : [...choices, { value, label: value }];

/** @param {View} text @param {string} [tone] `info`, `warn` or `bad` */
export const badge = (text, tone = "info") => h("span.badge", { class: tone }, text);

/** The key that does the same, shown where there is a keyboard. @param {string} key */
export const keyHint = (key) => h("kbd", { "aria-hidden": true }, key);

/**
 * A read's value once it has come, and otherwise that it is on its way or why it failed.
 * @template T @param {{ value?: T, problem?: Error }} read @param {(value: T) => View} view
 */
export function whenRead({ value, problem }, view) {
  if (value !== undefined) return view(value);
  return problem ? problemView({ problem }) : h("p.loading", "Loading…");
}

/** @param {{ problem: Error | null }} submission */
export const problemView = ({ problem }) => problem && h("p.error", { role: "alert" }, capitalised(problem.message));

/** Browsers have a clipboard only for HTTPS and localhost. @param {string} text */
export function copyButton(text) {
  const state = kept(`copied ${text}`, () => ({ copied: false }));
  async function copy() {
    await navigator.clipboard.writeText(text);
    state.copied = true;
    redraw();
  }
  return Boolean(navigator.clipboard) && button(state.copied ? "Copied" : "Copy", copy);
}
