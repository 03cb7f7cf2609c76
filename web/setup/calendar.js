// The campaign's name, start and calendar.
import { changesOf } from "../forms/drafts.js";
import { formView, newForm, showFaults } from "../forms/form.js";
import { campaign } from "../game/campaign.js";
import { url } from "../server/http.js";
import { Submission } from "../server/submission.js";
import { confirm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { kept } from "../ui/draw.js";
import { fileDrop } from "../ui/files.js";
import { form, problemView } from "../ui/widgets.js";

/** @param {Overview} overview */
const settingsOf = ({ name, start, calendar }) => ({ name, start, calendar });

/** @param {readonly Field[]} fields */
function settingsForm(fields) {
  const saved = settingsOf(campaign());
  const state = kept(`settings ${JSON.stringify(saved)}`, () => ({
    form: newForm(fields, saved),
    sending: new Submission(),
  }));
  const changes = changesOf(fields, saved, state.form.drafts);
  const changed = Object.keys(changes).length > 0;
  async function save() {
    await state.sending.send("PATCH", url("/campaigns/{campaign}"), changes);
    showFaults(state.form, state.sending.problem?.faults ?? []);
  }
  return form(
    save,
    {},
    formView(state.form),
    h(
      "div.row",
      h("button.main", { disabled: !changed }, "Save"),
      h("span.hint", { role: "status" }, changed ? "Not saved yet." : `In force. It is now ${campaign().date}.`),
    ),
  );
}

function calendarFile() {
  const sending = kept("calendar file", () => new Submission());
  /** @param {File} file */
  async function take(file) {
    const told = h("p", `The months and leap years become those of ${file.name}. Only how dates are shown changes.`);
    if (await confirm("Use this calendar?", told, "Use it"))
      await sending.send("PUT", url("/campaigns/{campaign}/calendar"), file);
  }
  return [fileDrop("Drop or choose another tool’s calendar file", take), problemView(sending)];
}

/** @param {string} name @param {string} label @param {Field["type"]} type @param {Partial<Field>} [more] @returns {Field} */
const field = (name, label, type, more) => ({ name, label, type, common: true, ...more });

const MONTH = field("month", "Month", "group", {
  fields: [
    field("name", "Name", "text"),
    field("days", "Days", "integer", { min: 0 }),
    field("leap_days", "More days in a leap year", "integer", { min: 0 }),
    field("festival", "A festival between months", "boolean", { default: false }),
  ],
});
const LEAP_YEARS = [
  field("every", "Every so many years", "integer"),
  field("including", "One of them is the year", "integer"),
  field("except_every", "Except every", "integer"),
  field("unless_every", "Unless also every", "integer"),
];
const FIELDS = [
  field("name", "Campaign name", "text"),
  field("start", "Starts on", "text", { help: "Such as 4 March 1625 08:00." }),
  field("calendar", "Calendar", "group", {
    help: "With no months, dates are those of our own calendar.",
    fields: [
      field("era", "Era", "text"),
      field("months", "Months", "list", { item: MONTH }),
      field("leap_years", "Leap years", "group", { fields: LEAP_YEARS }),
    ],
  }),
];

export const calendarView = () => [calendarFile(), settingsForm(FIELDS)];
