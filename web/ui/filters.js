// Filters that live in the address.
import { h } from "./dom.js";
import { place, setQuery } from "./place.js";
import { including, labelled, options } from "./widgets.js";

/** Any change goes back to the first page. @param {string} name */
function filterProps(name) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    setQuery({ [name]: target.value, before: null, pages: null });
  return { name, value: place().query[name] ?? "", oninput };
}

/** @param {string} label @param {string} name @param {string} none what leaving it unset means @param {readonly Schemas["Choice"][]} choices */
export function choiceFilter(label, name, none, choices) {
  const props = filterProps(name);
  return labelled(label, h("select", props, options(including(props.value, [{ value: "", label: none }, ...choices]))));
}

/** @param {string} label @param {string} name @param {string} placeholder */
export const textFilter = (label, name, placeholder) =>
  labelled(label, h("input", { ...filterProps(name), type: "search", placeholder, autocomplete: "off" }));
