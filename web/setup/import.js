// Importing characters: paste or drop, see every sheet, answer what could not be read, and bring them in.
import { sheetView } from "../character/sheet.js";
import { url, withFlag } from "../server/http.js";
import { Submission } from "../server/submission.js";
import { h } from "../ui/dom.js";
import { kept } from "../ui/draw.js";
import { dropping, fileDrop } from "../ui/files.js";
import { link } from "../ui/place.js";
import { badge, bound, button, checkbox, labelled, options, problemView } from "../ui/widgets.js";
import { counted } from "../ui/words.js";

const SIDES = [
  { value: "", label: "As the file implies" },
  { value: "true", label: "NPCs" },
  { value: "false", label: "Player characters" },
];

const blank = () => ({
  text: "",
  file: /** @type {Blob | null} */ (null),
  npc: "",
  secret: false,
  prepared: false,
  answers: /** @type {Fields} */ ({}),
  /** Every question asked so far: the server stops listing one once it is answered. @type {Map<string, Schemas["Question"]>} */
  questions: new Map(),
  /** @type {{ answer: Answer, address: string, file: Blob } | null} */
  shown: null,
  previewing: new Submission(),
  importing: new Submission(),
});

/** @typedef {ReturnType<typeof blank>} State */

/** @param {State} state */
function addressOf({ npc, secret, prepared, answers }) {
  const given = Object.entries(answers)
    .filter(([, value]) => value)
    .map(([id, value]) => `${id}=${value}`);
  return url("/campaigns/{campaign}/imports", { npc, secret, prepared, answers: given });
}

/** @param {State} state @param {Blob | null} file */
async function preview(state, file) {
  if (file !== state.file) Object.assign(state, { file, answers: {}, questions: new Map() });
  if (!file) return;
  const address = addressOf(state);
  const answer = await state.previewing.send("POST", withFlag(address, "dry_run"), file);
  state.shown = answer ? { answer, address, file } : null;
  for (const question of answer?.questions ?? []) state.questions.set(question.id, question);
}

/** @param {State} state @param {Schemas["Question"]} question */
function questionView(state, { id, name, text, choices, default: usual }) {
  const answers = [{ value: "", label: usual ?? "—" }, ...(choices ?? []).map((value) => ({ value, label: value }))];
  const props = bound(state.answers, id);
  return h(
    "div",
    { key: id },
    labelled(
      `${name}: ${text}`,
      choices
        ? h("select", props, options(answers))
        : h("input", { ...props, inputmode: "numeric", placeholder: usual }),
    ),
  );
}

/** @param {State} state @param {NonNullable<State["shown"]>} shown */
function previewView(state, { answer, address, file }) {
  const { characters, skipped, remarks } = answer;
  async function bringIn() {
    if (await state.importing.send("POST", address, file)) location.hash = link("fight");
  }
  return h(
    "div.preview",
    skipped?.map(({ name, why }) => h("p.alarm", `${name} is left out: ${why}`)),
    remarks?.map((remark) => h("p.hint", remark)),
    problemView(state.importing),
    // Only what is on show can be imported.
    address === addressOf(state)
      ? characters.length > 0 &&
          button(`Import ${counted(characters.length, "character")}`, bringIn, {
            key: "import",
            class: "main",
            "data-steady": true,
          })
      : button("Update the preview", () => preview(state, file), { key: "again", class: "main" }),
    characters.map((sheet) =>
      h(
        "section",
        { key: sheet.id },
        h("h3", sheet.name, " ", badge(sheet.npc ? "NPC" : "player character")),
        sheetView(sheet, { past: true }),
      ),
    ),
  );
}

export function importView() {
  const state = kept("import", blank);
  const take = (/** @type {Blob} */ file) => preview(state, file);
  return [
    labelled("Paste a stat block or an export", h("textarea", { ...bound(state, "text"), ...dropping(take), rows: 6 })),
    h(
      "div.row",
      button("Preview", () => take(new Blob([state.text])), { disabled: !state.text.trim() }),
      fileDrop("Or drop or choose a file", take),
    ),
    h(
      "div.fields",
      labelled("Bring them in as", h("select", bound(state, "npc"), options(SIDES))),
      checkbox("Keep them off screen for later", state.prepared, (prepared) => Object.assign(state, { prepared })),
      checkbox("Keep them secret from players", state.secret, (secret) => Object.assign(state, { secret })),
    ),
    problemView(state.previewing),
    h(
      "div.questions",
      [...state.questions.values()].map((question) => questionView(state, question)),
    ),
    state.shown
      ? previewView(state, state.shown)
      : state.questions.size > 0 && button("Update the preview", () => preview(state, state.file)),
  ];
}
