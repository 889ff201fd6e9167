warren::phrases! {
    topology() = "Topology", "拓扑";
    too_large(nodes, edges) =
        "This is too large to draw: the picture takes {nodes} nodes and {edges} links. The simulation still runs.",
        "规模太大，无法绘制：画面最多容纳 {nodes} 个节点和 {edges} 条连线。模拟仍在运行。";
    zoom_in() = "Zoom in", "放大";
    zoom_out() = "Zoom out", "缩小";
    fit() = "Fit to view", "适应窗口";
    fold_again() = "Fold again", "重新折叠";
    unfold(count, what, names) = "Unfold {count} × {what}: {names}", "展开 {count} 个{what}：{names}";
    and_more(first, count) = "{first}; and {count} more", "{first}；另有 {count} 条";
    problems() = "problems", "问题";
    routing_keys() = "Routing keys", "路由键";
    other_keys() = "and more", "及其他";
    dead_letter() = "dead letter", "死信";

    before_the_edit() = "before the last edit", "上次修改之前";
    paused() = "paused", "已暂停";
    crashed() = "crashed", "已崩溃";
    gone() = "gone", "已不存在";
    away() = "reconnecting", "正在重连";
    restarted(time, messages, queues) =
        "The broker restarted at {time}. Messages lost: {messages}. Queues lost: {queues}.",
        "broker 在 {time} 重启。丢失消息 {messages} 条，丢失队列 {queues} 个。";

    publishes(from, to) = "{from} publishes to {to}", "{from} 发布到 {to}";
    is_bound(from, to) = "binding from {from} to {to}", "从 {from} 到 {to} 的绑定";
    consumes(from, to) = "{to} consumes from {from}", "{to} 从 {from} 消费";
    dead_letters(from, to) = "{from} dead-letters to {to}", "{from} 的死信发往 {to}";
    falls_back(from, to) = "{to} is the alternate exchange of {from}", "{to} 是 {from} 的备用交换机";
    forwards(from, to) = "{from} forwards to {to}", "{from} 转发到 {to}";
    retries(from, to) = "{from} retries through {to}", "{from} 通过 {to} 重试";
    federates(from, to) = "federation link from {from} to {to}", "从 {from} 到 {to} 的联邦链路";
    shovels(from, to) = "shovel from {from} to {to}", "从 {from} 到 {to} 的 Shovel";
    idle(edge) = "{edge} (not in effect now)", "{edge}（目前未生效）";
}
