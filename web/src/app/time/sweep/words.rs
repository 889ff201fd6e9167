warren::phrases! {
    needs_consumer() = "Add a consumer, and a sweep shows what prefetch and how many instances it needs.", "添加一个消费者，扫描就能告诉你它需要多大的预取和多少个实例。";
    subject() = "Of", "对象";
    option() = "Option", "选项";
    values() = "Values", "取值";
    duration() = "Each run", "每次运行";
    start() = "Run the sweep", "开始扫描";
    stop() = "Stop", "停止";
    about() = "Plays the scenario once for each value, and compares throughput and p99 latency. Write a range, as in 1..50 or 1ms..1s, or a list, as in 1,5,20.", "对每个取值各运行一遍场景，比较吞吐量和 p99 延迟。可以写范围，如 1..50 或 1ms..1s，也可以写列表，如 1,5,20。";
    played(done, all) = "Played {done} of {all}…", "已运行 {done}/{all}…";
    stopped(done, all) = "Stopped after {done} of {all}.", "已停止，完成了 {done}/{all}。";
    is_stale() = "The scenario has changed since this sweep.", "这次扫描之后，场景已被修改。";
    how_to_apply() = "Click a value to use it. Striped ones fall behind.", "点击某个取值即可采用。带条纹的表示跟不上。";
    throughput() = "Throughput", "吞吐量";
    p99() = "p99, log scale", "p99（对数刻度）";
    apply(setting, throughput, p99) = "Use {setting}: throughput {throughput}, p99 {p99}", "采用 {setting}：吞吐量 {throughput}，p99 {p99}";
    and_behind(figures, count) = "{figures}, behind by {count}", "{figures}，积压 {count}";
    and_problem(figures, problem) = "{figures}. {problem}", "{figures}。{problem}";
}
