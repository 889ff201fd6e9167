crate::phrases! {
    name_too_long(bytes) = "A name or key is longer than {bytes} bytes", "名称或路由键超过了 {bytes} 字节";
    table_too_large(bytes, depth) = "Headers or arguments are larger than {bytes} bytes or nested more than {depth} deep", "消息头或参数超过了 {bytes} 字节，或嵌套超过了 {depth} 层";
    too_many_keys(most) = "A message has more than {most} routing keys", "一条消息的路由键超过了 {most} 个";
    too_many_objects(most) = "Warren holds at most {most} of these", "Warren 最多容纳 {most} 个此类对象";
    too_many_copies(most) = "The queues hold {most} messages, which is Warren's limit", "队列中已有 {most} 条消息，达到了 Warren 的上限";
    too_many_bytes(most) = "The waiting messages have some {most} MiB of headers, which is Warren's limit", "等待中的消息带有约 {most} MiB 的消息头，达到了 Warren 的上限";
    too_much_effort() = "There is too much to declare or to match at once", "需要同时声明或匹配的内容过多";
    too_much_work() = "Too much happens at one instant, as when messages loop or multiply", "同一瞬间发生的事情过多，例如消息不断循环或倍增";
    too_many_timers(most) = "One wait fired more than {most} timers", "一次等待触发的定时器超过了 {most} 个";
    pattern_too_slow() = "A pattern takes too many steps to match", "匹配模式所需的步数过多";
}
