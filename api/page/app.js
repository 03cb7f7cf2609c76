// Chooses the view from the address, and keeps it up to date.
import { call, follow, isGm, link, read, refresh, state } from "./api.js";
import { campaignsView, signIn, signInView } from "./campaigns.js";
import { characterView } from "./character.js";
import { button, complain, h, put, reporting } from "./dom.js";
import { fightView } from "./fight.js";
import { logView } from "./log.js";
import { setupView } from "./setup.js";
import { timelineView } from "./timeline.js";

const VIEWS = { fight: fightView, log: logView, timeline: timelineView, setup: setupView, character: characterView };
const TABS = { fight: "Fight", log: "Log", timeline: "Timeline", setup: "Set-up" };
let view = {};
let routing = 0;

function show(next, tab) {
  view = next;
  const tabs = state.id ? Object.entries(TABS).filter(([name]) => isGm() || ["fight", "timeline"].includes(name)) : [];
  document.title = state.id ? `${state.campaign.name} · Scarbook` : "Scarbook";
  put(document.getElementById("top"),
    h("a", { href: "#/", class: "brand" }, "Scarbook"),
    state.id && h("b", { class: "title" }, state.campaign.name),
    h("nav", {}, tabs.map(([name, label]) => h("a", { href: link(name), "aria-current": name === tab && "page" }, label))),
    h("span", { class: "tag stale" }, "Not live: reconnecting"),
    state.me && button(`Sign out ${state.me.name}`, () => call("DELETE", "/session").then(signedOut), { class: "quiet" }));
  put(document.getElementById("view"), view.node);
}

function signedOut() {
  Object.assign(state, { me: null, id: null });
  follow();
  show(signInView(route));
}

async function route() {
  const turn = ++routing;
  // An invitation's token is in the fragment, which never reaches a server or its log.
  if (location.hash.startsWith("#token=")) {
    const token = location.hash;
    history.replaceState(null, "", "/");
    state.id = null;
    await signIn(token).catch((error) => complain(error.message));
    state.me = null;
  }
  state.me ??= await call("GET", "/session").catch((error) => (error.status === 401 ? null : Promise.reject(error)));
  if (!state.me) return signedOut();
  const [given, name = "fight", detail] = location.hash.split("/").slice(1).map(decodeURIComponent);
  const id = given || state.me.campaign;
  if (id !== state.id) {
    view = {};
    Object.assign(state, { id, everyone: false });
    try {
      if (id) [state.campaign, { characters: state.sheets }] = await Promise.all([read(), read("/characters", { present: true })]);
    } catch (error) {
      state.id = null;
      if (given) location.hash = "#/";
      throw error;
    }
    document.body.classList.remove("offline");
    follow();
  }
  const next = id ? (VIEWS[name] ?? fightView)(detail) : await campaignsView();
  if (turn !== routing) return;
  show(next, name);
  await view.update?.();
}

state.onchange = () => view.update?.();
state.ontrouble = (error) => (error.status === 401 ? signedOut() : error.status !== 503 && complain(error.message));
document.addEventListener("keydown", (event) => view.onkey?.(event));
window.addEventListener("hashchange", reporting(route));
window.addEventListener("online", refresh);
reporting(route)();
