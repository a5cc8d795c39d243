// Small helpers. Text only ever reaches the page through textContent and attributes.

export const byId = (id) => document.getElementById(id);

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function element(tag, className = "", text = "") {
  const made = document.createElement(tag);
  made.className = className;
  made.textContent = text;
  return made;
}

/** A screen reader speaks again whenever text is set, even to what it was. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const builtFrom = new WeakMap();

/** Fill a node afresh only when its data has changed, so that focus and clicks in progress survive. */
export function rebuild(node, data, build) {
  const key = JSON.stringify(data);
  if (builtFrom.get(node) === key) return;
  builtFrom.set(node, key);
  node.replaceChildren(...build(data));
}

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

let toastTimer;

export function toast(text) {
  clearTimeout(toastTimer);
  byId("toast").textContent = text;
  toastTimer = setTimeout(() => setText(byId("toast"), ""), 3000 + 60 * text.length);
}
