// Creating a campaign.
import { idFrom, valuesOf } from "../forms/drafts.js";
import { formView, newForm, showFaults } from "../forms/form.js";
import { url } from "../server/http.js";
import { Submission } from "../server/submission.js";
import { h } from "../ui/dom.js";
import { kept } from "../ui/draw.js";
import { campaignLink } from "../ui/place.js";
import { form } from "../ui/widgets.js";

/** @param {Ruleset[]} rulesets @returns {Field[]} */
const fieldsFor = (rulesets) => [
  { name: "name", label: "Name", type: "text", required: true, common: true },
  {
    name: "ruleset",
    label: "Ruleset",
    type: "choice",
    required: true,
    common: true,
    help: "It cannot change later.",
    choices: rulesets.map(({ name, label }) => ({ value: name, label })),
  },
  {
    name: "dice",
    label: "Dice",
    type: "choice",
    required: true,
    common: true,
    choices: [
      { value: "table", label: "Rolled at the table" },
      { value: "auto", label: "Rolled by Scarbook" },
    ],
  },
  { name: "start", label: "Starts on", type: "text", help: "Such as 4 March 1625 08:00." },
  {
    name: "id",
    label: "Short name",
    type: "id",
    help: "For addresses and commands. Made from the name if left empty.",
  },
];

/** @param {Ruleset[]} rulesets */
export function creationView(rulesets) {
  const state = kept("new campaign", () => ({
    form: newForm(fieldsFor(rulesets), { ruleset: rulesets[0].name, dice: "table" }),
    sending: new Submission(),
  }));
  async function create() {
    const values = valuesOf(state.form.fields, state.form.drafts);
    if (!values.name) return showFaults(state.form, [{ field: "name", cause: "is required" }]);
    const made = await state.sending.send("POST", url("/campaigns"), {
      id: idFrom(values.name) ?? "campaign",
      ...values,
    });
    if (made) location.hash = campaignLink(made.id);
    else if (state.sending.problem) showFaults(state.form, state.sending.problem.faults);
  }
  return form(
    create,
    {},
    formView(state.form),
    h("p.hint", rulesets.find(({ name }) => name === state.form.drafts.ruleset)?.summary),
    h("button.main", "Create"),
  );
}
