warren::phrases! {
    live() = "Live", "实时";
    not_live() = "Not live", "未连接";
    connections(count) = "Connections: {count}", "连接数：{count}";
    back_to_live() = "Back to live", "回到实时";
    skip_time() = "Skip time", "跳过时间";
    about_skipping() = "Moves the broker's clock forward, so that TTLs and delays run out", "把 broker 的时钟向前拨，让 TTL 和延迟提前到期";
    skipped(time) = "The broker's clock has moved {time} forward.", "broker 的时钟已向前拨了 {time}。";
    reset_broker() = "Reset broker", "重置 broker";
    confirm_reset() = "Close every connection, and delete all messages and all that your app has declared?", "关闭所有连接，并删除所有消息以及应用声明的全部内容？";
    call_failed() = "The server did not answer.", "服务器没有响应。";
    export_definitions() = "Export definitions or code", "导出定义文件或代码";
    open_the_playground() = "Open the playground", "打开演练场";

    waiting_for_your_app() = "Waiting for your app", "正在等待你的应用";
    connected_but_idle() = "Your app is connected", "你的应用已连接";
    point_it_at() = "Point it at this address in place of RabbitMQ's:", "请把它的 RabbitMQ 地址换成：";
    what_appears() = "What it declares, publishes and consumes appears here. To try it, run this with Python:", "它声明、发布和消费的内容都会显示在这里。可以用 Python 运行下面的代码试一试：";
    example() = "Example in Python", "Python 示例";

    is_gone() = "The server has gone. This is what it had done until then, and the page goes on when it is back.", "服务器已断开。这里显示的是断开前的内容；服务器恢复后页面会继续。";
    is_back() = "The server is back, and starts afresh.", "服务器已恢复，并重新开始。";
    was_reset() = "The broker was reset.", "broker 已重置。";
    too_large(held) = "The broker holds {held} messages, which is more than a page can load. The page goes on once half of them are gone.", "broker 中有 {held} 条消息，超出了页面能加载的数量。消息减少一半后页面会继续。";
    mismatch() = "This page cannot follow the server, which is of another build. Reload it, or build both again with ./dev build.", "页面与服务器不是同一次构建，无法同步。请刷新页面，或用 ./dev build 重新构建两者。";
    halted(why) = "The scenario's own producers and consumers are paused until a reset. {why}", "场景自带的生产者和消费者已暂停，直到重置。{why}";
    past_starts(time, count) = "History starts at {time}. The {count} messages before that are in the counts, but have no journeys.", "历史记录从 {time} 开始。此前的 {count} 条消息计入统计，但无法查看其经过。";

    as_a_scenario() = "Make a scenario", "生成场景";
    about_the_scenario() = "All that the server has seen, with simulated producers and consumers in place of your app.", "服务器观察到的全部内容，你的应用由模拟的生产者和消费者代替。";
    scenario_text() = "The scenario's text", "场景文本";
    with_content() = "Include a sample of the bodies and header values", "包含消息体和消息头的值的样本";
    about_the_link() = "The link opens only where this server can be reached. To anyone else, send the file.", "链接只能在可以访问这台服务器的地方打开。要发给其他人，请发送文件。";
    copy_the_link() = "Copy the link", "复制链接";
    open_in_the_playground() = "Open in the playground", "在演练场中打开";
}
