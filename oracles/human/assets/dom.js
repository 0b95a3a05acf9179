// Builds elements. A string always becomes a text node, so a name can never become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {Child[]} children
 */
export function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {Element} parent @param {Child[]} children */
export function replace(parent, ...children) {
  parent.replaceChildren();
  fill(parent, {}, children);
}

/**
 * Like replace(), but a child that is there already, and in order, is not touched.
 * @param {HTMLElement} parent
 * @param {(Element | false | "" | undefined)[]} children
 */
export function arrange(parent, children) {
  const wanted = children.filter((child) => child instanceof Element);
  const kept = new Set(wanted);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of wanted) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  return parent;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * The next question can come faster than the second click of a double click, which must not
 * answer it.
 * @param {HTMLElement} element
 * @param {() => void} action
 */
export function onSingleClick(element, action) {
  element.addEventListener("click", (event) => event.detail < 2 && action());
}

/**
 * @param {string} text
 * @param {{key?: string, style?: string, label?: string}} options `key` presses it too.
 * @param {() => void} action
 */
export function button(text, { key, style, label }, action) {
  const element = h(
    "button",
    { type: "button", class: style, "aria-keyshortcuts": key, "aria-label": label },
    text,
    key && h("kbd", { "aria-hidden": "true" }, key === "Escape" ? "Esc" : key.toUpperCase()),
  );
  onSingleClick(element, action);
  return element;
}

/** @param {string} eyebrow @param {string} heading @param {string} [hint] */
export function head(eyebrow, heading, hint) {
  return [
    eyebrow && h("p", { class: "eyebrow" }, eyebrow),
    h("h2", { id: "heading", tabindex: -1, "aria-describedby": "gist" }, heading),
    hint && h("p", { class: "hint" }, hint),
  ];
}

/** @param {string[]} lines */
export function plainList(lines) {
  return lines.length > 0 && h("ul", { class: "plain" }, ...lines.map((line) => h("li", {}, line)));
}

/** A command that one click selects. @param {string} text */
export function command(text) {
  return h("code", { class: "command" }, text);
}

/** A name with its description. @param {string} name @param {string} description */
export function term(name, description) {
  return h(
    "span",
    { class: "term" },
    h("bdi", { class: "name" }, name),
    description && " ",
    description && h("bdi", { class: "description" }, description),
  );
}

/** @param {import("./state.js").Feature} feature @param {import("./state.js").Value} value */
export function valueName(feature, value) {
  if (value === null) return "unknown";
  if (feature.kind === "boolean") return value === "1" ? "yes" : "no";
  return feature.values[Number(BigInt(value) - BigInt(feature.min))] ?? value;
}

/** Where a range starts: its names, such as `default`, come just before. @param {import("./state.js").Feature} feature */
export function firstNumber({ min, values }) {
  return String(BigInt(min) + BigInt(values.length));
}
