// The log, newest first. Any entry can be edited, voided or restored where it stands.
import { read, state } from "./api.js";
import { button, form, h, patch, put } from "./dom.js";
import { amendForm, newEntry } from "./entry-form.js";
import { record } from "./record.js";

const PAGE = 50;
const STAMP = ["number", "recorded_at", "author", "hash", "rules_version", "fills", "void", "voided_by", "now"];

function inForce(item) {
  if (item.now) return item.now.entry;
  return Object.fromEntries(Object.entries(item).filter(([field]) => !STAMP.includes(field) && (field !== "text" || item.kind === "note")));
}

function line(item) {
  const editor = h("div", { class: "editor" });
  const inStory = !["void", "amend"].includes(item.kind);
  const named = (verb) => ({ "aria-label": `${verb} ${item.number}`, "data-key": `${verb}/${item.number}` });
  const amended = item.now && JSON.stringify(item.now.entry) !== JSON.stringify(item.entry ?? inForce({ ...item, now: null }));
  const correction = (!inStory && !item.fills) || item.kind === "insert";
  const marks = [item.void && "void", correction && "correction", amended && "amended", (item.now?.entry ?? item).secret && "secret"].filter(Boolean);
  async function edit() {
    put(editor, await amendForm(item.number, inForce(item), () => put(editor)));
    editor.querySelector("input, select").focus();
  }
  return h("li", { class: item.void ? "entry void" : "entry" },
    h("b", {}, `#${item.number}`),
    h("div", {},
      h("p", { class: "text" }, item.kind === "insert" && item.now && `Inserted before #${item.before}. `, item.now?.text ?? item.text),
      h("small", {}, marks.map((mark) => h("span", { class: "tag" }, mark)), `${item.author}, ${new Date(item.recorded_at).toLocaleString()}`, item.note && ` · ${item.note}`)),
    h("div", { class: "tools" },
      inStory && !item.void && button("Edit", edit, named("Edit")),
      item.void
        ? button("Restore", () => record(item.voided_by.map((target) => ({ kind: "void", target })), `Restore #${item.number}?`), named("Restore"))
        : button("Void", () => record({ kind: "void", target: item.number }, `Void #${item.number}?`), named("Void")),
      inStory && button("Insert before", () => newEntry(`Insert before #${item.number}`, {}, { before: item.number }), named("Insert before"))),
    editor);
}

export function logView(from) {
  let last = Number(from) || null;
  const list = h("ul", { class: "log" });
  const top = () => Math.min(last ?? Infinity, state.campaign.version);
  const go = (number) => ((last = number >= state.campaign.version ? null : Math.max(1, number)), update());
  const [older, newer] = [button("Older", () => go(top() - PAGE)), button("Newer", () => go(top() + PAGE))];
  const number = h("input", { type: "number", min: 1, "aria-label": "Go to entry", placeholder: "entry #" });

  async function update() {
    const after = Math.max(0, top() - PAGE);
    [older.disabled, newer.disabled] = [after === 0, last === null];
    patch(list, (await read("/entries", { after, limit: Math.max(1, top() - after) })).entries.reverse(), line);
  }
  return { node: h("div", { class: "page" }, h("div", { class: "tools" }, newer, older, form(() => go(Number(number.value) || Infinity), number, h("button", {}, "Go"))), list), update };
}
