// Inviting players, viewers and other GMs.
import { everyoneButton, knownSheets, sheetOf } from "../game/characters.js";
import { url } from "../server/http.js";
import { watch } from "../server/reads.js";
import { Submission } from "../server/submission.js";
import { confirm, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { kept, redraw } from "../ui/draw.js";
import { bound, button, checklist, copyButton, form, labelled, options, problemView, whenRead } from "../ui/widgets.js";

const TOKENS = "/campaigns/{campaign}/tokens";
const ROLES = [
  { value: "player", label: "Player" },
  { value: "viewer", label: "Viewer" },
  { value: "gm", label: "GM" },
];
const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

/** @param {{ name: string, token: string }} invitation */
async function show({ name, token }) {
  const address = `${location.origin}/#token=${token}`;
  const code = await new Submission().send("POST", url("/qr-code"), { text: address });
  openDialog(`The link for ${name}`, (close) => [
    code && h("img.qr", { src: code.image, alt: "The link as a QR code" }),
    labelled(
      "It is shown only this once",
      h("input.wide", {
        readonly: true,
        value: address,
        onfocus: (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select(),
      }),
    ),
    THIS_MACHINE.includes(location.hostname) &&
      h(
        "p.alarm",
        "This link works only on this computer. For other devices, run scarbook serve --host with this computer's address on your network, open the link that it prints, and invite from there.",
      ),
    h(
      "div.actions",
      copyButton(address),
      button("Done", () => close(), { class: "main" }),
    ),
  ]);
}

const blank = () => ({ name: "", role: "player", characters: /** @type {Set<string>} */ (new Set()) });

function inviteForm() {
  const [state, sending] = [kept("invitation", blank), kept("inviting", () => new Submission())];
  const { name, role, characters } = state;
  async function invite() {
    const made = await sending.send("POST", url(TOKENS), {
      name,
      role,
      characters: role === "player" ? [...characters] : [],
    });
    if (!made) return;
    Object.assign(state, blank());
    redraw();
    await show(made);
  }
  return form(
    invite,
    {},
    h(
      "div.fields",
      labelled("Name", h("input", bound(state, "name"))),
      labelled("Role", h("select", bound(state, "role"), options(ROLES))),
    ),
    role === "player" && [
      checklist(
        "Plays",
        knownSheets().filter(({ npc }) => !npc),
        characters,
      ),
      everyoneButton(),
    ],
    problemView(sending),
    h("button.main", { disabled: !name.trim() }, "Invite"),
  );
}

/** @param {Schemas["Token"]} token */
function invited({ id, name, role, characters }) {
  const revoking = kept(`revoking ${id}`, () => new Submission());
  const played = characters.map((id) => sheetOf(id)?.name ?? id);
  async function revoke() {
    if (await confirm(`Revoke ${name}’s link?`, h("p", "Their page closes at once."), "Revoke"))
      await revoking.send("DELETE", url(`${TOKENS}/{id}`, { id }));
  }
  return h(
    "li",
    { key: id },
    h("p", h("b", name), " ", [ROLES.find(({ value }) => value === role)?.label, ...played].join(", ")),
    problemView(revoking),
    button("Revoke", revoke, { class: "small", "aria-label": `Revoke ${name}` }),
  );
}

export const invitationsView = () => [
  inviteForm(),
  whenRead(watch(TOKENS), ({ tokens }) => h("ul.lines", tokens.map(invited))),
];
