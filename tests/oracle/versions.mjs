// Rules that differ among RabbitMQ 3.13, 4.2 and 4.3.
import {
  ack, bind, cancel, consume, deadTo, depth, disconnect, drain, exchange, get, nack, named, policy, publish, purge, put, puts, qos,
  queue, quorum, reject, script, stream, wait,
} from './commands.mjs';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1));
const dead = [queue('dead'), drain('dead')];
const limited = quorum('q', { 'x-delivery-limit': 2, ...deadTo('dead') });
const retry = (type, more) => ({ 'x-delayed-retry-type': type, 'x-delayed-retry-min': 1200, ...more });
const seconds = (count) => times(count, () => wait(1000));
const ranked = (...priorities) => priorities.map((priority, i) => put('q', `m${i + 1}`, { priority }));
const declared = (make, key, ...values) => values.map((value, i) => make(`${key}${i}`, { [key]: value }));
const setting = (key, ...values) => values.map((value) => policy('p', '^q$', { [key]: value }));

export default named(
  script('versions-limit/nack', 'Whether a nack uses up the delivery limit', dead, limited, put('q', 'm'), consume('c', 'q'), times(3, (tag) => nack('c', tag, true)), depth('q')),
  script('versions-limit/reject', 'Whether a reject does', dead, limited, put('q', 'm'), consume('c', 'q'), times(3, (tag) => reject('c', tag, true)), depth('q')),
  script('versions-limit/lost-connection', 'Whether a lost connection does', dead, limited, put('q', 'm'), times(3, () => [consume('c', 'q'), disconnect('c')]), depth('q')),
  script('versions-limit/mixed', 'The two counters, under nacks and rejects in turn', dead, limited, put('q', 'm'), consume('c', 'q'),
    nack('c', 1, true), reject('c', 2, true), nack('c', 3, true), reject('c', 4, true), nack('c', 5, false)),
  script('versions-limit/get', 'The counters on a get', dead, limited, put('q', 'm'), get('q'), nack('main', 1, true), get('q'), reject('main', 2, true), get('q')),
  script('versions-limit/default', 'A quorum queue with no limit set', dead, quorum('q', deadTo('dead')), put('q', 'm'), consume('c', 'q'), times(22, (tag) => reject('c', tag, true))),
  script('versions-limit/minus-one', 'A limit of -1', dead, quorum('q', { 'x-delivery-limit': -1, ...deadTo('dead') }), puts('q', 2), qos('c', 1), consume('c', 'q'), reject('c', 1, true), nack('c', 2, true)),

  script('versions-priority/order', 'The order of priorities on a quorum queue', quorum('q'), ranked(0, 9, undefined, 5, 4, 3, 31, 32, 255, 1, 9, undefined), drain('q')),
  script('versions-priority/returns', 'Returned messages against fresh ones of higher priority', quorum('q'), ranked(1, 2), get('q'), get('q'), put('q', 'high', { priority: 9 }),
    nack('main', 2, true), nack('main', 1, true), drain('q')),
  script('versions-priority/drop-head', 'Which message a full quorum queue drops', dead, quorum('q', { 'x-max-length': 2, ...deadTo('dead') }), ranked(1, 9, 5, 0, 7), drain('q')),
  script('versions-priority/ttl', 'Expiry behind a message of another priority', dead, quorum('q', deadTo('dead')), put('q', 'high', { priority: 9 }),
    put('q', 'low', { priority: 1, expiration: '500' }), put('q', 'behind', { priority: 9, expiration: '500' }), seconds(1), drain('q')),
  script('versions-priority/max-priority', 'x-max-priority on a quorum queue', quorum('q', { 'x-max-priority': 3 }), ranked(1, 5, 9), drain('q')),

  ['all', 'failed', 'returned', 'disabled'].flatMap((type) => [
    script(`versions-retry/${type}-nack`, `Delayed retry of type ${type}, on a nack`, quorum('q', retry(type)), put('q', 'm'), consume('c', 'q'), wait(1000), nack('c', 1, true), depth('q'), seconds(2), nack('c', 2, true), seconds(3)),
    script(`versions-retry/${type}-reject`, `Delayed retry of type ${type}, on a reject`, quorum('q', retry(type)), put('q', 'm'), consume('c', 'q'), wait(1000), reject('c', 1, true), depth('q'), seconds(2), reject('c', 2, true), seconds(3)),
  ]),
  script('versions-retry/backs-off', 'Delays grow up to the maximum', quorum('q', retry('all', { 'x-delayed-retry-max': 2400 })), put('q', 'm'), consume('c', 'q'), wait(1000),
    reject('c', 1, true), seconds(2), reject('c', 2, true), seconds(3), reject('c', 3, true), seconds(3)),
  script('versions-retry/others-pass', 'Fresh messages pass a delayed one', quorum('q', retry('all')), puts('q', 3), qos('c', 1), consume('c', 'q'), wait(1000), reject('c', 1, true), seconds(2), ack('c', 2), ack('c', 3)),
  script('versions-retry/lost-connection', 'A lost connection is a failure', quorum('q', retry('failed')), put('q', 'm'), consume('c', 'q'), wait(1000), disconnect('c'), consume('d', 'q'), seconds(2)),
  script('versions-retry/policy', 'Delayed retry by policy', policy('p', '^q$', { 'delayed-retry-type': 'all', 'delayed-retry-min': 1200 }), quorum('q'), put('q', 'm'), consume('c', 'q'), wait(1000), reject('c', 1, true), seconds(2)),
  script('versions-retry/policy-and-argument', 'Which of the two wins', policy('p', '^q$', { 'delayed-retry-type': 'all', 'delayed-retry-min': 2400 }), quorum('q', retry('all')), put('q', 'm'), consume('c', 'q'), wait(1000), reject('c', 1, true), seconds(3)),
  script('versions-retry/limit', 'The last failure is not delayed', dead, quorum('q', retry('all', { 'x-delivery-limit': 1, ...deadTo('dead') })), put('q', 'm'), consume('c', 'q'), wait(1000), reject('c', 1, true), seconds(2), reject('c', 2, true), seconds(3)),
  script('versions-retry/purge', 'A purge and a delayed message', quorum('q', retry('all')), puts('q', 2), get('q'), wait(1000), reject('main', 1, true), purge('q'), seconds(2), drain('q')),
  script('versions-retry/ttl', 'A TTL that runs out during the delay', dead, quorum('q', retry('all', { 'x-message-ttl': 1400, ...deadTo('dead') })), put('q', 'm'), get('q'), wait(1000), reject('main', 1, true), seconds(3), drain('q')),
  script('versions-retry/max-length', 'Whether a delayed message counts towards the length', dead, quorum('q', retry('all', { 'x-max-length': 1, ...deadTo('dead') })), put('q', 'm1'), get('q'), wait(1000), reject('main', 1, true), put('q', 'm2'), seconds(2), drain('q')),
  script('versions-retry/arguments', 'Which values are refused', declared(quorum, 'x-delayed-retry-type', 'all', 'some', 1), declared(quorum, 'x-delayed-retry-min', 0, -1, '5'),
    quorum('above', retry('all', { 'x-delayed-retry-max': 1 })), queue('classic', retry('all')), quorum('q', retry('all')), quorum('q', retry('failed')),
    setting('delayed-retry-type', 'all', 'some'), setting('delayed-retry-min', 0, -1, 5)),

  script('versions-timeout/quorum', 'A consumer timeout on a quorum queue', quorum('q', { 'x-consumer-timeout': 1400 }), consume('c', 'q'), put('q', 'm'), seconds(2), depth('q'), consume('d', 'q'), ack('c', 1), ack('d', 1), depth('q')),
  script('versions-timeout/others-held', 'What else the consumer held', quorum('q', { 'x-consumer-timeout': 1400 }), consume('c', 'q'), put('q', 'm1'), seconds(1), put('q', 'm2'), seconds(1), depth('q'), seconds(1), drain('q')),
  script('versions-timeout/consumer-argument', 'Set by the consumer', quorum('q', { 'x-consumer-timeout': 60000 }), consume('c', 'q', { arguments: { 'x-consumer-timeout': 1400 } }), put('q', 'm'), seconds(2), drain('q')),
  script('versions-timeout/policy', 'Set by a policy', policy('p', '^q$', { 'consumer-timeout': 1400 }), quorum('q'), consume('c', 'q'), put('q', 'm'), seconds(2), drain('q')),
  script('versions-timeout/in-time', 'An ack in time', quorum('q', { 'x-consumer-timeout': 1400 }), consume('c', 'q'), put('q', 'm'), seconds(1), ack('c', 1), seconds(1), depth('q')),
  script('versions-timeout/get', 'A message held after a get', quorum('q', { 'x-consumer-timeout': 1400 }), put('q', 'm'), get('q'), seconds(2), drain('q')),
  script('versions-timeout/cancelled', 'A message held after a cancel', quorum('q', { 'x-consumer-timeout': 1400 }), consume('c', 'q'), put('q', 'm'), cancel('c'), seconds(2), drain('q')),
  script('versions-timeout/classic', 'The argument on a classic queue, over two seconds', queue('q', { 'x-consumer-timeout': 1400 }), consume('c', 'q'), put('q', 'm'), seconds(2), depth('q')),
  script('versions-timeout/arguments', 'Which values are refused', declared(quorum, 'x-consumer-timeout', 0, -1, '5'), stream('s', { 'x-consumer-timeout': 1000 }), setting('consumer-timeout', 0, -1, 5)),

  script('versions-declare/transient', 'Transient queues', queue('a', undefined, { durable: false }), queue('b', undefined, { durable: false, exclusive: true }),
    queue('c', undefined, { durable: false, auto_delete: true }), queue('d', { 'x-expires': 60000 }, { durable: false }), depth('b')),
  script('versions-declare/queue-mode', 'x-queue-mode', declared(queue, 'x-queue-mode', 'lazy', 'default', 'other'), quorum('qq', { 'x-queue-mode': 'lazy' }), setting('queue-mode', 'lazy', 'other')),
  script('versions-declare/queue-version', 'x-queue-version', declared(queue, 'x-queue-version', 1, 2, 3), setting('queue-version', 1, 2)),
  script('versions-declare/locators', 'Locator arguments', declared(queue, 'x-queue-master-locator', 'client-local', 'min-masters'), declared(queue, 'x-queue-leader-locator', 'balanced'),
    setting('queue-master-locator', 'client-local'), setting('queue-leader-locator', 'balanced')),
  script('versions-declare/exchange-types', 'Which types are built in', ['x-local-random', 'x-modulus-hash', 'x-random', 'x-recent-history', 'x-delayed-message'].map((type) => exchange(type, type))),
  script('versions-declare/hashes', 'Many # in a topic binding', exchange('x', 'topic'), queue('q'), ['#.a.#', '#.a.#.b.#', '#.#.#'].map((key) => bind('x', 'q', key)), publish('x', 'a.b', 'm'), depth('q')),
  script('versions-declare/passive-permission', 'A passive declare with no permission', queue('q'), exchange('x', 'direct'),
    { op: 'permission.set', user: 'u', vhost: '/', configure: '', write: '', read: '' }, { op: 'connect', client: 'u', user: 'u' }, depth('q', { client: 'u' }),
    { op: 'exchange.declare', client: 'u', name: 'x', passive: true }, { op: 'permission.set', user: 'u', vhost: '/', configure: '', write: '', read: '.*' }, depth('q', { client: 'u' })),

  script('versions-prefetch/global', 'A global prefetch over two consumers', queue('a'), queue('b'), puts('a', 3), puts('b', 3), qos('c', 2, { global: true }),
    consume('c', 'a', { consumer: 'ca' }), consume('c', 'b', { consumer: 'cb' }), depth('a'), depth('b')),
  script('versions-prefetch/global-quorum', 'A global prefetch on a quorum queue', quorum('q'), puts('q', 3), qos('c', 2, { global: true }), consume('c', 'q'), depth('q')),
  script('versions-consumers/single-active-priority', 'A higher priority joins a single active consumer', quorum('q', { 'x-single-active-consumer': true }), consume('low', 'q'), put('q', 'm1'),
    consume('high', 'q', { arguments: { 'x-priority': 5 } }), put('q', 'm2'), ack('low', 1), put('q', 'm3')),

  script('versions-policy/mirroring-shadows', 'A mirroring policy over a limit', queue('q'), policy('limit', '^q$', { 'max-length': 1 }), policy('ha', '^q$', { 'ha-mode': 'all' }, { priority: 10 }), puts('q', 3), depth('q')),
  script('versions-policy/mirroring-quorum', 'A mirroring key beside a limit, on a quorum queue', quorum('q'), policy('p', '^q$', { 'ha-mode': 'all', 'max-length': 1 }), puts('q', 3), depth('q')),
  script('versions-dead-letter/published-x-death', 'An x-death sent by the publisher', dead, queue('q', deadTo('dead')),
    put('q', 'm', { headers: { 'x-death': [{ count: 3, reason: 'rejected', queue: 'q', exchange: '', 'routing-keys': ['q'], time: { '!': 'timestamp', value: 1 } }] } }), get('q'), reject('main', 1, false)),
  script('versions-routing/modulus-hash', 'Which queue each key reaches', exchange('x', 'x-modulus-hash'), ['b', 'c', 'a'].map((name) => [queue(name), bind('x', name), drain(name)]), times(12, (i) => publish('x', `key${i}`, `m${i}`))),
  script('versions-consumers/single-active-prefetch', 'Which of two that wait takes over', quorum('q', { 'x-single-active-consumer': true }), consume('a', 'q'),
    qos('b', 1), consume('b', 'q'), qos('c', 5), consume('c', 'q'), disconnect('a'), put('q', 'm')),
  script('versions-declare/type-left-out', 'A classic queue declared with and without its type', queue('a'), queue('a', { 'x-queue-type': 'classic' }),
    queue('b', { 'x-queue-type': 'classic' }), queue('b'), quorum('c'), queue('c')),
  script('versions-declare/consumer-arguments', 'Which queue types take which consumer arguments', queue('c'), quorum('q'), stream('s'),
    ['c', 'q', 's'].map((name) => [{ 'x-cancel-on-ha-failover': 1 }, { 'x-stream-filter': 'f' }].map((args, i) => [qos(name + i, 1), consume(name + i, name, { arguments: args })]))),
  script('versions-policy/mirroring-values', 'Which mirroring keys are refused', [
    { 'ha-mode': 'exactly', 'ha-params': 2, 'ha-sync-mode': 'automatic' }, { 'ha-mode': 'exactly' }, { 'ha-mode': 'all', 'ha-params': 2 }, { 'ha-mode': 'some' },
    { 'ha-mode': 'nodes', 'ha-params': ['rabbit@a'] }, { 'ha-mode': 'nodes', 'ha-params': [] }, { 'ha-sync-mode': 'manual' }, { 'ha-mode': 'all', 'ha-sync-batch-size': 0 },
    { 'ha-mode': 'all', 'ha-promote-on-failure': 'always' },
  ].map((definition) => [policy('p', '^q$', definition), policy('o', '^q$', definition, { operator: true })])),
  script('versions-policy/locators', 'Locators in policies', ['queue-master-locator', 'queue-leader-locator'].map((key) => setting(key, 'balanced', 'min-masters', 'random', 'least-leaders')),
    queue('q'), policy('p', '^q$', { 'queue-leader-locator': 'balanced', 'max-length': 1 }), puts('q', 2), depth('q')),
);
