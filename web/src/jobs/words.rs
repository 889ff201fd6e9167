warren::phrases! {
    does_not_exist() = "Does not exist", "不存在";
    gets_fewer() = "Loses messages", "收到的消息变少";
    gets_more() = "Gains messages", "收到的消息变多";
    messages_go_nowhere() = "Some messages go nowhere", "部分消息无处可去";
    dead_letters_go_nowhere() = "Dead letters go nowhere", "死信无处可去";
    from_line(reason, line) = "{reason} The first is line {line}.", "{reason}第一处在第 {line} 行。";
    too_large_for_a_page(declarations, lines) = "This topology is too large for the page, which holds {declarations} declarations and {lines} lines. Export one vhost at a time, or use the command line, which reads it whole.", "这个拓扑对页面来说太大了：页面最多容纳 {declarations} 个声明和 {lines} 行。请每次导出一个虚拟主机，或改用命令行，它可以完整读取。";
    unreadable(file) = "{file} could not be read.", "无法读取 {file}。";
    in_side(side, problem) = "The problem is in {side}. {problem}", "问题出在{side}。{problem}";
    imported(exchanges, queues, bindings, policies) = "Exchanges: {exchanges} · Queues: {queues} · Bindings: {bindings} · Policies: {policies}", "交换机：{exchanges} · 队列：{queues} · 绑定：{bindings} · 策略：{policies}";
    no_traffic_to_add() = "There is no queue left for new traffic to reach.", "已经没有需要添加流量的队列了。";
    and_more(count) = "and {count} more: the command line lists them all", "还有 {count} 项：命令行可以全部列出";
}
