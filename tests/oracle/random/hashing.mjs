import { bind, drain, exchange, publish, queue, unbind } from '../commands.mjs';

/** A consistent-hash exchange whose ring changes, hashing keys, a header or a property. */
export async function hashing({ below, pick, maybe, times }, send) {
  const byHeader = maybe(40, true);
  const property = byHeader ? undefined : maybe(40, pick('correlation_id', 'message_id', 'timestamp'));
  const text = () => times(below(30), () => pick(...'abcdefghij.0123456789-订')).join('');
  const queues = times(2 + below(4), (i) => `q${i}`);
  const bindings = [];
  const addBinding = (name) => {
    bindings.push(['x', name, String(1 + below(pick(3, 20)))]);
    return send(bind(...bindings.at(-1)));
  };
  await send(exchange('x', 'x-consistent-hash', { arguments: byHeader ? { 'hash-header': 'h' } : { 'hash-property': property } }));
  for (const name of queues) {
    await send(queue(name));
    await addBinding(name);
  }
  for (let i = 0; i < 20; i++) {
    if (maybe(15, true)) await (below(2) ? addBinding(pick(...queues)) : send(unbind(...pick(...bindings))));
    const h = pick(text(), text(), below(1000), -below(1000), undefined, true, false, null);
    await send(publish('x', text(), `m${i}`, { mandatory: true, headers: byHeader && { h }, correlation_id: maybe(80, text()), message_id: maybe(80, text()), timestamp: maybe(80, below(2 ** 30)) }));
  }
  for (const name of queues) await send(drain(name));
}
