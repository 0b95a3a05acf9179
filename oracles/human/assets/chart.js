// The size of the version space after each answer, on a logarithmic scale.

import { fill } from "./dom.js";

const WIDTH = 340;
const HEIGHT = 130;
const LEFT = 46;
const MARGIN = 10;
const BOTTOM = HEIGHT - 22;
const MOST_DOTS = 40;

/** @param {string} size In decimal, or as "2^N"; either may be too large for a number. */
function magnitude(size) {
  if (size.startsWith("2^")) return parseFloat(size.slice(2)) * Math.log10(2);
  const head = size.slice(0, 15);
  return Math.log10(Math.max(Number(head) || 1, 1)) + size.length - head.length;
}

/** @param {number} exponent */
function powerOfTen(exponent) {
  return `10${[...String(exponent)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("")}`;
}

/** "1,024", or "3.2 × 10¹⁵". @param {string} size */
export function sizeText(size) {
  if (/^\d{1,9}$/.test(size)) return Number(size).toLocaleString("en");
  const exponent = Math.floor(magnitude(size));
  const mantissa = Math.floor(10 ** (magnitude(size) - exponent + 1)) / 10;
  return `${mantissa.toFixed(1)} × ${powerOfTen(exponent)}`;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {import("./dom.js").Child[]} children
 */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string[]} sizes */
export function chart(sizes) {
  const top = Math.max(1, Math.ceil(Math.max(...sizes.map(magnitude))));
  const steps = Math.max(sizes.length - 1, 4);
  /** @param {number} step */
  const x = (step) => LEFT + (step * (WIDTH - LEFT - MARGIN)) / steps;
  /** @param {number} exponent */
  const y = (exponent) => BOTTOM - (exponent * (BOTTOM - MARGIN)) / top;
  const points = sizes.map((size, step) => [x(step), y(magnitude(size))]);
  const line = points.join(" ");
  const label = `Concepts that fit, answer by answer: from ${sizeText(sizes[0])} to ${sizeText(sizes[sizes.length - 1])}`;
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...[...new Set([0, Math.floor(top / 2), top])].flatMap((exponent) => [
      svg("line", { x1: LEFT, x2: WIDTH - MARGIN, y1: y(exponent), y2: y(exponent) }),
      svg(
        "text",
        { x: LEFT - 8, y: y(exponent) + 4, "text-anchor": "end" },
        exponent < 4 ? sizeText(String(10 ** exponent)) : powerOfTen(exponent),
      ),
    ]),
    svg("polygon", { points: `${x(0)},${BOTTOM} ${line} ${x(sizes.length - 1)},${BOTTOM}` }),
    svg("polyline", { points: line }),
    ...points.slice(sizes.length > MOST_DOTS ? -1 : 0).map(([cx, cy]) => svg("circle", { cx, cy, r: 3 })),
    svg("text", { x: WIDTH - MARGIN, y: HEIGHT - 4, "text-anchor": "end" }, "your answers →"),
  );
}
