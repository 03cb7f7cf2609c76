// An action that may surprise is first a dry run, and then those very entries are sent on that version.
import { request, url } from "../server/http.js";

/** @import { Action } from "./storage.js" */

/** Entries whose consequences the GM cannot see coming. */
export const MAY_SURPRISE = ["advance", "rest", "void", "amend", "insert"];

/** @param {Answer} trial */
export const consequences = (trial) =>
  JSON.stringify([...trial.alarms, ...(trial.changes ?? [])].map((said) => said.text));

/** Whether the GM must see the trial before it is stored. @param {Action} action @param {Answer} trial */
export function needsAYes({ ask, agreed }, trial) {
  const isIdle = trial.entries.some(({ number, events }) =>
    events.some(({ type, entry }) => type === "no-effect" && entry === number),
  );
  const surprises = trial.alarms.length > 0 && trial.entries.some(({ kind }) => MAY_SURPRISE.includes(String(kind)));
  return (ask === "always" || surprises || isIdle) && agreed !== consequences(trial);
}

/** Stores what the trial came to, unless the campaign has moved on. @param {Action} action @param {Answer} trial */
export function sendAsTried(action, trial) {
  const entries = trial.entries.map(({ events, ...entry }) => entry);
  const headers = { "Idempotency-Key": action.key, "If-Match": `"${trial.version - entries.length}"` };
  // A proposal is settled by accepting it, and not by recording the same entries.
  if (!action.body) return request("POST", action.url, undefined, headers);
  const address = url("/campaigns/{campaign}/entries", {
    ...Object.fromEntries(new URL(action.url, location.href).searchParams),
    campaign: action.campaign,
    together: entries.some(({ group }) => group) || null,
  });
  return request("POST", address, entries, headers);
}
