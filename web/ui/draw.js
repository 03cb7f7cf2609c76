// The whole page is one function of its state, drawn again after every event and every answer from the server.
import { patch } from "./dom.js";
import { place } from "./place.js";
import { guardingTaps, whenLifted } from "./taps.js";

/** @type {() => View} */
let page = () => null;
let due = false;
/** @type {Map<string, any>} */
let memory = new Map();
/** @type {Map<string, any>} */
let lastMemory = new Map();

/** @param {() => View} view */
export function start(view) {
  page = view;
  for (const type of ["click", "input", "change", "submit"]) window.addEventListener(type, drawNow);
  // A key that no handler took either does nothing, or goes on to one of the events above.
  window.addEventListener("keydown", (event) => event.defaultPrevented && drawNow());
  drawNow();
}

/** Draws at once: for a handler that goes on to focus what it has just brought up. */
export function drawNow() {
  due = false;
  [lastMemory, memory] = [memory, new Map()];
  const view = page();
  guardingTaps((willChange) => patch(/** @type {Element} */ (document.getElementById("page")), view, willChange));
}

/** Draws soon, but never while a finger is down. Event handlers need not call it, unless they await something. */
export function redraw() {
  if (due) return;
  due = true;
  whenLifted(() => due && drawNow());
}

/** Nothing typed in one campaign turns up in another. @param {string} key */
const inCampaign = (key) => `${place().campaign} ${key}`;

/** Whether this drawing has asked for it so far. @param {string} key */
export const isKept = (key) => memory.has(inCampaign(key));

/**
 * State that lasts for as long as each drawing asks for it, such as what is typed in a form.
 * @template T @param {string} key @param {() => T} create @returns {T}
 */
export function kept(key, create) {
  const full = inCampaign(key);
  if (!memory.has(full)) memory.set(full, lastMemory.has(full) ? lastMemory.get(full) : create());
  return memory.get(full);
}

/** Focuses the first that is found, and scrolls nothing. @param {...string} selectors */
export function focus(...selectors) {
  drawNow();
  const found = selectors
    .map((selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector)))
    .find(Boolean);
  found?.focus({ preventScroll: true });
  return found;
}
