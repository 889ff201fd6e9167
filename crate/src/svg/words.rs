crate::phrases! {
    untitled() = "A RabbitMQ topology", "RabbitMQ 拓扑";
    bad_width(least, most) = "The width must be a whole number of pixels from {least} to {most}.", "宽度必须是 {least} 到 {most} 之间的整数像素。";
    nothing_to_draw() = "The scenario has nothing to draw.", "这个场景没有可以绘制的内容。";
    too_large(nodes, edges) =
        "This is too large to draw: a picture takes {nodes} nodes and {edges} links.",
        "规模太大，无法绘制：一张图最多容纳 {nodes} 个节点和 {edges} 条连线。";
    wider(width) =
        "The picture is {width} px wide, since it could not be read at the width that was asked for.",
        "图的宽度是 {width} px，因为按要求的宽度无法看清。";
    no_traffic() = "No message travels in this time, so the picture has no dots.", "这段时间内没有消息流动，所以图中没有圆点。";

    sped_up(speed) = "Played {speed} times as fast as it ran.", "以 {speed} 倍速播放。";
    dots_are_sampled() = "The dots are a sample of the messages.", "圆点只是消息的抽样。";
    counts_are_sampled(interval) = "The counts are exact, and are read every {interval}.", "计数是精确的，每 {interval} 读取一次。";
    cut_short(time) = "The run is too much work to draw past {time}.", "运行的工作量太大，只画到 {time}。";
}
