// A case's clients, on amqplib: they give its commands to an AMQP server, and report each outcome (see README.md).
import { isUtf8 } from 'node:buffer';
import { setTimeout as sleep } from 'node:timers/promises';
import amqp from 'amqplib';
import defs from '../../node_modules/amqplib/lib/defs.js';
import { stableHeaders, withBytes } from './headers.mjs';

const PATIENCE_MS = 40_000;
/** The commands that are not AMQP. */
export const ADMINISTRATION = /^(wait|restart|(vhost|permission|policy|parameter)\..*)$/;
const REPLY_ADDRESS = /amq\.rabbitmq\.reply-to\.[\w+/=.]+/g;
/** Each property's name in a case, and in amqplib. */
const PROPERTIES = Object.entries({
  content_type: 'contentType', content_encoding: 'contentEncoding', correlation_id: 'correlationId', reply_to: 'replyTo',
  message_id: 'messageId', timestamp: 'timestamp', type: 'type', user_id: 'userId', app_id: 'appId', cluster_id: 'clusterId',
  priority: 'priority', expiration: 'expiration', delivery_mode: 'deliveryMode',
});
/** The commands that amqplib has no function for, by the names of their methods. */
const METHODS = {
  'channel.open': 'ChannelOpen', 'channel.flow': 'ChannelFlow', 'confirm.select': 'ConfirmSelect', recover: 'BasicRecover',
  'tx.select': 'TxSelect', 'tx.commit': 'TxCommit', 'tx.rollback': 'TxRollback',
};

/**
 * What is particular to one server.
 * @typedef {object} Target
 * @property {(vhost: string, user?: string) => string} url
 * @property {(name: string) => string} realUser The server's name for a user of the case.
 * @property {(text: string) => string} plain The server's text, with the case's names for vhosts and users.
 * @property {(command: object) => Promise<void>} administer Runs a command that is not AMQP.
 * @property {() => void} startClock It is called when something may begin to expire.
 * @property {(command: object) => Promise<void>} untilQuiet Waits until nothing more will come of the command.
 */

async function giveUpOn(command) {
  await sleep(PATIENCE_MS + (command.ms ?? 0), undefined, { ref: false });
  throw new Error(`no answer to ${JSON.stringify(command)}`);
}

function describe({ fields, properties, content }) {
  const headers = stableHeaders(properties.headers);
  return {
    delivery_tag: fields.deliveryTag,
    body: isUtf8(content) ? content.toString() : [...content],
    exchange: fields.exchange,
    routing_key: fields.routingKey,
    redelivered: fields.redelivered || undefined,
    ...Object.fromEntries(PROPERTIES.map(([name, own]) => [name, properties[own]])),
    without_headers: !properties.headers || undefined,
    persistent: properties.deliveryMode === 2 || undefined,
    headers: Object.keys(headers).length ? headers : undefined,
  };
}

export class AmqpClients {
  /** Each client's `{ connection, channels }` by its name, with the channels by their numbers in the case. */
  open = new Map();
  /** When a delivery or a cancel last arrived. */
  lastEvent = 0;
  #target;
  #confirming = new WeakSet();
  #replyAddresses = []; // the server's own, in the order in which messages showed them
  #outcome = {};
  #fault; // an error that is no refusal: it fails this case, even if it came from an event

  /** @param {Target} target */
  constructor(target) {
    this.#target = target;
  }

  async apply(command) {
    this.#outcome = {};
    try {
      const reply = await Promise.race([this.#run(this.#withRealAddresses(command)), giveUpOn(command)]);
      Object.assign(this.#outcome, reply);
    } catch (error) {
      this.#refused(error);
    }
    await this.#target.untilQuiet(command);
    if (this.#fault) throw this.#fault;
    const outcome = this.#outcome;
    if (outcome.error) delete outcome.confirm;
    outcome.deliveries?.sort((a, b) => a.consumer.localeCompare(b.consumer));
    outcome.cancelled?.sort();
    return JSON.parse(JSON.stringify(outcome), (key, value) => {
      if (typeof value !== 'string') return value;
      if (key === 'reply_to') this.#noteReplyAddress(value);
      return key === 'user_id' ? this.#target.plain(value) : value.replace(REPLY_ADDRESS, this.#plainAddress);
    });
  }

  #noteReplyAddress(text) {
    if (text.match(REPLY_ADDRESS) && !this.#replyAddresses.includes(text)) this.#replyAddresses.push(text);
  }

  /** A case numbers its direct reply-to addresses from 1, as the engine does. */
  #plainAddress = (address) => {
    const number = this.#replyAddresses.indexOf(address) + 1;
    return number ? `amq.rabbitmq.reply-to.${number}` : address;
  };

  #withRealAddresses(command) {
    const real = (address) => this.#replyAddresses[address.split('.').at(-1) - 1] ?? address;
    return JSON.parse(JSON.stringify(command).replace(REPLY_ADDRESS, real));
  }

  #refused(error) {
    const [, code, text] = /(\d{3}) \([A-Z-]+\) with message "(.*)"$/s.exec(error.message) ?? [];
    if (code) this.#outcome.error ??= { code: Number(code), text: this.#target.plain(text) };
    else if (error.refusal) this.#outcome.error ??= error.refusal;
    else if (!/channel (closed|ended)/i.test(error.message)) this.#fault ??= error;
  }

  #note(kind, item) {
    (this.#outcome[kind] ??= []).push(item);
    this.lastEvent = Date.now();
  }

  async #connect(name, vhost = '/', user) {
    const connection = await amqp.connect(this.#target.url(vhost, user), { noDelay: true });
    connection.on('error', (error) => this.#refused(error));
    connection.on('close', (error) => {
      this.open.delete(name);
      if (error) this.#refused(error);
    });
    this.open.set(name, { connection, channels: new Map() });
  }

  async disconnectAll() {
    await Promise.all([...this.open.values()].map(({ connection }) => connection.close()));
  }

  /** A channel that opens on first use is in confirm mode, and one that `channel.open` opens is not. */
  async #channel({ op, client: name = 'main', channel: number = 1 }) {
    if (!this.open.has(name)) await this.#connect(name);
    const { connection, channels } = this.open.get(name);
    if (!channels.has(number)) {
      const channel = await connection.createChannel();
      channels.set(number, channel);
      channel.on('error', (error) => this.#refused(error));
      channel.on('close', () => channels.delete(number));
      channel.on('return', () => (this.#outcome.returned = true));
      if (op !== 'channel.open') await this.#call(channel, { op: 'confirm.select' });
    } else if (op === 'channel.open') {
      await this.#call(channels.get(number), { op });
    }
    return channels.get(number);
  }

  async #call(channel, { op, active, requeue }) {
    await channel.rpc(defs[METHODS[op]], { nowait: false, outOfBand: '', active: !!active, requeue: !!requeue }, defs[`${METHODS[op]}Ok`]);
    if (op === 'confirm.select') this.#confirming.add(channel);
  }

  /** amqplib's own `publish` always sends a table of headers, and never a cluster id. */
  #publish(channel, c) {
    const method = { ticket: 0, exchange: c.exchange, routingKey: c.routing_key ?? '', mandatory: !!c.mandatory, immediate: false };
    const properties = Object.fromEntries(PROPERTIES.map(([name, own]) => [own, c[name]]));
    if (c.persistent) properties.deliveryMode = 2;
    if (c.user_id && c.user_id !== 'guest') properties.userId = this.#target.realUser(c.user_id);
    if (!c.without_headers) properties.headers = withBytes(c.headers ?? {});
    channel.sendMessage(method, properties, Buffer.from(withBytes(c.body)));
    if (!this.#confirming.has(channel)) return undefined;
    return new Promise((resolve) => channel.pushConfirmCallback((error) => resolve({ confirm: error ? 'nack' : 'ack' })));
  }

  async #run(c) {
    if (ADMINISTRATION.test(c.op)) return this.#target.administer(c);
    if (c.op === 'connect') return this.#connect(c.client, c.vhost, c.user);
    if (c.op === 'disconnect') return void (await this.open.get(c.client ?? 'main')?.connection.close());
    const channel = await this.#channel(c);
    return c.op === 'channel.open' ? undefined : this.#runOnChannel(channel, c);
  }

  async #runOnChannel(channel, c) {
    const delivery = { fields: { deliveryTag: c.delivery_tag } };
    const declared = { durable: !!c.durable, autoDelete: !!c.auto_delete, arguments: withBytes(c.arguments ?? {}) };
    switch (c.op) {
      case 'exchange.declare':
        await (c.passive
          ? channel.checkExchange(c.name)
          : channel.assertExchange(c.name, c.type, { ...declared, internal: !!c.internal }));
        return;
      case 'exchange.delete':
        await channel.deleteExchange(c.name, { ifUnused: !!c.if_unused });
        return;
      case 'queue.declare': {
        const reply = await (c.passive
          ? channel.checkQueue(c.name)
          : channel.assertQueue(c.name, { ...declared, exclusive: !!c.exclusive }));
        if (c.arguments?.['x-expires']) this.#target.startClock();
        return { messages: reply.messageCount, consumers: reply.consumerCount };
      }
      case 'queue.delete':
        return { messages: (await channel.deleteQueue(c.name, { ifUnused: !!c.if_unused, ifEmpty: !!c.if_empty })).messageCount };
      case 'queue.purge':
        return { messages: (await channel.purgeQueue(c.name)).messageCount };
      case 'bind':
      case 'unbind':
        await channel[c.op + (c.destination_type === 'exchange' ? 'Exchange' : 'Queue')](
          c.destination, c.source, c.routing_key ?? '', c.arguments);
        return;
      case 'publish':
        this.#target.startClock();
        return this.#publish(channel, c);
      case 'qos':
        await channel.prefetch(c.prefetch, !!c.global);
        return;
      case 'consume':
        await channel.consume(
          c.queue,
          (message) => (message ? this.#note('deliveries', { consumer: c.consumer, ...describe(message) }) : this.#note('cancelled', c.consumer)),
          { consumerTag: c.consumer, noAck: !!c.auto_ack, exclusive: !!c.exclusive, arguments: c.arguments });
        return;
      case 'cancel':
        await channel.cancel(c.consumer);
        return;
      case 'get': {
        const message = await channel.get(c.queue, { noAck: !!c.auto_ack });
        return message ? { message: describe(message) } : {};
      }
      case 'ack':
        return void channel.ack(delivery, !!c.multiple);
      case 'nack':
        return void channel.nack(delivery, !!c.multiple, !!c.requeue);
      case 'reject':
        return void channel.reject(delivery, !!c.requeue);
      case 'channel.close':
        return channel.close();
      default:
        if (!METHODS[c.op]) throw new Error(`unknown op ${c.op}`);
        return this.#call(channel, c);
    }
  }
}
