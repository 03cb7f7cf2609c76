// Mending a refused action. It keeps its key, and its place in the outbox.
import { typedWords } from "../forms/drafts.js";
import { entryFrom, fieldsOf, labelOf } from "../forms/entries.js";
import { faultsText } from "../forms/faults.js";
import { formView, isSound, newForm, showFaults } from "../forms/form.js";
import { openSendingDialog } from "../forms/sending.js";
import { actionOf } from "../game/campaign.js";
import { h } from "../ui/dom.js";
import { focus } from "../ui/draw.js";
import { bound, labelled } from "../ui/widgets.js";
import { mend } from "./outbox.js";
import { concerned } from "./record.js";
import { find } from "./storage.js";

/** @import { Action } from "./storage.js" */

/** Whether it is made of entries that have forms. @param {Action} action */
export const hasForms = ({ body }) =>
  [body].flat().every((entry) => entry?.kind && actionOf(entry.kind)?.group !== "correction");

/** Whether it is a command or a roll. @param {Action} action */
export const isTyped = ({ body }) => Boolean(body && !body.kind && (body.text || Array.isArray(body.values)));

/** Why it was refused. A command's fields keep the names that are typed. @param {Action | null} action */
export function whyRefused(action) {
  if (!action?.refusal) return "";
  const { body, refusal } = action;
  const isCommand = isTyped(action) && body.text;
  return (isCommand && refusal.detail) || faultsText(refusal.faults, fieldsOf([body].flat()[0]?.kind));
}

/** @param {Action} action */
export function openFormMend({ key, label, body, refusal }) {
  /** @type {Entry[]} */
  const entries = [body].flat();
  const forms = entries.map((entry) => newForm(fieldsOf(entry.kind), entry));
  /** @param {Fault[]} faults */
  function refused(faults) {
    forms.forEach(
      (form, index) =>
        void showFaults(
          form,
          faults.filter(({ item }) => forms.length === 1 || (item ?? 1) === index + 1),
        ),
    );
  }
  function send() {
    if (!forms.every(isSound)) return undefined;
    const mended = forms.map((form, index) => entryFrom(entries[index].kind, form));
    mend(key, {
      body: Array.isArray(body) ? mended : mended[0],
      about: concerned(mended),
      label: mended.map(labelOf).join(", "),
    });
    return key;
  }
  openMendDialog(label, { view: () => forms.map(formView), send, refused });
  refused(refusal?.faults ?? []);
}

/** @param {Action} action */
export function openTextMend({ key, label, body }) {
  const isRoll = !("text" in body);
  const state = { text: isRoll ? (body.values ?? []).join(" ") : body.text };
  function send() {
    const { text } = state;
    mend(
      key,
      isRoll
        ? { body: { ...body, values: typedWords(text) }, label: label.replace(/: [^:]*$/, () => `: ${text}`) }
        : { body: { text }, label: text },
    );
    return key;
  }
  const view = () => [
    labelled(
      isRoll ? "The roll" : "Command",
      h("input.wide", { ...bound(state, "text"), autocapitalize: "off", "aria-invalid": true }),
    ),
    h("p.error", { role: "alert" }, whyRefused(find(key))),
  ];
  openMendDialog(label, { view, send, refused: () => focus("dialog [aria-invalid]") });
}

/** @param {string} label @param {Pick<Parameters<typeof openSendingDialog>[0], "view" | "send" | "refused">} parts */
const openMendDialog = (label, parts) =>
  openSendingDialog({ title: `Mend: ${label}`, verb: () => "Send again", leavesRefused: true, ...parts });
