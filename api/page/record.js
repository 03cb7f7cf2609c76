// Recording from the page. Whatever could be a surprise is tried first and shown.
import { call, inTurn, path, write } from "./api.js";
import { button, dialog, h } from "./dom.js";

const MAY_SURPRISE = ["advance", "rest", "void", "amend", "insert"];

/** Resolves to the answer, or to nothing if the GM thought better of it. `preview` asks even with no alarm. */
export const record = (entries, preview) => inTurn(() => guarded([entries].flat(), preview));

async function guarded(entries, preview) {
  if (!preview && !entries.some((entry) => MAY_SURPRISE.includes(entry.kind))) {
    return write(path("/entries"), entries.length === 1 ? entries[0] : entries);
  }
  for (;;) {
    const trial = await call("POST", path("/entries", { dry_run: true }), entries);
    if ((preview || trial.alarms.length) && !(await confirmed(trial, preview))) return null;
    try {
      // What was shown, with its very rolls, on the version it was shown for.
      const seen = trial.entries.map(({ events, ...entry }) => entry);
      return await write(path("/entries"), seen, trial.version - seen.length);
    } catch (error) {
      if (error.status !== 412) throw error;
    }
  }
}

function confirmed(trial, preview) {
  return dialog(trial.alarms.length ? "This would be lasting" : preview, (close) => [
    trial.alarms.map((alarm) => h("p", { class: "alarm" }, "⚠ ", alarm.text)),
    trial.entries.map((entry) => h("p", {}, entry.text)),
    trial.changes?.length === 0 && h("p", {}, "No sheet changes."),
    trial.changes?.slice(0, 12).map(beforeAndAfter),
    h(
      "div",
      { class: "actions" },
      button("Cancel", () => close(false), { autofocus: trial.alarms.length > 0 }),
      button(trial.alarms.length ? "Do it anyway" : "Apply", () => close(true), { class: "main", autofocus: !trial.alarms.length }),
    ),
  ]);
}

function facts(sheet) {
  if (!sheet) return { state: "not in the story" };
  const points = (sheet.locations ?? []).map((at) => [at.id.replaceAll("-", " "), `${at.hp}/${at.max_hp}`]);
  const health = "health" in sheet ? [["health", `${sheet.health}/${sheet.max_health}`], ["aggravated", sheet.aggravated]] : [];
  return Object.fromEntries([["state", sheet.conditions.join(", ") || "well"], ...points, ...health, ["scars", sheet.scars.length]]);
}

function beforeAndAfter({ before, after }) {
  const [old, now] = [facts(before), facts(after)];
  const changed = before && after ? Object.keys(now).filter((fact) => old[fact] !== now[fact]) : ["state"];
  return (
    changed.length > 0 &&
    h(
      "table",
      {},
      h("tr", {}, [(after ?? before).name, "Before", "After"].map((text) => h("th", {}, text))),
      changed.map((fact) => h("tr", {}, [fact, old[fact] ?? "", now[fact]].map((text) => h("td", {}, text)))),
    )
  );
}
