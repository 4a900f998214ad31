// Making and finding elements. Strings only ever become text, never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Null, undefined and false remove an attribute.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/** @param {ElementCSSInlineStyle} element @param {Record<string, string | number | bigint>} values */
export function setStyle({ style }, values) {
  for (const [name, value] of Object.entries(values)) style.setProperty(name, String(value));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/** @param {string} classes @param {string} d */
export function svgPath(classes, d) {
  return svg("path", { class: classes, d });
}

/** @param {string} label @param {(() => void) | null} onclick @param {Attributes} [attributes] */
export function button(label, onclick, attributes) {
  return Object.assign(html("button", { type: "button", ...attributes }, label), { onclick });
}

/** Something that has been chosen, and is undone by a click. @param {string} label @param {() => void} onUndo */
export function chip(label, onUndo) {
  return button(label, onUndo, { class: "chip", "aria-label": `Undo: ${label}` });
}

/**
 * An element that index.html must have, by its id.
 * @template {Element} [E=HTMLElement]
 * @param {string} id @param {new () => E} [type]
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new TypeError(`No fitting #${id}`);
  return /** @type {E} */ (/** @type {Element} */ (element));
}

/**
 * Fills an element with a copy of the template `#<name>-template`. One that it holds already
 * stays, so that its controls keep the focus, and a click that has begun.
 * @param {string} id @param {string} name
 */
export function fill(id, name = id) {
  if (holds(id, name)) return;
  const { content } = byId(`${name}-template`, HTMLTemplateElement);
  byId(id).replaceChildren(content.cloneNode(true));
  byId(id).firstElementChild?.setAttribute("data-template", name);
}

/** Whether an element is filled with a template. @param {string} id @param {string} name */
export function holds(id, name) {
  return document.querySelector(`#${id} > [data-template="${name}"]`) !== null;
}

/** @param {string} id @param {string} text */
export function say(id, text) {
  // Writing the same text again would make a screen reader repeat it.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Marks a button as unavailable. Unlike `disabled`, it keeps the focus.
 * @param {string} id @param {boolean} isOff
 */
export function dim(id, isOff) {
  set(byId(id), { "aria-disabled": isOff });
}

/**
 * Has the browser say what is wrong with a field, until it is edited.
 * @param {HTMLInputElement} field @param {string} message
 */
export function reject(field, message) {
  field.setCustomValidity(message);
  field.reportValidity();
  for (const event of ["input", "blur"]) {
    field.addEventListener(event, () => field.setCustomValidity(""), { once: true });
  }
}

/** @param {string} id @param {(event: SubmitEvent) => void} listener */
export function onSubmit(id, listener) {
  byId(id, HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    listener(event);
  };
}

/** Has the browser save a file. @param {File | string} file Or its address. */
export function download(file) {
  if (typeof file === "string") return html("a", { href: file, download: "" }).click();
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Calls back now and whenever the size changes.
 * @param {Element} element @param {() => void} listener @param {AbortSignal} signal
 */
export function onResize(element, listener, signal) {
  const observer = new ResizeObserver(listener);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
  listener();
}
