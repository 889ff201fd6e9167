crate::phrases! {
    sent() = "sent", "已发送";
    ready() = "ready", "就绪";
    stored() = "stored", "已存储";
    unacked() = "unacked", "未确认";
    acked() = "acked", "已确认";

    producers(count) = "{count} producers", "{count} 个生产者";
    exchanges(count) = "{count} exchanges", "{count} 个交换机";
    queues(count) = "{count} queues", "{count} 个队列";
    quorum_queues(count) = "{count} quorum queues", "{count} 个仲裁队列";
    streams(count) = "{count} streams", "{count} 个流";
    consumers(count) = "{count} consumers", "{count} 个消费者";
    bindings(count) = "{count} bindings", "{count} 个绑定";
    shovels(count) = "{count} shovels", "{count} 个 Shovel";
    federation_links(count) = "{count} federation links", "{count} 条联邦链路";

    publishes(from, to) = "{from} publishes to {to}", "{from} 发布到 {to}";
    is_bound(from, to) = "binding from {from} to {to}", "从 {from} 到 {to} 的绑定";
    consumes(from, to) = "{to} consumes from {from}", "{to} 从 {from} 消费";
    dead_letters(from, to) = "{from} dead-letters to {to}", "{from} 的死信发往 {to}";
    falls_back(from, to) = "{to} is the alternate exchange of {from}", "{to} 是 {from} 的备用交换机";
    replies(from, to) = "{from} replies to {to}", "{from} 回复到 {to}";
    forwards(from, to) = "{from} forwards to {to}", "{from} 转发到 {to}";
    retries(from, to) = "{from} retries through {to}", "{from} 通过 {to} 重试";
    federates(from, to) = "federation link from {from} to {to}", "从 {from} 到 {to} 的联邦链路";
    is_shovelled(from, to) = "shovel from {from} to {to}", "从 {from} 到 {to} 的 Shovel";
    and_more(first, count) = "{first}; and {count} more", "{first}；另有 {count} 条";
    idle(edge) = "{edge} (not in effect now)", "{edge}（目前未生效）";
}
