// How the screens record: each call fixes one action and returns its key in the outbox.
import { url } from "../server/http.js";
import { enter } from "./outbox.js";
import { MAY_SURPRISE } from "./trials.js";

/** Proposals change no sheet, so they wait only for one another. No character has this id. */
const PROPOSALS = "*proposals";

/** @param {Entry[]} entries The characters they concern; none if one of them may concern anyone. */
export function concerned(entries) {
  const each = entries.map((entry) => entry.characters ?? (entry.character ? [entry.character] : []));
  return entries.some(({ kind }, index) => MAY_SURPRISE.includes(kind) || !each[index].length) ? [] : each.flat();
}

/**
 * Records an entry, or a list of them as one group.
 * @param {string} label What the outbox calls it, and the title of its preview.
 * @param {Entry | Entry[]} body
 * @param {{ preview?: boolean, careful?: boolean, subject?: string }} [options] `preview` shows what it would do, and
 *   asks. `careful` asks only if it would do nothing.
 */
export function record(label, body, { preview, careful, subject } = {}) {
  const entries = [body].flat();
  const mayAlarm = entries.some(({ kind }) => MAY_SURPRISE.includes(kind));
  return enter({
    label,
    body,
    subject,
    url: url("/campaigns/{campaign}/entries", { together: entries.length > 1 || null }),
    about: concerned(entries),
    ask: preview ? "always" : mayAlarm || careful ? "alarms" : undefined,
  });
}

/** Asks the GM to record something. @param {string} label @param {{ entries: Entry[] } | { text: string }} body */
export const propose = (label, body) =>
  enter({ label: `Propose: ${label}`, url: url("/campaigns/{campaign}/proposals"), body, about: [PROPOSALS] });

/** Takes an entry out of force, with the rest of its group. @param {string} label @param {{ number: number, group?: number | null }} item */
export const takeBack = (label, { number, group }) =>
  record(
    label,
    { kind: "void", target: number, ...(group ? { whole: true } : {}) },
    { preview: true, subject: `void ${group ?? number}` },
  );
