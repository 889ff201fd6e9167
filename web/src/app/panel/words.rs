//! What the side panel says.

warren::phrases! {
    side_panel() = "Side panel", "侧栏";
    details() = "Details", "详情";
    text() = "Text", "文本";
    publish() = "Publish", "发布";

    how_to_edit() =
        "Click a message to see where it went. Click a node or an edge to change it. Drag from a node's ⊕ to another node to connect them, or to empty space for a new one.",
        "点击消息可查看它的去向。点击节点或连线即可修改。从节点的 ⊕ 拖到另一个节点即可连接，拖到空白处则新建一个。";
    nodes_selected(count) = "{count} nodes", "{count} 个节点";
    about_gathering() = "Tap nodes to add or take them away. Drag one to move them all.", "点按节点即可增减。拖动其中一个即可一起移动。";
    about_several() = "Drag one to move them all. Shift-click adds or takes away a node.", "拖动其中一个即可一起移动。按住 Shift 点击可增减节点。";

    kind_and_purpose(kind, purpose) = "{kind}. {purpose}", "{kind}：{purpose}";
    about_default_exchange() =
        "Every virtual host has it. It sends a message to the queue whose name is the routing key, and takes no bindings.",
        "每个虚拟主机都有它。它把消息送到与路由键同名的队列，不能添加绑定。";
    about_built_in() = "The broker declares this exchange itself, so it has no settings.", "这个交换机由 broker 自己声明，没有可改的设置。";
    not_declared() = "The scenario names this but does not declare it.", "场景提到了它，但没有声明它。";
    declare() = "Declare it", "声明它";
    line_is_broken() = "Its line in the text has an error. Fix that first.", "它在文本中的那一行有错误，请先修正。";
    another_scenario_is_open() = "Another scenario was opened first.", "在此之前已打开了另一个场景。";
    raw_arguments() = "Arguments from the text", "文本中的参数";

    publishing() = "Publishing", "发布";
    consuming() = "Consuming", "消费";
    dead_letter_route() = "Dead-letter route", "死信路径";
    alternate_route() = "Alternate route", "备用路径";
    about_publishing() = "The producer's messages go this way. Its form sets their keys.", "生产者的消息从这里发出。路由键在生产者的表单中设置。";
    about_consuming() = "The queue delivers while the consumer has a free prefetch slot.", "只要消费者还有空闲的预取名额，队列就会投递。";
    about_dead_letter_route() = "Messages that expire, are rejected or overflow leave the queue this way.", "过期、被拒绝或溢出的消息从这里离开队列。";
    about_alternate_route() = "Messages that match no binding leave the exchange this way.", "没有匹配任何绑定的消息从这里离开交换机。";
    forwarding() = "Forwarding", "转发";
    retrying() = "Retrying", "重试";
    federation_link() = "Federation link", "联邦链路";
    shovel() = "Shovel", "Shovel";
    confirmed() = "confirmed", "已确认";
    resent() = "sent again", "已重发";
    answered() = "answered", "得到回复";
    unanswered() = "waiting", "等待回复";
    replying() = "Replies", "回复";
    about_replying() = "The consumer sends each reply to the reply_to of its request. No binding is needed.", "消费者把每条回复发往请求的 reply_to，不需要任何绑定。";
    about_awaiting_replies() = "The producer takes its replies from this queue, and matches them to its requests by correlation id.", "生产者从这个队列取回复，并按关联 ID 与自己的请求配对。";
    about_forwarding() = "The consumer publishes each message this way once its work is done.", "消费者处理完消息后，从这里把它发布出去。";
    about_retrying() = "The consumer publishes a message this way when its work fails.", "消费者处理失败时，从这里把消息重新发布。";
    about_federation_link() = "Between exchanges, it copies the messages that have a binding downstream. Between queues, it moves messages while a consumer waits downstream.", "在交换机之间，它复制下游有绑定的消息；在队列之间，它在下游有消费者等待时搬运消息。";
    about_shovel() = "Takes each message from one end and publishes it to the other.", "从一端取出每条消息，发布到另一端。";
    removed_later() = "This is the past: a later edit removed it.", "这是过去的情形：之后的修改已将它删除。";
    declared_by_a_link() = "A shovel or a federation link declares this, so it has no line of its own.", "它由 Shovel 或联邦链路声明，没有自己的语句。";
    moved_along(count, vhost) =
        "No link crosses virtual hosts, so what is wired to it moved to {vhost} too. Other lines changed: {count}.",
        "连线不能跨虚拟主机，因此与它相连的对象也移到了 {vhost}。另有 {count} 行被修改。";
    joins() = "Joins", "两端";
    receives_from() = "Receives from", "消息来源";
    sends_to() = "Sends to", "消息去向";
    add_source() = "Add a source…", "添加来源…";
    add_target() = "Add a destination…", "添加去向…";
    disconnect(name) = "Disconnect {name}", "断开 {name}";

    about_publish() = "Send a message of your own, and watch where it goes.", "发一条你自己的消息，看看它去了哪里。";
    publish_one() = "Publish one message", "发布一条消息";
    published_while_paused() = "The run is paused. Press Play or Step to see the message travel.", "运行已暂停。点击播放或单步，即可看到消息的去向。";

    scenario_text() = "Scenario text", "场景文本";
    about_text() = "One statement a line. Tab takes a suggestion.", "每行一条语句。按 Tab 采用建议。";
    line_not_applied() = "Not applied yet: press Enter, or leave the line.", "尚未应用：按 Enter 或离开这一行。";
    apply() = "Apply", "应用";
    loading_the_editor() = "Loading the editor…", "正在加载编辑器…";
    editor_not_loaded() = "The editor could not be loaded. Check the connection.", "无法加载编辑器。请检查网络。";
    try_again() = "Try again", "重试";
    errors() = "Errors", "错误";
    place(line, column) = "Line {line}, column {column}", "第 {line} 行第 {column} 列";
}
