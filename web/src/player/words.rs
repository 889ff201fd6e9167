warren::phrases! {
    play() = "Play", "播放";
    pause() = "Pause", "暂停";
    step() = "Step", "单步";
    reset() = "Reset", "重置";
    speed() = "Speed", "速度";
    clock() = "Simulated time", "模拟时间";
    slowed(percent) = "Slowed to {percent}%", "已降速至 {percent}%";
    slowed_because() =
        "This computer cannot keep up, so time runs slower. The results are the same.",
        "这台电脑跟不上，因此时间变慢了。结果不受影响。";

    published() = "published", "已发布";
    acked() = "acked", "已确认";
    dead_lettered() = "dead-lettered", "死信";
    dropped() = "dropped", "已丢弃";
    returned() = "returned", "已退回";
    refused() = "refused", "被拒绝";
    expired() = "expired", "已过期";
    failed() = "failed", "处理失败";
    lost_after_ack() = "lost after auto-ack", "自动确认后丢失";
    times(what, count) = "{what} ×{count}", "{what} ×{count}";
}
