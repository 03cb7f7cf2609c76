// Starts the page.
import "./fight/keys.js";
import { sendAll } from "./outbox/outbox.js";
import { loadSession } from "./server/session.js";
import { page } from "./shell/page.js";
import { takeInvitation } from "./shell/sign-in.js";
import { closeDialogs } from "./ui/dialogs.js";
import { drawNow, start } from "./ui/draw.js";

async function arrive() {
  closeDialogs(); // a form belongs to the screen, and so to the campaign, where it was opened
  await takeInvitation();
  drawNow();
  sendAll();
}

window.addEventListener("hashchange", arrive);
start(page);
await takeInvitation();
await loadSession();
sendAll();
