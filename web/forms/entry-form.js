// The forms that record, insert, propose and edit an entry.
import { actionOf, ruleset } from "../game/campaign.js";
import { propose, record } from "../outbox/record.js";
import { isGm, ownCharacters } from "../server/session.js";
import { h } from "../ui/dom.js";
import { button, keyHint, labelled, options } from "../ui/widgets.js";
import { capitalised } from "../ui/words.js";
import { changesOf } from "./drafts.js";
import { entryFrom, fieldsOf, labelOf } from "./entries.js";
import { inLabels } from "./faults.js";
import { formView, isSound, newForm, showFaults } from "./form.js";
import { openSendingDialog } from "./sending.js";

/** @param {Entry} entry */
function mayRecord({ kind, character, by }) {
  return isGm() || Boolean(actionOf(kind)?.player && [character, by].some((id) => ownCharacters().includes(id)));
}

/** @param {string} kind @param {(kind: string) => void} choose */
function kindChooser(kind, choose) {
  const groups = Map.groupBy(
    ruleset().actions.filter(({ group }) => group !== "correction"),
    ({ group }) => group,
  );
  const oninput = (/** @type {{ target: HTMLSelectElement }} */ { target }) => choose(target.value);
  return labelled(
    "What happened",
    h(
      "select",
      { name: "kind", value: kind, oninput },
      [...groups].map(([group, actions]) =>
        h(
          "optgroup",
          { key: group, label: capitalised(group) },
          options(actions.map(({ kind, label }) => ({ value: kind, label }))),
        ),
      ),
    ),
  );
}

/**
 * A new entry. With no `kind` the form asks for one; with `before` it is inserted there. A player proposes what they may not record.
 * @param {{ title: string, entry?: Fields, before?: number }} wanted
 */
export function openEntryForm({ title, entry: given = {}, before }) {
  let kind = given.kind ?? ruleset().actions[0].kind;
  const formFor = (/** @type {Fields} */ values) => newForm(fieldsOf(kind), { by: ownCharacters()[0], ...values });
  let form = formFor(given);

  /** @param {string} next */
  function choose(next) {
    kind = next;
    form = formFor({ character: form.drafts.character || given.character, secret: form.drafts.secret });
  }

  function send() {
    if (!isSound(form)) return undefined;
    const entry = entryFrom(kind, form);
    if (before) return record(`Insert before #${before}`, { kind: "insert", before, entry }, { preview: true });
    return mayRecord(entry)
      ? record(labelOf(entry), entry, { careful: isGm() && actionOf(kind)?.group === "care" })
      : propose(labelOf(entry), { entries: [entry] });
  }

  return openSendingDialog({
    title,
    verb: () => (before ? "Preview" : mayRecord(entryFrom(kind, form)) ? "Record" : "Propose"),
    view: () => [
      !given.kind && kindChooser(kind, choose),
      h("p.hint", inLabels(actionOf(kind)?.help ?? "", form.fields)),
      formView(form),
    ],
    send,
    refused: (faults) => showFaults(form, faults),
  });
}

export const otherEntryButton = () =>
  button(["Other entry", keyHint("E")], () => openEntryForm({ title: "Record an entry" }), {
    "aria-keyshortcuts": "e",
  });

/** Amends a story entry. @param {number} target @param {Entry} entry as it now stands */
export function openEditForm(target, entry) {
  const fields = fieldsOf(entry.kind).filter(
    ({ name }) => !(entry.kind === "character" && ["id", "count"].includes(name)),
  );
  const form = newForm(fields, entry);
  function send() {
    if (!isSound(form)) return undefined;
    const set = changesOf(fields, entry, form.drafts);
    if (Object.keys(set).length) return record(`Edit #${target}`, { kind: "amend", target, set }, { preview: true });
    showFaults(form, [{ cause: "Nothing has been changed." }]);
    return undefined;
  }
  return openSendingDialog({
    title: `Edit #${target}: ${actionOf(entry.kind)?.label}`,
    verb: () => "Preview",
    view: () => formView(form),
    send,
    refused: (faults) => showFaults(form, faults),
  });
}
