crate::phrases! {
    exchange_of_type(kind) = "{kind} exchange", "{kind} 交换机";
    nameless() = "(default)", "（默认）";
    default_exchange() = "default exchange", "默认交换机";
    missing(noun) = "missing {noun}", "{noun}不存在";
    dead_letters() = "dead letters", "死信";
    alternate() = "alternate", "备用";
    rate(count, period) = "{count}/{period}", "{count}/{period}";
    ttl(duration) = "TTL {duration}", "TTL {duration}";
    max_length(count) = "max {count}", "上限 {count}";
    max_bytes(count) = "max {count} B", "上限 {count} B";
    priorities(highest) = "priority 0–{highest}", "优先级 0–{highest}";
    prefetch(count) = "prefetch {count}", "预取 {count}";
    no_prefetch() = "no prefetch limit", "预取不限";
    auto_ack() = "auto-ack", "自动确认";

    work(duration) = "takes {duration}", "耗时 {duration}";
    never_acks() = "never acks", "从不确认";
    fails(percent) = "fails {percent}%", "失败率 {percent}%";
    fails_on(key) = "fails on {key}", "遇到 {key} 失败";
    then_requeues() = "then requeues", "然后重新入队";
    then_nacks() = "then requeues by nack", "然后用 nack 重新入队";
    then_crashes() = "then crashes", "然后崩溃";
    then_holds() = "then holds it", "然后不作应答";
    mandatory() = "mandatory", "mandatory";

    quorum_queue() = "quorum queue", "仲裁队列";
    stream() = "stream", "流";
    hash_exchange() = "consistent-hash exchange", "一致性哈希交换机";
    delayed_exchange(kind) = "delayed {kind} exchange", "延迟 {kind} 交换机";
    max_age(duration) = "keeps {duration}", "保留 {duration}";
    server_name(start) = "{start}…", "{start}…";
    exclusive() = "exclusive", "独占";
    auto_delete() = "auto-delete", "自动删除";
    transient() = "transient", "非持久化";
    internal() = "internal", "内部";
    expires(duration) = "expires {duration}", "闲置 {duration} 删除";
    single_active() = "single active", "单一活跃";
    rejects_when_full() = "refuses when full", "满时拒收";
    delivery_limit(count) = "delivery limit {count}", "投递次数上限 {count}";
    delayed_retry(delay) = "retries after {delay}", "{delay} 后重试";
    consumer_timeout(duration) = "timeout {duration}", "超时 {duration}";
    two_priorities() = "2 priorities", "两级优先级";
    at_least_once() = "at-least-once", "至少一次";
    hashes(header) = "by header {header}", "按消息头 {header}";
    priority(priority) = "priority {priority}", "优先级 {priority}";
    user(name) = "user {name}", "用户 {name}";
    policy(name) = "policy {name}", "策略 {name}";
    operator_policy(name) = "operator policy {name}", "运维策略 {name}";

    holding(count) = "holding {count}", "暂存 {count} 条";
    keeping(count) = "dead letters kept: {count}", "保留的死信：{count}";
    delaying(count) = "waiting to retry: {count}", "等待重试：{count}";
    keeping_and_delaying(dead, retries) = "kept: {dead}, to retry: {retries}", "保留：{dead}，待重试：{retries}";
    offsets(first, last) = "offsets {first}–{last}", "偏移量 {first}–{last}";
    next_offset(offset) = "next offset {offset}", "下一偏移量 {offset}";

    weight(weight) = "weight {weight}", "权重 {weight}";
    active() = "active", "活跃";
    standby() = "standby", "待命";
    forwards() = "forwards", "转发";
    retry_step(step) = "retry {step}", "第 {step} 次重试";
    retries() = "retries", "重试";
    shovel(name) = "shovel {name}", "Shovel {name}";
    federation(name) = "federation {name}", "联邦 {name}";

    note(text) = "{text}", "{text}";
    queue_refused(line, why, count) = "Line {line} is refused. {why} Messages set aside until it is mended: {count}.", "第 {line} 行被拒绝。{why}已暂存 {count} 条消息，修正后会回到队列。";
    at_line(line, said) = "Line {line}: {said}", "第 {line} 行：{said}";
    at_lines(line, others, said) = "Line {line} and {others} more: {said}", "第 {line} 行及另外 {others} 行：{said}";
    line_refused(line, why) = "Line {line} is refused. {why}", "第 {line} 行被拒绝。{why}";
    link_stopped(name, why) = "The federation link {name} has stopped. {why}", "联邦链路 {name} 已停止。{why}";
    shovel_stopped(name, why) = "Shovel {name} has stopped. {why}", "Shovel {name} 已停止。{why}";
}
