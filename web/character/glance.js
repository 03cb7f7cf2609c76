// A character's name and conditions, as every screen shows them.
import { badges } from "../game/sheet.js";
import { h } from "../ui/dom.js";
import { link } from "../ui/place.js";
import { badge } from "../ui/widgets.js";

/** @param {Sheet} sheet */
export const nameOf = ({ name, alive }) => (alive ? name : `† ${name}`);

/** @param {Sheet} sheet */
export const characterLink = (sheet) => h("a", { href: link("character", sheet.id) }, nameOf(sheet));

/** @param {Sheet} sheet */
export const badgesView = (sheet) =>
  h(
    "span.badges",
    badges(sheet).map(({ text, tone }) => [badge(text, tone), " "]),
  );
