crate::phrases! {
    added() = "Added", "新增";
    removed() = "Removed", "删除";
    changed() = "Changed", "修改";
    setting_changed(name, before, after) = "{name}: {before} → {after}", "{name}：{before} → {after}";
    not_set() = "not set", "未设置";
    rerouted() = "Keys that now reach different queues", "现在会到达不同队列的路由键";
    sent_to(messages, exchange) = "{messages} sent to {exchange}", "发往 {exchange} 的 {messages}";
    and_more(messages, count) = "{messages} and {count} more", "{messages} 及另外 {count} 个";
    now_reaches(queues) = "now reaches {queues}", "现在会到达 {queues}";
    no_longer_reaches(queues) = "no longer reaches {queues}", "不再到达 {queues}";
    now_unroutable() = "now reaches no queue at all", "现在不会到达任何队列";
    same() = "The two topologies are the same.", "两个拓扑完全相同。";
    same_routes() = "Every key that was tried reaches the same queues as before.", "试过的每个路由键到达的队列都和以前一样。";
    incomplete() = "There were too many keys to try them all. Those of changed bindings were tried first.", "路由键太多，未能全部尝试。已优先尝试有变动的绑定。";
}
