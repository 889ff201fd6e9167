warren::phrases! {
    publish() = "Publish", "发布";
    send() = "Send", "发送";
    explain() = "Explain", "解释";
    close() = "Close", "关闭";
    open_in_warren() = "Open in Warren", "在 Warren 中打开";
    exchange() = "Exchange", "交换机";
    routing_key() = "Routing key", "路由键";
    default_exchange() = "(default exchange)", "（默认交换机）";
    and_more(count) = "and {count} more", "还有 {count} 项";
    no_scenario() =
        "There is no scenario here. Write one inside the element, or give it a src or a link.",
        "这里没有场景。请把场景写在元素里，或者设置 src 或 link。";
    not_fetched(address, cause) = "Could not load {address}: {cause}", "无法加载 {address}：{cause}";
    unknown_option(name) = "A message has no option {name}.", "消息没有 {name} 这个选项。";
    timeline() = "Timeline", "时间轴";
    replay() = "Replay", "重看";
    solve_in_warren() = "Solve it in Warren", "在 Warren 中动手解决";
    show_the_problem() = "Show the problem", "回看问题";
}
