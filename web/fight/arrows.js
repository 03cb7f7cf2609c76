// Moving between targets with the arrow keys.

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Moves to the nearest target in that direction. @param {Element} from @param {[number, number]} direction */
export function moveFocus(from, [across, down]) {
  const targets = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-target]")]);
  if (!from.matches("[data-target]"))
    return targets.find((target) => from.contains(target) && target.matches(".target"))?.focus();
  const [x, y] = middle(from);
  const ahead = targets.flatMap((target) => {
    const [dx, dy] = middle(target).map((value, axis) => value - [x, y][axis]);
    const forward = dx * across + dy * down;
    return forward > 4 ? [{ target, distance: forward + 4 * Math.abs(dx * down + dy * across) }] : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.target.focus();
}
