// The body diagram and the chart of hit points.
import { spaced, svg } from "./dom.js";
import { SIGNS } from "./roster.js";

const [WIDTH, GAP] = [330, 5];

/** Lays out any body by its kinds: heads on top, torsos down the middle, arms and other limbs beside, legs below. */
function layout(locations) {
  const of = (...kinds) => locations.filter((at) => kinds.includes(at.kind));
  const boxes = [];
  const across = (parts, y, height, most) => {
    const width = Math.min(most, WIDTH / parts.length - GAP);
    parts.forEach((at, n) => boxes.push({ at, x: (WIDTH - parts.length * (width + GAP) + GAP) / 2 + n * (width + GAP), y, width, height }));
    return parts.length ? y + height + GAP : y;
  };
  const down = (parts, x, y, width, room) => parts.forEach((at, n) => boxes.push({ at, x, y: y + (n * room) / parts.length, width, height: room / parts.length - GAP }));
  const limbs = of("arm", "limb");
  // Seen from the front, so their right is on the left.
  const onLeft = limbs.filter((at, n) => at.id.includes("right") || (!at.id.includes("left") && n % 2 === 0));
  const onRight = limbs.filter((at) => !onLeft.includes(at));
  const room = Math.max(2, of("torso").length, onLeft.length, onRight.length) * 66;
  let y = across(of("head"), 0, 70, 76);
  down(of("torso").reverse(), 105, y, 120, room);
  down(onLeft, 20, y, 80, room);
  down(onRight, 230, y, 80, room);
  y += room;
  for (let legs = of("leg"); legs.length; ) y = across(legs.splice(0, 4), y, of("leg").length > 4 ? 70 : 110, 78);
  return { boxes, height: y };
}

export function bodyDiagram(sheet) {
  const { boxes, height } = layout(sheet.locations);
  return svg("svg", { viewBox: `-2 -2 ${WIDTH + 4} ${height + 2}`, class: "body", role: "img", "aria-label": `The body of ${sheet.name}` },
    boxes.map(({ at, x, y, width, height }) => {
      const scars = sheet.scars?.filter((scar) => scar.location === at.id).length;
      const marks = [scars && `${scars} scar${scars > 1 ? "s" : ""}`, at.maimed && "maimed"].filter(Boolean).join(", ");
      const lines = [spaced(at.id), `${"hp" in at ? `${at.hp}/${at.max_hp}` : at.severity.replace("none", "unhurt")} ${SIGNS[at.severity]}`, marks].filter(Boolean);
      return svg("g", { class: `${at.severity}${at.useless ? " useless" : ""}` },
        svg("rect", { x, y, width, height, rx: at.kind === "head" ? 34 : at.kind === "torso" ? 10 : 22 }),
        lines.map((line, n) => svg("text", { x: x + width / 2, y: y + height / 2 + (n - (lines.length - 1) / 2) * 15 + 4, class: n === 1 ? "points" : null }, line)));
    }));
}

export function chart(points, chosen) {
  const [low, high] = [Math.min(0, ...points.map((point) => point.hp)), Math.max(...points.map((point) => point.max_hp))];
  const x = (n) => 34 + (n * 556) / Math.max(1, points.length - 1);
  const y = (hp) => 10 + ((high - hp) * 120) / (high - low);
  const steps = (value) => points.map((point, n) => (n ? `H${x(n)}V${y(value(point))}` : `M${x(0)} ${y(value(point))}`)).join("");
  return svg("svg", { viewBox: "0 0 600 156", class: "chart", role: "img", "aria-label": "Total hit points after each entry" },
    [...new Set([high, 0, low])].map((hp) => [svg("line", { x1: 34, x2: 590, y1: y(hp), y2: y(hp) }), svg("text", { x: 28, y: y(hp) + 4, "text-anchor": "end" }, hp)]),
    svg("path", { class: "most", d: steps((point) => point.max_hp) }),
    svg("path", { d: steps((point) => point.hp) }),
    svg("circle", { cx: x(chosen), cy: y(points[chosen].hp), r: 5 }),
    svg("text", { x: 34, y: 150 }, points[0].date),
    svg("text", { x: 590, y: 150, "text-anchor": "end" }, points.at(-1).date));
}
