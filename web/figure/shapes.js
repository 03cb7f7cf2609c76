// Outlines for the body figure, as SVG path data.

/** @typedef {[x: number, y: number]} Point */

/** A closed curve that rounds off every corner of a polygon. @param {Point[]} corners */
function rounded(corners) {
  const halfway = (/** @type {number} */ index) => {
    const [[x1, y1], [x2, y2]] = [corners[index], corners[(index + 1) % corners.length]];
    return `${((x1 + x2) / 2).toFixed(1)} ${((y1 + y2) / 2).toFixed(1)}`;
  };
  const curves = corners.map(([x, y], index) => `Q${x.toFixed(1)} ${y.toFixed(1)} ${halfway(index)}`);
  return `M${halfway(corners.length - 1)}${curves.join("")}Z`;
}

/** A limb through its joints, each given with half its thickness. @param {[x: number, y: number, radius: number][]} joints */
export function limb(joints) {
  /** @param {1 | -1} side @returns {Point[]} */
  const edge = (side) =>
    joints.map(([x, y, radius], index) => {
      const [before, after] = [joints[index - 1] ?? joints[0], joints[index + 1] ?? joints[index]];
      const angle = Math.atan2(after[1] - before[1], after[0] - before[0]);
      return [x - side * radius * Math.sin(angle), y + side * radius * Math.cos(angle)];
    });
  return rounded([...edge(1), ...edge(-1).reverse()]);
}

/** A stretch of the trunk, about the line x = 0. @param {number} top @param {number} bottom @param {number} above half its width at the top @param {number} below */
export function trunk(top, bottom, above, below) {
  /** @type {Point[]} */
  const right = [
    [above * 0.5, top],
    [above, top],
    [above, top + 8],
    [below, bottom - 4],
    [below, bottom],
    [below * 0.6, bottom],
  ];
  return rounded([...right, ...right.map(([x, y]) => /** @type {Point} */ ([-x, y])).reverse()]);
}

/** @param {number} x @param {number} y @param {number} size */
export const head = (x, y, size) =>
  rounded([
    [x - size, y - size * 1.15],
    [x + size, y - size * 1.15],
    [x + size, y + size * 0.6],
    [x + size * 0.4, y + size * 1.25],
    [x - size * 0.4, y + size * 1.25],
    [x - size, y + size * 0.6],
  ]);

/** Seen from above, with its ears out and its muzzle forward. @param {number} x @param {number} y @param {number} size */
export function beastHead(x, y, size) {
  const left = [
    [0.3, -1.5],
    [0.4, -0.7],
    [1, -0.2],
    [0.95, 0.4],
    [1.45, 1.25],
    [1.45, 1.25],
    [0.6, 0.85],
    [0.65, 1.7],
  ];
  const outline = [...left, ...left.map(([across, down]) => [-across, down]).reverse()];
  return rounded(outline.map(([across, down]) => [x + across * size, y + down * size]));
}

/** @param {number} side -1 or 1 @param {number} y */
export const wing = (side, y) =>
  `M${side * 12} ${y}L${side * 26} ${y - 26}L${side * 44} ${y - 18}Q${side * 38} ${y - 8} ${side * 43} ${y + 2}Q${side * 34} ${y} ${side * 34} ${y + 10}Q${side * 24} ${y + 4} ${side * 12} ${y + 12}Z`;
