import { clearPolicy, deadTo, drain, get, nack, policy, put, queue, wait } from '../commands.mjs';

/** TTLs beside priorities, limits and a changing policy. Every deadline is 500 ms from the end of any wait. */
export async function expiry({ below, pick, maybe }, send, type) {
  const relay = maybe(35, true);
  await send(queue('dead'));
  await send(drain('dead'));
  // The relay has no priorities: an arrival that jumps its queue would race the expiry due at the same instant.
  if (relay) await send(queue('relay', { 'x-message-ttl': 1000, ...deadTo('dead') }));
  await send(queue('q', {
    'x-queue-type': type, ...deadTo(relay ? 'relay' : 'dead'),
    'x-message-ttl': maybe(40, pick(1500, 2500)),
    // What reaches the relay between two waits would run out at the end of the next.
    'x-max-length': maybe(relay ? 0 : 25, 2 + below(3)),
    'x-max-priority': maybe(type === 'classic' ? 65 : 0, pick(1, 5, 9)),
  }));
  const held = [];
  let count = 0;
  let limited = false;
  for (let second = 0; second < 5; second++) {
    // A policy sends overdue messages to the relay between two waits, and they would run out at the end of the next.
    if (second && maybe(15, true) && !(relay && type === 'classic')) {
      limited = !limited;
      await send(limited ? policy('ttl', '^q$', { 'message-ttl': pick(500, 1500) }) : clearPolicy('ttl'));
    } else {
      for (let i = second ? below(4) : 3; i > 0; i--) {
        const roll = count && !relay ? below(100) : 0;
        if (roll < 65) await send(put('q', `m${count++}`, { expiration: maybe(70, pick('500', '1500', '2500')), priority: maybe(70, below(10)) }));
        else if (roll < 85 && held.length) await send(nack('main', held.pop(), below(4) > 0));
        else held.push(...[(await send(get('q'))).message?.delivery_tag ?? []].flat());
      }
    }
    await send(wait(1000));
  }
  await send(drain('q'));
}
