//! What to do about a difference that has no fix.

use super::runs::SYMPTOMS;
use super::{Difference, Effect};
use crate::text::Phrase;

crate::phrases! {
    no_edit(instead) = "No edit of the topology can fix this. {instead}", "修改拓扑无法修复它。{instead}";
    failed(instead) = "No fix passed its trial. {instead}", "没有修复通过试验。{instead}";
    untried(instead) = "Not every fix could be tried. {instead}", "未能试验所有修复。{instead}";
    needs_apps(instead) = "No fix can be tried until the scenario has your apps. {instead}", "场景里有了你的应用，才能试验修复。{instead}";
    none_known(instead) = "Warren has no edit to try here. {instead}", "Warren 在这里没有可试的修改。{instead}";
    symptom() = "This has no fix of its own. Deal with the other differences, and run the report again.", "它没有单独的修复。请先处理其他差别，再重新生成报告。";

    mirroring() = "Move what needs replicas to a new, durable quorum queue with the same settings, and accept one node for the rest.", "请把需要副本的消息迁移到设置相同、持久化的新仲裁队列，其余的只能留在一个节点上。";
    purge() = "Before a purge, wait until the dead letters have reached their queue.", "清空之前，请等死信到达它们的队列。";
    transient_exchange() = "Have the app that declares it delete it, where it relied on a restart for that.", "如果原来靠重启来清除它，请改由声明它的应用来删除。";
    timeout() = "Have the app subscribe again on basic.cancel, and reject a message that takes too long.", "请让应用收到 basic.cancel 后重新订阅，并拒绝耗时过长的消息。";
    lost_timeout() = "Give the app a time limit of its own, after which it rejects the message or closes its channel.", "请让应用自己限时，超时就拒绝消息或关闭信道。";
    priorities() = "Give each class of message a queue and consumers of its own.", "请给每类消息单独的队列和消费者。";
    nack_loop() = "Requeue with basic.reject, or count the tries in the app.", "请用 basic.reject 重新入队，或在应用中统计尝试次数。";
    requeue_order() = "Send a message that fails to a retry queue, and do not requeue it.", "请把失败的消息送到重试队列，不要重新入队。";
    single_active() = "Give all consumers of the queue the same priority.", "请让该队列的所有消费者使用相同的优先级。";
    global_prefetch() = "Divide the limit among the channel's consumers.", "请把这个上限分给信道上的各个消费者。";
    delivery_limit() = "Set the limit that you want, and give the queue a dead-letter exchange.", "请设置你想要的上限，并给队列配置死信交换机。";
    max_bytes() = "Raise the limit by the size of the properties that your messages have.", "请按消息属性的大小调高上限。";
    setting() = "Write the value that you want in one place, the argument or the policy.", "请只在参数或策略中的一处写上你想要的值。";
    policy() = "Set a policy that has the old settings and a higher priority.", "请设置一个内容与原来相同、优先级更高的策略。";
    accepted() = "Remove it if you do not want it to start working.", "如果不希望它开始生效，请删除它。";
    redelivery_headers() = "Have apps that count returns read x-acquired-count.", "请让统计归还次数的应用读取 x-acquired-count。";
    published_deaths() = "Count retries in a header of your own.", "请用自己的消息头统计重试次数。";
    passive_declare() = "Give each user a permission on what its apps declare passively.", "请给每个用户授予其应用被动声明的对象的权限。";
    message_size() = "Raise max_message_size in rabbitmq.conf, or send smaller messages.", "请调高 rabbitmq.conf 中的 max_message_size，或发送更小的消息。";
    refused() = "Change or remove it before the upgrade, in the apps that declare it too.", "请在升级前修改或删除它，声明它的应用也要一并修改。";
}

/// `was_proposed` is whether there was a fix to try.
pub fn for_unfixed(difference: &Difference, was_proposed: bool, are_all_tried: bool) -> Phrase {
    let instead = match difference.code {
        code if SYMPTOMS.contains(&code) => return symptom(),
        "purge" => return no_edit(purge()),
        "transient_exchange" => return no_edit(transient_exchange()),
        "redelivery_headers" => return no_edit(redelivery_headers()),
        "published_deaths" => return no_edit(published_deaths()),
        "message_size" => return no_edit(message_size()),
        "passive_declare" => return none_known(passive_declare()),
        "mirroring" => mirroring(),
        "consumer_timeout" => timeout(),
        "lost_timeout" => lost_timeout(),
        "priorities" => priorities(),
        "nack_loop" => nack_loop(),
        "requeue_order" => requeue_order(),
        "single_active" => single_active(),
        "global_prefetch" => global_prefetch(),
        "delivery_limit" => delivery_limit(),
        "max_bytes" => max_bytes(),
        "setting" => setting(),
        "policy" => policy(),
        "accepted" => accepted(),
        _ if difference.summary == super::refusals::delayed_plugin() => super::delayed_exchange::by_hand(),
        _ => refused(),
    };
    match difference.effect {
        Effect::Possible => needs_apps(instead),
        _ if !are_all_tried => untried(instead),
        _ if was_proposed => failed(instead),
        _ => none_known(instead),
    }
}
