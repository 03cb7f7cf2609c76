// A tap does what was under the finger when it began, and a double tap does one thing. To that end a control is deaf
// for a moment after it is pressed, after it turns up where a tap has just been, and (if it is marked `data-steady`,
// as all that record something are) after it appears or moves.

const DEAF_MS = 450;
const SLOWEST_DOUBLE_CLICK_MS = 2000;
const LONGEST_PRESS_MS = 1000;
const CONTROLS = "button, a, summary, [data-steady]";

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
let lastTap = { x: 0, y: 0, time: -DEAF_MS };
/** @type {(() => void)[] | null} */
let held = null;
let liftTimer = 0;

/** @param {Element | null | undefined} control */
function deafen(control, ms = DEAF_MS) {
  if (!control) return;
  control.setAttribute("aria-disabled", "true");
  clearTimeout(timers.get(control));
  timers.set(
    control,
    setTimeout(() => control.removeAttribute("aria-disabled"), ms),
  );
}

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** Where the steady controls are. An element marked `data-one-of-many` is not looked into while it is out of sight. */
function steadyPlaces() {
  /** @type {Map<Element, DOMRect>} */
  const places = new Map();
  /** @param {Element} element */
  function visit(element) {
    if (element.hasAttribute("data-steady")) places.set(element, element.getBoundingClientRect());
    else if (!element.hasAttribute("data-one-of-many") || isInSight(element))
      for (let child = element.firstElementChild; child; child = child.nextElementSibling) visit(child);
  }
  visit(document.body);
  return places;
}

/**
 * Runs a drawing, and deafens what it brought under a finger. Most drawings change nothing, and need no measuring.
 * @param {(willChange: () => void) => void} draw
 */
export function guardingTaps(draw) {
  /** @type {Map<Element, DOMRect> | undefined} */
  let before;
  draw(() => {
    before ??= steadyPlaces();
  });
  if (!before) return;
  for (const [control, now] of steadyPlaces()) {
    const was = before.get(control);
    if (!was || Math.hypot(was.x - now.x, was.y - now.y) > 8) deafen(control);
  }
  const left = lastTap.time + DEAF_MS - performance.now();
  if (left > 0) deafen(document.elementFromPoint(lastTap.x, lastTap.y)?.closest(CONTROLS), left);
}

/** @param {() => void} work */
export function whenLifted(work) {
  if (held) held.push(work);
  else queueMicrotask(work);
}

/** @param {number} ms */
function liftAfter(ms) {
  clearTimeout(liftTimer);
  liftTimer = setTimeout(() => {
    const waiting = held ?? [];
    held = null;
    for (const work of waiting) work();
  }, ms);
}

/** @param {MouseEvent} event */
const controlOf = (event) => /** @type {Element} */ (event.target).closest(CONTROLS);

/** @param {MouseEvent} event */
function isSecondTap({ clientX, clientY, timeStamp, detail }) {
  const near = Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < 16;
  // The browser counts clicks by the user's own setting, which may be slower than ours.
  return near && timeStamp - lastTap.time < (detail > 1 ? SLOWEST_DOUBLE_CLICK_MS : DEAF_MS);
}

/** @param {MouseEvent} event */
function ignores(event) {
  const control = controlOf(event);
  const deaf = control?.getAttribute("aria-disabled") === "true";
  // Enter in a field clicks its form's button, and that is always meant.
  return event.detail ? deaf || isSecondTap(event) : deaf && control === document.activeElement;
}

window.addEventListener(
  "pointerdown",
  () => {
    held ??= [];
    liftAfter(LONGEST_PRESS_MS);
  },
  true,
);
for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => liftAfter(30), true);

// The second press of a double tap must not take the focus from where the first one put it.
window.addEventListener("mousedown", (event) => ignores(event) && event.preventDefault(), true);

window.addEventListener(
  "click",
  (event) => {
    if (ignores(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const control = controlOf(event);
    if (!control) return;
    if (event.detail || control === document.activeElement) deafen(control);
    if (event.detail) lastTap = { x: event.clientX, y: event.clientY, time: event.timeStamp };
  },
  true,
);
