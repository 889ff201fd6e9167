//! What the table of queues, exchanges and bindings says.

warren::phrases! {
    table() = "Table", "表格";
    about_table() = "Queues, exchanges and bindings as a table", "以表格列出队列、交换机和绑定";
    close_table() = "Close the table", "关闭表格";
    queues() = "Queues", "队列";
    exchanges() = "Exchanges", "交换机";
    bindings() = "Bindings", "绑定";
    search() = "Search the table", "搜索表格";

    name() = "Name", "名称";
    vhost() = "Vhost", "虚拟主机";
    kind() = "Type", "类型";
    ready() = "Ready", "就绪";
    unacked() = "Unacked", "未确认";
    consumers() = "Consumers", "消费者";
    published() = "Published", "已发布";
    dropped() = "Dropped", "已丢弃";
    policy() = "Policy", "策略";
    from() = "From", "来源";
    to() = "To", "去向";
    binding_key() = "Binding key", "绑定键";
    arguments() = "Arguments", "参数";

    rows_shown(first, last, all) = "{first}–{last} of {all}", "第 {first}–{last} 行，共 {all} 行";
    no_match() = "Nothing matches.", "没有匹配项。";
    no_rows() = "There are none at this moment.", "此刻一个也没有。";
    previous_page() = "Previous page", "上一页";
    next_page() = "Next page", "下一页";
}
