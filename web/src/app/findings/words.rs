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
    more(count) = "{count} more with the same cause", "还有 {count} 处出于同一原因";
    with_line(line, problem) = "Line {line}: {problem}", "第 {line} 行：{problem}";
    rest(count) = "And {count} more. The command line lists them all.", "还有 {count} 项。命令行可以全部列出。";
    not_all_checked() = "Not all checked", "未全部检查";
    failed() = "The checks could not be run.", "无法运行检查。";
    check_again() = "Check again", "重新检查";
    untried_fixes() = "This scenario is too large to try every fix on, so some are not offered.", "这个场景太大，无法逐一试验所有修复，所以有些修复没有给出。";
}
