// Message properties, bodies of bytes and typed headers: node record.mjs properties.mjs [PATTERN]
import {
  as, bind, bytes, consume, deadTo, drain, exchange, get, named, policy, publish, put, qos, queue, quorum, reject, script, stream, tenant, typed, wait,
} from './commands.mjs';

const ALL = {
  content_type: 'application/json', content_encoding: 'gzip', correlation_id: 'c-订-1', reply_to: 'answers', message_id: 'm-1',
  timestamp: 1_700_000_000, type: 'order.paid', user_id: 'guest', app_id: 'shop', cluster_id: 'old', priority: 3, delivery_mode: 1,
};
const TYPED = {
  i8: typed('int8', -5), u8: typed('uint8', 200), i16: typed('int16', -300), u16: typed('uint16', 60_000), i32: typed('int32', 7),
  u32: typed('uint32', 4_000_000_000), i64: typed('int64', 8), f32: typed('float', 1.5), f64: typed('double', 2.25),
  when: typed('timestamp', 1_700_000_000), raw: bytes(0, 255, 128), nested: { list: [typed('int16', 1), bytes(254)] },
};
const PRICE = { price: typed('decimal', { places: 2, digits: 1999 }) };
const STORABLE = { ...TYPED, raw: undefined };

const varied = (name, headers = { ...TYPED, ...PRICE }) => [
  put(name, 'all', ALL), put(name, 'none'), put(name, 'bare', { without_headers: true }), put(name, 'kept', { delivery_mode: 2 }),
  put(name, 'empty', { correlation_id: '', timestamp: 0 }), put(name, bytes(0, 159, 146, 150), { headers }),
];
const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const ring = (args) => [exchange('x', 'x-consistent-hash', { arguments: args }), numbered(4, (i) => [queue(`q${i}`), bind('x', `q${i}`, '3')])];
const drainRing = numbered(4, (i) => drain(`q${i}`));
const user = (name) => [{ op: 'permission.set', user: name, configure: '.*', write: '.*', read: '.*' }, { op: 'connect', client: name, user: name }];
const shovel = (more) => ({
  op: 'parameter.set', component: 'shovel', name: 's',
  value: { 'src-uri': 'amqp:///%2F', 'src-queue': 'from', 'dest-uri': 'amqp:///%2F', 'dest-queue': 'to', ...more },
});
const federated = (kind, more) => [
  tenant('up'), { op: 'parameter.set', component: 'federation-upstream', name: 'u', value: { uri: 'amqp:///up', ...more } },
  policy('f', '^x$', { 'federation-upstream': 'u' }, { 'apply-to': kind }), wait(3000),
];

export default named(
  script('properties/classic', 'Every property, header type and byte arrives as it was sent.', queue('q'), varied('q'), drain('q')),
  script('properties/quorum', 'So it does from a quorum queue, whose count of deliveries makes a table of headers.', quorum('q'), varied('q'), drain('q'),
    quorum('again'), put('again', 'm', { ...ALL, without_headers: true }), get('again'), reject('main', 1, true), get('again')),
  script('properties/stream', 'A stream gives every message a delivery mode, and loses the cluster id.', stream('s'), varied('s', STORABLE),
    qos('c', 10), consume('c', 's', { arguments: { 'x-stream-offset': 'first' } })),
  script('properties/stream-offset-types', 'An offset may be an integer of any width, or a timestamp.', stream('s'), put('s', 'm0'), put('s', 'm1'),
    [typed('int64', 1), typed('timestamp', 0), typed('timestamp', 4_000_000_000)].map((offset, i) => [qos(`c${i}`, 10), consume(`c${i}`, 's', { arguments: { 'x-stream-offset': offset } })])),
  script('properties/dead-letter', 'A dead letter keeps them all.', queue('dead'), queue('q', { 'x-max-length': 0, ...deadTo('dead') }), varied('q'), drain('dead')),
  script('properties/user-id', "`user_id` must be the publisher's own, even if nothing takes the message.", queue('q'), user('ann'),
    put('q', 'm1', { user_id: 'ann' }), put('q', 'm2', { user_id: 'guest' }), put('nowhere', 'm3', { user_id: 'ann' }),
    as('ann', put('q', 'm4', { user_id: 'ann' }), put('q', 'm5', { user_id: 'guest' }), put('q', 'm6', { user_id: '' }),
      put('q', 'm7', { user_id: 'guest', expiration: 'soon' }), put('q', 'm8', { user_id: 'guest', headers: { CC: 'q' } }), publish('missing', '', 'm9', { user_id: 'guest' })),
    drain('q')),
  script('properties/argument-widths', 'An argument may have any width, and a refusal names it.',
    ['int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'int64'].map((type) => queue('q', { 'x-max-length': typed(type, 1) })), put('q', 'm1'), put('q', 'm2'), drain('q'),
    [typed('float', 1.5), typed('timestamp', 5), PRICE.price, bytes(97)].map((value) => [queue('bad', { 'x-max-length': value }), queue('bad', { 'x-overflow': value })])),
  script('properties/headers-exchange', 'Widths do not matter, bytes equal text, and a timestamp counts in milliseconds.',
    Object.entries({ five: 5, text: 'a', half: 1.5, thousands: 5000, when: typed('timestamp', 5), ...PRICE }).map(([name, h]) => [queue(name), bind('amq.headers', name, '', { h }), drain(name)]),
    [typed('int64', 5), typed('uint8', 5), typed('double', 5), bytes(97), typed('float', 1.5), typed('timestamp', 5), PRICE.price, 19.99]
      .map((h, i) => publish('amq.headers', '', `m${i}`, { headers: { h }, mandatory: true }))),
  ['correlation_id', 'message_id', 'timestamp'].map((property) => script(`properties/hash-${property}`, 'The property picks the queue, whatever the key.',
    ring({ 'hash-property': property }), numbered(14, (i) => publish('x', 'k', `m${i}`, { correlation_id: `c${i}`, message_id: `订单-${i % 9}`, timestamp: 1_700_000_000 + i })),
    publish('x', 'k', 'none'), drainRing)),
  script('properties/hash-typed-header', 'A header hashes by its value, whatever its width.', ring({ 'hash-header': 'h' }),
    numbered(4, (i) => [typed('int64', i), typed('uint8', i), bytes(97 + i), bytes(250 + i), typed('timestamp', i)].map((h, j) => publish('x', 'k', `m${i}${j}`, { headers: { h } }))), drainRing),
  script('properties/shovel', "A shovel keeps them, another user's id too.", queue('from'), queue('to'), user('ann'), varied('from'), as('ann', put('from', 'hers', { user_id: 'ann' })),
    wait(1), shovel(), wait(12_000), drain('to')),
  script('properties/shovel-overrides', 'Its `dest-publish-properties` replace them.', queue('from'), queue('to'), put('from', 'all', ALL), put('from', 'none'),
    shovel({ 'dest-publish-properties': { app_id: 'mover', type: 'moved', delivery_mode: 2, timestamp: 5 } }), wait(6000), drain('to')),
  [undefined, true].map((trust) => script(`properties/federation${trust ? '-trusted' : ''}`, 'A link keeps them, but `user_id` only if it is told to trust it.',
    exchange('x', 'fanout'), queue('q'), bind('x', 'q'), federated('exchanges', { 'trust-user-id': trust }), as('up', publish('x', 'k', 'all', { ...ALL, headers: TYPED })), wait(3000), drain('q'))),
);
