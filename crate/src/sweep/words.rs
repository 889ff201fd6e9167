crate::phrases! {
    bad_target(text) = "{text} names no option of this scenario. Write it like worker.prefetch=1..50.", "{text} 没有对应的选项。写法如 worker.prefetch=1..50。";
    no_values(text) = "{text} has no values to try. Write it like worker.prefetch=1..50.", "{text} 没有给出要尝试的取值。写法如 worker.prefetch=1..50。";
    bad_range(text) = "{text} is not a range. Write it like 1..50, 1ms..1s or 1,5,20.", "{text} 不是有效的范围。写法如 1..50、1ms..1s 或 1,5,20。";
    too_many_values(most) = "A sweep takes at most {most} values.", "一次扫描最多取 {most} 个值。";
    bad_duration(text) = "{text} is not a time to run for. Write it like 90s or 5min.", "{text} 不是有效的运行时长。请写成 90s 或 5min 这样的形式。";
    no_such_queue(name) = "The scenario has no queue {name}.", "场景中没有队列 {name}。";
    nothing_consumed() = "No consumer reads a queue, so there is nothing to measure.", "没有消费者读取队列，所以没有可测量的内容。";
    too_much_work(time) = "Stopped at {time}: the run is too much work. Ask for a shorter one.", "在 {time} 处停止：计算量太大。请缩短运行时间。";
    refused(text) = "RabbitMQ refuses the consumer: {text}", "RabbitMQ 拒绝了消费者：{text}";

    all_keep_up(best, p99) = "The consumers keep up at every value. The lowest p99 is {p99}, at {best}.", "每个取值下消费者都跟得上。p99 最低为 {p99}，取值为 {best}。";
    some_keep_up(count, all, first, best, p99) =
        "The consumers keep up at {count} of {all} values, first at {first}. Of those, the lowest p99 is {p99}, at {best}.",
        "{all} 个取值中有 {count} 个跟得上，第一个是 {first}。其中 p99 最低为 {p99}，取值为 {best}。";
    none_keeps_up() = "The consumers keep up at none of these values.", "这些取值下消费者都跟不上。";
}
