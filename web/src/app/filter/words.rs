warren::phrases! {
    filter() = "Filter the picture", "筛选画面";
    filter_by_name() = "Filter by name", "按名称筛选";
    vhost() = "Vhost", "虚拟主机";
    all_vhosts() = "All vhosts", "所有虚拟主机";
    focus() = "Focus", "聚焦";
    focus_on(node) = "Show only what is upstream and downstream of {node}", "只显示 {node} 的上游和下游";
    focused_on(node) = "Showing what is upstream and downstream of {node}", "正在显示 {node} 的上游和下游";
    select_to_focus() = "Select a node, to see only what is upstream and downstream of it", "选中一个节点，即可只看它的上游和下游";
    shown_of(shown, all) = "{shown} of {all}", "{shown} / {all}";
    narrow_it() = "Filter to see a part", "筛选后可查看局部";
    show_all() = "Show everything", "显示全部";
}
