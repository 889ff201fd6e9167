crate::phrases! {
    misses(queue, cause) = "It misses {queue}: {cause}.", "消息没有进入 {queue}：{cause}。";
    reaches(queue, cause) = "It reaches {queue} {cause}.", "消息进入 {queue}：{cause}。";
    default_exchange() = "the default exchange", "默认交换机";

    listed_waiting() = "waiting", "等待中";
    listed_acked() = "acked", "已确认";
    listed_returned() = "returned", "已退回";
}
