// The actions that have been entered and are not yet known to be stored. They are kept in the browser, one item
// each, so that they outlive a reload and two tabs never overwrite each other's.

const PREFIX = "scarbook.outbox.";

/**
 * @typedef {object} Action
 * @property {string} key Its idempotency key, which never changes.
 * @property {number} order
 * @property {string} campaign
 * @property {string} author Who entered it. Nobody else's sign-in sends it.
 * @property {string} label What the outbox calls it.
 * @property {string} url
 * @property {any} body
 * @property {string[]} about The characters it concerns; none if it may concern anyone.
 * @property {string} [subject] What it answers, such as one roll. A second action on that subject is dropped.
 * @property {"alarms" | "always"} [ask] It is tried first, and shown always or if it would kill, maim or do nothing.
 * @property {Answer} [trial] What the try came to. That is what is sent, so its rolls are the ones shown.
 * @property {boolean} [asking] It waits for a yes.
 * @property {string} [agreed] The consequences that got a yes.
 * @property {boolean} [sent] It may have been stored, so it can no longer be taken back here.
 * @property {{ status: number, faults: Fault[], error?: string, detail?: string }} [refusal]
 */

/** @returns {Action[]} in the order they were entered */
export const stored = () =>
  Object.keys(localStorage)
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => JSON.parse(localStorage[name]))
    .sort((a, b) => a.order - b.order);

/** @param {string} key @returns {Action | null} */
export const find = (key) => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");

/** @param {Action} action */
export const store = (action) => localStorage.setItem(PREFIX + action.key, JSON.stringify(action));

/** @param {string} key */
export const remove = (key) => localStorage.removeItem(PREFIX + key);

/** Does nothing if it has gone meanwhile. @param {string} key @param {Partial<Action>} changes */
export function change(key, changes) {
  const action = find(key);
  if (action) store({ ...action, ...changes });
}
