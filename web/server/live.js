// The open campaign's live stream. It only says that something changed; the views then read what they show.
import { redraw } from "../ui/draw.js";
import { url } from "./http.js";
import { catchUp, isOutOfDate, refresh, refreshTo } from "./reads.js";

/** @type {EventSource | null} */
let stream = null;
let followed = "";
let lost = false;

export const isOffline = () => lost || isOutOfDate();

/** @param {string} campaign none to stop */
export function follow(campaign) {
  if (campaign === followed) return;
  followed = campaign;
  lost = false;
  connect();
}

function connect() {
  stream?.close();
  stream = null;
  // A hidden tab lets its stream go, because a browser allows only six connections to one server.
  if (!followed || document.hidden) return;
  const source = new EventSource(url("/campaigns/{campaign}/stream", { campaign: followed }));
  stream = source;
  let burst = 0;
  source.onmessage = ({ lastEventId }) => {
    clearTimeout(burst); // entries that were stored together are read for once
    burst = setTimeout(refreshTo, 0, followed, Number(lastEventId));
  };
  for (const event of ["proposals", "campaign"]) source.addEventListener(event, refresh);
  source.onopen = () => {
    lost = false;
    catchUp();
  };
  source.onerror = () => {
    lost = true;
    redraw();
    if (source.readyState !== EventSource.CLOSED) return;
    refresh(); // finds out whether the sign-in was revoked
    setTimeout(() => stream === source && connect(), 2000);
  };
}

document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("offline", refresh); // a stream can die without a word, but a read cannot
