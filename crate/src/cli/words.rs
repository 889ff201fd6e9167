crate::phrases! {
    in_file(file, problem) = "{file}: {problem}", "{file}：{problem}";
    unreadable(cause) = "{cause}", "无法读取：{cause}";
    one_standard_input() = "Only one file can be standard input.", "只能有一个文件来自标准输入。";
    header_needs_value(header) = "Write the header as {header}=VALUE.", "请把消息头写成 {header}=值。";
    only_for_svg(option) = "--{option} is only for --to svg.", "--{option} 只能和 --to svg 一起使用。";
    not_a_duration(text) = "{text} is not a duration. Write it like 250ms, 90s or 5min.", "{text} 不是时长。请写成 250ms、90s 或 5min 这样的形式。";

    with_code(said, code) = "{said} [{code}]", "{said} [{code}]";
    fix(label) = "Fix: {label}", "修复：{label}";
    nothing_found() = "No problems found.", "没有发现问题。";
    nothing_new() = "No new problems.", "没有新问题。";
    in_places(count, places) = "{count} (in {places} places)", "{count}（共 {places} 处）";
    more_subjects(count) = "And {count} more, which --json lists.", "还有 {count} 个，--json 会全部列出。";
    and_accepted(summary, count) = "{summary} Accepted: {count}.", "{summary}已接受：{count}。";
    and_not_simulated(summary) = "{summary} Some of the input is not simulated.", "{summary}部分输入没有被模拟。";
    and_not_checked(summary) = "{summary} Some of the input was not checked.", "{summary}部分输入没有检查。";
    and_untried_fixes(summary) = "{summary} The input is too large to try every fix on, so some are not offered.", "{summary}输入太大，无法逐一试验所有修复，所以有些修复没有给出。";
    not_simulated(reason) = "Not simulated by Warren: {reason}", "Warren 未模拟：{reason}";
    not_checked(reason) = "Not checked by Warren: {reason}", "Warren 未检查：{reason}";
    found(errors, faults, risks, advice) = "Errors: {errors}. Faults: {faults}. Risks: {risks}. Advice: {advice}.", "错误：{errors}。故障：{faults}。风险：{risks}。建议：{advice}。";

    reaches(queues) = "Reaches {queues}", "会到达 {queues}";
    cannot_route(exchange) = "Warren does not simulate the exchange {exchange}, so it cannot say where the message goes.", "Warren 不模拟交换机 {exchange}，所以无法判断消息的去向。";
    may_reach(queues) = "May reach, if a random exchange picks that way: {queues}", "被随机交换机选中时会到达：{queues}";
    reaches_nothing() = "Reaches no queue", "不会到达任何队列";

    totals(time, published, acked, dead, dropped, returned) =
        "After {time}: {published} published, {acked} acked, {dead} dead-lettered, {dropped} dropped, {returned} returned",
        "{time} 之后：发布 {published}，确认 {acked}，死信 {dead}，丢弃 {dropped}，退回 {returned}";
    dropped(count, reason) = "dropped as {reason}: {count}", "因 {reason} 丢弃：{count}";
    lost(count) = "acked automatically, then lost by a consumer: {count}", "自动确认后被消费者丢失：{count}";
    queue(name, ready, unacked, acked) = "queue {name}: {ready} ready, {unacked} unacked, {acked} acked", "队列 {name}：就绪 {ready}，未确认 {unacked}，已确认 {acked}";
    latency(mean, p50, p95, p99, max) = "  latency: mean {mean}, p50 {p50}, p95 {p95}, p99 {p99}, max {max}", "  延迟：平均 {mean}，p50 {p50}，p95 {p95}，p99 {p99}，最大 {max}";
    caught_up(peak, time, late) = "  peak backlog {peak}, caught up in {time}, {late} finished out of order", "  积压峰值 {peak}，{time} 后追平，乱序完成 {late}";
    still_behind(peak, late) = "  peak backlog {peak}, not caught up, {late} finished out of order", "  积压峰值 {peak}，尚未追平，乱序完成 {late}";
    swept(queues, time) = "Throughput, and p99 latency on a log scale, of {queues} over {time}:", "{queues} 在 {time} 内的吞吐量和 p99 延迟（对数刻度）：";
    behind(count) = "behind by {count}", "积压 {count}";
    refuses(subject, text) = "RabbitMQ refuses {subject}: {text}", "RabbitMQ 拒绝了 {subject}：{text}";
    confirms(name, confirmed, nacked, resent) =
        "producer {name}: {confirmed} confirmed, {nacked} nacked, {resent} sent again",
        "生产者 {name}：确认 {confirmed}，nack {nacked}，重发 {resent}";
    missed_nacks(name, count) =
        "producer {name}: {count} refused by a full queue, unnoticed without confirms",
        "生产者 {name}：{count} 条被已满的队列拒收，因未用发布确认而不自知";
    requests(name, replies, timeouts, unanswered, late, stray) =
        "producer {name}: {replies} answered, {timeouts} timed out, {unanswered} unanswered; replies thrown away: {late} late, {stray} stray",
        "生产者 {name}：得到回复 {replies}，超时 {timeouts}，未得到回复 {unanswered}；丢弃的回复：迟到 {late}，不属于它 {stray}";
    expectations_met(met, all) = "Expectations met: {met} of {all}", "满足的预期：{met}/{all}";
}
