//! What the timeline, the drawer and the buttons for acting by hand say.

warren::phrases! {
    timeline() = "Timeline", "时间轴";
    previous_event() = "Previous event", "上一个事件";
    drops_here(count) = "Dropped: {count}", "丢弃 {count} 条";
    dead_letters_here(count) = "Dead-lettered: {count}", "死信 {count} 条";
    line_here(line) = "{line}", "{line}";
    edited_here() = "The scenario was edited", "修改了场景";
    done_here(line) = "By hand: {line}", "手动操作：{line}";
    check_here(outcome, line) = "{outcome}: {line}", "{outcome}：{line}";
    before_an_edit() = "This is before your last edit. A change now continues from here.", "这是最近一次修改之前的样子。此时改动会从这里继续。";
    go_to_latest() = "Go to latest", "回到最新";
    paused_on_drop(place, reason) = "Paused on a drop at {place}: {reason}.", "已暂停：{place} 丢弃了一条消息（{reason}）。";
    paused_on_dead_letter(place, reason) =
        "Paused on a dead letter from {place}: {reason}.", "已暂停：{place} 产生了一条死信（{reason}）。";
    play_through() = "Go on without pausing", "继续，不再暂停";

    activity() = "Activity", "动态";
    charts() = "Charts", "图表";
    consumers() = "Consumers", "消费者";
    latency() = "Latency", "延迟";
    sweep() = "Sweep", "参数扫描";
    log() = "Events", "事件";
    drops() = "Drops", "丢弃";
    by_hand() = "By hand", "手动操作";
    checks() = "Checks", "断言";
    pause_on_drop() = "Pause on a drop", "丢弃时暂停";
    pause_on_dead_letter() = "Pause on a dead letter", "死信时暂停";

    held_dead_letters() = "dead letters held", "滞留的死信";
    rate_in() = "in", "流入";
    rate_out() = "out", "流出";
    about_rates(window) = "Messages a second, averaged over the last {window}", "每秒消息数，取最近 {window} 的平均值";
    peak(value) = "peak {value}", "峰值 {value}";
    no_queues() = "Each queue gets its charts here.", "每个队列的图表会显示在这里。";
    more_queues(count) = "And {count} more. Select a queue to see its charts.", "还有 {count} 个。选中队列即可查看它的图表。";
    no_consumers() = "Each consumer's share of the work is shown here.", "每个消费者分到多少工作会显示在这里。";
    share() = "Share", "占比";
    wait() = "Wait", "等待";
    busy() = "Busy", "忙碌";
    about_share() = "Share: its part of the deliveries to the consumers that it shares queues with.", "占比：在共用队列的各消费者收到的全部投递中所占的比例。";
    about_wait() = "Wait: the mean time from delivery until work begins.", "等待：从投递到开始处理的平均时间。";
    about_busy() = "Busy: the part of the time spent working, over all its instances.", "忙碌：各实例用于处理消息的时间比例。";

    no_latencies() = "Each queue's latency is shown here, once it has had a message.", "队列收到消息之后，它的延迟会显示在这里。";
    mean() = "Mean", "平均";
    longest() = "Max", "最大";
    peak_backlog() = "Peak backlog", "积压峰值";
    catch_up() = "Caught up in", "追平用时";
    out_of_order() = "Out of order", "乱序完成";
    not_yet() = "not yet", "尚未追平";
    about_latency() = "Latency runs from entering the queue to the end of the work. Only finished messages count.", "延迟是从进入队列到处理完毕的时间，只统计已处理完的消息。";
    about_backlog() = "The backlog is ready and unacked messages. Catching up runs from its peak until nothing waits.", "积压包括就绪和未确认的消息。追平用时是从峰值到不再有消息等待的时间。";
    about_order() = "Out of order: finished after a message that entered the queue later.", "乱序完成：比后入队的消息更晚处理完。";

    queued() = "queued", "已入队";
    delivered() = "delivered", "已投递";
    timed_out() = "timed out", "已超时";
    requeued() = "requeued", "重新入队";
    delayed() = "held back", "暂缓";
    reply_received() = "reply received", "收到回复";
    reply_to_request(request) = "for #{request}", "对应 #{request}";
    no_reply() = "no reply", "没有收到回复";
    forwarded() = "forwarded", "已转发";
    operator() = "(by hand or “at” line)", "（手动或 at 语句）";
    any_event() = "All events", "所有事件";
    any_node() = "All nodes", "所有节点";
    filter_by_event() = "Filter by event", "按事件筛选";
    filter_by_node() = "Filter by node", "按节点筛选";
    filter_by_key() = "Filter by key", "按路由键筛选";
    go_to_moment() = "Go to this moment", "跳到这一刻";
    see_journey() = "See this message's journey", "查看这条消息的经过";
    reading(time) = "Reading the run: {time}…", "正在读取：{time}…";
    latest_events(count) = "These are the latest {count}. Filter, or go back in time, for earlier ones.", "以上是最近的 {count} 条。筛选或回退时间可查看更早的事件。";
    events_since(time) = "Searched since {time}.", "已搜索 {time} 之后的事件。";
    search_whole_run() = "Search from the start", "从头搜索";
    no_events() = "No such event so far.", "到目前为止没有这样的事件。";

    dropped() = "Dropped", "已丢弃";
    about_drops() = "The broker discarded these for good.", "这些消息被 broker 永久丢弃。";
    no_drops() = "Nothing has been dropped so far.", "到目前为止没有消息被丢弃。";
    dead_letters() = "Dead letters", "死信";
    about_dead_letters() = "These left a queue for its dead-letter exchange.", "这些消息离开队列，去了它的死信交换机。";
    no_dead_letters() = "Nothing has been dead-lettered so far.", "到目前为止没有死信。";
    reason_at(reason, place) = "{reason}, at {place}", "{place}：{reason}";
    see_one() = "See one", "看一个例子";

    check_holds() = "Holds", "成立";
    check_fails() = "Fails", "不成立";
    checks_held(held, all) =
        "{held} of {all} hold when the scenario is played from its start, with nothing done by hand.",
        "从头运行场景且不做手动操作时，{all} 条中有 {held} 条成立。";

    act_now() = "Act now", "立即操作";
    pause(kind) = "Pause {kind}", "暂停{kind}";
    resume(kind) = "Resume {kind}", "恢复{kind}";
    crash() = "Crash", "使其崩溃";
    instances(count) = "Instances: {count}", "实例数：{count}";
    at_a_time() = "At a time", "每次";
    add_instances(count) = "Add {count}", "增加 {count} 个";
    remove_instances(count) = "Remove {count}", "减少 {count} 个";
    pause_some(count) = "Pause {count}", "暂停 {count} 个";
    resume_some(count) = "Resume {count}", "恢复 {count} 个";
    crash_some(count) = "Crash {count}", "使 {count} 个崩溃";
    purge() = "Purge", "清空";
    bind() = "Bind now", "立即绑定";
    unbind() = "Unbind now", "立即解绑";
    restart_broker() = "Restart the broker", "重启 broker";
    ack() = "Ack", "确认";
    requeue() = "Requeue", "重新入队";
    reject() = "Reject", "拒绝";
    about_ack() = "The broker forgets the message.", "broker 将不再保留这条消息。";
    about_requeue() = "Nack with requeue: it goes back to its queue.", "nack 并重新入队：消息回到原队列。";
    about_reject() = "Nack without requeue: it is dead-lettered or dropped.", "nack 且不重新入队：消息成为死信或被丢弃。";
    holds_nothing() = "It holds no unacked delivery now.", "它目前没有未确认的消息。";
    no_manual_actions() =
        "Select a consumer, producer, queue or binding to act on it. What you do is listed here.",
        "选中消费者、生产者、队列或绑定，即可对它操作。做过的操作会列在这里。";
    keep() = "Keep as “at” lines", "保存为 at 语句";
    about_keep() = "Keeping writes what you did into the scenario, so that a link replays it.", "保存后，你的操作会写入场景，分享的链接也能重演。";
    kept() = "Written into the scenario. A link now replays it.", "已写入场景。分享的链接现在可以重演这些操作。";
    kept_with_errors() =
        "Written into the scenario, but some of the lines name things that it no longer has. See the Text tab.",
        "已写入场景，但其中有些语句提到的对象已不存在。请查看“文本”页。";
    kept_after_edits() =
        "Written into the scenario, and played again with your edits in force from the start, as a link will.",
        "已写入场景并重新运行。与分享的链接一样，你的修改从一开始就生效。";
}
