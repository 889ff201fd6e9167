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
}
