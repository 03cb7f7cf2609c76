// The campaign's story, and its exports.
import { isGm, link, path, read, state } from "./api.js";
import { button, h, labelled, patch, put, select } from "./dom.js";

const EXPORTS = { markdown: ["Markdown", "md"], timelinejs: ["TimelineJS", "json"], chronos: ["Chronos", "chronos.md"] };

export function timelineView() {
  let pages = 1;
  const list = h("ul", { class: "timeline" });
  const exports = h("div", { class: "tools" });
  const more = button("More", () => (pages++, update()));
  const filters = h("form", { class: "fields", onsubmit: (event) => event.preventDefault(), onchange: () => ((pages = 1), update()) },
    labelled("character", select([["", "everyone"], ...state.sheets.map((sheet) => [sheet.id, sheet.name])], { name: "character" })),
    labelled("session", h("input", { name: "session", placeholder: "number or title" })),
    labelled("detail", select(["highlights", "all"], { name: "detail" })),
    isGm() && labelled("as seen by", select([["gm", "the GM"], "players"], { name: "audience" })));

  async function update() {
    const wanted = Object.fromEntries(new FormData(filters));
    put(exports, "Export:", Object.entries(EXPORTS).map(([format, [name, suffix]]) => h("a", { href: path("/timeline", { ...wanted, format }), download: `${state.id}.${suffix}` }, name)));
    const items = [];
    let next = "0";
    for (let page = 0; next && page < pages; page++) {
      const found = await read("/timeline", { ...wanted, after: next });
      items.push(...found.items);
      next = found.next;
    }
    more.hidden = !next;
    patch(list, items.length ? items : [{ kind: "empty", text: "Nothing has happened yet." }], (item) =>
      h("li", { class: `told-${item.kind}` },
        h("small", {}, item.round && item.kind !== "fight" ? `Round ${item.round}` : item.date),
        h("span", {}, item.kind === "death" ? h("a", { href: link("character", item.character) }, "† ", item.text) : item.text)));
  }
  return { node: h("div", { class: "page" }, filters, exports, list, more), update };
}
