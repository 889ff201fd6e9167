/**
 * A message's headers as JSON, with bytes as lists of numbers, and without what differs from run to run: times, and the
 * names of the federation's hosts.
 */
export function stableHeaders(original) {
  const headers = JSON.parse(JSON.stringify(structuredClone(original ?? {}), bytesAsNumbers));
  delete headers['x-received-from'];
  if (Array.isArray(headers['x-death'])) for (const death of headers['x-death']) delete death.time;
  return headers;
}

/** A replacer for `JSON.stringify`. */
export const bytesAsNumbers = (_, value) => (value instanceof Uint8Array ? [...value] : value);

/** A command's body, headers or arguments, with a `Buffer` for each `{"!": "bytes", "value": BASE64}`. */
export const withBytes = (value) => JSON.parse(JSON.stringify(value), (_, item) => (item?.['!'] === 'bytes' ? Buffer.from(item.value, 'base64') : item));
