// Who is signed in. A browser can hold several sign-ins, and the strongest that reaches a campaign is used there.
import { redraw } from "../ui/draw.js";
import { asPlayer, place } from "../ui/place.js";
import { request, url } from "./http.js";

const ROLES = ["owner", "gm", "player", "viewer"];

/** @type {{ signIns: Schemas["Caller"][] | null, problem: string }} `signIns` is null until the server has said. */
export const session = { signIns: null, problem: "" };

export async function loadSession() {
  try {
    session.signIns = (await request("GET", url("/session"))).sign_ins;
  } catch (/** @type {any} */ problem) {
    if (problem.isUncertain) setTimeout(loadSession, 2000);
    else session.signIns = [];
  }
  redraw();
}

/** Takes a token, or a whole invitation link. Resolves to the server's answer, if it was accepted. @param {string} given */
export async function signIn(given) {
  const token = given.trim().split("#token=").at(-1);
  session.problem = "";
  const answer = await request("POST", url("/session"), undefined, { Authorization: `Bearer ${token}` }).catch(
    (problem) => {
      session.problem =
        problem.status === 401
          ? "That link is not known here, or it was revoked. Ask your GM for a new one."
          : problem.message;
    },
  );
  await loadSession();
  return answer;
}

export async function signOut() {
  await request("DELETE", url("/session"));
  location.hash = "#/";
  await loadSession();
}

export function signInFor(campaign = place().campaign) {
  const reaching = session.signIns?.filter((caller) => !caller.campaign || caller.campaign === campaign);
  return reaching?.sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role))[0];
}

/** @param {string} campaign */
export function authorIn(campaign) {
  const caller = signInFor(campaign);
  return caller ? `${caller.name} (${caller.role})` : "";
}

export const isOwner = () => signInFor()?.role === "owner";
export const holdsGm = () => isOwner() || signInFor()?.role === "gm";

/** False while the GM looks as a player. */
export const isGm = () => holdsGm() && !asPlayer();
export const looksAsPlayer = () => holdsGm() && asPlayer();
export const isPlayer = () => signInFor()?.role === "player";
export const ownCharacters = () => (isPlayer() && signInFor()?.characters) || [];

/** All that decides which controls and links a view has. */
export const viewer = () => [signInFor(), asPlayer()];

/** Whether they may fill in this character's rolls. @param {string} id */
export const mayRollFor = (id) => isGm() || ownCharacters().includes(id);
