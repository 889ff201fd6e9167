import {
  bind, cancel, consume, depth, disconnect, exchange, get, link, publish, purge, queue, remove,
} from '../commands.mjs';
import { follow } from './clients.mjs';

/** Declarations, redeclarations and deletes with every flag, many of them refused. */
export async function lifecycle(dice, rawSend) {
  const { below, pick, maybe } = dice;
  const { send, client, holders, settle, letGo } = follow(dice, rawSend);
  const someExchange = () => pick('x0', 'x0', 'x1', 'x2');
  const declareExchange = (name) => exchange(name, pick('fanout', 'fanout', 'direct'), {
    durable: below(8) > 0, auto_delete: maybe(30, true), internal: maybe(8, true), arguments: maybe(20, { 'alternate-exchange': someExchange() }),
  });
  const declareQueue = (name) => queue(name, {
    'x-queue-type': maybe(30, pick('classic', 'quorum', 'quorum')),
    'x-max-length': maybe(15, pick(2, 3, 3, -1)),
    'x-message-ttl': maybe(10, pick(600000, 900000, '1')),
    'x-expires': maybe(8, 600000),
    'x-dead-letter-exchange': maybe(8, 'nowhere'),
    'x-single-active-consumer': maybe(10, true),
  }, { client: `${name}-a`, durable: below(8) > 0, exclusive: maybe(12, true), auto_delete: maybe(25, true) });

  const bindings = [];
  const addBinding = (name) => {
    const key = pick('k', 'k', 'l');
    bindings.push(below(4) ? bind(someExchange(), name, key, undefined, { client: `${name}-a` }) : link(someExchange(), someExchange(), key));
    return send(bindings.at(-1));
  };
  for (const name of ['x0', 'x1']) await send(declareExchange(name));
  for (const name of ['q0', 'q1']) {
    await send(declareQueue(name));
    await addBinding(name);
  }
  for (let i = 0; i < 32; i++) {
    const name = pick('q0', 'q1');
    const user = `${name}-${pick('a', 'a', 'b')}`;
    const roll = below(100);
    if (roll < 24) await send(publish(...pick([someExchange(), 'k'], ['', name]), `m${i}`, { mandatory: true }));
    else if (roll < 34 && holders().length) await settle();
    else if (roll < 40) await send(get(name, { client: user }));
    else if (roll < 50) await send(client(user).consuming ? cancel(user) : consume(user, name, { exclusive: maybe(20, true) }));
    else if (roll < 56) await send(disconnect(user));
    else if (roll < 66) await addBinding(name);
    else if (roll < 71) await send({ ...pick(...bindings), op: 'unbind' });
    else if (roll < 81) await letGo(name).then(() => send(declareQueue(name)));
    else if (roll < 87) await send(declareExchange(someExchange()));
    else if (roll < 92) await send(remove(name, { if_unused: maybe(30, true), if_empty: maybe(30, true) }));
    else if (roll < 95) await send({ op: 'exchange.delete', name: someExchange(), if_unused: maybe(40, true) });
    else await send(pick(purge(name), depth(name), depth(name)));
  }
  for (const name of ['q0', 'q1']) await send(depth(name, { client: `${name}-a` }));
}
