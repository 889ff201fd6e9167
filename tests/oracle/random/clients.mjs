import { ack, disconnect, nack, reject } from '../commands.mjs';

/** Follows what each client holds, so that a generator can settle it. A consumer's tag is its client's name. */
export function follow({ below, pick, maybe }, rawSend) {
  const clients = new Map();
  const client = (name = 'main') => clients.get(name) ?? clients.set(name, { held: [] }).get(name);

  async function send(command) {
    const sender = client(command.client);
    if (command.op === 'consume') Object.assign(sender, { consuming: true, autoAck: command.auto_ack });
    const outcome = await rawSend(command);
    for (const { consumer, delivery_tag } of outcome.deliveries ?? []) {
      if (!client(consumer).autoAck) client(consumer).held.push(delivery_tag);
    }
    if (outcome.message && !command.auto_ack) sender.held.push(outcome.message.delivery_tag);
    for (const consumer of outcome.cancelled ?? []) client(consumer).consuming = false;
    if (command.op === 'cancel') sender.consuming = false;
    if (command.op === 'disconnect' || outcome.error?.text) clients.delete(command.client ?? 'main');
    return outcome;
  }

  const holders = () => [...clients].filter(([, { held }]) => held.length).map(([name]) => name);

  /** Acknowledges, requeues or rejects something that is held. */
  function settle(multiplePercent = 20) {
    const name = pick(...holders());
    const holder = client(name);
    const tag = pick(...holder.held);
    const multiple = maybe(multiplePercent, true);
    const command = pick(ack(name, tag, { multiple }), nack(name, tag, true, { multiple }), nack(name, tag, false, { multiple }), reject(name, tag, !below(2)));
    holder.held = holder.held.filter((other) => (command.multiple ? other > tag : other !== tag));
    return send(command);
  }

  /**
   * Disconnects whoever holds a message of `queue`, ahead of declaring it again. The broker would apply a tag of the
   * old queue to the new one, which can crash it: docs/fidelity.md lists that as not modelled.
   */
  async function letGo(queue) {
    for (const name of holders()) if (name.startsWith(`${queue}-`)) await send(disconnect(name));
  }

  return { send, client, holders, settle, letGo };
}
