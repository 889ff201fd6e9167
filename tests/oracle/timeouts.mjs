// Consumer timeouts on 3.13 and 4.2, where a channel looks at its oldest delivery once a minute. Each case takes minutes.
import { ack, consume, depth, drain, get, named, policy, put, qos, queue, quorum, script, stream, wait } from './commands.mjs';

const short = { 'x-consumer-timeout': 1000 };
const pastTheTick = [wait(55_000), wait(10_000)];

export default named(
  script('channel-timeout/classic', 'The channel closes at its next tick, and all that it held goes back', queue('q', short), queue('other'),
    put('q', 'm1'), put('other', 'm2'), consume('c', 'q'), get('other', { client: 'c' }), pastTheTick, depth('q'), drain('q'), drain('other'), ack('c', 1)),
  script('channel-timeout/quorum', 'By policy, on a quorum queue', policy('p', '^q$', { 'consumer-timeout': 2000 }), quorum('q'), put('q', 'm'), consume('c', 'q'), pastTheTick, drain('q')),
  script('channel-timeout/stream', 'On a stream', stream('s', short), put('s', 'm'), qos('c', 1), consume('c', 's', { arguments: { 'x-stream-offset': 'first' } }), pastTheTick),
  script('channel-timeout/get', 'The lower of argument and policy, after a get', policy('p', '^q$', { 'consumer-timeout': 3000 }), queue('q', { 'x-consumer-timeout': 900_000 }),
    put('q', 'm'), get('q'), pastTheTick, drain('q')),
  script('channel-timeout/late-policy', 'A policy applies to what is already held', queue('q'), put('q', 'm'), consume('c', 'q'), wait(5000),
    policy('p', '^q$', { 'consumer-timeout': 1000 }), wait(50_000), wait(10_000), drain('q')),
  script('channel-timeout/before-the-tick', 'A late ack is in time if it comes before the tick', queue('q', short), put('q', 'm'), consume('c', 'q'), wait(50_000), ack('c', 1), wait(15_000), depth('q')),
  script('channel-timeout/oldest-only', 'An older delivery with a longer timeout hides a newer one', queue('q', short), queue('other'), put('other', 'm1'), put('q', 'm2'),
    get('other'), get('q'), pastTheTick, depth('q')),
  script('channel-timeout/idle-channel', 'An idle channel starts its minute afresh', queue('q', short), consume('c', 'q'), wait(12_000), put('q', 'm'), pastTheTick, drain('q')),
  script('channel-timeout/consumer-argument', 'The consumer cannot set it', queue('q'), put('q', 'm'), consume('c', 'q', { arguments: short }), pastTheTick, depth('q')),
);
