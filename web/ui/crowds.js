// Keeps a drawing quick however many are on screen.
import { kept, redraw } from "./draw.js";

const NEW_PER_FRAME = 16;

/** @param {any} a @param {any} b @returns {boolean} */
function isSame(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || a.constructor !== b.constructor) return false;
  if (Array.isArray(a)) return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => isSame(a[name], b[name]));
}

/**
 * A view of each item. While its inputs stay equal an item keeps its last view, which `patch` passes over. So they
 * must be all that the view depends on, as plain data that nobody changes, and the view may keep and watch nothing.
 * @template T
 * @param {string} key @param {readonly T[]} items
 * @param {(item: T) => [id: string, ...unknown[]]} inputsOf @param {(item: T) => View} view
 */
export function memoised(key, items, inputsOf, view) {
  const memo = kept(`memoised ${key}`, () => ({ last: new Map() }));
  const now = new Map();
  const views = items.map((item) => {
    const inputs = inputsOf(item);
    const last = memo.last.get(inputs[0]);
    const drawn = isSame(last?.inputs, inputs) ? last.drawn : view(item);
    now.set(inputs[0], { inputs, drawn });
    return drawn;
  });
  memo.last = now;
  return views;
}

/**
 * Those to draw now. A crowd comes in over several frames, so that the first of it can be seen and used at once.
 * @template {{ id: string }} T @param {string} key @param {T[]} items
 */
export function gradually(key, items) {
  const state = kept(`gradually ${key}`, () => ({ drawn: new Set(), waiting: false }));
  const fresh = state.waiting ? [] : items.filter(({ id }) => !state.drawn.has(id));
  for (const { id } of fresh.slice(0, NEW_PER_FRAME)) state.drawn.add(id);
  if (fresh.length > NEW_PER_FRAME) {
    state.waiting = true;
    afterFrame(() => {
      state.waiting = false;
      redraw();
    });
  }
  return items.filter(({ id }) => state.drawn.has(id));
}

/** @param {() => void} work */
const afterFrame = (work) => requestAnimationFrame(() => setTimeout(work));
