// A form of described fields: the common ones on show, the rest folded away.
import { everyoneButton } from "../game/characters.js";
import { h } from "../ui/dom.js";
import { focus } from "../ui/draw.js";
import { button } from "../ui/widgets.js";
import { fieldView } from "./controls.js";
import { draftsOf, isBelowZero, valueFrom } from "./drafts.js";
import { faultsText, pathOf } from "./faults.js";

/** @typedef {import("./controls.js").FormState & { shown: string[], unfolded: boolean }} Form */

let made = 0;

/** @param {readonly Field[]} fields @param {Fields} [values] @returns {Form} */
export function newForm(fields, values) {
  const drafts = draftsOf(fields, values);
  const first = fields.filter((field) => field.common || valueFrom(field, drafts[field.name]) !== undefined);
  return { id: `form-${++made}`, fields, drafts, faults: [], shown: first.map(({ name }) => name), unfolded: false };
}

/** Shows a refusal, and goes to the first field it names. @param {Form} form @param {Fault[]} faults */
export function showFaults(form, faults) {
  form.faults = faults;
  form.shown.push(...faults.map((fault) => pathOf(fault, form.fields).split(".")[0]));
  focus(`#${form.id} [aria-invalid]`, `#${form.id} > .error`)?.scrollIntoView({ block: "nearest" });
}

/** Shows what is wrong before the server is asked. @param {Form} form */
export function isSound(form) {
  const wrong = form.fields.filter(({ type, name }) => type === "dice" && isBelowZero(form.drafts[name]));
  if (wrong.length)
    showFaults(
      form,
      wrong.map(({ name }) => ({ field: name, cause: "type it without a minus sign" })),
    );
  return !wrong.length;
}

/** @param {HTMLElement} element */
function startAtFirstEmpty(element) {
  if (!element.contains(document.activeElement)) return;
  const controls = /** @type {HTMLInputElement[]} */ ([...element.querySelectorAll("input, select")]);
  (controls.find((control) => control.matches("[aria-invalid]")) ?? controls.find(({ value }) => !value))?.focus();
}

/** @param {Form} form */
export function formView(form) {
  const { shown = [], folded = [] } = Object.groupBy(form.fields, ({ name }) =>
    form.shown.includes(name) ? "shown" : "folded",
  );
  const toggle = () => Object.assign(form, { unfolded: !form.unfolded });
  return h(
    "div.form",
    { id: form.id, key: form.id, mounted: startAtFirstEmpty },
    h(
      "div.fields",
      { key: "shown" },
      shown.map((field) => fieldView(form, field)),
    ),
    folded.length > 0 &&
      button(form.unfolded ? "Fewer options" : "More options", toggle, {
        class: "link",
        "aria-expanded": form.unfolded,
      }),
    form.unfolded &&
      h(
        "div.fields",
        { key: "folded" },
        folded.map((field) => fieldView(form, field)),
      ),
    form.fields.some((field) => (field.item ?? field).refers === "character") && everyoneButton(),
    form.faults.length > 0 && h("p.error", { role: "alert", tabindex: -1 }, faultsText(form.faults, form.fields)),
  );
}
