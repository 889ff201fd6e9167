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
    routing_keys() = "Routing keys", "路由键";
}
