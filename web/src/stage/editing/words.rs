warren::phrases! {
    retry_tab() = "retry", "重试";

    drag_to(purpose) = "Drag or click to {purpose}", "拖动或点击，以{purpose}";
    to_publish() = "publish to an exchange or a queue", "发布到交换机或队列";
    to_bind() = "bind a queue or an exchange", "绑定队列或交换机";
    to_fall_back() = "choose where unroutable messages go", "选择无法路由的消息的去向";
    to_consume() = "deliver to a consumer", "投递给消费者";
    to_dead_letter() = "choose where expired and rejected messages go", "选择过期和被拒绝的消息的去向";
    to_forward() = "pass on each message after the work", "在处理后转发每条消息";
    to_retry() = "add a step where a failed message waits to be tried again", "添加一步，让失败的消息在那里等待重试";

    will_publish() = "publish to", "发布到";
    will_bind() = "bind", "绑定";
    will_consume() = "deliver to", "投递给";
    will_consume_from() = "consume from", "从这里消费";
    will_dead_letter() = "dead-letter to", "死信发往";
    will_fall_back() = "alternate exchange", "备用交换机";
    will_forward() = "forward to", "转发到";
    will_retry() = "retry through", "经这里重试";
    new_node(kind) = "new {kind}", "新{kind}";

    drop_the_link(kind) = "Drop on an outlined node, or on empty space for a new {kind}.", "放到带虚线框的节点上；放到空白处则新建{kind}。";
    choose_the_target() =
        "Click an outlined node, or choose it with the arrow keys and Enter. N makes a new one. Esc cancels.",
        "点击带虚线框的节点，或用方向键选择后按 Enter。按 N 新建一个，按 Esc 取消。";
    tap_the_target() = "Tap an outlined node, or empty space to cancel.", "点按带虚线框的节点；点按空白处则取消。";
}
