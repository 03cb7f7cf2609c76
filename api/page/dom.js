// Building the page. Users' text only ever becomes text nodes and attribute values, never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), reporting(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(3).filter((child) => child || child === 0);

export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);
export const put = (element, ...children) => element.replaceChildren(...present(children));
export const labelled = (text, control) => h("label", {}, h("span", {}, text), control);
export const spaced = (id) => id.replaceAll(/[-_]/g, " ");

export function select(options, attributes, chosen) {
  const items = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return h("select", attributes, items.map(([value, text]) => h("option", { value, selected: value === chosen }, text)));
}

/** A form whose refusal is shown inside it, and which cannot be sent twice at once. */
export function form(onsubmit, ...children) {
  const problem = h("p", { class: "problem", role: "alert" });
  let busy = false;
  async function send(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    put(problem);
    try {
      await onsubmit(event.target);
    } catch (error) {
      put(problem, error.message);
    } finally {
      busy = false;
    }
  }
  return h("form", { onsubmit: send }, children, problem);
}

export function complain(message) {
  const trouble = document.getElementById("trouble");
  const note = h("p", {}, h("span", {}, message), button("Dismiss", () => note.remove()));
  put(trouble, [...trouble.children].filter((old) => old.firstChild.textContent !== message).slice(-2), note);
}

export function reporting(action) {
  return async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      complain(error.message);
    }
  };
}

/** Shows `items`, keeping the node of each that is unchanged, so that a live update never eats typing or focus. */
export function patch(container, items, build) {
  const old = new Map([...container.children].map((node) => [node.shows, node]));
  const focused = container.contains(document.activeElement) && document.activeElement.dataset.key;
  const nodes = items.map((item) => {
    const shows = JSON.stringify(item);
    return old.get(shows) ?? Object.assign(build(item), { shows });
  });
  for (const node of [...container.children]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => container.children[index] === node || container.insertBefore(node, container.children[index] ?? null));
  if (focused) container.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
}

/** A modal dialog. `build` is given the function that closes it with an answer. */
export function dialog(title, build) {
  return new Promise((resolve) => {
    let answer;
    const close = (value) => {
      answer = value;
      box.close();
    };
    const box = h("dialog", { "aria-label": title, onclose: () => (box.remove(), resolve(answer)) }, h("h2", {}, title), build(close));
    document.body.append(box);
    box.showModal();
  });
}
