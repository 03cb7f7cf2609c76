// The rolls that the rules are waiting for. They never block the next hit.
import { typedWords } from "../forms/drafts.js";
import { fieldOf, ruleset } from "../game/campaign.js";
import { enter, subjectsUnderWay } from "../outbox/outbox.js";
import { record } from "../outbox/record.js";
import { url } from "../server/http.js";
import { isGm, mayRollFor } from "../server/session.js";
import { h } from "../ui/dom.js";
import { focus, kept } from "../ui/draw.js";
import { actionButton, bound, button, form, keyHint } from "../ui/widgets.js";
import { capitalised, counted } from "../ui/words.js";

const MOST_SHOWN = 6;

/** @typedef {{ sheet: Sheet, roll: Fields, subject: string }} Wanted */

/** @param {Wanted} wanted */
const describe = ({ roll }) => ruleset().rolls[roll.field] ?? { label: "Roll", counts_as: "" };

/** @param {Wanted} wanted @param {string[] | null} values none for the server to roll */
function fill(wanted, values) {
  const { sheet, roll, subject } = wanted;
  enter({
    label: `${sheet.name}, ${describe(wanted).label} for #${roll.entry}: ${values?.join(" ") ?? "rolled"}`,
    url: url("/campaigns/{campaign}/pending"),
    body: { character: sheet.id, entry: roll.entry, field: roll.field, values: values ?? undefined },
    about: [sheet.id],
    subject,
  });
}

/** @param {Wanted} wanted @param {Set<string>} later @param {boolean} isFirst */
function prompt(wanted, later, isFirst) {
  const { sheet, roll, subject } = wanted;
  const { label, counts_as, words = [] } = describe(wanted);
  const typed = kept(`typed ${subject}`, () => ({ text: "" }));
  const die = roll.sides ? `${roll.slots.length > 1 ? roll.slots.length : ""}d${roll.sides}` : roll.dice.join(", ");
  const about = `${sheet.name}, ${label}, #${roll.entry}`;
  /** @param {string} text @param {() => unknown} answer */
  const choice = (text, answer) => actionButton(text, `${text}: ${about}`, answer);

  function submit() {
    const text = typed.text.trim().toLowerCase();
    if (!text) return;
    const word = words.find((word) => word.startsWith(text));
    fill(wanted, word ? [word] : die && "roll".startsWith(text) ? null : typedWords(text));
    focus(".rolls input", ".roster", ".dock"); // an empty box, so a second Enter answers nothing
  }

  /** What may be spent in place of the roll is a switch on its entry. @param {string} name */
  function spend(name) {
    const text = capitalised(name);
    return (
      fieldOf("hit", name) &&
      choice(text, () =>
        record(`${text}: ${sheet.name}`, { kind: "amend", target: roll.entry, set: { [name]: true } }, { subject }),
      )
    );
  }

  return h(
    "li.roll",
    { key: subject },
    form(
      submit,
      { "data-typing": Boolean(typed.text) },
      h(
        "p",
        h("b", sheet.name),
        `: ${roll.why} `,
        h("small", `#${roll.entry}`, roll.dice.length > 1 && ` · ${die}`, counts_as && ` · for now: ${counts_as}`),
        isFirst && keyHint("R"),
      ),
      h(
        "div.row",
        h("input", {
          ...bound(typed, "text"),
          "aria-label": about,
          "aria-keyshortcuts": (isFirst && "r") || null,
          placeholder: roll.sides ? die : roll.dice.length > 1 ? "each" : die || "answer",
          enterkeyhint: "send",
          inputmode: roll.slots.length > 1 || !die ? "text" : "numeric",
        }),
        h("button.small.touch", { "aria-label": `OK: ${about}` }, "OK"),
        words.map((word) => choice(capitalised(word), () => fill(wanted, [word]))),
        die && choice("Roll", () => fill(wanted, null)),
        isGm() && roll.offers?.map(spend),
        choice("Later", () => later.add(subject)),
      ),
    ),
  );
}

/** A ruleset lists its weightiest rolls first. @param {Wanted} wanted */
const rank = ({ roll }) => Object.keys(ruleset().rolls).indexOf(roll.field);

/** First those worth spending Luck on, then the newest, so that neither is ever out of sight. @param {Sheet[]} sheets */
export function rollsView(sheets) {
  const later = kept("rolls put off", () => /** @type {Set<string>} */ (new Set()));
  /** @type {Wanted[]} */
  const all = sheets
    .filter(({ id, pending }) => pending?.length && mayRollFor(id))
    .flatMap((sheet) =>
      sheet.pending.map((/** @type {Fields} */ roll) => ({
        sheet,
        roll,
        subject: `roll ${sheet.id} ${roll.entry} ${roll.field}`,
      })),
    );
  const answered = subjectsUnderWay();
  // The server fills in the first roll that fits, so only that one is asked for.
  const wanted = [...Map.groupBy(all, ({ subject }) => subject).values()]
    .map(([first]) => first)
    .filter(({ subject }) => !answered.has(subject))
    .sort((a, b) => b.roll.offers.length - a.roll.offers.length || b.roll.entry - a.roll.entry || rank(a) - rank(b));
  const asked = wanted.filter(({ subject }) => !later.has(subject)).slice(0, MOST_SHOWN);
  const rest = wanted.length - asked.length;
  return h(
    "ul.rolls",
    { "aria-label": "Rolls wanted" },
    asked.map((one, index) => prompt(one, later, index === 0)),
    rest > 0 &&
      h(
        "li.more",
        button(`${counted(rest, "more roll")} pending`, () => later.clear(), { class: "link", disabled: !later.size }),
      ),
  );
}
