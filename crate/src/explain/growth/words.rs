crate::phrases! {
    no_consumer() = "no consumer", "没有消费者";
    too_slow() = "too slow", "消费太慢";
    prefetch_full() = "prefetch full", "预取已满";
    consumer_paused() = "paused", "已暂停";
    never_acked() = "never acked", "从不确认";
    requeue_loop() = "requeue loop", "反复重新入队";
    stream() = "keeps all", "全部保留";

    is_growing(queue, cause) = "{queue} is growing: {cause}.", "{queue} 正在积压：{cause}。";
    nobody_consumes() = "it has no consumer", "它没有消费者";
    not_started(consumer) = "it has no consumer until {consumer} starts", "在 {consumer} 启动之前，它没有消费者";
    disconnected(consumer) = "it has no consumer while {consumer} is disconnected", "{consumer} 已断开，它现在没有消费者";
    turned_away(consumer, text) = "it has no consumer, since RabbitMQ refused {consumer} with {text}", "它没有消费者，RabbitMQ 拒绝了 {consumer}：{text}";
    is_paused(consumer, unacked) = "{consumer} is paused, with {unacked} unacked", "{consumer} 已暂停，有 {unacked} 条消息未确认";
    is_blocked(consumer, unacked) =
        "the prefetch is full with {unacked} unacked, which {consumer} never answers, so RabbitMQ sends no more",
        "预取已被 {unacked} 条未确认的消息占满，{consumer} 始终不应答，RabbitMQ 便不再投递";
    awaits_acks(unacked) =
        "the prefetch is full with {unacked} unacked, and RabbitMQ sends no more until one is acked",
        "预取已被 {unacked} 条未确认的消息占满，在收到确认之前 RabbitMQ 不再投递";
    keeps_unacked(consumer, unacked) =
        "{consumer} neither acks nor rejects some messages, so the queue holds {unacked} unacked",
        "{consumer} 对一些消息既不确认也不拒绝，队列里有 {unacked} 条未确认";
    keeps_requeueing(requeued, acked) =
        "messages are requeued at {requeued} and acked at only {acked}, so the same ones keep coming back",
        "消息以 {requeued} 的速率重新入队，确认却只有 {acked}，同一批消息在反复投递";
    outpaced(coming, going) =
        "messages come in at {coming}, and its consumers finish only {going}",
        "消息以 {coming} 的速率进入，消费者却只能处理 {going}";
    one_active(coming, going) =
        "messages come in at {coming}, and its single active consumer finishes only {going} while the others stand by",
        "消息以 {coming} 的速率进入，单一活跃消费者只能处理 {going}，其余消费者都在待命";
    piles_up_unacked(coming, going) =
        "messages come in at {coming} and its consumers finish only {going}, so they pile up unacked in the consumers' hands",
        "消息以 {coming} 的速率进入，消费者只能处理 {going}，于是未确认的消息堆在消费者手里";
    stream_keeps() = "a stream keeps messages after they are read, up to its retention", "流在消息被读取后仍会保留它们，直到超出保留范围";
}
