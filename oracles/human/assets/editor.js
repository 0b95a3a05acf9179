// The form in which a person describes a counterexample, or a first example.

import { button, firstNumber, h, replace, term, valueName } from "./dom.js";
import { recall, remember } from "./state.js";

/** @import {Actions, Example, Feature, Objection, RuleQuestion, Value} from "./state.js" */
/** @typedef {Example & {question: string, sentence: string, isOpen: boolean, isBegun: boolean}} Draft */
/** @typedef {{element: HTMLElement, show: (value: Value) => void, focus: () => void}} Control */

const MOST_BUTTONS = 4;
const FILTER_FROM = 16;
const SOURCES = {
  open: "",
  premise: "the rule’s condition",
  conclusion: "breaks the rule",
  forced: "your rules say",
};
/** @type {Record<string, Value>} */
const KEYS = { y: "1", n: "0", d: null, "?": null };

/** Whether the form of this question was open before a reload. @param {RuleQuestion} question */
export function wasOpen(question) {
  /** @type {Draft | null} */
  const draft = recall("draft");
  return draft?.question === question.id && draft.isOpen;
}

/** Leaves the form, and keeps what is in it. */
export function closeDraft() {
  remember("draft", recall("draft") && { ...recall("draft"), isOpen: false });
}

/**
 * The draft for this rule. One that was begun for another rule is put aside, to be offered again.
 * @param {RuleQuestion} question
 * @returns {Draft}
 */
function draftFor({ id, sentence, name, values }) {
  /** @type {Draft | null} */
  const last = recall("draft");
  const fits = last?.values.length === values.length;
  if (last && fits && (last.question === id || (last.sentence === sentence && last.isBegun && !name))) {
    return { ...last, question: id, isOpen: true };
  }
  if (last?.isBegun) remember("aside", last);
  return { question: id, sentence, name, values: [...values], isOpen: true, isBegun: false };
}

/** @param {Example[]} rows @param {(row: Example) => void} take */
function rowPicker(rows, take) {
  const options = rows.map(({ name }, i) => h("option", { value: i }, name));
  const select = h("select", { id: "example-row" }, h("option", { value: "" }, "Choose a row…"), ...options);
  select.addEventListener("change", () => select.value && take(rows[Number(select.value)]));
  return [h("label", { class: "naming", for: select.id }, "Pick it from your table"), select];
}

/** @param {Feature} feature @param {boolean} allowsUnknown @returns {[Value, string][]} */
function choicesOf(feature, allowsUnknown) {
  /** @type {[Value, string][]} */
  const known =
    feature.kind === "boolean"
      ? [
          ["1", "Yes"],
          ["0", "No"],
        ]
      : feature.values.map((name, i) => [String(i), name]);
  return allowsUnknown ? [...known, [null, "?"]] : known;
}

/**
 * @param {Feature} feature
 * @param {Record<string, string>} naming
 * @param {(value: Value) => void} set
 * @returns {Control}
 */
function numberControl(feature, naming, set) {
  const { min, max, values: names } = feature;
  const placeholder = [...names, `${firstNumber(feature)} to ${max}`].join(", ");
  const element = h("input", { ...naming, type: names.length > 0 ? "text" : "number", min, max, placeholder });
  const read = () => {
    const name = names.indexOf(element.value.trim());
    if (name >= 0) return String(BigInt(min) + BigInt(name));
    // A number field also lets through forms such as 1e2 and 3.0.
    const number = Number(element.value);
    if (!Number.isSafeInteger(number)) return element.value;
    // A number below the range is refused, and must not pass for one of the names there.
    return String(number < Number(firstNumber(feature)) ? number - names.length : number);
  };
  element.addEventListener("input", () => set(element.value === "" ? null : read()));
  /** @param {Value} value */
  const show = (value) => (element.value = value && /^-?\d+$/.test(value) ? valueName(feature, value) : (value ?? ""));
  return { element, show, focus: () => element.focus() };
}

/**
 * @param {Feature} feature
 * @param {string} id
 * @param {boolean} allowsUnknown
 * @param {(value: Value) => void} set
 * @returns {Control}
 */
function controlFor(feature, id, allowsUnknown, set) {
  const naming = { "aria-labelledby": `${id}-name` };
  if (feature.kind === "integer") return numberControl(feature, naming, set);
  if (feature.values.length > MOST_BUTTONS) {
    const element = h(
      "select",
      naming,
      h("option", { value: "" }, allowsUnknown ? "Don’t know" : "Choose…"),
      ...feature.values.map((name, i) => h("option", { value: i }, name)),
    );
    element.addEventListener("input", () => set(element.value || null));
    return { element, show: (value) => (element.value = value ?? ""), focus: () => element.focus() };
  }
  const choices = choicesOf(feature, allowsUnknown).map(([value, text]) => {
    const input = h("input", { type: "radio", name: id, "aria-label": value === null && "Don’t know" });
    input.addEventListener("change", () => set(value));
    const tone = value === null ? "unknown" : feature.kind === "boolean" && text.toLowerCase();
    return { value, input, label: h("label", { class: tone }, input, h("span", {}, text)) };
  });
  const labels = choices.map(({ label }) => label);
  return {
    element: h("div", { ...naming, class: "choices", role: "radiogroup" }, ...labels),
    show: (value) => choices.forEach((choice) => (choice.input.checked = choice.value === value)),
    focus: () => (choices.find(({ input }) => input.checked) ?? choices[0]).input.focus(),
  };
}

/**
 * @param {RuleQuestion} question
 * @param {Feature[]} features
 * @param {Actions} actions
 * @param {(example: Example) => Promise<Objection | undefined>} use Takes the finished example.
 * @param {HTMLElement[]} otherButtons Stand beside the one that sends the form.
 */
export function editor(question, features, actions, use, otherButtons) {
  const draft = draftFor(question);
  remember("draft", draft);
  const save = () => remember("draft", Object.assign(draft, { isBegun: true }));

  const name = h("input", { id: "example-name", type: "text", maxlength: 200, autocomplete: "off" });
  name.value = draft.name;
  name.addEventListener("input", () => {
    draft.name = name.value;
    save();
  });
  const submit = h("button", { type: "submit", class: "primary" }, "Use this example");

  const rows = features.map((feature, i) => {
    const id = `feature-${i}`;
    const control = controlFor(feature, id, question.allowsUnknown, (value) => {
      draft.values[i] = value;
      save();
    });
    /** @param {Value} value */
    const set = (value) => {
      draft.values[i] = value;
      control.show(value);
    };
    set(draft.values[i]);
    const { source, value: forced } = question.prefill[i];
    const title = term(feature.name, feature.description);
    title.id = `${id}-name`;
    const tag =
      SOURCES[source] &&
      h("span", { class: `tag ${source}` }, SOURCES[source], source === "forced" && ` ${valueName(feature, forced)}`);
    const element = h("li", { class: "field" }, h("div", {}, title, tag), control.element);
    return { feature, element, control, set, index: i, isOpen: source === "open" };
  });
  const ordered = [...rows.filter((row) => !row.isOpen), ...rows.filter((row) => row.isOpen)];

  /** @param {number} place */
  const focusOpenRowFrom = (place) =>
    (ordered.slice(place).find((row) => row.isOpen && !row.element.hidden)?.control ?? submit).focus();
  ordered.forEach((row, place) => {
    row.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter") {
        event.preventDefault(); // It would send the form, however little is filled in.
        return focusOpenRowFrom(place + 1);
      }
      const value = row.feature.kind === "boolean" ? KEYS[event.key.toLowerCase()] : undefined;
      if (value === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
      row.set(value);
      save();
      focusOpenRowFrom(place + 1);
    });
  });
  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    focusOpenRowFrom(0);
  });

  const filter = h("input", { type: "search", placeholder: "Find a feature", "aria-label": "Find a feature" });
  filter.addEventListener("input", () => {
    for (const { feature, element } of rows) {
      const text = `${feature.name} ${feature.description}`.toLowerCase();
      element.hidden = !text.includes(filter.value.trim().toLowerCase());
    }
  });
  filter.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    focusOpenRowFrom(0);
  });
  const booleans = rows.filter(({ feature }) => feature.kind === "boolean");
  const restIsNo = button("Set the rest to no", { style: "link" }, () => {
    for (const row of booleans) if (row.isOpen && draft.values[row.index] === null) row.set("0");
    save();
  });

  /** @param {Example} example */
  const take = (example) => {
    name.value = draft.name = example.name;
    for (const row of rows) row.set(example.values[row.index] ?? question.values[row.index]);
    save();
  };
  /** @type {Draft | null} */
  const aside = recall("aside");
  const goOn =
    aside?.values.length === features.length &&
    button(`Go on with ${aside.name ? `“${aside.name}”` : "the example you began"}`, { style: "link go-on" }, () => {
      take(aside);
      remember("aside", null);
      name.focus();
      if (goOn) goOn.remove();
    });

  const refusal = h("div", { class: "objection", role: "alert" });
  /** @param {Objection} objection */
  const object = ({ reason, answerId }) =>
    replace(
      refusal,
      h("p", {}, reason),
      answerId !== undefined &&
        button("That rule is wrong: take it back", { style: "link" }, () =>
          actions.wish({ kind: "retract", answerId }),
        ),
    );
  const form = h(
    "form",
    { class: "editor", "aria-labelledby": "heading", "aria-describedby": "gist" },
    goOn,
    ...(question.rows.length > 0 ? rowPicker(question.rows, take) : []),
    h("label", { class: "naming", for: name.id }, "What is it called? ", h("span", { class: "muted" }, "Optional")),
    name,
    h(
      "div",
      { class: "field-tools" },
      features.length >= FILTER_FROM && filter,
      h("span", { class: "keys elsewhere muted" }, h("kbd", {}, "Enter"), " moves on to the next feature"),
      h("span", { class: "keys at-yes-no muted" }, h("kbd", {}, "Y"), " or ", h("kbd", {}, "N"), " sets it and moves on"),
      booleans.length > 0 && restIsNo,
    ),
    h("ul", { class: "rows fields" }, ...ordered.map(({ element }) => element)),
    h("div", { class: "actions" }, refusal, submit, ...otherButtons),
  );
  form.addEventListener("input", () => replace(refusal));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const objection = await use({ name: draft.name.trim(), values: draft.values });
    if (objection) object(objection);
  });
  return form;
}
