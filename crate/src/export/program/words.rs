//! The comments in programs.

crate::phrases! {
    install(command) = "Install: {command}", "安装：{command}";
    needs_jars(library) = "Install: put {library} and its dependencies in lib/", "安装：把 {library} 及其依赖放进 lib/";
    run(command) = "Run: {command}", "运行：{command}";
    the_producer(name) = "The producer {name}, from Warren.", "生产者 {name}，由 Warren 生成。";
    the_consumer(name) = "The consumer {name}, from Warren.", "消费者 {name}，由 Warren 生成。";

    log_in_as(user) = "It logs in as {user}: put that name and its password in AMQP_URL.", "它以 {user} 的身份登录：请把用户名和密码写进 AMQP_URL。";
    start_consumers_first(queues) = "Start the consumers first, since they declare {queues}.", "请先启动消费者，因为 {queues} 由它们声明。";
    missing(names) = "The scenario does not declare {names}. RabbitMQ refuses to use what does not exist.", "场景没有声明 {names}。使用不存在的对象会被 RabbitMQ 拒绝。";
    not_shared(queues) = "The scenario's consumers share {queues}, but each program gets a queue of its own.", "场景中的消费者共用 {queues}，但每个程序都会得到自己的队列。";
    policies(names) = "A client cannot set a policy. Have an operator set {names}.", "客户端不能设置策略。请让运维人员设置 {names}。";
    links(names) = "A client cannot set up a shovel or federation. Have an operator set up {names}.", "客户端不能配置 Shovel 或联邦。请让运维人员配置 {names}。";
    default_queue_type(kind) = "Have an operator set the virtual host's default queue type to {kind}.", "请让运维人员把虚拟主机的默认队列类型设为 {kind}。";
    too_much_to_declare() = "The topology is too large to declare here. Export it from Warren, and load it first.", "拓扑太大，不在这里全部声明。请先从 Warren 导出并加载它。";
    no_timeline() = "The scenario's \"at\" lines are not part of this program.", "场景中的 at 语句不属于这个程序。";
    too_fast() = "A loop that sleeps cannot keep up the scenario's rate.", "靠休眠控制节奏的循环达不到场景中的速率。";
    instances(count) = "The scenario has {count} instances: run that many copies of this program.", "场景中有 {count} 个实例：请运行同样份数的这个程序。";
    round_trip(time) = "The scenario's round trip of {time} is the network's, so no code sets it.", "场景中 {time} 的往返时间取决于网络，不由代码设置。";
    waits_for_confirms() = "It waits for each confirm, which the scenario does not, so it sends more slowly.", "它会逐条等待确认，而场景不会，所以它发得更慢。";
    resend_blocks() = "It sends nothing new while it tries a message again, and a refusal by the broker ends it.", "重发期间它不发送新消息；如果被 broker 拒绝，程序会退出。";
    cannot_set(property) = "This library cannot set {property}.", "这个库无法设置 {property}。";
    shared_ids() = "Requests that share a correlation id count as one while they wait.", "关联 ID 相同的请求在等待期间只算一个。";
    wait_for_returns() = "With no confirms, only time tells that the last return has come.", "没有发布确认，只能等一会儿，让最后的退回到达。";
    nothing_to_return() = "It publishes nothing, so mandatory has no effect.", "它不发布任何消息，所以 mandatory 不起作用。";
    no_queue() = "It has no queue to consume from yet.", "它还没有可以消费的队列。";
    restart_it(time) = "In the scenario it comes back {time} after a crash. Here, a supervisor must restart it.", "在场景中，它崩溃 {time} 后会恢复。这里需要由进程管理器来重启它。";

    refused(text) = "RabbitMQ refuses this: {text}", "RabbitMQ 会拒绝这一句：{text}";
    not_permitted() = "This user may not do the following, so someone else must do it first.", "这个用户无权执行下面的操作，需要先由别人完成。";
    sends_nothing() = "It sends nothing: it has no exchange, or its rate or count is zero.", "它不发送任何消息：没有交换机，或者速率或总数为零。";
    your_work() = "Put the real work here.", "把真正的处理逻辑写在这里。";
    one_at_a_time() = "Each message waits for the one before it.", "每条消息都要等上一条处理完。";
    never_acks() = "It settles nothing, so each message stays unacked and goes no further.", "它从不应答，所以每条消息都保持未确认，也不会再往下传。";
    lost() = "The message was acked when it was sent, so it is lost.", "消息在发出时就已确认，所以它丢失了。";
    held() = "With no answer, the message stays unacked.", "不作应答，消息保持未确认。";

    copy_of() = "A copy keeps the message's properties, but not its TTL, its CC header or its user.", "副本保留消息的属性，但不保留 TTL、CC 消息头和用户。";
    counter() = "The number in a header, or 0 if there is none.", "消息头中的数字；没有则为 0。";
    pick() = "Draws one of the choices at random, by weight.", "按权重随机选出一项。";
    padded() = "Fills a short body with spaces.", "用空格填满较短的消息体。";
    table() = "Like Map.of, but it takes nulls and any number of entries.", "类似 Map.of，但可以有 null，条目数也不限。";
}
