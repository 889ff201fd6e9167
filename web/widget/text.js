// From what a page holds to the scenario language.
import { posterOf } from "./poster.js";

/**
 * The scenario that an element holds, beside its poster.
 * @param {Element} host
 */
export function textOf(host) {
  const poster = posterOf(host);
  const nodes = [...host.childNodes].filter((node) => node !== poster && !(node instanceof Comment));
  const holder = nodes.find((node) => node instanceof HTMLElement && node.hidden);
  return dedent((holder ? [holder] : nodes).map((node) => node.textContent).join(""));
}

/**
 * Takes away the blank first line and the indent that HTML gives, so that lines and columns are the author's.
 * @param {string} text
 */
function dedent(text) {
  const lines = text.replace(/^[ \t]*\r?\n/, "").trimEnd().split("\n");
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/[^ \t]/));
  const indent = indents.reduce((least, next) => Math.min(least, next), Infinity);
  return lines.map((line) => `${line.slice(indent)}\n`).join("");
}

/**
 * A header's value, or a table of them.
 * @param {unknown} value
 * @returns {string}
 */
function literal(value) {
  if (typeof value === "string") {
    return `"${value.replace(/["\\\p{Cc}]/gu, (letter) => `\\u{${letter.charCodeAt(0).toString(16)}}`)}"`;
  }
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${entries.map(([name, item]) => `${literal(name)}=${literal(item)}`).join(", ")}}`;
}

/** The options whose strings are taken as they are, and never as a mix or as quoted text. */
const TEXT_OPTIONS = /^(body|type|reply-to|content-(type|encoding)|\w+-id)$/;

/**
 * The names and values by which a `publish` line gives one option of `publish()`.
 * @param {string} spelling as in a scenario, or as client libraries have it: `contentType` or `content_type`
 * @param {unknown} value
 * @returns {string[]}
 */
export function publishOption(spelling, value) {
  if (value === undefined) return [];
  const name = spelling.replace(/_|(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase();
  if (name === "body" && value instanceof Uint8Array) {
    const hex = Array.from(value, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return ["body", literal(hex), "body-encoding", "hex"];
  }
  return [name, typeof value === "object" || TEXT_OPTIONS.test(name) ? literal(value) : String(value)];
}
