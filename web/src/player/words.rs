pub use warren::playback::words::*;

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
}
