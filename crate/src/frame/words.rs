use crate::scenario::units::print_duration;
use crate::simulation::Restart;
use crate::text::Phrase;
use crate::time::MILLISECOND;

crate::phrases! {
    problems() = "problems", "问题";
    other_keys() = "and more", "及其他";
    dead_letter() = "dead letter", "死信";

    before_the_edit() = "before the last edit", "上次修改之前";
    paused() = "paused", "已暂停";
    crashed() = "crashed", "已崩溃";
    gone() = "gone", "已不存在";
    disconnected() = "disconnected", "已断开";
    away() = "reconnecting", "正在重连";
    restarted(time, messages, queues) =
        "The broker restarted at {time}. Messages lost: {messages}. Queues lost: {queues}.",
        "broker 在 {time} 重启。丢失消息 {messages} 条，丢失队列 {queues} 个。";
}

pub fn restart(Restart { at, messages_lost, queues_lost }: Restart) -> Phrase {
    restarted(print_duration(at - at % MILLISECOND), messages_lost, queues_lost)
}
