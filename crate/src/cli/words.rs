warren::phrases! {
    in_file(file, problem) = "{file}: {problem}", "{file}：{problem}";
    unreadable(cause) = "{cause}", "无法读取：{cause}";
    one_standard_input() = "Only one of the two files can be standard input.", "两个文件中只能有一个来自标准输入。";
    header_needs_value(header) = "Write the header as {header}=VALUE.", "请把消息头写成 {header}=值。";
    not_a_duration(text) = "{text} is not a duration. Write it like 250ms, 90s or 5min.", "{text} 不是时长。请写成 250ms、90s 或 5min 这样的形式。";

    fix(label) = "Fix: {label}", "修复：{label}";
    nothing_found() = "No problems found.", "没有发现问题。";
    found(errors, faults, risks, advice) = "Errors: {errors}. Faults: {faults}. Risks: {risks}. Advice: {advice}.", "错误：{errors}。故障：{faults}。风险：{risks}。建议：{advice}。";

    reaches(queues) = "Reaches {queues}", "会到达 {queues}";
    reaches_nothing() = "Reaches no queue", "不会到达任何队列";

    totals(time, published, acked, dead, dropped, returned) =
        "After {time}: {published} published, {acked} acked, {dead} dead-lettered, {dropped} dropped, {returned} returned",
        "{time} 之后：发布 {published}，确认 {acked}，死信 {dead}，丢弃 {dropped}，退回 {returned}";
    dropped(count, reason) = "dropped as {reason}: {count}", "因 {reason} 丢弃：{count}";
    queue(name, ready, unacked, acked) = "queue {name}: {ready} ready, {unacked} unacked, {acked} acked", "队列 {name}：就绪 {ready}，未确认 {unacked}，已确认 {acked}";
    too_long() = "The run was stopped: it is too much work. Ask for a shorter one.", "运行已停止：计算量太大。请缩短运行时间。";
    expectations_met(met, all) = "Expectations met: {met} of {all}", "满足的预期：{met}/{all}";
}
