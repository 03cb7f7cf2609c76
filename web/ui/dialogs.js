// Modal dialogs. Each is drawn with the page, so it follows live updates and is never closed by one.
import { h } from "./dom.js";
import { redraw } from "./draw.js";
import { button } from "./widgets.js";

/** @type {Set<{ id: string, title: string, standalone: boolean, content: () => View, close: (result?: any) => void }>} */
const open = new Set();
let opened = 0;

/**
 * Resolves to what `close` was given, or to nothing if the dialog was dismissed.
 * Unless it is `standalone` it reads the open campaign, and is not drawn without one.
 * @param {string} title @param {(close: (result?: any) => void) => View} content @returns {Promise<any>}
 */
export function openDialog(title, content, standalone = false) {
  return new Promise((resolve) => {
    const id = `dialog-${++opened}`;
    /** @param {any} [result] */
    function close(result) {
      open.delete(dialog);
      /** @type {HTMLDialogElement | null} */ (document.getElementById(id))?.close(); // gives the focus back
      resolve(result);
      redraw();
    }
    const dialog = { id, title, close, standalone, content: () => content(close) };
    open.add(dialog);
    redraw();
  });
}

/** @param {string} title @param {View} content @param {string} verb @returns {Promise<boolean | undefined>} */
export const confirm = (title, content, verb) =>
  openDialog(
    title,
    (close) => [
      content,
      h(
        "div.actions",
        button("Cancel", () => close(), { autofocus: true }),
        button(verb, () => close(true), { class: "main", "data-steady": true }),
      ),
    ],
    true,
  );

/** @param {string} title @param {string} text */
export const tell = (title, text) => openDialog(title, (close) => [h("p", text), closeAction(close)], true);

/** The foot of a dialog that asks nothing. @param {() => void} close @param {...View} others */
export const closeAction = (close, ...others) =>
  h(
    "div.actions",
    others,
    button("Close", () => close(), { class: "main" }),
  );

export function closeDialogs() {
  for (const dialog of open) dialog.close();
}

/** @param {{ inCampaign: boolean }} where */
export const dialogs = ({ inCampaign }) =>
  [...open]
    .filter(({ standalone }) => standalone || inCampaign)
    .map(({ id, title, content, close }) =>
      h(
        "dialog",
        {
          key: id,
          id,
          "aria-labelledby": `${id}-title`,
          mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
          onclose: () => close(),
        },
        h("h2", { id: `${id}-title` }, title),
        content(),
      ),
    );
