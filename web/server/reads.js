// What the page has read from the server. A view names what it needs as it is drawn, and gets the latest answer.
import { isKept, kept, redraw } from "../ui/draw.js";
import { asPlayer } from "../ui/place.js";
import { request, url } from "./http.js";

const RETRY_MS = 2000;
const STRAGGLER_MS = 100;

/** Counts the changes heard of. An answer is stale if it was asked for before the latest. */
let changes = 0;
/** @type {Set<Promise<void>>} */
const loading = new Set();
let stragglerTimer = 0;

/** Whether something that this drawing has watched so far got no answer, and so may be out of date. */
export const isOutOfDate = () => isKept("unanswered");

/**
 * Reads a route, and reads it again whenever the campaign changes. Call it only while drawing.
 * With a `slot`, the last answer stays on show while the parameters change. What changes on its own, or
 * never, is read again only `every` so many milliseconds.
 * @template {Route} R
 * @param {R} route @param {Record<string, unknown>} [given] @param {{ slot?: string, every?: number }} [options]
 * @returns {Read<Got<R>>}
 */
export function watch(route, given = {}, { slot, every } = {}) {
  const audience = asPlayer() && route.startsWith("/campaigns/") ? { audience: "players" } : {};
  const address = url(route, { ...given, ...audience });
  const read = kept(`read ${asPlayer()} ${slot ?? address}`, () => /** @type {Read<any>} */ ({}));
  const age = every ? Math.floor(Date.now() / every) : changes;
  const wanted = `${age} ${address}`;
  if (read.asked !== wanted && !read.loading) {
    Object.assign(read, { asked: wanted, loading: true });
    const done = load(read, address).then(() => {
      loading.delete(done);
      drawTogether();
    });
    loading.add(done);
  }
  if (read.problem?.isUncertain) kept("unanswered", () => true);
  return read;
}

/** @param {Read<any>} read @param {string} address */
async function load(read, address) {
  try {
    Object.assign(read, { value: await request("GET", address), problem: undefined });
  } catch (/** @type {any} */ problem) {
    // What was refused must leave the screen. What merely failed to come stays, and is asked for again.
    Object.assign(read, { problem, value: problem.isUncertain ? read.value : undefined });
    if (problem.isUncertain) askAgainSoon(read);
  }
  read.loading = false;
}

/** Answers that were asked for together are shown together, unless one of them is slow. */
function drawTogether() {
  clearTimeout(stragglerTimer);
  if (loading.size) stragglerTimer = setTimeout(redraw, STRAGGLER_MS);
  else redraw();
}

/** @param {Read<any>} read */
function askAgainSoon(read) {
  setTimeout(() => {
    read.asked = "";
    redraw();
  }, RETRY_MS);
}

let heard = { campaign: "", version: 0, refreshed: Promise.resolve() };

/** An entry is heard of twice, in its answer and on the stream, and read for once. @param {string} campaign @param {number} version */
export function refreshTo(campaign, version) {
  if (campaign !== heard.campaign || version > heard.version) heard = { campaign, version, refreshed: refresh() };
  return heard.refreshed;
}

/** After a gap in the stream. The server may even have gone back to a backup, and will use its numbers again. */
export function catchUp() {
  heard = { campaign: "", version: 0, refreshed: refresh() };
}

/** Reads again all that is on show. Resolves once the answers are in. */
export async function refresh() {
  changes++;
  redraw();
  // Twice, because a read that was already under way is followed by a fresh one.
  for (const _ of [1, 2]) {
    await new Promise((resolve) => setTimeout(resolve));
    await Promise.all(loading);
  }
}
