// The box "Try a case": a control for each feature, and the verdict that `querist check` gives.
// A case is a BigInt for each feature, as in logic/feature.h. Users' text goes in only as text.

/**
 * @typedef {{name: string, description: string, kind: string, names: string[], min: string,
 *   max: string}} Feature
 * @typedef {{constant: string} | {feature: number, numbers?: (string | null)[]} |
 *   {operator: string, left: Side, right: Side}} Side
 * @typedef {{left: Side, sign: string, right: Side}} Relation
 * @typedef {{text: string, reason: string, certain: boolean, number?: number, relations: Relation[],
 *   conditions: {feature: number, ranges: [string, string][]}[]}} Rule
 * @typedef {{features: Feature[], rules: Rule[], exact: boolean, start: string,
 *   answered: Record<string, {answer: number, valid: boolean} | undefined>}} Rules
 */

const form = /** @type {HTMLFormElement} */ (document.getElementById("try"));
/** @type {Rules} */
const { features, rules, exact, start, answered } = JSON.parse(form.dataset.rules ?? "");

/** @type {Record<string, (x: bigint, y: bigint) => bigint>} */
const OPERATIONS = {
  "+": (x, y) => x + y,
  "-": (x, y) => x - y,
  "*": (x, y) => x * y,
  "%": (x, y) => (y === 0n ? x : ((x % y) + y) % y),
};

/** @param {bigint} x */
const isPowerOfTwo = (x) => x > 0n && (x & (x - 1n)) === 0n;

/** @type {Record<string, (x: bigint, y: bigint) => boolean>} */
const SIGNS = {
  "<=": (x, y) => x <= y,
  "<": (x, y) => x < y,
  ">=": (x, y) => x >= y,
  ">": (x, y) => x > y,
  "=": (x, y) => x === y,
  "!=": (x, y) => x !== y,
  "is a power of 2": isPowerOfTwo,
  "is not a power of 2": (x) => !isPowerOfTwo(x),
};

/** A range starts after its names. @param {Feature} feature */
const firstNumber = (feature) => BigInt(feature.min) + BigInt(feature.names.length);

/**
 * @param {Side} side
 * @param {bigint[]} values
 * @returns {bigint | null} Null where a feature has a name such as `default`, and no number.
 */
function numberOf(side, values) {
  if ("constant" in side) return BigInt(side.constant);
  if ("feature" in side) {
    const value = values[side.feature];
    if (!side.numbers) return value < firstNumber(features[side.feature]) ? null : value;
    const number = side.numbers[Number(value)];
    return number === null ? null : BigInt(number);
  }
  const [x, y] = [numberOf(side.left, values), numberOf(side.right, values)];
  return x === null || y === null ? null : OPERATIONS[side.operator](x, y);
}

/** @param {Rule} rule @param {bigint[]} values */
function isBroken(rule, values) {
  return rule.conditions.every(({ feature, ranges }) =>
    ranges.some(([min, max]) => BigInt(min) <= values[feature] && values[feature] <= BigInt(max)),
  ) && rule.relations.every(({ left, sign, right }) => {
    const [x, y] = [numberOf(left, values), numberOf(right, values)];
    return x !== null && y !== null && SIGNS[sign](x, y);
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {Feature} feature */
const rangeText = (feature) => [...feature.names, `${firstNumber(feature)} to ${feature.max}`].join(" or ");

/** @param {Feature} feature @param {string} text @returns {bigint | null} */
function typedValue(feature, text) {
  if (feature.names.includes(text)) return BigInt(feature.min) + BigInt(feature.names.indexOf(text));
  if (!/^-?\d+$/.test(text)) return null;
  const value = BigInt(text);
  return firstNumber(feature) <= value && value <= BigInt(feature.max) ? value : null;
}

/**
 * @param {Feature} feature
 * @param {bigint} value
 * @returns {{parts: (Node | string)[], read: () => bigint | null}}
 */
function controlFor(feature, value) {
  if (feature.kind === "boolean") {
    const box = element("input", { type: "checkbox", checked: value === 1n });
    return { parts: [box, feature.name], read: () => (box.checked ? 1n : 0n) };
  }
  if (feature.kind !== "integer") {
    const list = element("select", {}, ...feature.names.map((name) => element("option", {}, name)));
    list.selectedIndex = Number(value);
    return { parts: [feature.name, list], read: () => BigInt(list.selectedIndex) };
  }
  const text = feature.names[Number(value - BigInt(feature.min))] ?? String(value);
  const field = element("input", { value: text, size: 7 });
  return {
    parts: [feature.name, field, element("span", { className: "soft" }, rangeText(feature))],
    read: () => typedValue(feature, field.value.trim()),
  };
}

/** @param {bigint[]} values @param {Rule[]} broken @returns {(Node | string)[]} */
function basisOf(values, broken) {
  const seen = answered[values.join(" ")];
  if (seen) {
    const link = element("a", { href: `#answer-${seen.answer}` }, `answer ${seen.answer}`);
    return seen.valid === (broken.length === 0)
      ? ["This was answered: the case itself was tried, in ", link, "."]
      : ["This is inferred from the rules, but ", link, " on this very case says otherwise."];
  }
  return exact || broken.some((rule) => rule.certain)
    ? ["This is proved: it follows from rules that are certain."]
    : ["This is inferred from rules that were tested, but not proved."];
}

/** @param {Rule} rule */
function brokenItem({ text, reason, number }) {
  const name = number ? element("a", { href: `#rule-${number}` }, text) : element("span", {}, text);
  return element("li", {}, name, " ", element("code", { className: "soft" }, reason));
}

const starts = start.split(" ");
const controls = features.map((feature, i) => controlFor(feature, BigInt(starts[i])));
const verdict = element("div", { id: "verdict", role: "status" });

function showVerdict() {
  const read = controls.map((control) => control.read());
  const wrong = features[read.indexOf(null)];
  if (wrong) {
    verdict.replaceChildren(`${wrong.name} must be ${rangeText(wrong)}.`);
    return;
  }
  const values = /** @type {bigint[]} */ (read);
  const broken = rules.filter((rule) => isBroken(rule, values));
  const [className, word] = broken.length === 0 ? ["yes", "valid"] : ["no", "invalid"];
  verdict.replaceChildren(
    element("p", {}, element("span", { className }, word), " ", ...basisOf(values, broken)),
    element("ul", { hidden: broken.length === 0 }, ...broken.map(brokenItem)));
}

const labels = controls.map(({ parts }, i) => element("label", { title: features[i].description }, ...parts));
form.append(element("div", { className: "settings" }, ...labels), verdict);
form.addEventListener("input", showVerdict);
form.addEventListener("submit", (event) => event.preventDefault());
showVerdict();

export {};
