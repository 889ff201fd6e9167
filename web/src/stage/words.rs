warren::phrases! {
    topology() = "Topology", "拓扑";
    too_large(nodes, edges) =
        "This is too large to draw: the limit is {nodes} nodes or {edges} links. The simulation still runs.",
        "规模太大，无法绘制：上限是 {nodes} 个节点或 {edges} 条连线。模拟仍在运行。";
    too_large_but_listed(nodes, edges) =
        "This is too large to draw: the limit is {nodes} nodes or {edges} links. It still runs, and the table lists it with live counts.",
        "规模太大，无法绘制：上限是 {nodes} 个节点或 {edges} 条连线。模拟仍在运行，表格中有各项的实时计数。";
    zoom_in() = "Zoom in", "放大";
    zoom_out() = "Zoom out", "缩小";
    fit() = "Fit to view", "适应窗口";
    fold_again() = "Fold again", "重新折叠";
    unfold(count, what, names) = "Unfold {count} × {what}: {names}", "展开 {count} 个{what}：{names}";
    routing_keys() = "Routing keys", "路由键";
}
