// The open campaign, as the screens read it. The shell draws no screen until its overview and ruleset have come.
import { watch } from "../server/reads.js";

export const readOverview = () => watch("/campaigns/{campaign}");

/** @param {string} name */
export const readRuleset = (name) => watch("/rulesets/{name}", { name }, { every: Infinity });

export const campaign = () => /** @type {Overview} */ (readOverview().value);
export const ruleset = () => /** @type {Ruleset} */ (readRuleset(campaign().ruleset).value);

/** @param {string} kind */
export const actionOf = (kind) => ruleset().actions.find((action) => action.kind === kind);

/** @param {string} kind @param {string} name */
export const fieldOf = (kind, name) => actionOf(kind)?.fields.find((field) => field.name === name);

/** The name of the field that takes one location, or with `several` a list of them. @param {string} kind */
export const locationField = (kind, several = false) =>
  actionOf(kind)?.fields.find((field) => (several ? field.item : field)?.refers === "location")?.name;
