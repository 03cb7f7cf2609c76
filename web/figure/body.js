// The figure with its numbers: a box for each location on either side of it, or a bar for each track.
import { parts, tracks } from "../game/sheet.js";
import { h } from "../ui/dom.js";
import { capitalised, counted, spaced } from "../ui/words.js";
import { figure } from "./figure.js";
import { pose } from "./pose.js";

/** @import { Part } from "../game/sheet.js" */
/** @import { Aiming } from "./figure.js" */

/** Severity is always a sign as well as a colour. */
const SIGNS = ["", "•", "▲", "✖"];

/** @param {string} id */
const short = (id) =>
  spaced(id)
    .replace(/^right /, "R ")
    .replace(/^left /, "L ");

/** Each location's column and row: limbs on their own side, and the rest wherever there is more room. @param {Part[]} body */
function places(body) {
  const posed = pose(body).sort((a, b) => a.y - b.y);
  const columns = [posed.filter(({ side }) => side < 0), posed.filter(({ side }) => side > 0)];
  for (const middle of posed.filter(({ side }) => !side))
    columns[columns[0].length > columns[1].length ? 1 : 0].push(middle);
  const rows = Math.max(...columns.map((column) => column.length));
  const placed = columns.flatMap((column, index) =>
    column
      .sort((a, b) => a.y - b.y)
      .map(({ part }, row) => ({
        part,
        style: `--column: ${index * 2 + 1}; --row: ${row + 1 + (row > 1 ? rows - column.length : 0)}`,
      })),
  );
  return { rows, styles: new Map(placed.map(({ part, style }) => [part, style])) };
}

/** A button for the GM to aim at, and for others a picture. @param {Sheet} sheet @param {string | undefined} location @param {Aiming} aiming @param {Props} props @param {...View} content */
function target(sheet, location, { onpick, isAimed }, props, ...content) {
  const named = { ...props, key: location ?? "whole" };
  if (!onpick) return h("div.target", { ...named, role: "img", "aria-label": props.title }, content);
  const aim = {
    "data-target": `${sheet.id}/${location ?? ""}`,
    "data-steady": true,
    "aria-pressed": Boolean(isAimed?.(location)),
  };
  return h(
    "button.target",
    { ...named, ...aim, type: "button", onclick: () => onpick(location) },
    h("span.unseen", `${sheet.name}, `),
    content,
  );
}

/** @param {Sheet} sheet @param {Part} part @param {Aiming} aiming @param {Props} props */
function box(sheet, part, aiming, props) {
  const range = [...new Set(part.range)].join("–");
  const facts = part.facts.map(({ label, text }) => `${label} ${text}`);
  const told = [
    sheet.name,
    spaced(part.id),
    part.points,
    part.level > 0 && part.severity,
    ...part.flags,
    part.scars > 0 && counted(part.scars, "scar"),
    ...facts,
    range && `hit on ${range}`,
  ];
  const classes = [`level-${part.level}`, part.useless && "useless", part.lost && "lost"];
  return target(
    sheet,
    part.id,
    aiming,
    { ...props, class: classes, title: told.filter(Boolean).join(", ") },
    h("span.line", h("span.where", short(part.id)), h("small", range && h("span.unseen", " hit on "), range)),
    h(
      "span.line",
      h("b", part.points || (part.level ? part.severity : "–"), " ", SIGNS[part.level]),
      h(
        "span.unseen",
        ` ${[part.level > 0 && part.severity, ...part.flags, part.facts[0]?.label].filter(Boolean).join(", ")} `,
      ),
      part.facts[0] && h("span.shield", part.facts[0].text),
    ),
  );
}

/** @param {Sheet} sheet @param {Aiming} aiming */
function bars(sheet, aiming) {
  const all = tracks(sheet).map((track) => ({
    ...track,
    told: track.lost
      .filter(({ size }) => size)
      .map(({ label, size }) => `${size} ${label}`)
      .join(", "),
  }));
  if (!all.length && !aiming.onpick) return null;
  const label = [sheet.name, ...all.flatMap(({ label, value, max, told }) => [`${label} ${value}/${max}`, told])]
    .filter(Boolean)
    .join(", ");
  return target(
    sheet,
    undefined,
    aiming,
    { class: "tracks", title: label },
    all.map(({ label, value, max, lost, told }) => [
      h("span.line", h("span", capitalised(label)), h("b", `${value}/${max}`)),
      h(
        "span.bar",
        h("span.left", { style: `flex-grow: ${Math.max(0, value)}` }),
        (lost.length ? lost : [{ size: max - value }]).map(({ size }, index) =>
          h(`span.gone-${index}`, { style: `flex-grow: ${Math.max(0, size)}` }),
        ),
      ),
      h("small.told", told),
    ]),
  );
}

/** @param {Sheet} sheet @param {Aiming} [aiming] */
export function bodyView(sheet, aiming = {}) {
  const body = parts(sheet);
  if (!body.length) return h("div.body.whole", figure(sheet, aiming), bars(sheet, aiming));
  const { rows, styles } = places(body);
  return h(
    "div.body",
    { style: `--rows: ${rows}` },
    figure(sheet, aiming),
    // One stop for the Tab key: the arrows reach the rest.
    body.map((part, index) =>
      box(sheet, part, aiming, { style: styles.get(part), tabindex: aiming.onpick && index ? -1 : null }),
    ),
    tracks(sheet).length > 0 && bars(sheet, {}),
  );
}
