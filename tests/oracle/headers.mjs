/** A message's headers without what differs from run to run: times, and the names of the federation's hosts. */
export function stableHeaders(original) {
  const headers = structuredClone(original ?? {});
  delete headers['x-received-from'];
  if (Array.isArray(headers['x-death'])) for (const death of headers['x-death']) delete death.time;
  return headers;
}
