warren::phrases! {
    exchange_of_type(kind) = "{kind} exchange", "{kind} 交换机";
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
}
