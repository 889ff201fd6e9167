import { cancel, consume, disconnect, put, qos, stream } from '../commands.mjs';
import { follow } from './clients.mjs';

/** Readers that join a stream at various offsets. */
export async function streaming(dice, rawSend) {
  const { below, pick, maybe } = dice;
  const { send, client, holders, settle } = follow(dice, rawSend);
  await send(stream('s'));
  for (let i = 0; i < 28; i++) {
    const name = pick('a', 'b', 'c');
    const roll = below(100);
    if (roll < 40) {
      await send(put('s', `m${i}`, { priority: maybe(20, below(10)), persistent: maybe(30, true), headers: maybe(20, { n: i }) }));
    } else if (roll < 70 && holders().length) {
      await settle();
    } else if (!client(name).consuming) {
      await send(qos(name, 1 + below(4)));
      await send(consume(name, 's', { arguments: { 'x-stream-offset': pick(undefined, 'first', 'first', 'last', 'next', below(8), '1h') } }));
    } else if (roll >= 90) {
      await send(pick(cancel(name), disconnect(name)));
    }
  }
}
