// Signing in, and choosing or creating a campaign.
import { call, state } from "./api.js";
import { form, h, labelled, select } from "./dom.js";

export const signIn = (token) => call("POST", "/session", undefined, { Authorization: `Bearer ${token.trim().split("#token=").pop()}` });

export function signInView(then) {
  const token = h("input", { type: "password", required: true, autocomplete: "current-password" });
  return {
    node: h("div", { class: "page" }, h("h1", {}, "Sign in"),
      h("p", {}, "Open the link that scarbook serve printed or that your GM sent you, or paste its token here."),
      form(() => signIn(token.value).then(then), h("div", { class: "fields" }, labelled("token", token), h("button", { class: "main" }, "Sign in")))),
  };
}

async function create(self) {
  const given = Object.fromEntries([...new FormData(self)].filter(([, value]) => value));
  const id = given.name.match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 64) ?? "campaign";
  location.hash = `#/${encodeURIComponent((await call("POST", "/campaigns", { id, ...given })).id)}`;
}

export async function campaignsView() {
  const { campaigns } = await call("GET", "/campaigns");
  return {
    node: h("div", { class: "page" }, h("h1", {}, "Campaigns"),
      h("ul", { class: "marks" }, campaigns.map(({ id, name, ruleset, version, date }) =>
        h("li", {}, h("a", { href: `#/${encodeURIComponent(id)}` }, name), h("small", {}, `${ruleset} · ${version} entries · ${date}`)))),
      state.me.role === "owner" && h("section", {}, h("h2", {}, "New campaign"), form(create, h("div", { class: "fields" },
        labelled("name", h("input", { name: "name", required: true, autocomplete: "off" })),
        labelled("ruleset", select([["hit-locations", "hit locations"], ["health-pool", "health pool"]], { name: "ruleset" })),
        labelled("dice", select([["table", "rolled at the table"], ["auto", "rolled by Scarbook"]], { name: "dice" })),
        labelled("starts on", h("input", { name: "start", placeholder: "4 March 1625 08:00", autocomplete: "off" })),
        h("button", { class: "main" }, "Create"))))),
  };
}
