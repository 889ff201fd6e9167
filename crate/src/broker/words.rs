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

    past_a_limit() = "This is Warren's limit, not RabbitMQ's.", "这是 Warren 的上限，不是 RabbitMQ 的。";
    bad_rule() = "The broker does not accept this definition.", "broker 不接受这个定义。";
    internal_exchange() = "An internal exchange takes messages from other exchanges only.", "内部交换机只接收来自其他交换机的消息。";
    exclusive_use() = "An exclusive consumer cannot share its queue.", "独占消费者不能与其他消费者共用队列。";
    no_vhost_access() = "This user has no rights in this virtual host.", "该用户在这个虚拟主机中没有任何权限。";
    no_permission() = "The user's permissions do not cover this name.", "该用户的权限不包含这个名称。";
    reserved() = "The default exchange and amq.* names are the broker's own.", "默认交换机和 amq.* 名称归 broker 所有。";
    not_in_this_vhost() = "Nothing has that name in this virtual host now.", "这个虚拟主机中目前没有这个名称。";
    does_not_exist() = "What it names does not exist.", "它提到的对象不存在。";
    locked() = "An exclusive queue belongs to one connection.", "独占队列只属于一个连接。";
    declared_differently() = "It already exists, with other settings.", "它已经存在，但设置不同。";
    inequivalent(general, field, current, received) =
        "{general} Its {field} is {current}, and here it is {received}. Declaring again changes nothing: give the same settings, or delete it first.",
        "{general}它的 {field} 是 {current}，而这里是 {received}。再次声明不会修改任何设置：请使用相同的设置，或先删除它。";
    not_set() = "not set", "未设置";
    still_needed() = "It was to be deleted only if empty or unused.", "只有为空或无人使用时才能删除它。";
    stream_needs_prefetch() = "A stream's consumer must set a prefetch.", "流的消费者必须设置预取。";
    bad_weight() = "On a hash exchange, a binding key is a weight such as 1.", "哈希交换机的绑定键是权重，例如 1。";
    unknown_tag() = "The consumer holds no such delivery.", "消费者手中没有这条投递。";
    not_for_this_type() = "This type of queue does not support that.", "这种类型的队列不支持这样做。";
    deprecated_feature() = "This version of RabbitMQ has switched that feature off.", "这个版本的 RabbitMQ 已关闭该功能。";
    no_such_exchange_type() = "This version of RabbitMQ has no such exchange type, or its plugin is off.", "这个版本的 RabbitMQ 没有这种交换机类型，或其插件未启用。";
    too_many_wildcards() = "This version of RabbitMQ limits how often # may occur in a binding key.", "这个版本的 RabbitMQ 限制了绑定键中 # 的个数。";
    local_random_binding() = "A local random exchange binds only to classic queues, with no key.", "本地随机交换机只能绑定经典队列，且不能有绑定键。";
    timed_out() = "A delivery stayed unacknowledged past the consumer timeout.", "一条投递直到消费者超时仍未确认。";
    wrong_channel_state() = "The channel or its connection is not in a state for that.", "信道或其连接当前的状态不允许这样做。";
    not_implemented() = "RabbitMQ does not implement this part of AMQP.", "RabbitMQ 没有实现 AMQP 的这一部分。";
    one_channel_mode() = "A channel has either confirms or transactions.", "一个信道只能在发布确认和事务中二选一。";
    partial_transaction() = "A queue refused a message, and the rest of the transaction took effect.", "有队列拒绝了一条消息，事务的其余部分已经生效。";
    direct_reply_rules() = "Direct reply-to needs one auto-ack consumer, on the channel that asks.", "直接回复要求发出请求的信道上恰好有一个自动确认的消费者。";
    wrong_user_id() = "A message's user_id must name the user that publishes it.", "消息的 user_id 必须是发布它的用户。";
    bad_setting() = "The broker does not accept one of its settings.", "broker 不接受其中某项设置。";
}
