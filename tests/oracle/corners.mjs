// Rules found in the broker's source, or by a difference in a random case: node record.mjs corners.mjs [NAME_PATTERN]
import {
  ack, as, bind, cancel, consume, deadTo, depth, disconnect, drain, exchange, get, nack, named, policy, publish, put, puts,
  qos, queue, quorum, reject, remove, restart, script, unbind, wait,
} from './commands.mjs';

const mandatory = { mandatory: true };
const bothTypes = (name, about, commands) => [['classic', queue], ['quorum', quorum]].map(([type, declare]) => script(`${type}/${name}`, about, commands(declare)));
const matching = (pattern, i) => [policy('p', pattern, { 'max-length': 0, overflow: 'reject-publish' }), ['order.eu', 'Order-12', '订单'].map((name) => put(name, `p${i}`))];
const earlierDeath = {
  'x-death': [{ count: 2, reason: 'expired', queue: 'wait', exchange: '', 'routing-keys': ['wait'] }],
  ...Object.fromEntries(['first', 'last'].flatMap((which) =>
    Object.entries({ reason: 'expired', queue: 'wait', exchange: '' }).map(([field, text]) => [`x-${which}-death-${field}`, text]))),
};

export default named(
  script('declare/server-named', 'The broker names a queue, and an empty name then stands for it.',
    get(''), queue('', undefined, { exclusive: true }), bind('amq.direct', '', 'k'), publish('amq.direct', 'k', 'm1', mandatory), get(''), quorum(''),
    disconnect('main'), publish('amq.direct', 'k', 'm2', mandatory)),
  script('declare/line-breaks', 'Declaring strips line breaks from a name; publishing does not.', queue('a\nb'), put('ab', 'm1', mandatory), put('a\nb', 'm2', mandatory), depth('ab')),
  script('declare/first-mismatch', 'Which of several differing arguments is named.',
    queue('c'), quorum('q'), [['c', queue], ['q', quorum]].map(([name, declare]) => {
      const all = Object.entries({ 'x-message-ttl': 1, 'x-queue-leader-locator': 'balanced', 'x-single-active-consumer': true, 'x-overflow': 'drop-head', 'x-max-length': 1, 'x-expires': 9000, 'x-dead-letter-exchange': 'x' });
      return all.map((_, i) => declare(name, Object.fromEntries(all.slice(0, i + 1))));
    })),
  script('declare/more-bad-arguments', 'Each kind of bad value.',
    [{ 'x-queue-mode': 'fast' }, { 'x-queue-version': 3 }, { 'x-single-active-consumer': 'yes' }, { 'x-message-ttl': 1.5 }, { 'x-message-ttl': 315360000001 }, { 'x-queue-type': 1 },
      { 'x-overflow': true }, { 'x-queue-leader-locator': 'near' }, { 'x-max-age': '1D' }].map((args, i) => queue(`q${i}`, args)),
    quorum('r', { 'x-dead-letter-strategy': 'twice' }), quorum('s', { 'x-quorum-initial-group-size': 0 }), exchange('x', 'direct', { arguments: { 'alternate-exchange': true } }),
    queue('q'), consume('a', 'q', { arguments: { 'x-priority': 'high' } })),
  script('permission/connect', 'A user needs permissions in the vhost.',
    { op: 'permission.set', user: 'app', vhost: '/', configure: '', write: '^amq\\.default$', read: '' }, queue('q'), { op: 'connect', client: 'app', user: 'app' },
    as('app', put('q', 'm1'), depth('q'), exchange('x', 'direct'), unbind('amq.direct', 'q'))),
  script('policy/syntax', 'Patterns are PCRE over bytes.',
    ['order.eu', 'Order-12', '订单'].map((name) => queue(name)),
    ['', '(?i)^order', '^.{2}$', '^.{6}$', '\\d{2,}$', '(?<!r)\\.|-', '(?<=r)[.]', '^[^[:upper:]]+$', '\\beu\\b', '^(?!.*12).*r', '\\Q.\\E', '^(o|r|d|e)+?\\W', '[\\w-]{8}', 'a{', '^(?=O)(?i:o)r'].map(matching),
    ['*', '[a', 'a)', 'a{2,1}', '\\', '[z-a]'].map((pattern) => policy('bad', pattern, { 'max-length': 1 }))),
  script('alternate/nameless', 'The nameless exchange as an alternate reaches no queue.',
    queue('q'), exchange('x', 'direct', { arguments: { 'alternate-exchange': '' } }), publish('x', 'q', 'm1', mandatory), depth('q')),
  script('headers/dead-letter', 'A headers exchange sees the first and last death.',
    exchange('dlx', 'headers'), queue('dead'), bind('dlx', 'dead', '', { 'x-match': 'all-with-x', 'x-first-death-reason': 'rejected' }), queue('q', { 'x-dead-letter-exchange': 'dlx' }),
    put('q', 'm1'), get('q'), reject('main', 1, false), depth('dead')),
  script('classic/priority-reject-order', 'Rejected together, higher priorities are dead-lettered first.',
    queue('dead'), queue('q', { 'x-max-priority': 5, ...deadTo('dead') }), consume('a', 'q'), [1, 5, 3].map((priority) => put('q', `p${priority}`, { priority })), nack('a', 3, false, { multiple: true }), drain('dead')),
  script('classic/priority-hides-ttl', 'A message that jumps the queue sets no timer, and is delivered after its TTL.',
    queue('q', { 'x-max-priority': 5 }), put('q', 'low'), put('q', 'high', { priority: 5, expiration: '500' }), wait(1000), depth('q'), drain('q')),
  script('classic/prefetch-lifts-global', 'Setting the per-consumer prefetch lifts the global one.', queue('q'), puts('q', 3), qos('a', 1, { global: true }), consume('a', 'q'), qos('a', 1)),
  script('quorum/no-limit-requeues-at-back', 'Without a delivery limit, a requeued message goes to the back.',
    quorum('q', { 'x-delivery-limit': -1 }), puts('q', 3), get('q'), nack('main', 1, true), drain('q')),
  script('quorum/gets-return-by-text', 'A lost connection returns its gets in the order of their tags as text.',
    quorum('q'), puts('q', 11), as('a', Array.from({ length: 11 }, () => get('q'))), depth('q'), disconnect('a'), drain('q')),
  script('quorum/single-active-priority', 'A higher priority takes over once the active consumer has settled all.',
    quorum('q', { 'x-single-active-consumer': true }), consume('a', 'q'), put('q', 'm1'), consume('b', 'q', { arguments: { 'x-priority': 5 } }), put('q', 'm2'), depth('q'), ack('a', 1), get('q')),
  script('quorum/unsupported', 'These close the connection.',
    quorum('q'), remove('q', { if_unused: true }), remove('q', { if_empty: true }), qos('a', 1, { global: true }), consume('a', 'q')),
  script('quorum/stale-channel', 'A channel that read a quorum queue, and was not told of its deletion, fails on a classic queue of that name.',
    quorum('q'), get('q', { client: 'a' }), get('q', { client: 'b' }), put('q', 'm1', { client: 'b' }), consume('c', 'q'), remove('q'), queue('q'), ['a', 'b', 'c'].map((client) => get('q', { client }))),
  script('quorum/stale-channel-consumes', 'Such a channel fails only after the queue has sent it messages.',
    quorum('q'), ['a', 'b'].map((client) => get('q', { client })), remove('q'), queue('q'), puts('q', 2), qos('a', 1), consume('a', 'q'), get('q', { auto_ack: true }),
    consume('b', 'q', { auto_ack: true }), depth('q')),
  script('quorum/get-single-active', 'A quorum queue with a single active consumer refuses get.', quorum('q', { 'x-single-active-consumer': true }), get('q')),
  script('policy/limit-before-overflow', 'A classic queue takes a policy\'s new limit while its overflow is still drop-head.',
    queue('q'), puts('q', 4), policy('p', '^q$', { 'max-length': 2, overflow: 'reject-publish' }), drain('q')),
  bothTypes('reused-tag', 'A consumer that reuses a tag answers for what the tag still holds.', (declare) => [
    declare('q'), puts('q', 6), qos('a', 2), consume('a', 'q'), cancel('a'), consume('a', 'q'), depth('q'), ack('a', 1), consume('a', 'q'), depth('q')]),
  bothTypes('settle-all', 'Tag 0 with multiple stands for everything.', (declare) => [declare('q'), puts('q', 2), consume('a', 'q'), nack('a', 0, true, { multiple: true }), ack('a', 0), depth('q')]),
  script('restart/consumers', 'What connections held comes back, and temporary queues go with them.',
    quorum('q'), queue('auto', undefined, { auto_delete: true }), queue('idle', undefined, { auto_delete: true }), puts('q', 2), qos('a', 1), consume('a', 'q'), consume('b', 'auto'), restart,
    depth('auto'), depth('idle'), drain('q')),
  bothTypes('republished-dead-letter', 'A dead letter that is published again keeps all its death headers, until its next death replaces them.', (declare) => [
    queue('dead'), declare('q', deadTo('dead')), put('q', 'm1', { headers: earlierDeath }), get('q'), reject('main', 1, false), drain('dead')]),
);
