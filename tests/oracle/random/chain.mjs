import {
  bind, cancel, clearPolicy, consume, deadTo, depth, disconnect, drain, exchange, get, policy, purge, put, qos, queue, remove,
} from '../commands.mjs';
import { follow } from './clients.mjs';

/** Queues of both types chained by dead-lettering, while policies change and queues are deleted and declared again. */
export async function chain(dice, rawSend) {
  const { below, pick, maybe, times } = dice;
  const { send, client, holders, settle, letGo } = follow(dice, rawSend);
  const names = times(2 + below(2), (i) => `q${i}`);
  const ring = maybe(25, true);
  const named = maybe(35, true);
  const types = {};
  const policies = new Set();

  const limits = (name) => ({
    'max-length': maybe(55, below(5)),
    'max-length-bytes': maybe(12, 6 + below(12)),
    overflow: maybe(30, pick('drop-head', 'reject-publish', 'reject-publish-dlx')),
    'delivery-limit': maybe(types[name] === 'quorum' ? 50 : 0, pick(-1, 0, 1, 1, 2)),
  });
  const onward = (name) => {
    const next = names[names.indexOf(name) + 1] ?? (ring && names[0]);
    return next ? { ...deadTo(next), ...(named && { 'x-dead-letter-exchange': 'dlx' }) } : {};
  };
  const declare = async (name) => {
    const type = (types[name] = pick('classic', 'classic', 'quorum'));
    await send(queue(name, {
      'x-queue-type': type,
      ...Object.fromEntries(Object.entries(limits(name)).map(([key, value]) => [`x-${key}`, value])),
      ...maybe(90, onward(name)),
      'x-max-priority': maybe(type === 'classic' ? 35 : 0, pick(1, 3, 9)),
      'x-single-active-consumer': maybe(15, true),
      'x-message-ttl': maybe(type === 'classic' ? 8 : 0, 0),
    }));
    if (named) await send(bind('dlx', name, name));
  };
  const changePolicy = (name) => {
    const operator = maybe(25, true);
    const title = `${operator ? 'cap' : 'limits'}-${name}`;
    if (maybe(50, true) && policies.delete(title)) return send(clearPolicy(title, { operator }));
    policies.add(title);
    const unsuitable = maybe(10, { 'delivery-limit': 2 });
    return send(policy(title, `^${name}$`, { ...limits(name), 'max-length': below(5), ...unsuitable }, { operator }));
  };

  if (named) await send(exchange('dlx', 'direct'));
  for (const name of names) await declare(name);
  for (let i = 0; i < 34; i++) {
    const name = pick(names[0], ...names);
    const consumer = `${name}-${pick('a', 'b')}`;
    const roll = below(100);
    if (roll < 36) {
      await send(put(name, `m${i}${'.'.repeat(below(4))}`, { priority: maybe(50, below(10)), client: maybe(15, 'other') }));
    } else if (roll < 62 && holders().length) {
      await settle(ring ? 0 : 25);
    } else if (roll < 72) {
      await send(get(name, { client: pick(`${name}-get`, consumer), auto_ack: maybe(15, true) }));
    } else if (roll < 83 && !client(consumer).consuming) {
      await send(qos(consumer, pick(0, 1, 1, 1, 2, 3), { global: maybe(types[name] === 'classic' ? 10 : 0, true) }));
      await send(consume(consumer, name, { auto_ack: maybe(types[name] === 'classic' ? 12 : 0, true), arguments: maybe(25, { 'x-priority': below(3) - 1 }) }));
    } else if (roll < 87) {
      await send(client(consumer).consuming && below(2) ? cancel(consumer) : disconnect(pick(consumer, ...holders())));
    } else if (roll < 93) {
      await changePolicy(name);
    } else if (roll < 95) {
      await send(remove(name));
      await send(put(names[0], `m${i}`, { mandatory: true }));
      await letGo(name);
      await declare(name);
    } else {
      await send(roll < 96 ? purge(name) : depth(name));
    }
  }
  for (const name of names) {
    await send(depth(name));
    await send(drain(name));
  }
}
