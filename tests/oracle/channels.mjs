// Channels, transactions and direct reply-to: node record.mjs channels.mjs [PATTERN]
import {
  REPLY_TO, ack, as, bind, cancel, close, commit, confirms, consume, deadTo, depth, disconnect, drain, exchange, get, nack, named, on, open, policy, publish, purge, put, puts,
  qos, queue, quorum, recover, reject, remove, replyAddress, rollback, script, transact, unbind,
} from './commands.mjs';

const subscribe = (consumer, name, more) => consume('main', name, { consumer, ...more });
const listen = (client) => consume(client, REPLY_TO, { auto_ack: true });
const ask = (client, body) => as(client, put('requests', body, { reply_to: REPLY_TO, correlation_id: body }));
const answer = (number, body, more) => as('server', put(replyAddress(number), body, { correlation_id: body, ...more }));
const server = [queue('requests'), drain('requests')];
const begin = (client) => as(client, open, transact);
const eachType = (name, about, steps) => Object.entries({ classic: queue, quorum }).map(([type, declare]) => script(`${name}-${type}`, about, steps(declare)));

export default named(
  script('channel/own-tags', 'Each channel has its own delivery tags, prefetch and consumer tags.', queue('a'), queue('b'), puts('a', 3), puts('b', 3),
    on(1, qos('main', 1), subscribe('one', 'a')), on(2, qos('main', 2), subscribe('two', 'b')), on(2, ack('main', 2)), on(1, ack('main', 1)),
    queue('c'), on(3, subscribe('one', 'c')), put('c', 'm')),
  script('channel/error', 'A channel error closes that channel alone.', queue('a'), queue('b'), puts('a', 2), puts('b', 2),
    on(1, get('a')), on(2, get('b'), ack('main', 7)), depth('a'), depth('b'), on(1, ack('main', 1)), on(2, get('b'))),
  script('channel/connection-error', 'A connection error closes them all, and deletes exclusive queues.', queue('a'), queue('b'), puts('a', 1), puts('b', 1),
    as('app', queue('mine', undefined, { exclusive: true }), on(2, get('a')), on(3, get('b')), on(4, { op: 'channel.flow', active: true }, { op: 'channel.flow' })),
    depth('a'), depth('b'), depth('mine')),
  script('channel/exclusive-queue', 'An exclusive queue belongs to the connection, and outlives its channel.',
    as('app', on(2, queue('mine', undefined, { exclusive: true }), close), on(3, queue('mine', undefined, { exclusive: true }), put('mine', 'm')), get('mine')),
    depth('mine'), disconnect('app'), depth('mine')),
  script('channel/last-declared', 'An empty queue name means the last one declared on that channel.', on(1, queue('a')), on(2, purge('')), on(1, purge(''))),
  eachType('channel/close', 'Closing a channel gives its messages to a consumer on another.', (declare) => [declare('q'), puts('q', 2),
    on(2, subscribe('first', 'q')), on(3, subscribe('second', 'q')), on(2, close), on(3, ack('main', 2, { multiple: true })), disconnect('main'), depth('q')]),
  script('channel/open', 'An opened channel sends confirms only once it is asked to, and cannot be opened twice.', queue('q'),
    as('app', open, put('q', 'm1'), put('nowhere', 'm2', { mandatory: true }), confirms, confirms, put('q', 'm3'), get('q'), open), depth('q')),
  script('channel/modes', 'Confirms and transactions exclude each other.', transact, on(2, open, transact, transact, confirms), on(3, open, commit), on(4, open, rollback), commit),
  eachType('channel/recover', 'Recover requeues all that the channel holds, in order.', (declare) => [declare('q'), puts('q', 4),
    as('c', get('q'), qos('c', 2), consume('c', 'q'), recover, ack('c', 1)), depth('q'), as('c', recover, get('q'), { op: 'recover' }), drain('q')]),

  eachType('tx/commit', 'Publishes and acks wait for the commit.', (declare) => [declare('q'), declare('out'), puts('q', 3), drain('out'), begin('c'),
    as('c', qos('c', 2), consume('c', 'q'), put('out', 'r1'), ack('c', 1), put('out', 'r2'), commit, commit, ack('c', 3, { multiple: true }), commit), disconnect('c'), depth('q')]),
  eachType('tx/rollback', 'A rollback drops publishes, and leaves deliveries unacknowledged.', (declare) => [declare('q'), puts('q', 2), begin('c'),
    as('c', consume('c', 'q'), put('q', 'never'), ack('c', 1), nack('c', 2, true), rollback, commit, ack('c', 1), commit, put('q', 'lost'), ack('c', 2), close), drain('q')]),
  eachType('tx/rejections', 'Rejections take effect in their order.', (declare) => [queue('dead'), drain('dead'), declare('q', deadTo('dead')), puts('q', 5), begin('c'),
    as('c', consume('c', 'q'), cancel('c'), reject('c', 4, false), ack('c', 3), reject('c', 2, false), reject('c', 1, false), nack('c', 5, true), depth('dead'), commit), drain('q')]),
  script('tx/settled-twice', 'A tag that the transaction has settled is unknown.', queue('q'), puts('q', 2), begin('c'), as('c', consume('c', 'q'), ack('c', 1), ack('c', 1)), depth('q')),
  script('tx/recover', 'Recover acts at once, on what the transaction has not settled.', queue('q'), puts('q', 2), begin('c'),
    as('c', get('q'), get('q'), ack('c', 1), recover, depth('q'), rollback, recover), drain('q')),
  script('tx/checked-at-once', 'A publish is refused at once, and returned only at the commit.', queue('q'), begin('c'),
    as('c', put('nowhere', 'm1', { mandatory: true }), commit, put('q', 'm2'), publish('missing', '', 'm3')), depth('q')),
  script('tx/routed-at-once', 'A publish goes where the bindings led when it was sent.', exchange('x', 'fanout'), ['a', 'b', 'gone'].map((name) => queue(name)), bind('x', 'a'), begin('c'),
    as('c', publish('x', '', 'm1'), put('later', 'm2', { mandatory: true })), unbind('x', 'a'), bind('x', 'b'), queue('later'), as('c', commit), ['a', 'b', 'later'].map((name) => depth(name)),
    as('c', publish('x', '', 'm3')), { op: 'exchange.delete', name: 'x' }, as('c', commit), depth('b')),
  script('tx/partial', 'If a queue refuses one message, the rest still takes effect and the channel closes.', queue('full', { 'x-max-length': 1, 'x-overflow': 'reject-publish' }),
    queue('q'), puts('q', 1), begin('c'), as('c', get('q'), ack('c', 1), puts('full', 2), put('q', 'after'), commit), drain('full'), drain('q')),

  script('reply/round-trip', 'Each client gets its own replies.', server, listen('ann'), ask('ann', 'a1'), listen('bob'), ask('bob', 'b1'), ask('ann', 'a2'),
    answer(2, 'b1'), answer(1, 'a2'), answer(1, 'a1'), queue('q'), put('q', 'm'), as('ann', get('q'), ack('ann', 1))),
  script('reply/refusals', 'It needs one auto-ack consumer, on the channel that asks.', server, ask('c', 'early'), consume('c', REPLY_TO),
    listen('c'), on(2, ask('c', 'elsewhere')), consume('c', REPLY_TO, { consumer: 'other', auto_ack: true }), as('c', get(REPLY_TO))),
  script('reply/mandatory', 'Whether a reply counts as routed.', server, listen('c'), ask('c', 'r'), answer(1, 'heard', { mandatory: true }),
    cancel('c'), answer(1, 'cancelled', { mandatory: true }), disconnect('c'), answer(1, 'gone', { mandatory: true }),
    put(REPLY_TO, 'bare', { mandatory: true }), put(`${REPLY_TO}.nobody`, 'made up', { mandatory: true })),
  script('reply/again', 'A new consumer has a new address.', server, listen('c'), ask('c', 'r1'), cancel('c'), ask('c', 'r2'), listen('c'), ask('c', 'r3'), answer(1, 'old'), answer(2, 'new')),
  script('reply/declare', 'Declaring an address tells whether its client still listens.', server, depth(REPLY_TO), queue(REPLY_TO), listen('c'), ask('c', 'r'),
    depth(replyAddress(1)), queue(replyAddress(1)), as('c', close), depth(replyAddress(1))),
  script('reply/no-queue', 'Policies, other exchanges and deletes do not touch it.', server, policy('p', '.*', { 'message-ttl': 0, 'max-length': 0 }), listen('c'), ask('c', 'r'),
    publish('amq.direct', replyAddress(1), 'direct', { mandatory: true }), remove(replyAddress(1)), answer(1, 'heard'), put('nowhere', 'copied', { headers: { CC: [replyAddress(1)] } })),
  script('reply/global-prefetch', 'Whether a full channel still gets replies.', server, queue('q'), puts('q', 2), qos('c', 1, { global: true }), consume('c', 'q', { consumer: 'work' }),
    listen('c'), ask('c', 'r'), answer(1, 'heard')),
  script('reply/in-transaction', 'Whether a reply waits for the commit.', server, listen('c'), ask('c', 'r'), begin('server'), answer(1, 'first'), as('server', commit), answer(1, 'second'), as('server', rollback)),
  script('reply/dead-letter', 'Whether a dead letter can be a reply.', server, listen('c'), ask('c', 'r'), queue('q', { 'x-max-length': 0, ...deadTo(replyAddress(1)) }), put('q', 'm')),
  script('reply/bind', 'An address cannot be bound.', server, listen('c'), ask('c', 'r'), bind('amq.fanout', replyAddress(1)), publish('amq.fanout', '', 'm')),
  script('reply/consume', 'An address cannot be consumed from.', server, listen('c'), ask('c', 'r'), consume('thief', replyAddress(1), { auto_ack: true }), answer(1, 'heard')),
);
