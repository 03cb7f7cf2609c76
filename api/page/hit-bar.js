// Tap a location, type the damage, Enter. The bar is free again at once, whatever the server is still doing.
import { state } from "./api.js";
import { button, complain, h, labelled, put, spaced } from "./dom.js";
import { record } from "./record.js";

export function hitBar() {
  const located = state.campaign.ruleset === "hit-locations";
  // Each choice has a key, none of which can be part of a dice expression.
  const [field, choices] = located ? ["parry", { h: "half", f: "full" }] : ["flavour", { s: "superficial", a: "aggravated" }];
  let aim = null;
  let choice = null;

  const title = h("b", { class: "aim" });
  const damage = h("input", {
    "aria-label": "Damage", autocomplete: "off", autocapitalize: "off", enterkeyhint: "send",
    placeholder: located ? "damage" : "2d6=6,3 or 5", title: "A number, or dice with their faces: 2d6+1=6,3", oninput: takeKeys,
  });
  const toggles = Object.entries(choices).map(([key, value]) =>
    button([h("kbd", {}, key.toUpperCase()), located ? ` ${value} parry` : ` ${value}`], () => (choose(value), damage.focus()), { "data-choice": value }));
  const texts = ["by", "weapon", ...(located ? ["magic", "armour"] : [])].map((name) => labelled(name, h("input", { name, autocomplete: "off" })));
  const ticks = [...(located ? ["dismembers"] : []), "secret"].map((name) => labelled(name, h("input", { type: "checkbox", name })));
  const more = h("details", {}, h("summary", {}, "More"), h("div", { class: "fields" }, texts, ticks));
  const controls = h("fieldset", {}, damage, h("button", { class: "main" }, "Hit"), toggles, more);
  const bar = h("form", { class: "hit-bar", onsubmit: send, onkeydown: (event) => event.key === "Escape" && release() }, title, controls);

  function choose(value) {
    choice = choice === value ? null : value;
    for (const toggle of toggles) toggle.setAttribute("aria-pressed", toggle.dataset.choice === choice);
  }

  // On input rather than keydown, which phones' keyboards do not report.
  function takeKeys() {
    for (const letter of damage.value.toLowerCase()) if (choices[letter]) choose(choices[letter]);
    damage.value = [...damage.value].filter((letter) => !choices[letter.toLowerCase()]).join("");
  }

  function pick(target) {
    aim = target;
    controls.disabled = !aim;
    bar.classList.toggle("armed", Boolean(aim));
    put(title, aim ? [aim.sheet.name, aim.at && `, ${spaced(aim.at.id)}`] : `Pick ${located ? "a location" : "a health bar"} to record a hit`);
    if (aim) damage.focus();
  }

  function release() {
    const from = aim?.key;
    bar.reset();
    more.open = false;
    choose(choice);
    pick(null);
    if (from) document.querySelector(`[data-key="${CSS.escape(from)}"]`)?.focus();
  }

  async function send(event) {
    event.preventDefault();
    const [sent, typed, chosen] = [aim, damage.value.trim(), choice];
    if (!typed) return;
    const [dice, faces] = typed.split("=");
    const extras = [...new FormData(bar)].filter(([, value]) => value);
    const hit = { kind: "hit", character: aim.sheet.id, location: aim.at?.id, damage: dice, faces: faces?.split(/[\s,]+/).filter(Boolean), [field]: choice, ...Object.fromEntries(extras) };
    release();
    try {
      await record(hit);
    } catch (error) {
      complain(`The hit on ${sent.sheet.name} (${typed}) was refused. ${error.message}`);
      if (aim) return;
      pick(sent);
      damage.value = typed;
      choose(chosen);
      for (const [name, value] of extras) Object.assign(bar.elements[name], { value, checked: true });
    }
  }

  pick(null);
  choose(null);
  return { node: bar, pick };
}
