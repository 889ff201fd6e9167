crate::phrases! {
    too_busy() = "The run is too busy to follow every message.", "运行太繁忙，无法跟踪每一条消息。";
    nth_message(number, producer, key) = "Message {number} from {producer} ({key})", "{producer} 的第 {number} 条消息（{key}）";
    timed_message(key) = "An extra message ({key})", "一条额外的消息（{key}）";
    goes_round(message) = "{message} goes round for ever.", "{message}会永远循环下去。";
    goes_nowhere(message) = "{message} is not kept anywhere.", "{message}没有留在任何地方。";
    ends_done(message, node) = "{message} is consumed by {node}, and is then gone.", "{message}被 {node} 消费后就不存在了。";
    ends_in_a_filling_queue(message, node) =
        "{message} waits in {node}, which keeps filling and will lose messages when it reaches its limit.",
        "{message}在 {node} 里等待，而这个队列不断积压，达到上限后就会丢消息。";
    ends_waiting(message, node) = "{message} is left waiting in {node}.", "{message}一直留在 {node} 里等待。";
    ends_dropped(message, node, why) = "{message} is dropped at {node}: {why}.", "{message}在 {node} 被丢弃：{why}。";
    ends_returned(message, node) = "{message} is returned by {node}, and no queue gets it.", "{message}被 {node} 退回，没有进入任何队列。";
    its_reply(message) = "{message} gets a reply, which", "{message}的回复";
    reply_returned(reply, node) = "{reply} is returned to its sender by {node}.", "{reply}被 {node} 退回给发送方。";
    ends_lost(message, node) = "{message} is lost: {node} acks it automatically, and never finishes it.", "{message}丢失了：{node} 自动确认了它，却没有处理完。";
    ends_unacked(message, node) = "{message} stays unacked with {node} for ever.", "{message}一直留在 {node} 手里，始终未确认。";
    ends_retained(message, node) = "{message} is stuck in {node}, as a dead letter that no queue takes.", "{message}成了没有队列接收的死信，卡在 {node} 里。";
    default_exchange() = "the default exchange", "默认交换机";
}
