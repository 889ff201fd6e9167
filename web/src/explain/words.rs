warren::phrases! {
    explain() = "Explain", "解释";
    messages() = "Messages", "消息";
    test_a_key() = "Test a key", "测试路由键";
    default_exchange() = "(default exchange)", "（默认交换机）";

    click_a_message() =
        "Where did it go? Pick a message here, or click one on the stage: a moving dot, a slot, or a count of drops.",
        "消息去哪儿了？在这里选一条，或在画布上点击：移动的圆点、格子里的消息、丢弃计数都可以。";
    no_messages_yet() = "No message has been published yet.", "还没有发布过消息。";
    recent_messages() = "Recent messages", "最近的消息";

    all_messages() = "Back to the list", "返回列表";
    next_message() = "Newer message", "较新的消息";
    previous_message() = "Older message", "较早的消息";
    message_number(id) = "Message {id}", "消息 {id}";
    before_history() = "This message was published before the page's history starts.", "这条消息发布于页面的历史记录开始之前。";
    not_published() = "This message has not been published yet.", "这条消息还没有发布。";
    replaying() = "Playing the run again to find it…", "正在重放以找到它…";
    copies(count) = "({count} copies)", "（{count} 份副本）";
    and_more(count) = "and {count} more", "还有 {count} 项";
    republished_from(id) = "Republished from message {id}", "由消息 {id} 重新发布而来";
    republished_as(id) = "Republished as message {id}", "重新发布为消息 {id}";
    reply_to(id) = "Its request: message {id}", "它的请求：消息 {id}";
    answered_by(id) = "Its reply: message {id}", "它的回复：消息 {id}";
    why_not() = "Why not in…", "为什么没有进入…";
    missed_queue() = "A queue that it missed", "它没有进入的队列";
    choose_a_queue() = "Choose a queue", "选择一个队列";
    journey() = "Journey", "旅程";
    still_to_come(wait) = "in {wait}", "{wait} 后";
    steps_left_out(count) = "Steps not shown: {count}", "另有 {count} 步未显示";
    body() = "Body", "消息体";
    bytes(count) = "{count} B", "{count} B";
    bytes_in_hex(count) = "{count} B that are not text, in hex", "{count} B，不是文本，以十六进制显示";
    properties() = "Properties", "属性";
    headers() = "Headers", "消息头";
    test_this_key() = "Test this key", "测试这个路由键";

    comparison() = "The message beside the binding", "消息与绑定的对照";
    key() = "Key", "路由键";
    binding() = "Binding", "绑定";
    message() = "Message", "消息";
    binding_needs_all() = "Binding (all)", "绑定（全部）";
    binding_needs_any() = "Binding (any)", "绑定（任一）";
    nothing() = "none", "无";
    matches() = "matches", "匹配";
    does_not_match() = "does not match", "不匹配";

    exchange() = "Exchange to test", "要测试的交换机";
    key_to_test() = "Key to test", "要测试的路由键";
    headers_to_test() = "Headers to test", "要测试的消息头";
    one_table() = "Give one set of headers, such as format=pdf, pages=3", "请给出一组消息头，例如 format=pdf, pages=3";
    reaches_none() = "Reaches no queue", "不会到达任何队列";
    may_reach_some(count, all) = "Queues that it may reach: {count} of {all}", "可能到达 {all} 个队列中的 {count} 个";
    reaches_some(count, all) = "Queues reached: {count} of {all}", "到达 {all} 个队列中的 {count} 个";
    more_queues(count) = "And {count} more. Click a queue on the stage to ask about it.", "还有 {count} 个。在画布上点击队列即可查看原因。";
    reached() = "reached", "会到达";
    missed() = "missed", "不会到达";
}
