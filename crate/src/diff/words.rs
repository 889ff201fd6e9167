use crate::text::Argument;

crate::phrases! {
    added() = "Added", "新增";
    removed() = "Removed", "删除";
    changed() = "Changed", "修改";
    setting_changed(name, before, after) = "{name}: {before} → {after}", "{name}：{before} → {after}";
    not_set() = "not set", "未设置";
    needs_delete(cost, answer) = "A live broker cannot take this without deleting {cost}. {answer}", "运行中的 broker 必须先删除{cost}，才能接受这项修改。{answer}";
    delete_queue() = "the queue, with its messages and bindings", "该队列及其消息和绑定";
    delete_exchange() = "the exchange, with its bindings", "该交换机及其绑定";
    refuses_with(text) = "Declaring it again is refused with {text}", "再次声明会被拒绝：{text}";
    keeps_old_settings() = "Declaring it again does not change its settings.", "再次声明不会改变它的设置。";

    rerouted() = "Messages that now end elsewhere", "去向改变的消息";
    sent_to(messages, exchange) = "{messages} sent to {exchange}", "发往 {exchange} 的 {messages}";
    default_exchange() = "the default exchange", "默认交换机";
    in_vhost(exchange, vhost) = "{exchange} vhost={vhost}", "{exchange} vhost={vhost}";
    dead_lettered_by(messages, queues) = "{messages}, then dead-lettered by {queues}", "{messages}，在 {queues} 中成为死信后";
    and_more(messages, count) = "{messages} and {count} more", "{messages} 及另外 {count} 个";
    now_reaches(queues) = "now reaches {queues}", "现在会到达 {queues}";
    now_by_chance(queues) = "now reaches {queues} only if a random exchange picks that way", "现在只有被随机交换机选中时才会到达 {queues}";
    no_longer_reaches(queues) = "no longer reaches {queues}", "不再到达 {queues}";
    now_unroutable() = "now reaches no queue at all", "现在不会到达任何队列";
    now_refused(text) = "is now refused with {text}", "现在会被拒绝：{text}";

    same() = "The two topologies are the same.", "两个拓扑完全相同。";
    same_so_far() = "What was compared is the same in both.", "已比较的部分完全相同。";
    same_routes() = "Every message that was tried ends in the same queues as before, as a dead letter too.", "试过的每条消息最终到达的队列都和以前一样，成为死信后也是如此。";

    not_compared() = "Not compared", "未比较的部分";
    incomplete() = "There were too many routes to follow them all. The shortest were followed first.", "路径太多，未能全部追踪。已优先追踪最短的路径。";
    temporary_queues(queues) = "The settings of exclusive and server-named queues, which belong to a connection: {queues}", "独占队列和由服务器命名的队列属于某个连接，没有比较它们的设置：{queues}";
    not_simulated(subjects) = "Where messages go by way of what Warren does not simulate: {subjects}", "Warren 不模拟以下内容，因此没有追踪经过它们的消息：{subjects}";
    federated_queues(queues) = "What federation moves into a queue, which depends on the consumers that wait there: {queues}", "没有追踪联邦搬运到以下队列的消息，这取决于那里是否有消费者在等待：{queues}";
    republishing(consumers) = "Where messages go once a consumer has republished them: {consumers}", "没有追踪被消费者重新发布的消息：{consumers}";
    permissions(subjects) = "Who may publish or consume. Messages were sent with every permission, whatever these now allow: {subjects}", "没有比较谁可以发布或消费。消息都以完整权限发送，不受以下改动的影响：{subjects}";
}

/// The first `most` of `items`, and how many more there are.
pub(super) fn first_few(items: &[String], most: usize) -> Argument {
    let shown = items[..items.len().min(most)].join(", ");
    match items.len().saturating_sub(most) {
        0 => shown.into(),
        more => and_more(shown, more).into(),
    }
}
