// Sends the stored actions in order, each until the server says yes or no. Its key makes that exactly once.
import { newKey, request, withFlag } from "../server/http.js";
import { refresh, refreshTo } from "../server/reads.js";
import { authorIn } from "../server/session.js";
import { redraw } from "../ui/draw.js";
import { place } from "../ui/place.js";
import { notice } from "./notices.js";
import { change, find, remove, store, stored } from "./storage.js";
import { consequences, needsAYes, sendAsTried } from "./trials.js";

/** @import { Action } from "./storage.js" */
/** @typedef {{ answer?: Answer, refusal?: Action["refusal"] }} Result Neither, if it was discarded. */

/** Most actions are stored in a blink, and to show those would only push the prompts about. */
export const UNSEEN_MS = 300;
const RETRY_MS = 1500;
const MOST_SERVER_ERRORS = 3;

/** @type {Map<string, ((result: Result) => void)[]>} */
const listeners = new Map();
/** Those that are stored, but not yet drawn. @type {Set<Action>} */
const landing = new Set();
/** The campaigns being sent to, each with its failures in a row. @type {Map<string, number>} */
const sending = new Map();

/** @param {string} campaign */
export const isRetrying = (campaign) => Boolean(sending.get(campaign));

/** What was entered in the open campaign, and is not on screen yet. */
const underWay = () => [...stored(), ...landing].filter(({ campaign }) => campaign === place().campaign);

export const isBehind = () => underWay().length > 0;
export const subjectsUnderWay = () => new Set(underWay().map(({ subject }) => subject));

/** @param {string} subject */
export const isUnderWay = (subject) => subjectsUnderWay().has(subject);

/**
 * Fixes an action in the open campaign, and returns its key.
 * @param {Pick<Action, "label" | "url" | "body" | "about" | "subject" | "ask">} given
 */
export function enter(given) {
  if (given.subject && isUnderWay(given.subject)) return "";
  const { campaign } = place();
  const order = Math.max(Date.now(), ...stored().map((action) => action.order + 1));
  const key = newKey();
  store({ ...given, key, order, campaign, author: authorIn(campaign) });
  sendAll();
  setTimeout(redraw, UNSEEN_MS + 20);
  return key;
}

/** Resolves when the action is stored, refused or discarded. @param {string} key @returns {Promise<Result>} */
export const resultOf = (key) =>
  new Promise((resolve) => (find(key) ? listeners.set(key, [...(listeners.get(key) ?? []), resolve]) : resolve({})));

/** @param {string} key @param {Result} result */
function settle(key, result) {
  for (const listener of listeners.get(key) ?? []) listener(result);
  listeners.delete(key);
}

/** @param {string} key */
export function discard(key) {
  remove(key);
  settle(key, {});
  sendAll();
}

/** Sends a refused action again, in its old place. @param {string} key @param {Partial<Action>} [changes] */
export function mend(key, changes) {
  change(key, { ...changes, refusal: undefined, trial: undefined });
  sendAll();
}

/** @param {Action} action */
export function agree({ key, trial }) {
  change(key, { asking: false, agreed: trial && consequences(trial) });
  sendAll();
}

/**
 * The actions that may go now. One that waits for the GM holds back those whose order against it could matter: all
 * but those about other characters.
 * @param {string} campaign
 */
export function ready(campaign) {
  /** @type {Action[]} */
  const waiting = [];
  return stored().filter((action) => {
    if (action.campaign !== campaign) return false;
    const behind = waiting.some(
      ({ about }) => !about.length || !action.about.length || about.some((id) => action.about.includes(id)),
    );
    const waits = behind || action.refusal || action.asking || action.author !== authorIn(campaign);
    if (waits) waiting.push(action);
    return !waits;
  });
}

export function sendAll() {
  for (const { campaign } of stored()) if (!sending.has(campaign) && ready(campaign).length) sendTo(campaign);
  redraw();
}

/** @param {string} campaign */
async function sendTo(campaign) {
  sending.set(campaign, 0);
  for (let action = ready(campaign)[0]; action; action = ready(campaign)[0]) {
    try {
      await (action.ask && !action.trial ? tryOut(action) : deliver(action));
      sending.set(campaign, 0);
    } catch (/** @type {any} */ problem) {
      await failed(action, problem);
    }
    redraw();
  }
  sending.delete(campaign);
}

/** @param {Action} action */
async function tryOut(action) {
  /** @type {Answer} */
  const trial = await request("POST", withFlag(action.url, "dry_run"), action.body);
  if (find(action.key)?.trial) return; // another tab got there first
  if (!trial.entries?.length) return finish(action, trial);
  change(action.key, { trial, asking: needsAYes(action, trial) });
}

/** @param {Action} action */
async function deliver(action) {
  const { key, trial, url, body } = action;
  change(key, { sent: true });
  finish(action, await (trial ? sendAsTried(action, trial) : request("POST", url, body, { "Idempotency-Key": key })));
}

/** @param {Action} action @param {Answer} answer */
function finish(action, answer) {
  const { key, campaign, trial } = action;
  notice(campaign, [trial, answer]);
  remove(key);
  landing.add(action);
  (answer.entries?.length && answer.version ? refreshTo(campaign, answer.version) : refresh()).then(() => {
    landing.delete(action);
    redraw();
  });
  settle(key, { answer });
}

/** @param {Action} action @param {import("../server/http.js").Problem} problem */
async function failed({ key, campaign }, { status, faults, error, detail, isUncertain }) {
  const failures = (sending.get(campaign) ?? 0) + 1;
  if (status === 412) return change(key, { trial: undefined, sent: false }); // the campaign moved on: try it out again
  if (isUncertain && (status !== 500 || failures < MOST_SERVER_ERRORS)) {
    sending.set(campaign, failures);
    redraw();
    return new Promise((resolve) => setTimeout(resolve, Math.min(RETRY_MS, 200 * failures)));
  }
  sending.set(campaign, 0);
  const refusal = { status, faults, error, detail };
  change(key, { refusal, sent: false });
  settle(key, { refusal });
}

window.addEventListener("storage", redraw);
window.addEventListener("focus", sendAll); // another tab may have closed with its actions unsent
