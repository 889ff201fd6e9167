crate::phrases! {
    mistakes() = "Lines with mistakes were not checked, nor was what depends on them.", "有错误的行，以及依赖它们的内容，都没有检查。";
    policies_cut_short() = "Some policies were not checked, since their patterns take too long to match.", "有些策略没有检查，因为它们的匹配模式太耗时。";
    probes_cut_short() = "There are too many ways for messages to go, and not all were followed.", "消息可能的去向太多，没有全部跟踪。";
    run_cut_short(time) = "The traffic is too heavy to play whole. What happens after {time} was not checked.", "流量太大，无法完整运行。{time} 之后发生的事没有检查。";
    run_halted(why) = "The traffic was not played whole. {why}", "流量没有完整运行。{why}";
    but_held(consequence) = "{consequence} A dead letter that is sent at least once is not dropped: it stays in its queue, and blocks those behind it.", "{consequence}按至少一次投递的死信不会被丢弃：它会留在原队列里，并挡住后面的死信。";
    but_returned(consequence) = "{consequence} A mandatory message is not dropped: it comes back to its publisher.", "{consequence}带 mandatory 的消息不会被丢弃：它会被退回给生产者。";
    and_likewise(fix, count) = "{fix}, and likewise for {count} more", "{fix}，其余 {count} 处同样处理";
}
