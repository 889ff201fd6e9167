//! What a refusal means, for people who do not yet read the broker's words.

use super::Refusal;
use crate::text::{Phrase, contains};

impl Refusal {
    /// One plain sentence, to stand beside [`text`](Self::text).
    pub fn gloss(&self) -> Phrase {
        // Names are in quotes, and may say anything.
        let wording: String = self.text.split('\'').step_by(2).collect();
        let says = |words| contains(&wording, words);
        match self.code {
            _ if self.limit.is_some() => past_a_limit(),
            400 => bad_rule(),
            403 if says("internal") => internal_exchange(),
            403 if says("exclusive use") => exclusive_use(),
            403 if says("Login") => no_way_in(),
            403 if says("for user") => no_permission(),
            403 => reserved(),
            404 if says("in vhost") => not_in_this_vhost(),
            404 => does_not_exist(),
            405 if says("exclusive") => locked(),
            406 if says("inequivalent") => declared_differently(),
            406 if says(" in use") || says("not empty") => still_needed(),
            406 if says("prefetch") => stream_needs_prefetch(),
            406 if says("binding key") => bad_weight(),
            406 if says("delivery tag") => unknown_tag(),
            406 if says("queue type") || says("property  for") => not_for_this_type(),
            405 | 540 => not_for_this_type(),
            530 if says("vhost") => no_way_in(),
            _ => bad_setting(),
        }
    }
}

crate::phrases! {
    past_a_limit() = "This is Warren's limit, not RabbitMQ's.", "这是 Warren 的上限，不是 RabbitMQ 的。";
    bad_rule() = "The broker does not accept this definition.", "broker 不接受这个定义。";
    internal_exchange() = "An internal exchange takes messages from other exchanges only.", "内部交换机只接收来自其他交换机的消息。";
    exclusive_use() = "An exclusive consumer cannot share its queue.", "独占消费者不能与其他消费者共用队列。";
    no_way_in() = "This user has no rights in this virtual host.", "该用户在这个虚拟主机中没有任何权限。";
    no_permission() = "The user's permissions do not cover this name.", "该用户的权限不包含这个名称。";
    reserved() = "The default exchange and amq.* names are the broker's own.", "默认交换机和 amq.* 名称归 broker 所有。";
    not_in_this_vhost() = "Nothing has that name in this virtual host now.", "这个虚拟主机中目前没有这个名称。";
    does_not_exist() = "What it names does not exist.", "它提到的对象不存在。";
    locked() = "An exclusive queue belongs to one connection.", "独占队列只属于一个连接。";
    declared_differently() = "It already exists, with other settings.", "它已经存在，但设置不同。";
    still_needed() = "It was to be deleted only if empty or unused.", "只有为空或无人使用时才能删除它。";
    stream_needs_prefetch() = "A stream's consumer must set a prefetch.", "流的消费者必须设置预取。";
    bad_weight() = "On a hash exchange, a binding key is a weight such as 1.", "哈希交换机的绑定键是权重，例如 1。";
    unknown_tag() = "The consumer holds no such delivery.", "消费者手中没有这条投递。";
    not_for_this_type() = "This type of queue does not support that.", "这种类型的队列不支持这样做。";
    bad_setting() = "The broker does not accept one of its settings.", "broker 不接受其中某项设置。";
}
