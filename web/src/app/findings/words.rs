warren::phrases! {
    heading() = "Findings", "检查结果";
    check() = "Check", "检查";
    checking() = "Checking…", "正在检查…";
    no_findings() = "No findings", "没有问题";
    one_finding() = "1 finding", "1 个问题";
    findings(count) = "{count} findings", "{count} 个问题";
    all_clear() = "The checks found nothing wrong with this topology.", "检查没有发现这个拓扑有什么问题。";
    fault() = "Fault", "错误";
    risk() = "Risk", "风险";
    advice() = "Advice", "建议";
    on_line(severity, line) = "{severity} · line {line}", "{severity} · 第 {line} 行";
    show() = "Show", "查看";
    more(count) = "And {count} more like this.", "还有 {count} 个同类问题。";
}
