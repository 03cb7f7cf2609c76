// One form for the party's rest, and for those who do not take it.
import { valuesOf } from "../forms/drafts.js";
import { fieldsOf } from "../forms/entries.js";
import { formView, newForm, showFaults } from "../forms/form.js";
import { openSendingDialog } from "../forms/sending.js";
import { sheets } from "../game/characters.js";
import { record } from "../outbox/record.js";
import { h } from "../ui/dom.js";
import { checklist } from "../ui/widgets.js";

export function openDowntime() {
  const fields = fieldsOf("rest");
  const form = newForm(fields.filter(({ item }) => item?.refers !== "character"));
  /** @type {Set<string>} */
  const busy = new Set();

  const view = () => [
    h("p.hint", "Left empty, it is a night’s rest. Any dice that matter are asked for afterwards."),
    formView(form),
    fields.some(({ name }) => name === "not_resting") &&
      checklist("Does not rest", sheets()?.filter(({ alive, npc }) => alive && !npc) ?? [], busy),
  ];
  const send = () =>
    record(
      "Downtime",
      { kind: "rest", ...valuesOf(form.fields, form.drafts), ...(busy.size ? { not_resting: [...busy] } : {}) },
      { preview: true },
    );
  openSendingDialog({
    title: "Downtime",
    verb: () => "Preview",
    view,
    send,
    refused: (faults) => showFaults(form, faults),
  });
}
