crate::phrases! {
    no_consumer() = "no consumer", "没有消费者";
    too_slow() = "too slow", "消费太慢";
    prefetch_full() = "prefetch full", "预取已满";
    consumer_paused() = "paused", "已暂停";
    consumer_away() = "consumer away", "消费者不在线";
    never_acked() = "never acked", "从不确认";
    requeue_loop() = "requeue loop", "反复重新入队";
    retry_loop() = "retry loop", "反复重试";
    dead_letters_stuck() = "dead letters stuck", "死信滞留";
    round_trip() = "prefetch too small", "预取太小";
    stream() = "keeps all", "全部保留";

    is_growing(queue, cause, balance) = "{queue} is growing: {cause}. {balance}", "{queue} 正在积压：{cause}。{balance}";
    balance(time, arrived, origins, left) = "In the last {time}, {arrived} came in ({origins}) and {left}.", "最近 {time} 内进入 {arrived} 条（{origins}），{left}。";
    some_left(count, exits) = "{count} left ({exits})", "离开 {count} 条（{exits}）";
    none_left() = "none left", "没有消息离开";
    listed(first, second) = "{first}, {second}", "{first}，{second}";
    from_client(count, client) = "{count} from {client}", "{count} 条来自 {client}";
    from_dead_letters(count, queue) = "{count} dead-lettered by {queue}", "{count} 条是 {queue} 的死信";
    from_forwarding(count, exchange) = "{count} passed on through {exchange}", "{count} 条经 {exchange} 转发";
    from_others(count) = "{count} from elsewhere", "{count} 条来自别处";
    single_publishes() = "one-off publishes", "单次发布";
    acked(count) = "{count} acked", "{count} 条被确认";
    dead_lettered(count) = "{count} dead-lettered", "{count} 条成为死信";
    dropped(count) = "{count} dropped", "{count} 条被丢弃";

    nobody_consumes() = "it has no consumer", "它没有消费者";
    none_because(reason) = "it has no consumer, since {reason}", "它没有消费者，因为 {reason}";
    not_started(consumer) = "{consumer} has not connected yet", "{consumer} 还没有连接";
    has_no_instances(consumer) = "{consumer} has no instances", "{consumer} 的实例数为 0";
    some_instances(consumer, count) = "{consumer} ({count} of its instances)", "{consumer}（其中 {count} 个实例）";
    waits_for_network(consumer, prefetch, trip, going) =
        "with a prefetch of {prefetch}, {consumer} stands idle for part of each {trip} round trip, and messages leave at only {going}",
        "预取为 {prefetch} 时，{consumer} 在每次 {trip} 的往返中都有一段时间无事可做，消息离开的速率只有 {going}";
    prefetch_would_do(cause, prefetch) = "{cause}; a prefetch of {prefetch} would keep it busy", "{cause}；把预取调到 {prefetch} 就能让它不再空等";
    too_slow_at_any_prefetch(cause, coming) =
        "{cause}, though at any prefetch the work is too slow for {coming}",
        "{cause}，不过无论预取多大，处理速度都跟不上 {coming} 的进入速率";
    disconnected(consumer) = "{consumer} is disconnected", "{consumer} 已断开";
    refused(consumer, text) = "RabbitMQ refused {consumer} with {text}", "RabbitMQ 拒绝了 {consumer}：{text}";
    one_away(reason, going) = "{reason}, and without it messages leave at only {going}", "{reason}，少了它，消息离开的速率只有 {going}";
    is_paused(consumer, unacked) = "{consumer} is paused, with {unacked} unacked", "{consumer} 已暂停，有 {unacked} 条消息未确认";
    one_paused(consumer, going) = "{consumer} is paused, and without it messages leave at only {going}", "{consumer} 已暂停，少了它，消息离开的速率只有 {going}";
    too_slow_anyway(cause, coming) = "{cause}, though even with it they would not keep up with {coming}", "{cause}，不过即使有它，也跟不上 {coming} 的进入速率";
    paused_but_served(consumer, unacked) =
        "{consumer} is paused with {unacked} unacked, and has no prefetch limit, so it still gets its share",
        "{consumer} 已暂停，有 {unacked} 条消息未确认；它没有预取上限，所以仍会分到消息";
    is_blocked(consumer, unacked) =
        "the prefetch is full with {unacked} unacked, which {consumer} never answers, so RabbitMQ sends no more",
        "预取已被 {unacked} 条未确认的消息占满，{consumer} 始终不应答，RabbitMQ 便不再投递";
    awaits_acks(unacked) =
        "the prefetch is full with {unacked} unacked, and RabbitMQ sends no more until one is acked",
        "预取已被 {unacked} 条未确认的消息占满，在收到确认之前 RabbitMQ 不再投递";
    keeps_unacked(consumer, unacked) =
        "{consumer} neither acks nor rejects some messages, so the queue holds {unacked} unacked",
        "{consumer} 对一些消息既不确认也不拒绝，队列里有 {unacked} 条未确认";
    keeps_requeueing(requeued, going) =
        "messages are requeued at {requeued} and leave at only {going}, so the same ones keep coming back",
        "消息以 {requeued} 的速率重新入队，离开的却只有 {going}，同一批消息在反复投递";
    rejected_messages() = "rejected messages", "被拒绝的消息";
    the_same_messages() = "the same messages", "同一批消息";
    keep_coming_back(messages, origin, returning, new) =
        "{messages} keep coming back by way of {origin}, at {returning}, on top of {new} new ones",
        "{messages}不断经 {origin} 回来，速率为 {returning}，此外还有 {new} 的新消息";
    keeps_dead_letters(count, obstacle) =
        "it dead-letters at least once, and keeps {count} that it cannot hand over, since {obstacle}",
        "它的死信至少转交一次，现有 {count} 条无法转交而滞留，因为{obstacle}";
    outpaced(coming, going) = "messages come in at {coming}, and leave at only {going}", "消息以 {coming} 的速率进入，离开的却只有 {going}";
    one_active(coming, going) =
        "messages come in at {coming} and leave at only {going}, since its single active consumer works while the others stand by",
        "消息以 {coming} 的速率进入，离开的只有 {going}，因为只有单一活跃消费者在处理，其余消费者都在待命";
    piles_up_unacked(coming, going) =
        "messages come in at {coming} and leave at only {going}, so they pile up unacked in the consumers' hands",
        "消息以 {coming} 的速率进入，离开的只有 {going}，于是未确认的消息堆在消费者手里";
    stream_keeps() = "a stream keeps messages after they are read, up to its retention", "流在消息被读取后仍会保留它们，直到超出保留范围";
}
