/** @typedef {ReturnType<typeof nothingYet>} Stats */
/** @typedef {Record<string, Record<string, number>>} ByName */

/** The stats of a widget that has not loaded. */
export const nothingYet = () => ({
  time: 0,
  published: 0,
  copies: 0,
  ready: 0,
  unacked: 0,
  delayed: 0,
  acked: 0,
  lost: 0,
  requeued: 0,
  returned: 0,
  dead_lettered: 0,
  dropped: 0,
  drops: /** @type {Record<string, number>} */ ({}),
  queues: /** @type {ByName} */ ({}),
  producers: /** @type {ByName} */ ({}),
  consumers: /** @type {ByName} */ ({}),
});
