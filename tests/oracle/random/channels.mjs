import {
  REPLY_TO, ack, as, close, commit, confirms, consume, deadTo, depth, drain, get, nack, on, open, put, qos, queue, recover, reject, replyAddress, rollback, transact,
} from '../commands.mjs';

/** One connection whose channels each work on a queue of their own, in any mode, and ask for direct replies. */
export async function channels({ below, pick, maybe, times }, rawSend) {
  const states = times(2 + below(2), () => ({ held: [] }));
  let addresses = 0;

  async function send(number, command) {
    const state = states[number - 1];
    const outcome = await rawSend(as('app', on(number, command))[0]);
    for (const { consumer, delivery_tag } of outcome.deliveries ?? []) states[consumer.replace('worker', '') - 1]?.held.push(delivery_tag);
    if (outcome.message) state.held.push(outcome.message.delivery_tag);
    state.isOpen = true;
    if (outcome.error || command === close) states[number - 1] = { held: [] };
    return outcome;
  }

  const properties = () => ({
    correlation_id: maybe(30, `c${below(9)}`), message_id: maybe(30, `id${below(9)}`), timestamp: maybe(20, below(2 ** 30)), type: maybe(20, 'order'),
    delivery_mode: pick(undefined, 1, 2), without_headers: maybe(20, true), user_id: maybe(10, pick('guest', 'guest', 'other')), mandatory: maybe(30, true),
  });

  function settlement(state) {
    const [tag, multiple] = [pick(...state.held), maybe(25, true)];
    const command = pick(ack('app', tag, { multiple }), nack('app', tag, !below(2), { multiple }), reject('app', tag, !below(2)));
    // A few tags stay, to be settled again after a rollback or refused as unknown.
    if (below(8)) state.held = state.held.filter((other) => (command.multiple ? other > tag : other !== tag));
    return command;
  }

  async function request(number, state) {
    if (!state.address) await send(number, consume('app', REPLY_TO, { consumer: `replies${number}`, auto_ack: true }));
    await send(number, put('requests', 'request', { reply_to: REPLY_TO }));
    state.address ??= ++addresses;
  }

  await rawSend(queue('requests'));
  await rawSend(drain('requests'));
  for (const number of times(states.length, (i) => i + 1)) {
    await rawSend(queue(`dead${number}`));
    await rawSend(queue(`q${number}`, { 'x-queue-type': pick('classic', 'quorum'), ...deadTo(`dead${number}`) }));
    for (const body of times(below(5), (i) => `early${i}`)) await rawSend(put(`q${number}`, body, properties()));
  }
  for (let step = 0; step < 45; step++) {
    const number = 1 + below(states.length);
    const [state, name] = [states[number - 1], `q${number}`];
    const roll = below(100);
    if (!state.isOpen && below(4)) {
      await send(number, open);
      state.isTransactional = below(3) > 0;
      if (state.isTransactional) await send(number, transact);
    } else if (!state.isConsuming && roll < 30) {
      await send(number, qos('app', 1 + below(3)));
      state.isConsuming = true;
      await send(number, consume('app', name, { consumer: `worker${number}` }));
    } else if (state.held.length && roll < 55) {
      await send(number, settlement(state));
    } else if (roll < 70) {
      await send(number, put(pick(name, name, 'nowhere'), `m${step}`, properties()));
    } else if (roll < 88 && state.isTransactional) {
      await send(number, pick(commit, commit, rollback));
    } else if (roll < 80) {
      await request(number, state);
    } else if (roll < 88 && addresses) {
      await rawSend(put(replyAddress(1 + below(addresses)), `reply${step}`, { mandatory: maybe(50, true) }));
    } else {
      const command = pick(get(name), get(name), recover, close, state.isTransactional ? confirms : commit);
      if (command === recover) state.held = [];
      await send(number, command);
    }
  }
  for (const number of times(states.length, (i) => i + 1)) {
    await send(number, close);
    await rawSend(depth(`q${number}`));
    await rawSend(drain(`dead${number}`));
  }
}
