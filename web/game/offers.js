// The entries that a sheet calls for, such as treating the wound that is killing someone.
import { openEntryForm } from "../forms/entry-form.js";
import { isUnderWay } from "../outbox/outbox.js";
import { record } from "../outbox/record.js";
import { isGm, isPlayer, ownCharacters } from "../server/session.js";
import { actionButton } from "../ui/widgets.js";
import { capitalised } from "../ui/words.js";
import { actionOf, fieldOf, locationField, ruleset } from "./campaign.js";
import { countdowns, level, lists, parts } from "./sheet.js";

/** @typedef {{ label: string, entry: Entry }} Offer */

/** @param {Sheet} sheet */
const worstPart = (sheet) =>
  parts(sheet).sort((a, b) => Number(b.bleeding) - Number(a.bleeding) || b.level - a.level)[0];

/** @param {Sheet} sheet @param {Remedy} remedy @param {Fields} [source] the deadline or item it deals with @returns {Offer} */
export function offer(sheet, { kind, label, copies = {}, sets = {} }, source = {}) {
  const isLocation = (/** @type {string} */ field) => fieldOf(kind, field)?.refers === "location";
  const copied = Object.entries(copies).map(([field, from]) => [
    field,
    source[from] ?? (isLocation(field) ? worstPart(sheet)?.id : undefined),
  ]);
  return { label, entry: { kind, character: sheet.id, ...Object.fromEntries(copied), ...sets } };
}

/** Care for whatever is most urgent: the countdown that ends first, or else the worst wound. @param {Sheet} sheet */
function care(sheet) {
  const kinds = ruleset().actions.filter(({ group }) => group === "care");
  const action = kinds.find(({ player }) => player) ?? kinds.at(0);
  const running = countdowns(sheet).filter(({ remedy }) => remedy?.kind === action?.kind);
  const urgent = running.find(({ fatal }) => fatal) ?? running[0];
  if (urgent?.remedy) return [offer(sheet, urgent.remedy, urgent.deadline)];
  const hasOpenItem = lists(sheet).some(
    ({ remedies, items }) => remedies.some(({ kind }) => kind === action?.kind) && items.some((item) => !item.isOver),
  );
  if (!action || !(level(sheet) || hasOpenItem)) return [];
  const worst = worstPart(sheet);
  const where = locationField(action.kind);
  const sets = worst && where ? { [where]: worst.id } : {};
  return [offer(sheet, { kind: action.kind, label: action.label, sets })];
}

/** @param {Sheet} sheet @returns {Offer[]} */
function offers(sheet) {
  /** @type {Offer[]} What could still be spent on a hit they took, as Luck can. */
  const spendable = (sheet.offers ?? []).map((/** @type {Fields} */ { entry, field }) => ({
    label: capitalised(field),
    entry: { kind: "amend", target: entry, set: { [field]: true } },
  }));
  if (!sheet.alive) return spendable;
  const holds = (/** @type {string} */ condition) => sheet.conditions.includes(condition);
  const held = Object.entries(ruleset().sheet.offers ?? {}).filter(
    ([condition, { unless = [] }]) => holds(condition) && !unless.some(holds),
  );
  return [...care(sheet), ...spendable, ...held.map(([, remedy]) => offer(sheet, remedy))];
}

/** A player gets what they may record for anyone, and what they could propose for their own. @param {Schemas["Action"]} action @param {Sheet} sheet */
const mayOffer = ({ group, player }, { id }) =>
  isGm() || (isPlayer() && group !== "correction" && (player || ownCharacters().includes(id)));

/** It records at once where there is nothing to fill in, and otherwise opens the form. @param {Sheet} sheet @param {Offer} offered */
export function offerButton(sheet, { label, entry }) {
  const action = actionOf(entry.kind);
  if (!action || !mayOffer(action, sheet)) return null;
  const title = `${label}: ${sheet.name}`;
  const subject = JSON.stringify(entry);
  const isComplete =
    isGm() &&
    action.fields.every(
      ({ name, common }) => !common || name in entry || ["by", "characters", "note", "secret"].includes(name),
    );
  const take = () => (isComplete ? record(title, entry, { subject }) : openEntryForm({ title, entry }));
  return actionButton(label, title, () => isUnderWay(subject) || take());
}

/** @param {Sheet} sheet */
export const offerButtons = (sheet) => offers(sheet).map((offered) => offerButton(sheet, offered));
