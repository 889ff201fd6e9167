// From what a page holds to the scenario language.

/**
 * Takes away the blank first line and the indent that HTML gives, so that lines and columns are the author's.
 * @param {string} text
 */
export function dedent(text) {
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
export function literal(value) {
  if (typeof value === "string") {
    return `"${value.replace(/["\\\p{Cc}]/gu, (letter) => `\\u{${letter.charCodeAt(0).toString(16)}}`)}"`;
  }
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${entries.map(([name, item]) => `${literal(name)}=${literal(item)}`).join(", ")}}`;
}
