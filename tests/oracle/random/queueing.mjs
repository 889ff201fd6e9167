import {
  ack, cancel, consume, deadTo, depth, disconnect, drain, nack, policy, put, qos, queue, reject,
} from '../commands.mjs';

/** One queue with limits, and competing consumers. */
export async function queueing({ below, pick, maybe, times }, rawSend, type) {
  const classic = type === 'classic';
  const limits = {
    'max-length': maybe(45, 1 + below(5)),
    'max-length-bytes': maybe(15, 8 + below(12)),
    overflow: maybe(35, classic ? pick('drop-head', 'reject-publish', 'reject-publish-dlx') : pick('drop-head', 'reject-publish')),
    'delivery-limit': classic ? undefined : maybe(60, 1 + below(3)),
  };
  const byPolicy = maybe(25, true) && Object.values(limits).some(Boolean);
  const asArguments = Object.fromEntries(Object.entries(byPolicy ? {} : limits).map(([name, value]) => [`x-${name}`, value]));
  const prioritised = maybe(40, true);

  // Per client: whether it consumes, and the delivery tags that it holds.
  const clients = times(1 + below(3), (i) => ({ name: `c${i}`, held: [] }));
  const send = async (command) => {
    const outcome = await rawSend(command);
    for (const { consumer, delivery_tag } of outcome.deliveries ?? []) clients.find((c) => c.name === consumer)?.held.push(delivery_tag);
    return outcome;
  };

  await send(queue('dead'));
  if (byPolicy) await send(policy('limits', '^q$', limits));
  await send(queue('q', {
    'x-queue-type': type, ...asArguments, ...maybe(85, deadTo('dead')),
    'x-max-priority': classic && prioritised ? pick(2, 5, 10) : undefined,
    'x-single-active-consumer': maybe(10, true),
  }));

  for (let i = 0; i < 32; i++) {
    const client = pick(...clients);
    const { name, held } = client;
    const roll = below(100);
    if (roll < 42) {
      await send(put('q', `m${i}${'.'.repeat(below(4))}`, { priority: prioritised && maybe(80, below(10)) }));
    } else if (roll < 80 && held.length) {
      const tag = pick(...held);
      const multiple = maybe(20, true);
      const command = pick(ack(name, tag, { multiple }), nack(name, tag, true, { multiple }), nack(name, tag, false, { multiple }), reject(name, tag, !below(2)));
      client.held = held.filter((other) => (command.multiple ? other > tag : other !== tag));
      await send(command);
    } else if (roll < 88 && !client.consuming) {
      client.consuming = true;
      await send(qos(name, pick(0, 1, 1, 1, 2, 3)));
      await send(consume(name, 'q', { arguments: maybe(15, { 'x-priority': 1 + below(2) }) }));
    } else if (roll >= 96 && client.consuming) {
      // Only a lost connection ends a consumer here: reusing a cancelled tag is a rule of its own.
      Object.assign(client, { consuming: false, held: [] });
      if (maybe(30, true)) await send(cancel(name));
      await send(disconnect(name));
    } else if (roll >= 90) {
      await send(depth('q'));
    }
  }
  for (const { name, consuming } of clients) if (consuming) await send(cancel(name));
  await send(drain('q'));
  await send(drain('dead'));
}
