// Queue federation, with `/` upstream of the vhost `down`: node record.mjs federated-queues.mjs [NAME_PATTERN]
import {
  ack, as, bind, cancel, clearPolicy, consume, depth, drain, get, named, policy, publish, put, puts, qos, queue, quorum, remove, script,
  stream, tenant, wait,
} from './commands.mjs';

const upstream = (vhost, from, more) =>
  ({ op: 'parameter.set', component: 'federation-upstream', name: 'u', vhost, value: { uri: `amqp:///${encodeURIComponent(from)}`, ...more } });
const federate = (vhost, from, more) => [upstream(vhost, from, more), policy('fed', '^q$', { 'federation-upstream': 'u' }, { vhost })];
const linked = (declare, more) => [tenant('down'), as('down', declare), federate('down', '/', more), wait(2500)];
const depths = [depth('q'), depth('q', { client: 'down' })];

export default named(
  script('federated-queue/on-demand', 'The link declares the upstream queue, and consumes from it only while a consumer waits downstream.',
    linked(queue('q', { 'x-max-length': 9 })), queue('q', { 'x-max-length': 9 }), puts('q', 2), as('down', get('q')), depths,
    consume('down', 'q'), depth('q'), put('q', 'm3'), cancel('down'), put('q', 'm4'), depths),
  script('federated-queue/headers', 'A message arrives through the default exchange, with its origin in headers and CC renamed.',
    queue('far'), bind('amq.topic', 'far', '#'), linked(queue('q'), { queue: 'far' }), as('down', queue('other'), drain('q')),
    publish('amq.topic', 'a.b', 'm1', { priority: 2, persistent: true, expiration: '90000', headers: { n: 1, CC: ['other'] } }), as('down', depth('other'))),
  script('federated-queue/local-consumers-first', 'The link has priority -1, so it gets only what upstream consumers have no room for.',
    linked(queue('q')), consume('down', 'q'), qos('up', 1), consume('up', 'q'), puts('q', 2), ack('up', 1), put('q', 'm3')),
  ...[['classic', queue], ['quorum', quorum]].map(([kind, declare]) =>
    script(`federated-queue/${kind}-consumer-full`, 'The link pauses once the downstream queue knows that its consumers are full.',
      linked(declare('q'), { 'prefetch-count': 1 }), qos('down', 1), consume('down', 'q'), puts('q', 3), depths)),
  script('federated-queue/resumes', 'The link resumes when the downstream queue is empty and a consumer has room.',
    linked(queue('q')), qos('down', 1), consume('down', 'q'), puts('q', 3), ack('down', 1), depths, ack('down', 2), depths),
  script('federated-queue/takes-a-batch', 'A link that starts takes up to its own prefetch, whatever the downstream consumer asked for.',
    linked(queue('q')), puts('q', 4), qos('down', 1), consume('down', 'q'), depths),
  script('federated-queue/negative-priority', 'A consumer of negative priority does not start the link.',
    linked(queue('q')), put('q', 'm1'), consume('down', 'q', { arguments: { 'x-priority': -1 } }), depths),
  script('federated-queue/chain', 'Demand does not travel along a chain of links, and max-hops does not stop a message.',
    tenant('end'), as('end', queue('q')), linked(queue('q')), federate('end', 'down'), wait(3000), puts('q', 2), consume('end', 'q'), depths,
    qos('down', 1), consume('down', 'q'), depths),
  script('federated-queue/policy-cleared', 'The link ends with the policy, and the upstream queue stays.',
    linked(queue('q')), consume('down', 'q'), depth('q'), clearPolicy('fed', { vhost: 'down' }), put('q', 'm1'), depths),
  script('federated-queue/downstream-deleted', 'The link ends with the downstream queue.',
    linked(queue('q')), consume('down', 'q'), as('down', remove('q')), put('q', 'm1'), depth('q')),
  script('federated-queue/both-ways', 'Queues that are upstream of each other pass messages to wherever a consumer waits.',
    queue('q'), tenant('down'), as('down', queue('q')), federate('down', '/'), federate('/', 'down'), wait(2500),
    puts('q', 2), qos('down', 1), consume('down', 'q'), depths, consume('up', 'q'), depths),
  script('federated-queue/stream', 'The link of a stream declares its upstream too.', linked(stream('q')), depth('q')),
);
