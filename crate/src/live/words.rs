crate::phrases! {
    seen_title() = "Seen by warren serve", "warren serve 观察到的场景";
    about_traffic() = "The counts are as seen. The rates and work times are averages.", "数量与观察到的一致；速率和处理时间是平均值。";
    left_out(count) = "Lines that are left out, because a scenario cannot say them: {count}", "场景无法表达而省略的行数：{count}";
    other_messages(producer, count) = "{producer} published {count} more messages, of too many kinds to keep.", "{producer} 还发布了 {count} 条消息，种类太多，未能保留。";
}
