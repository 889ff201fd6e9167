//! What is said of the lines that are not nodes.

use warren::scenario::Kind;
use warren::text::Phrase;

/// A `timed` line is named for what it does.
pub fn name_of(kind: Kind, timed: bool) -> Phrase {
    match kind {
        Kind::Vhost => vhost(),
        Kind::User => user(),
        Kind::Policy if timed => set_policy(),
        Kind::Policy => a_policy(),
        Kind::Upstream => upstream(),
        Kind::Shovel => shovel(),
        Kind::Publish => publish(),
        Kind::Exchange => declare_exchange(),
        Kind::Queue => declare_queue(),
        Kind::Bind => bind(),
        Kind::Unbind => unbind(),
        Kind::Purge => purge(),
        Kind::Delete => delete(),
        Kind::Pause => pause(),
        Kind::Resume => resume(),
        Kind::Crash => crash(),
        Kind::Scale => scale(),
        Kind::Ack => ack(),
        Kind::Requeue => requeue(),
        Kind::Reject => reject(),
        Kind::ClearPolicy => clear_policy(),
        Kind::Restart => restart(),
        Kind::Expect => expectation(),
        _ => note(),
    }
}

pub fn purpose_of(kind: Kind) -> Option<Phrase> {
    Some(match kind {
        Kind::Vhost => about_vhost(),
        Kind::User => about_user(),
        Kind::Policy => about_policy(),
        Kind::Upstream => about_upstream(),
        Kind::Shovel => about_shovel(),
        Kind::Exchange | Kind::Queue => about_declaring(),
        Kind::Restart => about_restart(),
        Kind::Expect => about_expectation(),
        Kind::Note => about_note(),
        _ => return None,
    })
}

warren::phrases! {
    summary() = "Policies, vhosts, timed events and more", "策略、虚拟主机、定时事件等";
    broker() = "Broker rules", "Broker 规则";
    story() = "Events and notes", "事件与注释";
    add_event() = "Add an event…", "添加事件…";

    vhost() = "virtual host", "虚拟主机";
    user() = "user", "用户";
    a_policy() = "policy", "策略";
    upstream() = "federation upstream", "联邦上游";
    shovel() = "shovel", "Shovel";
    expectation() = "expectation", "预期";
    note() = "note", "注释";
    set_policy() = "Set a policy", "设置策略";
    publish() = "Publish", "发布";
    declare_exchange() = "Declare an exchange again", "再次声明交换机";
    declare_queue() = "Declare a queue again", "再次声明队列";
    bind() = "Bind", "绑定";
    unbind() = "Unbind", "解除绑定";
    purge() = "Purge a queue", "清空队列";
    delete() = "Delete a queue or an exchange", "删除队列或交换机";
    pause() = "Pause a client", "暂停客户端";
    resume() = "Resume a client", "恢复客户端";
    crash() = "Crash a consumer or producer", "让消费者或生产者崩溃";
    scale() = "Change the number of instances", "调整实例数";
    ack() = "Ack a delivery", "确认一条投递";
    requeue() = "Requeue a delivery", "让一条投递重新入队";
    reject() = "Reject a delivery", "拒绝一条投递";
    clear_policy() = "Clear a policy", "清除策略";
    restart() = "Restart the broker", "重启 broker";

    about_vhost() =
        "A separate set of exchanges and queues. To move a node there, choose it in the node's form.",
        "一组独立的交换机和队列。要把节点移过去，请在节点的表单中选择它。";
    about_user() =
        "Limits what may be declared, published and read. Choose it in a producer's or a consumer's form.",
        "限制可以声明、发布和读取的对象。请在生产者或消费者的表单中选择它。";
    about_policy() =
        "Gives settings to every queue or exchange whose name matches. Only the one with the highest priority applies.",
        "为所有名称匹配的队列或交换机提供设置。只有优先级最高的一条生效。";
    about_upstream() =
        "Lets an exchange also receive what is published to its twin in another virtual host.",
        "让交换机也能收到发布到另一个虚拟主机中对应交换机的消息。";
    about_shovel() =
        "Takes messages from one place and publishes them to another, in any virtual host.",
        "从一处取出消息并发布到另一处，可以跨虚拟主机。";
    about_declaring() =
        "An app declares it, as on starting. What exists does not change, and the broker refuses other settings.",
        "应用像启动时那样声明它。已存在的对象不会改变，设置不同则会被 broker 拒绝。";
    about_restart() =
        "Transient queues and messages are lost. Consumers connect again.",
        "非持久化的队列和消息会丢失，消费者会重新连接。";
    about_expectation() = "A check on the run at one moment.", "在某一时刻对运行结果做检查。";
    about_note() = "Words on the stage, beside a node or above the picture.", "显示在画面上的文字，位于节点旁边或画面上方。";

    needs_a(what) = "Add at least one {what} first.", "请先添加至少一个{what}。";
    needs_two_vhosts() = "An upstream is in another virtual host. Add one first.", "上游位于另一个虚拟主机。请先添加一个。";
    time_has_passed() = "The run is past this time. Reset it to see this happen.", "运行已过了这个时刻。重置后即可看到它发生。";
    others_went_too(count) =
        "Other lines that named it were changed or removed too: {count}. Undo brings them back.",
        "另有 {count} 行提到了它，已一并修改或删除。撤销即可恢复。";

    matches() = "Matches", "匹配的对象";
    matches_nothing() = "Its pattern matches no name in this virtual host.", "它的匹配模式没有匹配这个虚拟主机中的任何名称。";
    applies() = "applies", "已生效";
    outranked(policy) = "no: {policy} wins", "未生效：{policy} 优先";
    type_lacks(kind, key) = "no: {kind} has no {key}", "未生效：{kind} 不支持 {key}";
    not_in_effect() = "not in effect now", "目前未生效";
    federates() = "Federates", "联邦的交换机和队列";
    federates_nothing() = "Nothing yet. A policy says which exchanges and queues use this upstream.", "暂无。由策略决定哪些交换机和队列使用这个上游。";
    add_federating_policy() = "Add that policy", "添加这条策略";
    takes_from(exchange, vhost) = "from {exchange} in {vhost}", "来自 {vhost} 中的 {exchange}";

    policies() = "Policies", "策略";
    no_policy_applies() = "No policy applies.", "没有生效的策略。";
    own_argument() = "its own argument", "它自己的参数";
    policy(name) = "policy {name}", "策略 {name}";
    operator_policy(name) = "operator policy {name}", "运维策略 {name}";
    brokers_default() = "the broker's default", "broker 的默认值";
    comes_from(source) = "From {source}", "来自{source}";
    overrules(value, source) = ", not {value} from {source}", "，而不是{source} 的 {value}";
}
