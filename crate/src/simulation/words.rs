//! What Warren says about a run.

use crate::broker::{DeathReason, DropReason};
use crate::text::Phrase;

/// A label short enough for the stage.
pub fn drop_reason(reason: DropReason) -> Phrase {
    match reason {
        DropReason::Unroutable => unroutable(),
        DropReason::DeadLetterUnroutable => dead_letter_unroutable(),
        DropReason::MissingExchange => missing_exchange(),
        DropReason::RefusedPublish => refused_publish(),
        DropReason::MissingDeadLetterExchange => missing_dead_letter_exchange(),
        DropReason::Expired => expired(),
        DropReason::Rejected => rejected(),
        DropReason::Overflow => overflow(),
        DropReason::DeliveryLimit => delivery_limit(),
        DropReason::QueueFull => queue_full(),
        DropReason::DeadLetterCycle => dead_letter_cycle(),
        DropReason::Purged => purged(),
        DropReason::QueueDeleted => queue_deleted(),
        DropReason::LostOnRestart => lost_on_restart(),
        DropReason::Retention => retention(),
        DropReason::NotRedelivered => not_redelivered(),
        DropReason::Uncommitted => uncommitted(),
        DropReason::ExchangeDeleted => exchange_deleted(),
        DropReason::Limit => limit(),
        DropReason::NotSimulated => not_simulated(),
    }
}

pub fn death_reason(reason: DeathReason) -> Phrase {
    match reason {
        DeathReason::Rejected => rejected(),
        DeathReason::Expired => expired(),
        DeathReason::MaxLength => overflow(),
        DeathReason::DeliveryLimit => delivery_limit(),
    }
}

crate::phrases! {
    unroutable() = "no binding matched", "没有匹配的绑定";
    dead_letter_unroutable() = "no binding matched the dead letter", "死信没有匹配的绑定";
    missing_exchange() = "no such exchange", "交换机不存在";
    refused_publish() = "publish refused", "发布被拒绝";
    missing_dead_letter_exchange() = "no such dead-letter exchange", "死信交换机不存在";
    expired() = "expired", "已过期";
    rejected() = "rejected", "被拒绝";
    overflow() = "pushed out of a full queue", "被挤出已满的队列";
    delivery_limit() = "delivered too often", "投递次数超限";
    queue_full() = "refused by a full queue", "队列已满，拒收";
    dead_letter_cycle() = "dead-letter cycle", "死信循环";
    purged() = "purged", "被清空";
    queue_deleted() = "queue deleted", "队列被删除";
    lost_on_restart() = "lost in a restart", "重启时丢失";
    retention() = "past the stream's retention", "超出流的保留范围";
    not_redelivered() = "not sent again", "不再重发";
    uncommitted() = "not committed", "事务未提交";
    exchange_deleted() = "exchange deleted", "交换机被删除";
    not_simulated() = "not simulated further", "此后未模拟";
    limit() = "past Warren's limit", "超出 Warren 的上限";

    halted(why) = "The run has stopped. {why}.", "运行已停止。{why}。";
    instant_loop(consumer) =
        "{consumer} fails or republishes the same messages over and over, and no time passes. Give it some work time, such as work=100ms",
        "{consumer} 反复让同一批消息重新入队或转发它们，而时间没有流逝。请给它设置处理时间，例如 work=100ms";
    swamped(most) =
        "Consumers with automatic acks hold {most} unfinished messages, which is Warren's limit",
        "自动确认的消费者手中积压了 {most} 条未处理的消息，达到了 Warren 的上限";
    flood() = "What is published at one instant makes millions of copies or hops", "同一瞬间发布的消息产生了数百万份副本或转发";
    network_full(most) =
        "Producers have {most} messages on the network, to send again or unanswered, which is Warren's limit. Lower the rate, shorten the round trip or set a timeout",
        "生产者有 {most} 条消息还在网络上、等待重发或等待回复，达到了 Warren 的上限。请降低速率、缩短往返时间或设置超时";
    too_many_instances(most) = "The scenario has more than {most} instances, which is Warren's limit", "场景的实例数超过了 {most}，这是 Warren 的上限";
    expected_none_finished(claim) = "Expected {claim}, but no consumer has finished a message of this queue.", "预期 {claim}，但还没有消费者处理完这个队列的消息。";
    expected_still_behind(claim) = "Expected {claim}, but the consumers have not caught up.", "预期 {claim}，但消费者还没有追平积压。";
    expected(claim, found) = "Expected {claim}, but found {found}.", "预期 {claim}，实际是 {found}。";
    expected_of_missing(claim) = "Expected {claim}, but it does not exist.", "预期 {claim}，但这个对象不存在。";
    too_long_to_judge() = "The run is too long to reach this line.", "运行太长，无法到达这一行。";
    broker_refuses() = "RabbitMQ refuses this line:", "RabbitMQ 拒绝了这一行：";
    past_own_limit() = "This line is past one of Warren's own limits:", "这一行超出了 Warren 自身的限制：";
    broker_words(text) = "{text}", "{text}";
}
