// Writes recorded cases as seeds for the session target, in the records of src/session.rs:
// node sessions.mjs FOLDER CASES.jsonl...
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import defs from "../../node_modules/amqplib/lib/defs.js";

const METHODS = {
  "exchange.declare": defs.ExchangeDeclare,
  "exchange.delete": defs.ExchangeDelete,
  "queue.declare": defs.QueueDeclare,
  "queue.delete": defs.QueueDelete,
  "queue.purge": defs.QueuePurge,
  bind: defs.QueueBind,
  unbind: defs.QueueUnbind,
  publish: defs.BasicPublish,
  qos: defs.BasicQos,
  consume: defs.BasicConsume,
  cancel: defs.BasicCancel,
  get: defs.BasicGet,
  ack: defs.BasicAck,
  nack: defs.BasicNack,
  reject: defs.BasicReject,
  recover: defs.BasicRecover,
  "channel.open": defs.ChannelOpen,
  "channel.close": defs.ChannelClose,
  "confirm.select": defs.ConfirmSelect,
  "tx.select": defs.TxSelect,
  "tx.commit": defs.TxCommit,
  "tx.rollback": defs.TxRollback,
};

function records(command) {
  const record = (kind, bytes) =>
    bytes.length > 255 ? [] : [Buffer.from([(command.client ? 0x90 : 0x10) | kind, bytes.length]), bytes];
  const payload = (frame) => frame.subarray(7, -1);
  if (command.op === "wait") return record(5, Buffer.alloc(Math.min(30, command.ms / 100)));
  if (!METHODS[command.op]) return [];
  const fields = {
    ...command,
    queue: command.queue ?? command.destination ?? command.name,
    exchange: command.exchange ?? command.source ?? command.name,
    routingKey: command.routing_key,
    consumerTag: command.consumer,
    deliveryTag: command.delivery_tag,
    prefetchCount: command.prefetch,
    noAck: command.auto_ack,
    replyCode: 200,
    classId: 0,
    methodId: 0,
  };
  const method = record(1, payload(defs.encodeMethod(METHODS[command.op], 1, fields)));
  if (command.op !== "publish") return method;
  const header = defs.encodeProperties(defs.BasicProperties, 1, 1, { ...command, replyTo: command.reply_to });
  return [...method, ...record(2, payload(header)), ...record(3, Buffer.from("m"))];
}

const [folder, ...files] = process.argv.slice(2);
for (const line of files.flatMap((file) => readFileSync(file, "utf8").trim().split("\n"))) {
  const { name, steps } = JSON.parse(line);
  writeFileSync(join(folder, name.replaceAll("/", "-")), Buffer.concat(steps.flatMap(({ command }) => records(command))));
}
