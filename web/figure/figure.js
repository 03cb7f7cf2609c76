// A character's body with its wounds, scars and lost limbs. It repeats what the text beside it says.
import { level, parts } from "../game/sheet.js";
import { h } from "../ui/dom.js";
import { pose } from "./pose.js";

/** @import { Part } from "../game/sheet.js" */
/** @typedef {{ onpick?: (location?: string) => void, isAimed?: (location?: string) => boolean }} Aiming */

const MOST_SCARS = 3;
const PLAIN_BODY = [
  ["right-leg", "leg"],
  ["left-leg", "leg"],
  ["abdomen", "torso"],
  ["chest", "torso"],
  ["right-arm", "arm"],
  ["left-arm", "arm"],
  ["head", "head"],
];

/** Where a ruleset has no locations, the whole figure shows how hurt they are. @param {Sheet} sheet @returns {Part[]} */
function plainBody(sheet) {
  const whole = {
    level: level(sheet),
    severity: "",
    points: "",
    facts: [],
    flags: [],
    lost: false,
    maimed: false,
    useless: false,
    bleeding: false,
  };
  const scars = sheet.scars?.length ?? 0;
  return PLAIN_BODY.map(([id, kind], index) => ({
    ...whole,
    id,
    kind,
    scars: Math.floor((scars + ((index + 3) % 7)) / 7),
  }));
}

/** @param {import("./pose.js").Posed} posed */
function marks({ part, x, y }) {
  const at = (/** @type {number} */ down) => `translate(${x} ${y + down})`;
  const scars = Array.from({ length: Math.min(part.scars, MOST_SCARS) }, (_, index) =>
    h("path.scar", { d: "M-5 3L5 -3M-4 -0.5L-1.5 3.8M-1.2 -2.1L1.2 2.1M1.5 -3.8L4 0.5", transform: at(index * 7 - 5) }),
  );
  return [
    scars,
    part.bleeding && h("path.blood", { d: "M0 -6Q5 1 4 3A4.1 4.1 0 0 1 -4 3Q-5 1 0 -6Z", transform: at(8) }),
  ];
}

/** @param {Sheet} sheet @param {Aiming} [aiming] */
export function figure(sheet, { onpick, isAimed } = {}) {
  const own = parts(sheet);
  const posed = pose(own.length ? own : plainBody(sheet));
  return h(
    "svg.figure",
    { viewBox: "-45 0 90 162", "aria-hidden": true },
    posed.map(({ part, outline }) => {
      const location = own.length ? part.id : undefined;
      const classes = [
        `level-${part.level}`,
        part.lost ? "lost" : part.maimed && "maimed",
        part.useless && "useless",
        isAimed?.(location) && "aimed",
      ];
      return h("path.part", {
        key: part.id,
        d: outline,
        class: classes,
        "data-steady": Boolean(onpick),
        onclick: onpick && (() => onpick(location)),
      });
    }),
    posed.map(marks),
  );
}
