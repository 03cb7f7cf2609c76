// Taking a file, chosen or dropped.
import { h } from "./dom.js";

/** A file chooser that also takes a file dropped on it. @param {string} label @param {(file: File) => unknown} take */
export function fileDrop(label, take) {
  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    if (target.files?.[0]) take(target.files[0]);
    target.value = "";
  }
  return h("label.drop", dropping(take), h("span", label), h("input", { type: "file", onchange }));
}

/** Props that make an element take a dropped file. @param {(file: File) => unknown} take */
export const dropping = (take) => ({
  ondragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
  ondrop(/** @type {DragEvent} */ event) {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  },
});
