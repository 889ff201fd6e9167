crate::phrases! {
    misses(queue, cause) = "It misses {queue}: {cause}.", "消息没有进入 {queue}：{cause}。";
    reaches(queue, cause) = "It reaches {queue} {cause}.", "消息进入 {queue}：{cause}。";
    may_reach(queue, cause) = "It may reach {queue} {cause}.", "消息可能进入 {queue}：{cause}。";
    one_pick_each() = "A random exchange on the way sends each message along only one of its bindings.", "途中的随机交换机只会把每条消息交给它的一个绑定。";
    picked_another() = "a random exchange on the way picked another of its bindings", "途中的随机交换机选中了别的绑定";
    may_move_on(link, queue, vhost) = "The federation link {link} moves it on to {queue} in the vhost {vhost}, if a consumer waits there.", "如果虚拟主机 {vhost} 中的 {queue} 有消费者在等待，联邦链路 {link} 会把它搬运过去。";
    was_refused(text) = "RabbitMQ refused the publish with {text}", "RabbitMQ 拒绝了这次发布：{text}";
    default_exchange() = "the default exchange", "默认交换机";

    exchange_is_missing(exchange) = "the dead-letter exchange {exchange} does not exist", "死信交换机 {exchange} 不存在";
    routes_nowhere(exchange, key) = "{exchange} routes the key {key} to no queue", "{exchange} 没有把路由键 {key} 路由到任何队列";
    would_cycle() = "the only way leads back to a queue that the message has died in", "唯一的去路通向消息曾在其中成为死信的队列";
    awaits_retry() = "the last attempt failed, and RabbitMQ tries again only every three minutes", "上一次尝试失败了，而 RabbitMQ 每三分钟才重试一次";

    listed_timed_out() = "no reply in time", "等待回复超时";
    listed_discarded() = "reply thrown away", "回复被丢弃";
    listed_lost() = "lost", "已丢失";
    listed_waiting() = "waiting", "等待中";
    listed_acked() = "acked", "已确认";
    listed_returned() = "returned", "已退回";
}
