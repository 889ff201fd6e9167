crate::phrases! {
    misses(queue, cause) = "It misses {queue}: {cause}.", "消息没有进入 {queue}：{cause}。";
    reaches(queue, cause) = "It reaches {queue} {cause}.", "消息进入 {queue}：{cause}。";
    was_refused(text) = "RabbitMQ refused the publish with {text}", "RabbitMQ 拒绝了这次发布：{text}";
    default_exchange() = "the default exchange", "默认交换机";

    exchange_is_missing(exchange) = "the dead-letter exchange {exchange} does not exist", "死信交换机 {exchange} 不存在";
    routes_nowhere(exchange, key) = "{exchange} routes the key {key} to no queue", "{exchange} 没有把路由键 {key} 路由到任何队列";
    would_cycle() = "the only way leads back to a queue that the message has died in", "唯一的去路通向消息曾在其中成为死信的队列";
    awaits_retry() = "the last attempt failed, and RabbitMQ tries again only every three minutes", "上一次尝试失败了，而 RabbitMQ 每三分钟才重试一次";

    listed_lost() = "lost", "已丢失";
    listed_waiting() = "waiting", "等待中";
    listed_acked() = "acked", "已确认";
    listed_returned() = "returned", "已退回";
}
