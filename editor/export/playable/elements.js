// Showing the elements that Python describes. Text only ever goes in as text.

/** The addresses of the open scenario's pictures. @type {Map<string, string>} */
const pictures = new Map();
/** What each element was last made from. @type {WeakMap<Node, Shown>} */
const madeFrom = new WeakMap();

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** An input, a text area or a list. @param {string} id */
function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {Record<string, string>} added SVG files, by name. */
function addPictures(added) {
  for (const [name, svg] of Object.entries(added)) {
    URL.revokeObjectURL(pictures.get(name) ?? "");
    pictures.set(name, URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })));
  }
}

/**
 * Bring an element's children up to date, after the first `kept`. Those that are alike stay, so that nothing
 * flickers and the focus is not lost.
 * @param {Element} parent @param {(Shown | string)[]} children
 */
function patch(parent, children, kept = 0) {
  const old = [...parent.childNodes].slice(kept);
  const keyed = new Map(old.map((node) => [madeFrom.get(node)?.[1].key, node]));
  const nodes = children.map((child, index) => {
    if (typeof child === "string") return document.createTextNode(child);
    const found = child[1].key ? keyed.get(child[1].key) : old[index];
    const was = found && madeFrom.get(found);
    const isAlike = was?.[0] === child[0] && was[1].key === child[1].key;
    return update(
      isAlike ? /** @type {Element} */ (found) : document.createElementNS(parent.namespaceURI, child[0]),
      child,
    );
  });
  const wanted = new Set(/** @type {Node[]} */ (nodes));
  for (const node of old) if (!wanted.has(node)) node.remove();
  nodes.forEach((node, index) => {
    const there = parent.childNodes[kept + index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/** @param {Element} element @param {Shown} shown */
function update(element, shown) {
  const [tag, attributes, children] = shown;
  const before = madeFrom.get(element)?.[1] ?? {};
  for (const name in before) if (!(name in attributes)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === before[name]) continue;
    if (name === "picture") element.setAttribute(tag === "img" ? "src" : "href", pictures.get(value) ?? "");
    else element.setAttribute(name, value);
  }
  madeFrom.set(element, shown);
  patch(element, children);
  return element;
}

/** @param {string} id @param {[string, string][]} choices Each with its value and its words. @param {string} chosen */
function fillList(id, choices, chosen) {
  byId(id).replaceChildren(...choices.map(([value, words]) => new Option(words, value, false, value === chosen)));
}

/** @param {string} id */
function showDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  return dialog;
}

/** Say something, and with a `button`, ask it. @param {string} words @returns {Promise<boolean>} */
function say(words, button = "") {
  byId("message-words").textContent = words;
  Object.assign(byId("agree"), { textContent: button, hidden: !button });
  byId("dismiss").textContent = button ? "Cancel" : "OK";
  const dialog = showDialog("message");
  return new Promise((done) => dialog.addEventListener("close", () => done(!!dialog.returnValue), { once: true }));
}

/** @param {TextFile} file */
function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
