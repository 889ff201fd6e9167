//! What Warren says about a journey.

crate::phrases! {
    a_client() = "a client", "一个客户端";
    published_by(who, exchange, key) = "{who} published it to {exchange} with the key {key}.", "{who} 把它发布到 {exchange}，路由键为 {key}。";
    published(exchange, key) = "Published to {exchange} with the key {key}.", "发布到 {exchange}，路由键为 {key}。";
    routed(to, from, how) = "To {to} from {from}, {how}.", "从 {from} 到 {to}，{how}。";
    routed_again(to, how) = "Also to {to}, {how}, but one copy is all that it gets.", "再次到达 {to}，{how}，但不会多出副本。";
    no_queue_named(key) = "No queue is called {key}.", "没有名为 {key} 的队列。";
    no_bindings(exchange) = "Nothing is bound to {exchange}.", "{exchange} 上没有任何绑定。";
    key_unmatched(exchange, key) = "No binding of {exchange} matches {key}.", "{exchange} 上没有绑定匹配 {key}。";
    headers_unmatched(exchange) = "No binding of {exchange} matches its headers.", "{exchange} 上没有绑定匹配它的消息头。";
    delivered(who) = "Delivered to {who}.", "投递给 {who}。";
    redelivered(who) = "Redelivered to {who}.", "重新投递给 {who}。";
    reacquired(who, count) = "Redelivered to {who}, with x-acquired-count {count}.", "重新投递给 {who}，x-acquired-count 为 {count}。";
    nacked(who, queue) = "{who} gave it back to {queue} with basic.nack, which does not use up the delivery limit.", "{who} 用 basic.nack 把它还给了 {queue}，这不计入投递次数上限。";
    requeued(who, queue) = "{who} gave it back to {queue}.", "{who} 让它重新入队，回到了 {queue}。";
    abandoned(who, queue) = "{who} lost its connection, so it went back to {queue}.", "{who} 的连接断开，它回到了 {queue}。";
    acked(who, queue) = "{who} acked it, so it is gone from {queue}.", "{who} 确认了它，它已从 {queue} 中移除。";
    auto_acked(who, queue) =
        "{who} acks automatically, so {queue} forgot it on sending, whatever came of the work.",
        "{who} 使用自动确认，所以 {queue} 一发出就不再保留它，无论处理是否成功。";
    lost_by_failure(who, queue) =
        "Lost: {who} failed on it. It had been acked automatically, so {queue} cannot deliver it again or dead-letter it.",
        "已丢失：{who} 处理失败。它已被自动确认，所以 {queue} 既不能再次投递它，也不能让它成为死信。";
    lost_in_crash(who, queue) =
        "Lost: {who} crashed before finishing it. It had been acked automatically, so {queue} cannot deliver it again.",
        "已丢失：{who} 还没处理完就崩溃了。它已被自动确认，所以 {queue} 不能再次投递它。";
    timed_out_channel(who, timeout, queue) = "{who} left it unacked for more than {timeout}, the consumer timeout. The broker closed the channel, and {queue} took it back.", "它在 {who} 手里未确认的时间超过了消费者超时 {timeout}。broker 关闭了信道，{queue} 收回了它。";
    timed_out_consumer(who, timeout, queue) = "{who} left it unacked for {timeout}, the consumer timeout. {queue} took it back and cancelled the consumer.", "它在 {who} 手里未确认的时间达到了消费者超时 {timeout}。{queue} 收回了它，并取消了该消费者。";
    retry_delayed(queue, delay) = "Delayed retry: {queue} held it back for {delay}.", "延迟重试：{queue} 将它推迟 {delay}。";
    awaits_retry(queue, time) = "{queue} holds it back until {time}, and only then delivers it again.", "{queue} 将它推迟到 {time}，到那时才会再次投递。";
    replayed(exchange) = "{exchange} sent it from its history along a new binding.", "{exchange} 从历史记录中取出它，沿新的绑定发送。";
    released(exchange) = "Its delay in {exchange} was over.", "它在 {exchange} 中的延迟结束了。";
    federated(link, queue, vhost) = "The federation link {link} moved it to {queue} in the vhost {vhost}, where a consumer was waiting.", "联邦链路 {link} 把它移到虚拟主机 {vhost} 的 {queue}，因为那里有消费者在等待。";
    forwarded(link, exchange, vhost) = "{link} passed it on to {exchange} in the vhost {vhost}.", "{link} 把它转发到虚拟主机 {vhost} 的 {exchange}。";
    republished(who, message, exchange, key) =
        "{who} published it anew as message {message}, to {exchange} with the key {key}.",
        "{who} 把它作为消息 {message} 重新发布到 {exchange}，路由键为 {key}。";
    one_more_round() = "One more round is left out here.", "此处省略 1 轮。";
    more_rounds(count) = "{count} more rounds are left out here.", "此处省略 {count} 轮。";

    rejected(who, queue) = "{who} rejected it from {queue}", "{who} 拒绝了来自 {queue} 的这条消息";
    expired_in(queue, ttl) = "It expired in {queue}, whose TTL is {ttl}", "它在 {queue} 中过期（队列的 TTL 为 {ttl}）";
    own_ttl_ran_out(ttl, queue) = "Its own TTL of {ttl} ran out in {queue}", "它自身的 TTL（{ttl}）在 {queue} 中到期";
    expired(queue) = "It expired in {queue}", "它在 {queue} 中过期";
    pushed_out(queue, limit) = "Newer messages pushed it out of {queue}, which holds at most {limit}", "它被新消息挤出了 {queue}（最多容纳 {limit}）";
    turned_away(queue, limit) = "{queue} was full at {limit}, and refused it", "{queue} 已满（上限 {limit}），拒收了它";
    came_back_too_often(queue, limit) = "It came back to {queue} more often than the delivery limit of {limit}", "它回到 {queue} 的次数超过了投递次数上限 {limit}";
    max_length(count) = "{count} ready", "{count} 条";
    max_bytes(bytes) = "{bytes} bytes", "{bytes} 字节";
    either(one, other) = "{one} or {other}", "{one}或 {other}";
    dead_lettered(death, exchange, key) = "{death}. Dead-lettered to {exchange} with the key {key}.", "{death}。成为死信，发往 {exchange}，路由键为 {key}。";
    retained(death) = "{death}. The queue keeps the dead letter until it can hand it over.", "{death}。队列会保留这条死信，直到能够转交。";

    returned(exchange) =
        "Returned to its publisher: {exchange} routed it to no queue, and it is mandatory.",
        "已退回给生产者：{exchange} 没有把它路由到任何队列，而它设置了 mandatory。";
    unroutable(exchange) =
        "Dropped: {exchange} routed it to no queue. It is not mandatory, so nobody was told.",
        "已丢弃：{exchange} 没有把它路由到任何队列。因为没有设置 mandatory，生产者不会得到通知。";
    dead_letter_unroutable(exchange, key) =
        "Dropped: {exchange} routed the dead letter, whose key is {key}, to no queue.",
        "已丢弃：{exchange} 没有把这条死信（路由键 {key}）路由到任何队列。";
    refused(explanation, text) = "Refused. {explanation} RabbitMQ closed the channel with {text}", "发布被拒绝。{explanation}RabbitMQ 关闭了信道：{text}";
    refused_further_on(exchange) =
        "Dropped: a shovel was refused when it published to {exchange}, and had not waited for a confirm.",
        "已丢弃：Shovel 向 {exchange} 发布时被拒绝，而它没有等待发布确认。";
    no_such_exchange(exchange) = "there is no exchange {exchange}", "交换机 {exchange} 不存在";
    missing_dead_letter_exchange(queue, exchange) =
        "Dropped: it died in {queue}, whose dead-letter exchange {exchange} does not exist.",
        "已丢弃：它在 {queue} 中成为死信，而死信交换机 {exchange} 不存在。";
    no_dead_letter_exchange(death) = "{death}. The queue has no dead-letter exchange, so it was dropped.", "{death}。该队列没有死信交换机，所以它被丢弃了。";
    queue_full(refusal) = "{refusal}. A publisher that uses confirms gets a nack.", "{refusal}。启用了发布确认的生产者会收到 nack。";
    dead_letter_cycle(queue) =
        "Dropped: it had died in {queue} before, with no rejection since, and RabbitMQ breaks such a cycle.",
        "已丢弃：它曾在 {queue} 中成为死信，此后没有被拒绝过，RabbitMQ 会打断这样的循环。";
    purged(queue) = "Dropped: {queue} was purged while it waited there.", "已丢弃：它还在等待时，{queue} 被清空了。";
    dropped_because(cause) = "Dropped: {cause}.", "已丢弃：{cause}。";
    deleted_with(place) = "Dropped: {place} was deleted, with all that it held.", "已丢弃：{place} 连同其中的消息一起被删除了。";
    queue_expired(queue, expires) =
        "{queue} has expires={expires} and went unused that long, so RabbitMQ deleted it with all that it held. Publishing does not count as use, and a deleted queue dead-letters nothing",
        "{queue} 设置了 expires={expires}，闲置满这么久后，RabbitMQ 把它连同其中的消息一起删除了。发布消息不算使用，被删除的队列也不会产生死信";
    queue_auto_deleted(queue) =
        "{queue} is auto-delete and lost its last consumer, so RabbitMQ deleted it with all that it held",
        "{queue} 是自动删除队列，失去最后一个消费者后，RabbitMQ 把它连同其中的消息一起删除了";
    owner_left(queue) =
        "{queue} is exclusive and its connection closed, so RabbitMQ deleted it with all that it held",
        "{queue} 是独占队列，它的连接关闭后，RabbitMQ 把它连同其中的消息一起删除了";
    transient_message(queue) = "Lost in a restart: {queue} is durable, but the message is not persistent.", "重启时丢失：{queue} 是持久化队列，但这条消息不是持久化的。";
    not_durable(place) = "Lost in a restart: {place} is not durable.", "重启时丢失：{place} 不是持久化的。";
    retention(stream) = "Dropped: it grew older than {stream} keeps, by age or by size.", "已丢弃：它超出了 {stream} 按时间或大小保留的范围。";
    uncommitted() = "Its transaction was rolled back, or its channel closed before the commit.", "它所在的事务被回滚，或信道在提交前关闭。";
    not_redelivered(stream) =
        "Its reader did not ack it. {stream} keeps the message, but a stream never sends one again.",
        "读取者没有确认它。{stream} 仍保留这条消息，但流不会重新投递。";
    not_simulated(exchange) = "Warren does not simulate the type of {exchange}, and cannot say where RabbitMQ would send it from there.", "Warren 不模拟 {exchange} 的类型，无法说明 RabbitMQ 会把它从那里发往何处。";
    past_limit() = "Dropped by Warren, not by RabbitMQ: the run passed one of Warren's limits.", "被 Warren 丢弃，而不是 RabbitMQ：运行超出了 Warren 的上限。";

    producer_nacked(refusal, producer) = "{refusal}. {producer} gets a nack.", "{refusal}。{producer} 会收到 nack。";
    producer_not_told(refusal, producer) = "{refusal}. {producer} publishes without confirms, so it never learns of that.", "{refusal}。{producer} 没有启用发布确认，所以对此一无所知。";
    resent(who, message) = "{who} sent it again, as message {message}.", "{who} 把它作为消息 {message} 重发了一次。";

    replied(who, reply) = "{who} replied with message {reply}.", "{who} 用消息 {reply} 作了回复。";
    reply_published(reply, request, key) =
        "Message {reply}, the reply to message {request}, went to the default exchange with that one's reply_to as its key: {key}.",
        "消息 {reply} 是对消息 {request} 的回复，它以后者的 reply_to 为路由键发往默认交换机：{key}。";
    routed_directly() = "By direct reply-to, straight to the channel that asked.", "通过直接回复 (direct reply-to)，直达发出请求的信道。";
    reply_address_gone(key) =
        "nobody listens at {key} any more. That address was one client's own, and lasts no longer than its connection",
        "{key} 已经无人接收。这个地址专属于某个客户端，不会比它的连接存在得更久";
    direct_reply_returned() =
        "Returned to its sender as well: this version of RabbitMQ returns a mandatory direct reply even when it arrives.",
        "同时也退回给了发送方：这个版本的 RabbitMQ 即使已送达，也会退回设置了 mandatory 的直接回复。";
    reply_on_network(who) = "It is on the network, on its way to {who}.", "它还在网络上，正发往 {who}。";
    reply_matched(who, request, waited) =
        "{who} got the reply {waited} after it asked, and matched it to message {request} by its correlation id.",
        "{who} 在发出请求 {waited} 后收到回复，并按关联 ID 与消息 {request} 配对。";
    reply_late_by(who, late) = "It came {late} after {who} had given up, and was thrown away.", "它在 {who} 放弃等待 {late} 后才到，被丢弃了。";
    second_reply(who) = "{who} already had a reply to this request, and threw the second away.", "{who} 已经收到过这个请求的回复，于是丢弃了第二条。";
    reply_late(who) = "{who} threw it away: it had given up on that request, or already had a reply to it.", "{who} 丢弃了它：那个请求已被放弃，或已经得到过回复。";
    reply_without_id(who) = "{who} threw it away, as it has no correlation id.", "{who} 丢弃了它，因为它没有关联 ID。";
    reply_stray(who) =
        "{who} took it from the queue and threw it away, having made no request with this correlation id.",
        "{who} 从队列取走了它，但自己没有发过这个关联 ID 的请求，于是把它丢弃了。";
    about_reply(reply, fate) = "The reply, message {reply}: {fate}", "回复（消息 {reply}）：{fate}";
    request_timed_out(who, timeout, state) = "{who} gave up after {timeout} with no reply. At that moment: {state}", "{who} 等了 {timeout} 仍没有回复，于是放弃。当时的情况：{state}";
    request_abandoned(who, state) = "{who} crashed or was stopped, and so waited no longer. At that moment: {state}", "{who} 崩溃或被停止，不再等待。当时的情况：{state}";
    sent_no_reply(ack) = "{ack} No reply had been sent.", "{ack}还没有任何回复发出。";
    not_finished(who) = "{who} had it, and had not finished with it.", "它在 {who} 手里，还没有处理完。";
    request_untraced() = "No queue held the request.", "没有任何队列持有这个请求。";
    awaits_reply(who) = "{who} waits for a reply, with no timeout.", "{who} 在等待回复，且没有设置超时。";
    awaits_reply_until(who, time) = "{who} waits for a reply until {time}.", "{who} 会等待回复到 {time}。";

    first_in_line() = "first in line", "排在最前";
    outranked(count) = "with {count} ahead of it, as higher priorities go first", "前面还有 {count} 条，因为优先级高的先走";
    behind(count) = "with {count} ahead of it", "前面还有 {count} 条";
    waits(queue) = "It waits in {queue}.", "它在 {queue} 中等待。";
    waits_in_line(queue, place) = "It waits in {queue}, {place}.", "它在 {queue} 中等待，{place}。";
    waits_unconsumed(queue, place) = "It waits in {queue}, {place}. The queue has no consumer.", "它在 {queue} 中等待，{place}。该队列没有消费者。";
    waits_until(queue, place, time) = "It waits in {queue}, {place}, and expires at {time}.", "它在 {queue} 中等待，{place}，将在 {time} 过期。";
    waits_expired(queue, place, time) =
        "It waits in {queue}, {place}. Its TTL ran out at {time}, but only the head of a queue expires.",
        "它在 {queue} 中等待，{place}。它的 TTL 已在 {time} 到期，但只有队首的消息才会过期。";
    kept_in_stream(stream) = "{stream} keeps it, since reading a stream removes nothing.", "{stream} 保留着它，读取流不会移除消息。";
    still_retained(queue) = "{queue} keeps it as a dead letter that it cannot hand over yet.", "{queue} 保留着这条暂时无法转交的死信。";
    cannot_hand_over(queue, obstacle) = "{queue} keeps it as a dead letter that it cannot hand over, since {obstacle}.", "{queue} 保留着这条无法转交的死信，因为{obstacle}。";
    behind_dead_letters(death, queue, ahead, obstacle) =
        "{death}. {queue} keeps it behind {ahead} dead letters that it cannot hand over, since {obstacle}.",
        "{death}。{queue} 保留着它，前面有 {ahead} 条无法转交的死信挡着，因为{obstacle}。";
    delayed(exchange, time) = "{exchange} holds it back until {time}.", "{exchange} 将它延迟到 {time}。";
    being_worked_on(who, queue) = "{who} is working on it. It is unacked in {queue}.", "{who} 正在处理它。它在 {queue} 中处于未确认状态。";
    delivery_on_network(who, queue) = "It is on the network, on its way to {who}. It is unacked in {queue}.", "它还在网络上，正发往 {who}。它在 {queue} 中处于未确认状态。";
    answer_on_network(who, queue) = "The work of {who} is over, and RabbitMQ has yet to hear of it. It is unacked in {queue}.", "{who} 已处理结束，RabbitMQ 还没有收到应答。它在 {queue} 中处于未确认状态。";
    instance(who, number) = "{who} (instance {number})", "{who}（实例 {number}）";
    prefetched(who, queue, ahead) = "{who} holds it, with {ahead} to do first. It is unacked in {queue}.", "{who} 已预取它，前面还有 {ahead} 条要处理。它在 {queue} 中处于未确认状态。";
    held(who, queue) = "{who} holds it. It is unacked in {queue}.", "{who} 持有它。它在 {queue} 中处于未确认状态。";
    held_by_paused(who, queue) = "{who} holds it, and is paused. It is unacked in {queue}.", "{who} 持有它，但已暂停。它在 {queue} 中处于未确认状态。";
    never_answered(who, queue) =
        "{who} failed it and never answered, so it stays unacked in {queue} until the connection closes.",
        "{who} 处理失败却没有应答，所以在连接关闭之前，它在 {queue} 中一直处于未确认状态。";

    did_reach(queue, fate) = "It was routed to {queue}. {fate}", "消息被路由到了 {queue}。{fate}";
    dead_letter_misses(source, queue, cause) = "As a dead letter of {source}, it misses {queue}: {cause}.", "作为 {source} 的死信，它没有进入 {queue}：{cause}。";
    as_dead_letter(time, exchange, key) = "At {time}, the dead letter went to {exchange} with the key {key}.", "死信在 {time} 发往 {exchange}，路由键为 {key}。";
    still_delayed(exchange, time) = "{exchange} holds it back until {time}, and routes it only then", "{exchange} 将它延迟到 {time}，到那时才会路由";
    sender_changed() = "Its sender has been changed since, and no longer sends this.", "之后发送方已被修改，不再发送这样的消息。";
    deleted_early() = "the queue had been deleted by the time the message passed", "消息经过时，这个队列已被删除";
    not_shovelled(shovel, source) =
        "it would get there by the shovel {shovel}, which has not taken it from {source}",
        "它要靠 Shovel {shovel} 才能到那里，而该 Shovel 没有从 {source} 取走它";
    declared_late() = "the queue was declared only after the message had passed", "消息经过之后，这个队列才被声明";
    bound_late(exchange, time) =
        "the binding from {exchange} was made only after the message passed at {time}, and an exchange keeps nothing for later",
        "消息在 {time} 经过之后，来自 {exchange} 的绑定才建立，而交换机不会保存消息";
    bound_later(bound, time) =
        "the queue is bound only at {bound}, after the message passed at {time}, and an exchange keeps nothing for later",
        "该队列要到 {bound} 才绑定，消息却在 {time} 就经过了，而交换机不会保存消息";
    unbound_early(key, time) = "its binding {key} was removed before the message passed at {time}", "消息在 {time} 经过之前，它的绑定 {key} 已被解除";
    bound_since(key, time) =
        "A binding that matches, {key}, was made only after the message passed at {time}. The next one like it arrives.",
        "匹配的绑定 {key} 是消息在 {time} 经过之后才建立的。下一条同样的消息就能到达。";
    goes_on_as(message) = "It was published anew as message {message}, which has a journey of its own.", "它被重新发布为消息 {message}，那条消息有自己的旅程。";
    would_arrive_now() = "That has changed since: the next one like it arrives.", "之后情况变了：下一条同样的消息就能到达。";
}
