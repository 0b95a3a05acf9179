// The form in which a person states a rule that they know: values that never go together.

import { button, h, replace, term } from "./dom.js";

/** @import {Actions, Feature} from "./state.js" */
/** @typedef {{element: HTMLElement, ranges: () => string[][], words: () => string}} Picker */

const MOST_BOXES = 12;

/**
 * Any number of a feature's values; none ticked means that it does not matter.
 * @param {Feature} feature
 * @param {string} id
 * @returns {Picker}
 */
function boxes(feature, id) {
  const isBoolean = feature.kind === "boolean";
  const named = isBoolean
    ? [
        ["1", "Yes"],
        ["0", "No"],
      ]
    : feature.values.map((name, i) => [String(i), name]);
  const choices = named.map(([value, text]) => ({ value, text, input: h("input", { type: "checkbox" }) }));
  const ticked = () => {
    const some = choices.filter(({ input }) => input.checked);
    return some.length === choices.length ? [] : some;
  };
  const labels = choices.map(({ input, text }) => h("label", {}, input, h("span", {}, text)));
  return {
    element: h("div", { class: "choices", role: "group", "aria-labelledby": id }, ...labels),
    ranges: () => ticked().map(({ value }) => [value, value]),
    words() {
      const texts = ticked().map(({ text }) => text);
      if (texts.length === 0) return "";
      if (isBoolean) return texts[0] === "Yes" ? feature.name : `not ${feature.name}`;
      return `${feature.name} is ${texts.join(" or ")}`;
    },
  };
}

/** A least and a greatest value, of which either may be left out. @param {Feature} feature @returns {Picker} */
function span(feature) {
  /** @param {string} word @param {string} limit */
  const end = (word, limit) => {
    const naming = { "aria-label": `${feature.name} ${word}` };
    const { min, max } = feature;
    if (feature.kind === "integer") return h("input", { ...naming, type: "number", min, max, placeholder: limit });
    const options = feature.values.map((name, i) => h("option", { value: i }, name));
    return h("select", naming, h("option", { value: "" }, "any"), ...options);
  };
  const [from, to] = [end("from", feature.min), end("to", feature.max)];
  /** @param {string} value */
  const nameOf = (value) => (feature.kind === "integer" ? value : feature.values[Number(value)]);
  return {
    element: h("div", { class: "span" }, "from", from, "to", to),
    ranges: () => (from.value || to.value ? [[from.value || feature.min, to.value || feature.max]] : []),
    words() {
      if (from.value && to.value) return `${feature.name} is from ${nameOf(from.value)} to ${nameOf(to.value)}`;
      if (from.value) return `${feature.name} is at least ${nameOf(from.value)}`;
      return to.value && `${feature.name} is at most ${nameOf(to.value)}`;
    },
  };
}

/** @param {Feature[]} features @param {Actions} actions @param {() => void} back */
export function statementForm(features, actions, back) {
  const rows = features.map((feature, i) => {
    const title = term(feature.name, feature.description);
    title.id = `stated-${i}`;
    const isLong = feature.kind === "integer" || (feature.kind === "ordinal" && feature.values.length > MOST_BOXES);
    const picker = isLong ? span(feature) : boxes(feature, title.id);
    return { picker, element: h("li", { class: "field" }, h("div", {}, title), picker.element) };
  });
  const reading = h("p", { class: "reading", "aria-live": "polite" });
  const refusal = h("div", { class: "objection", role: "alert" });
  const read = () => {
    const parts = rows.map(({ picker }) => picker.words()).filter(Boolean);
    replace(refusal);
    reading.textContent =
      parts.length === 0 ? "Nothing is picked yet." : `Never ${parts.join(" and ")}${parts.length > 1 ? " together" : ""}`;
  };
  read();
  const form = h(
    "form",
    { class: "editor", "aria-labelledby": "heading", novalidate: true },
    h("ul", { class: "rows fields" }, ...rows.map(({ element }) => element)),
    h(
      "div",
      { class: "actions" },
      reading,
      refusal,
      h("button", { type: "submit", class: "primary" }, "Add this rule"),
      button("Back", { key: "Escape" }, back),
    ),
  );
  form.addEventListener("input", read);
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const objection = await actions.wish({ kind: "state", ranges: rows.map(({ picker }) => picker.ranges()) });
    if (objection) replace(refusal, h("p", {}, objection.reason));
  });
  return form;
}
