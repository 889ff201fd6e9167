// What real topologies use beyond plain queues: node record.mjs extensions.mjs [NAME_PATTERN]
import {
  ack, as, bind, clearPolicy, consume, deadTo, depth, drain, exchange, get, link, nack, named, policy, publish, purge, put, puts,
  qos, queue, quorum, reject, remove, restart, script, stream, tenant, unbind, wait,
} from './commands.mjs';

const mandatory = { mandatory: true };
const operator = { operator: true };
const toExchanges = { 'apply-to': 'exchanges' };
const parameter = (component) => (name, value, vhost) => ({ op: 'parameter.set', component, name, value, vhost });
const clearParameter = (component, name) => ({ op: 'parameter.clear', component, name });
const uri = (vhost) => `amqp:///${encodeURIComponent(vhost)}`;

const administration = [
  script('operator/caps', 'The lowest of argument, policy and operator policy applies, and the policy\'s other keys stay.',
    queue('dead'), queue('q1', { 'x-max-length': 5 }), queue('q2', { 'x-max-length': 1 }), policy('p', '^q', { 'max-length': 4, 'dead-letter-exchange': '', 'dead-letter-routing-key': 'dead' }),
    policy('p', '^q', { 'max-length': 2 }, operator), puts('q1', 5), puts('q2', 2), depth('q1'), depth('q2'), depth('dead'), clearPolicy('p', operator), puts('q1', 3), depth('q1')),
  script('operator/overflow', 'An operator policy\'s overflow beats the policy\'s, but not a classic queue\'s argument.',
    queue('q1'), queue('q2', { 'x-overflow': 'drop-head' }), policy('p', '^q', { 'max-length': 1, overflow: 'drop-head' }), policy('o', '^q', { overflow: 'reject-publish' }, operator),
    puts('q1', 2), puts('q2', 2)),
  script('operator/delivery-limit', 'An operator policy limits a queue that asked for no limit.',
    quorum('q', { 'x-delivery-limit': -1 }), policy('o', '^q$', { 'delivery-limit': 1 }, operator), put('q', 'm1'), consume('a', 'q'), nack('a', 1, true), nack('a', 2, true), depth('q')),
  script('operator/refused', 'An operator policy takes only limits.',
    policy('a', 'q', { 'dead-letter-exchange': 'x' }, operator), policy('b', 'q', {}, operator), policy('c', 'q', { expires: 0 }, operator), clearPolicy('none', operator), clearPolicy('none')),
  script('vhost/default-queue-type', 'The default type applies where the flags allow it, and a redeclaration must agree with it.',
    tenant('safe', { default_queue_type: 'quorum' }),
    as('safe', queue('q'), queue('q', { 'x-queue-type': 'classic' }), quorum('q'), queue('p', { 'x-max-priority': 5 }), queue(''), queue('c', { 'x-queue-type': 'classic' }), queue('c'),
      [{ durable: false }, { exclusive: true }, { auto_delete: true }].map((flags, i) => [queue(`t${i}`, undefined, flags), queue(`t${i}`, { 'x-queue-type': 'quorum' }, flags)]))),
];

const keeping = (target, more) => ({ ...deadTo(target), 'x-dead-letter-strategy': 'at-least-once', 'x-overflow': 'reject-publish', ...more });
const rejectNext = (name, tag) => [get(name), reject('main', tag, false)];
const atLeastOnce = [
  script('at-least-once/delivers', 'With a route, it looks like any dead-lettering.',
    queue('dead'), quorum('q', keeping('dead', { 'x-delivery-limit': 0 })), puts('q', 2), put('q', 'm3', { expiration: '500' }), rejectNext('q', 1), get('q'), nack('main', 2, true), wait(1000), drain('dead')),
  script('at-least-once/keeps', 'A dead letter with no route stays and counts towards the limit; a policy change retries it.',
    quorum('q', keeping('dead', { 'x-max-length': 2 })), puts('q', 2), rejectNext('q', 1), rejectNext('q', 2), depth('q'), puts('q', 2), purge('q'), queue('dead'), depth('dead'),
    policy('p', '^q$', { 'max-length-bytes': 1000 }), drain('dead'), put('q', 'after')),
  script('at-least-once/missing-exchange', 'A missing exchange loses nothing either.',
    queue('dead'), quorum('q', keeping('dead', { 'x-dead-letter-exchange': 'dlx' })), put('q', 'm1'), rejectNext('q', 1), exchange('dlx', 'fanout'), bind('dlx', 'dead'), depth('dead'),
    policy('p', '^q$', { 'max-length': 9 }), drain('dead')),
  script('at-least-once/full-target', 'A full quorum queue refuses these dead letters, unlike ordinary ones.',
    quorum('dead', { 'x-max-length': 1, 'x-overflow': 'reject-publish' }), quorum('q', keeping('dead')), puts('q', 4), [1, 2, 3, 4].map((tag) => rejectNext('q', tag)), depth('dead'), drain('dead'),
    policy('p', '^q$', { 'max-length': 9 })),
  script('at-least-once/needs-reject-publish', 'With drop-head it falls back to at-most-once.',
    quorum('q', keeping('dead', { 'x-overflow': 'drop-head' })), put('q', 'm1'), rejectNext('q', 1), queue('dead'), policy('p', '^q$', { 'max-length': 9 }), depth('dead')),
  script('at-least-once/switched-off', 'Going back to at-most-once drops what was kept.',
    quorum('q', keeping('dead')), put('q', 'm1'), rejectNext('q', 1), queue('dead'), policy('p', '^q$', { overflow: 'drop-head' }), clearPolicy('p'), depth('dead')),
];

const read = (client, prefetch, offset) => [qos(client, prefetch), consume(client, 's', { arguments: { 'x-stream-offset': offset } })];
const streams = [
  script('stream/offsets', 'Each reader starts where it asks, by default after the end.',
    stream('s'), puts('s', 3), ['first', 'last', 'next', 1, 9, undefined, '1h'].map((offset, i) => read(`c${i}`, 10, offset)), put('s', 'm4')),
  script('stream/replay', 'Settling in any way only makes room; the message stays for the next reader.',
    stream('s'), puts('s', 4), read('a', 1, 'first'), ack('a', 1), nack('a', 2, true), reject('a', 3, false), read('b', 9, 0)),
  script('stream/by-age', 'An interval starts at the first message that young.', stream('s'), put('s', 'old'), wait(3000), put('s', 'new'), read('a', 9, '2s')),
  script('stream/properties', 'What a message keeps in a stream.',
    exchange('x', 'fanout'), stream('s'), bind('x', 's'), queue('q', deadTo('s')),
    publish('x', 'k', 'm1', { priority: 3, persistent: true, expiration: '1', headers: { n: 1, t: 'a', list: [1], table: { a: 1 }, 'x-list': ['a'], 'x-own': 'v', CC: ['c'] } }),
    put('q', 'm2', { expiration: '90000' }), rejectNext('q', 1), read('a', 9, 'first')),
  script('stream/refusals', 'What a stream does not do.',
    stream('s'), get('s'), purge('s'), consume('a', 's'), qos('a', 1), consume('a', 's', { auto_ack: true }), read('a', 1, '1soon'), qos('a', 1), consume('a', 's', { arguments: { 'x-priority': 1 } }),
    queue('q'), consume('a', 'q', { arguments: { 'x-stream-offset': 0 } }), [{ 'x-message-ttl': 1 }, { 'x-max-length': 1 }, { 'x-max-age': '7d' }, { 'x-max-age': 7 }].map((args, i) => stream(`s${i}`, args)),
    queue('t', { 'x-queue-type': 'stream' }, { durable: false }), stream('s', { 'x-max-age': '7D' }), stream('')),
  script('stream/delete', 'Deleting a stream cancels its readers, whatever the flags.', stream('s'), puts('s', 2), read('a', 1, 'first'), remove('s', { if_unused: true })),
  script('stream/retention-by-size', 'Whole segments go, once the stream is over its size.',
    stream('s', { 'x-max-length-bytes': 6200, 'x-stream-max-segment-size-bytes': 1500 }), Array.from({ length: 9 }, (_, i) => put('s', `m${i}`.padEnd(1000, '.'))), wait(2000), read('a', 1, 'first')),
  script('stream/retention-by-age', 'Old segments go when a new one opens.',
    stream('s', { 'x-max-age': '2s', 'x-stream-max-segment-size-bytes': 50 }), puts('s', 2), wait(3500), put('s', 'new'), put('s', 'newer'), wait(500), read('a', 9, 'first')),
  script('stream/restart', 'A stream keeps everything.', stream('s'), puts('s', 2), restart, wait(3000), read('a', 9, 'first')),
];

const shovel = (name, from, to, value) => parameter('shovel')(name, { 'src-uri': uri(from), 'dest-uri': uri(to), ...value });
const shovels = [
  script('shovel/queue-to-queue', 'A shovel declares its queues, consumes from one and publishes to the other.',
    tenant('far'), queue('in'), puts('in', 2, { priority: 1, persistent: true, headers: { n: 1 } }), shovel('s', '/', 'far', { 'src-queue': 'in', 'dest-queue': 'out' }), wait(2000),
    depth('in'), as('far', drain('out')), put('in', 'm3'), clearParameter('shovel', 's'), wait(1000), put('in', 'm4'), depth('in')),
  script('shovel/exchange-to-exchange', 'From an exchange it binds a queue of its own; the key is kept unless replaced.',
    tenant('far'), as('far', queue('all'), bind('amq.topic', 'all', 'order.#'), drain('all')),
    shovel('keep', '/', 'far', { 'src-exchange': 'amq.topic', 'src-exchange-key': '*.paid', 'dest-exchange': 'amq.topic' }),
    shovel('replace', '/', 'far', { 'src-exchange': 'amq.direct', 'src-exchange-key': 'k', 'dest-exchange': 'amq.topic', 'dest-exchange-key': 'order.k' }), wait(2000),
    ['order.paid', 'order.sent', 'fee.paid'].map((key) => publish('amq.topic', key, key, mandatory)), publish('amq.direct', 'k', 'm')),
  script('shovel/same-address', 'With no destination, it publishes to the exchange and key that the message came with.',
    tenant('far'), as('far', queue('in')), shovel('s', '/', 'far', { 'src-queue': 'in' }), wait(2000), put('in', 'm1'), as('far', drain('in'))),
  script('shovel/dead-letters', 'A shovelled dead letter keeps x-death as a plain header.',
    queue('q', deadTo('dead')), shovel('s', '/', '/', { 'src-queue': 'dead', 'dest-queue': 'out' }), wait(2000), put('q', 'm1'), rejectNext('q', 1), drain('out')),
  script('shovel/delete-after', 'It can move what is there, or a number, and end.',
    ['a', 'b'].map((name) => [queue(name), puts(name, 3)]), shovel('a', '/', '/', { 'src-queue': 'a', 'dest-queue': 'a2', 'src-delete-after': 'queue-length' }),
    shovel('b', '/', '/', { 'src-queue': 'b', 'dest-queue': 'b2', 'src-delete-after': 2 }), wait(2000), put('a', 'late'), ['a', 'a2', 'b', 'b2'].map((name) => depth(name)), clearParameter('shovel', 'a')),
  script('shovel/full-destination', 'What the destination refuses goes back to the source, until there is room.',
    queue('out', { 'x-max-length': 1, 'x-overflow': 'reject-publish' }), shovel('s', '/', '/', { 'src-queue': 'in', 'dest-queue': 'out' }), wait(2000), puts('in', 2),
    get('out', { auto_ack: true }), wait(2000), depth('out'), depth('in')),
  script('shovel/missing-exchange', 'Nothing is lost while the destination is missing.',
    queue('in'), queue('out'), shovel('s', '/', '/', { 'src-queue': 'in', 'dest-exchange': 'x', 'reconnect-delay': 1 }), wait(2000), put('in', 'm1'), wait(500), exchange('x', 'fanout'), bind('x', 'out'), wait(8000), drain('out')),
  script('shovel/refused', 'Bad shovels are refused.',
    shovel('a', '/', '/', {}), shovel('b', '/', '/', { 'src-queue': 'q', 'src-exchange': 'x' }), shovel('c', '/', '/', { 'src-queue': 'q', 'dest-queue': 'r', 'dest-exchange': 'x' }),
    shovel('d', '/', '/', { 'src-queue': 'q', 'ack-mode': 'never' }), parameter('shovel')('e', { 'src-queue': 'q' }), parameter('spade')('f', {})),
];

const upstream = (name, from, more, vhost) => parameter('federation-upstream')(name, { uri: uri(from), ...more }, vhost);
const federate = (vhost, definition = { 'federation-upstream-set': 'all' }) => policy('fed', '^x$', definition, { ...toExchanges, vhost });
const site = (name, key = '#') => [tenant(name), as(name, exchange('x', 'topic'), queue(name), bind('x', name, key))];
const depths = (...names) => names.map((name) => depth(name, { client: name }));
const federation = [
  script('federation/counts-as-routed', 'A link is a binding upstream: it satisfies mandatory, and follows the bindings downstream.',
    site('down', 'a'), upstream('u', '/', {}, 'down'), federate('down'), wait(3000), publish('x', 'a', 'm1', mandatory), publish('x', 'b', 'm2', mandatory),
    as('down', bind('x', 'down', 'b'), unbind('x', 'down', 'a')), wait(500), publish('x', 'a', 'm3', mandatory), publish('x', 'b', 'm4', mandatory),
    clearPolicy('fed', { vhost: 'down' }), wait(1000), publish('x', 'b', 'm5', mandatory), as('down', drain('down'))),
  ...[1, 2].map((hops) => script(`federation/max-hops-${hops}`, 'Messages, and the bindings that ask for them, cross at most so many links.',
    site('a'), site('b', 'own'), site('c'), upstream('u', 'a', { 'max-hops': hops }, 'b'), upstream('u', 'b', { 'max-hops': hops }, 'c'), federate('b'), wait(2000), federate('c'), wait(3000),
    as('a', publish('x', 'k', 'm1', mandatory), publish('x', 'own', 'm2')), wait(1000), depths('b', 'c'))),
  script('federation/both-ways', 'A message does not return to a vhost that it came from.',
    site('a'), site('b'), upstream('u', 'a', { 'max-hops': 5 }, 'b'), upstream('u', 'b', { 'max-hops': 5 }, 'a'), federate('a'), federate('b'), wait(3000), as('a', publish('x', 'k', 'm1')), depths('a', 'b')),
  script('federation/choosing-upstreams', 'By name, by pattern, or by a set that may override the exchange.',
    site('a'), site('b'), site('down'), upstream('ua', 'a', {}, 'down'), upstream('ub', 'b', {}, 'down'),
    parameter('federation-upstream-set')('set', [{ upstream: 'ua', exchange: 'amq.topic' }], 'down'),
    [{ 'federation-upstream': 'ua' }, { 'federation-upstream-pattern': 'b$' }, { 'federation-upstream-set': 'set' }].map((definition) =>
      [federate('down', definition), wait(3000), as('a', publish('x', 'k', 'a'), publish('amq.topic', 'k', 'a2')), as('b', publish('x', 'k', 'b'))]), as('down', drain('down'))),
  script('federation/refused', 'Bad upstreams are refused.',
    parameter('federation-upstream')('a', {}), upstream('b', '/', { 'max-hops': 'two' }), upstream('c', '/', { colour: 'red' }), federate('/', { 'federation-upstream': 'a', 'federation-upstream-set': 'all' })),
];

const hashed = (weights, args) => [exchange('x', 'x-consistent-hash', { arguments: args }), weights.map((weight, i) => [queue(`q${i}`), bind('x', `q${i}`, String(weight))])];
const keys = (count) => Array.from({ length: count }, (_, i) => publish('x', `order-${i}`, `m${i}`, mandatory));
const drainAll = (count) => Array.from({ length: count }, (_, i) => drain(`q${i}`));
const hashing = [
  script('hash/keys-and-weights', 'Which queue each key reaches.', hashed([1, 2, 7]), keys(30), keys(3), drainAll(3)),
  script('hash/ring-changes', 'A queue\'s second binding adds nothing, and removing either removes the queue.',
    hashed([2, 2, 2]), bind('x', 'q0', '50'), keys(8), unbind('x', 'q0', '50'), keys(8), remove('q1'), keys(3), drain('q0'), drain('q2')),
  script('hash/header', 'Hashing a header of each type, or a missing one.',
    hashed([5, 5, 5, 5, 5], { 'hash-header': 'h' }), ['a', 'a long value of more than twelve bytes', '', 0, 7, -7, 2 ** 40, true, false, null, undefined].map((h, i) => publish('x', 'k', `m${i}`, { headers: { h } })), drainAll(5)),
  script('hash/property', 'Messages without the property all hash alike.', hashed([3, 3, 3], { 'hash-property': 'message_id' }), keys(3), drainAll(3)),
  script('hash/to-exchange', 'A destination may be an exchange, and an empty ring routes nothing.', hashed([]), keys(1), queue('q'), bind('amq.fanout', 'q'), link('x', 'amq.fanout', '1'), keys(1), drain('q')),
  script('hash/refused', 'Bad weights and arguments are refused.',
    hashed([1]), ['', 'a', '0', '-1', '1.5'].map((key) => bind('x', 'q0', key)),
    [{ 'hash-property': 'body' }, { 'hash-header': 'h', 'hash-property': 'timestamp' }].map((args) => exchange('y', 'x-consistent-hash', { arguments: args }))),
];

export default named(administration, atLeastOnce, streams, shovels, federation, hashing);
