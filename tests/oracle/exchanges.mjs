// The exchange types that pick one binding or keep a history. The broker needs
// ORACLE_PLUGINS=rabbitmq_random_exchange,rabbitmq_recent_history_exchange. A random choice cannot be recorded.
import { bind, depth, drain, exchange, link, named, publish, queue, quorum, script, unbind } from './commands.mjs';

const send = (name, ...bodies) => bodies.map((body) => publish(name, 'k', body, { mandatory: true }));
const history = (name, length) => exchange(name, 'x-recent-history', { arguments: { 'x-recent-history-length': length } });

const cases = [
  script('random/one-binding', 'Keys count for nothing', exchange('x', 'x-random'), send('x', 'm1'), queue('q'), bind('x', 'q', 'other'), send('x', 'm2'),
    unbind('x', 'q', 'other'), send('x', 'm3'), drain('q')),
  script('random/one-copy', 'Only one of two ways is taken', exchange('x', 'x-random'), queue('q'), ['a', 'b'].map((name) => [exchange(name, 'fanout'), link('x', name), bind(name, 'q')]),
    send('x', 'm1', 'm2'), drain('q')),
  script('local-random/bindings', 'Only classic queues, and no key', exchange('x', 'x-local-random'), exchange('y', 'fanout'), queue('q'), quorum('qq'), send('x', 'm1'),
    bind('x', 'q', 'k'), bind('x', 'qq'), link('x', 'y'), link('x', 'y', 'k'), bind('x', 'q'), send('x', 'm2'), drain('q')),
  script('recent-history/replays', 'A new binding gets the latest messages, once', history('x', 2), queue('a'), quorum('b'), send('x', 'm1', 'm2', 'm3'), bind('x', 'a'),
    bind('x', 'a'), send('x', 'm4'), bind('x', 'b'), bind('x', 'a', 'other'), drain('a'), drain('b')),
  script('recent-history/default-length', 'Twenty are kept', history('x'), queue('q'), send('x', ...Array.from({ length: 22 }, (_, i) => `m${i}`)), bind('x', 'q'), depth('q')),
  script('recent-history/no-store', 'A header keeps a message out', history('x'), queue('q'),
    [true, false, 'true'].map((value) => publish('x', 'k', `m-${value}`, { headers: { 'x-recent-history-no-store': value } })), bind('x', 'q'), drain('q')),
  script('recent-history/between-exchanges', 'It keeps what passes through, and replays to an exchange', exchange('in', 'fanout'), history('x'), exchange('out', 'fanout'), queue('q'),
    link('in', 'x'), bind('out', 'q'), send('in', 'm1'), link('x', 'out'), drain('q')),
  script('recent-history/order-to-exchange', 'The order of a replay to an exchange', history('x'), exchange('out', 'fanout'), queue('q'), bind('out', 'q'), send('x', 'm1', 'm2', 'm3'), link('x', 'out'), drain('q')),
  script('recent-history/deleted', 'The history goes with the exchange', history('x'), send('x', 'm1'), { op: 'exchange.delete', name: 'x' }, history('x'), queue('q'), bind('x', 'q'), depth('q')),
  script('recent-history/length', 'Which lengths are refused', [0, -1, '5', 1.5].map((length) => history('x', length))),
  script('hash/property', 'Which properties are refused', ['message_id', 'priority', ''].map((name, i) => exchange(`x${i}`, 'x-consistent-hash', { arguments: { 'hash-property': name } })),
    exchange('both', 'x-consistent-hash', { arguments: { 'hash-property': 'timestamp', 'hash-header': 'h' } })),
];

export default named(cases.map((one) => ({ ...one, plugins: true })));
