// What is compared of an outcome. crate/tests/suite/conformance.rs does the same natively.
import { bytesAsNumbers, stableHeaders } from './headers.mjs';

const OUTCOME_FIELDS = ['error', 'confirm', 'returned', 'messages', 'consumers', 'message', 'deliveries', 'cancelled'];
const MESSAGE_FIELDS = [
  'consumer', 'delivery_tag', 'body', 'exchange', 'routing_key', 'redelivered', 'priority', 'expiration', 'persistent', 'delivery_mode', 'headers', 'without_headers',
  'content_type', 'content_encoding', 'correlation_id', 'reply_to', 'message_id', 'timestamp', 'type', 'user_id', 'app_id', 'cluster_id',
];

const isEmpty = (value) => value === undefined || value === null || value === false || (typeof value === 'object' && Object.keys(value).length === 0);
const only = (fields, object) => Object.fromEntries(fields.filter((name) => !isEmpty(object[name])).map((name) => [name, object[name]]));

/** The part of an outcome that is compared; an error's `text` and `delivery_mode` only where `recorded` has any. */
export function comparable(outcome, recorded) {
  const withText = recorded.error?.text !== undefined;
  const withMode = JSON.stringify(recorded).includes('"delivery_mode"');
  const plainMessage = (message) => only(MESSAGE_FIELDS, { ...message, headers: stableHeaders(message.headers), delivery_mode: withMode && message.delivery_mode });
  const plain = only(OUTCOME_FIELDS, JSON.parse(JSON.stringify(outcome, bytesAsNumbers)));
  // An integer's width is the client library's choice, not the broker's.
  if (plain.error) plain.error = { code: plain.error.code, text: withText && plain.error.text?.replace(/\b(byte|short|signedint|long)\b/g, 'int') };
  if (plain.message) plain.message = plainMessage(plain.message);
  if (plain.deliveries) plain.deliveries = plain.deliveries.map(plainMessage).sort((a, b) => a.consumer.localeCompare(b.consumer));
  plain.cancelled?.sort();
  return plain;
}
