import { bind, drain, exchange, link, publish, queue, unbind } from '../commands.mjs';

/** A web of exchanges of the four standard types. */
export async function routing({ below, pick, maybe, times }, send) {
  const key = (...wild) => times(pick(0, 1, 1, 1, 2, 2, 2, 3, 4), () => pick('a', 'a', 'a', 'b', 'b', '', ...wild)).join('.');
  const headers = () => ({ k: maybe(60, pick('1', 1, null)), l: maybe(40, pick('u', true)), 'x-m': maybe(30, 'v') });
  const exchanges = times(2 + below(3), (i) => ({ name: `x${i}`, type: pick('topic', 'topic', 'topic', 'direct', 'headers', 'fanout') }));
  const queues = times(3 + below(3), (i) => `q${i}`);
  for (const { name, type } of exchanges) {
    await send(exchange(name, type, { arguments: maybe(35, { 'alternate-exchange': pick(...exchanges).name }) }));
  }
  for (const name of queues) await send(queue(name));

  const bindings = times(5 + below(7), () => {
    const { name, type } = pick(...exchanges);
    const rule = type === 'headers' ? { ...headers(), 'x-match': pick(undefined, 'all', 'any', 'all-with-x', 'any-with-x') } : undefined;
    const bindingKey = type === 'topic' ? key('*', '*', '#', '#') : key();
    return below(4) ? [bind, name, pick(...queues), bindingKey, rule] : [link, name, pick(...exchanges).name, bindingKey, rule];
  });
  for (const [make, ...args] of bindings) await send(make(...args));
  for (let i = 0; i < 14; i++) {
    const [make, ...args] = pick(...bindings);
    if (make === bind && maybe(10, true)) await send(unbind(...args));
    const extra = { CC: maybe(10, [key()]), BCC: maybe(5, [key()]) };
    await send(publish(pick(...exchanges).name, key(), `m${i}`, { mandatory: true, headers: { ...headers(), ...extra } }));
  }
  for (const name of queues) await send(drain(name));
}
