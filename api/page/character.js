// One character: their body, their history, and how they died.
import { isGm, link, path, read } from "./api.js";
import { button, dialog, h, put, spaced } from "./dom.js";
import { bodyDiagram, chart } from "./drawings.js";
import { newEntry } from "./entry-form.js";
import { record } from "./record.js";
import { conditions, healthBar, healthText } from "./roster.js";

const entryLink = (entry) => (isGm() ? h("a", { href: link("log", entry) }, `#${entry}`) : `#${entry}`);
const chain = (report) => h("ol", { class: "chain" }, report.chain.map((step) => h("li", {}, h("b", {}, step.round && `R${step.round} `, entryLink(step.entry)), h("span", {}, step.text))));

export function characterView(id) {
  const own = `/characters/${encodeURIComponent(id)}`;
  const [heading, body, marks, graph, moment, recovery, death] = ["h1", "div", "div", "div", "p", "p", "section"].map((tag) => h(tag));
  const slider = h("input", { type: "range", min: 0, "aria-label": "Replay their history", oninput: replay });
  const past = h("section", {}, h("h2", {}, "Hit points over time"), graph, slider, moment, recovery);
  const enter = (kind) => button(spaced(kind).replace(/^./, (first) => first.toUpperCase()), () => newEntry(`Record: ${kind}`, { kind, character: id }));
  const tools = isGm() && h("div", { class: "tools" }, ["heal", "ruling", "change", "kill", "revive"].map(enter));
  let points = [];
  let whichDeath = null;

  async function trace(entry) {
    const report = await read(`${own}/trace/${entry}`);
    return dialog(report.text, (close) => [
      h("div", { onclick: ({ target }) => target.href && close() }, chain(report)),
      report.corrections.map((touch) => h("p", {}, `#${touch.number} by ${touch.author}: ${touch.text}`)),
      h("div", { class: "actions" }, button("Close", () => close())),
    ]);
  }

  function show(sheet) {
    const traced = (entry, ...text) => h("li", {}, h("span", {}, text), entry && button("Trace", () => trace(entry), { "aria-label": `Trace entry ${entry}` }));
    put(heading, sheet.name, " ", conditions(sheet).map((condition) => h("small", { class: "tag" }, condition)));
    put(body, sheet.locations ? bodyDiagram(sheet) : "health" in sheet && [healthBar(sheet), h("p", {}, healthText(sheet))]);
    put(marks,
      sheet.wounds?.length > 0 && [h("h2", {}, "Wounds"), h("ul", { class: "marks" }, sheet.wounds.slice(-100).map((w) => traced(w.entry, `${w.severity}, ${w.state}`, w.text && `: ${w.text}`)))],
      sheet.scars?.length > 0 && [h("h2", {}, "Scars"), h("ul", { class: "marks" }, sheet.scars.slice(-100).map((s) => traced(s.entry, s.location && `${spaced(s.location)}: `, s.text)))]);
  }

  async function replay() {
    const chosen = slider.valueAsNumber;
    const point = points[chosen];
    put(graph, chart(points, chosen));
    put(moment, h("b", {}, entryLink(point.entry), ` ${point.date}. `), point.text);
    slider.setAttribute("aria-valuetext", `${point.date}: ${point.hp} of ${point.max_hp}`);
    const sheet = await read(own, { at: point.entry });
    if (slider.valueAsNumber === chosen) show(sheet);
  }

  async function showDeath() {
    const report = await read(`${own}/death`, { entry: whichDeath });
    const another = ({ entry, cause }) => entry !== report.entry && button(`Their death by ${spaced(cause)}, #${entry}`, () => ((whichDeath = entry), showDeath()));
    put(death, h("h2", {}, "† ", report.text), chain(report), h("p", {}, report.summary[0]),
      report.saves.length > 0 && h("h3", {}, "Would have lived with"),
      h("ul", { class: "marks" }, report.saves.map((save) => h("li", {}, h("span", {}, save.text), isGm() && button("Apply", () => record(save.entries, `Apply ${save.text}?`), { "aria-label": `Apply ${save.text}` })))),
      h("div", { class: "tools" }, h("a", { href: path(`${own}/death`, { format: "markdown", entry: report.entry }), download: `${id}-death.md` }, "As Markdown"), report.deaths.map(another)));
  }

  async function update() {
    const sheet = await read(own);
    show(sheet);
    past.hidden = death.hidden = !("scars" in sheet);
    if (past.hidden) return;
    const history = await read(`${own}/history`);
    const atEnd = !points.length || slider.value === slider.max;
    points = history.points;
    slider.max = points.length - 1;
    if (atEnd) slider.value = slider.max;
    put(recovery, history.recovery);
    death.hidden = !history.deaths;
    whichDeath = null;
    await Promise.all([replay(), history.deaths && showDeath()]);
  }

  death.className = "death";
  death.hidden = true;
  return { node: h("div", { class: "page" }, heading, tools, h("div", { class: "character" }, h("section", {}, body, marks), h("div", {}, death, past))), update };
}
