// Tap a location, type the damage, Enter. The bar is empty again at once, whatever the server is still doing.
import { fieldView } from "../forms/controls.js";
import { isBelowZero } from "../forms/drafts.js";
import { openEntryForm } from "../forms/entry-form.js";
import { campaign, ruleset } from "../game/campaign.js";
import { record } from "../outbox/record.js";
import { h } from "../ui/dom.js";
import { focus } from "../ui/draw.js";
import { bound, button, form, keyHint } from "../ui/widgets.js";
import { clear, flip, hits, targetNames, toggles, wantsDie } from "./aim.js";

/** @import { Aim } from "./aim.js" */

/** The focus goes to the card and not its button, so that a second Enter aims at nobody. @param {Aim} aim */
function release(aim) {
  const [first] = aim.targets;
  clear(aim);
  focus(first ? `[data-character="${CSS.escape(first.character)}"]` : ".roster");
}

/** @param {Aim} aim */
function objection({ damage, form }) {
  if (isBelowZero(damage)) return "Type the damage without a minus sign.";
  const hasWeapon = form.fields.some(({ name, refers }) => refers === "attacker-weapon" && form.drafts[name]);
  return damage.trim() || (hasWeapon && campaign().dice === "auto") ? "" : "Type the damage.";
}

/** @param {Aim} aim */
function send(aim) {
  if (!aim.targets.length) return;
  if (wantsDie(aim) && document.activeElement?.id === "hit-die" && !aim.damage) return void focus("#hit-damage");
  aim.hint = objection(aim);
  if (aim.hint) return void focus("#hit-damage");
  const entries = hits(aim);
  const typed = [
    aim.damage.trim(),
    ...toggles()
      .filter(({ field, value }) => aim.toggled[field] === value)
      .map(({ label }) => label),
  ];
  record(`Hit ${targetNames(aim)}: ${typed.join(", ")}`, entries.length > 1 ? entries : entries[0]);
  release(aim);
}

/** @param {Aim} aim */
function openInFull(aim) {
  const [entry] = hits(aim);
  release(aim);
  openEntryForm({ title: "Hit", entry: entry ?? { kind: "hit" } });
}

/** A toggle's key, typed after the damage. It is read from the text, since phones' keyboards report no keys. @param {Aim} aim @param {string} text */
function typeDamage(aim, text) {
  const toggle = toggles().find(({ key }) => key === text.at(-1)?.toLowerCase());
  const isKey = toggle && text.length === aim.damage.length + 1 && !/[^\W\ddw]/i.test(aim.damage);
  if (isKey) flip(aim, toggle);
  else aim.damage = text;
  aim.hint = "";
}

/** @param {Aim} aim */
function toggleButtons(aim) {
  return toggles().map((toggle) => {
    function press() {
      flip(aim, toggle);
      focus("#hit-damage");
    }
    const props = {
      key: toggle.key,
      disabled: !aim.targets.length,
      "aria-pressed": aim.toggled[toggle.field] === toggle.value,
      "aria-keyshortcuts": toggle.key,
    };
    return button([toggle.label, keyHint(toggle.key.toUpperCase())], press, props);
  });
}

/** @param {Aim} aim */
export function hitBar(aim) {
  const { body } = ruleset().sheet;
  // With no locations, toggles that choose between words say what sort of damage a plain number is.
  const sort = body ? undefined : toggles().find(({ value }) => typeof value === "string");
  const armed = aim.targets.length > 0;
  const unarmed = { disabled: !armed, autocapitalize: "off", spellcheck: "false" };
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => typeDamage(aim, target.value);
  const several = () =>
    aim.several && aim.targets.length > 1 ? clear(aim) : Object.assign(aim, { several: !aim.several });
  const prompt = aim.several ? "Pick every target" : `Pick ${body ? "a location" : "someone"} to record a hit`;
  return form(
    () => send(aim),
    { class: ["hit-bar", armed && "armed"], "aria-label": "Hit", "data-typing": armed },
    h(
      "div.blow",
      h("b.aim", { "aria-live": "polite" }, targetNames(aim) || prompt, aim.hint && h("span.error", ` ${aim.hint}`)),
      wantsDie(aim) &&
        h("input.roll", {
          key: "die",
          id: "hit-die",
          ...bound(aim, "die"),
          "aria-label": `Location roll, d${body?.die}`,
          placeholder: `d${body?.die}`,
          inputmode: "numeric",
          enterkeyhint: "next",
        }),
      h("input", {
        key: "damage",
        id: "hit-damage",
        ...unarmed,
        value: aim.damage,
        oninput,
        autocomplete: "off",
        "aria-label": "Damage",
        placeholder: `7${sort?.key ?? ""}, or 2d6=6,3`,
        enterkeyhint: "send",
      }),
      h("button.main", { disabled: !armed }, "Hit"),
      toggleButtons(aim),
      button(["Several", keyHint("M")], several, {
        key: "several",
        "aria-pressed": aim.several,
        "aria-keyshortcuts": "m",
      }),
      button("✕", () => release(aim), {
        key: "drop",
        disabled: !armed,
        "aria-label": "Drop this hit",
        "aria-keyshortcuts": "Escape",
      }),
    ),
    h(
      "div.kit",
      aim.form.fields.map((field) => fieldView(aim.form, field)),
      button("More…", () => openInFull(aim), { class: "small", disabled: hits(aim).length > 1 }),
    ),
  );
}
