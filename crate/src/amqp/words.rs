crate::phrases! {
    named_peer(name, peer) = "{name} ({peer})", "{name}（{peer}）";
    closed_channel(channel, client, reason) = "Closed channel {channel} of {client}: {reason}", "已关闭 {client} 的信道 {channel}：{reason}";
    closed_connection(client, reason) = "Closed the connection of {client}: {reason}", "已关闭 {client} 的连接：{reason}";
    unsupported_protocol(protocol) = "it speaks {protocol}, and this port speaks only AMQP 0-9-1 without TLS", "它使用 {protocol}，而此端口只支持不带 TLS 的 AMQP 0-9-1";
    unknown_protocol() = "an unknown protocol", "未知协议";
    missed_heartbeats(seconds) = "it sent no heartbeats, which were due every {seconds}s", "没有收到心跳，约定的间隔是 {seconds} 秒";
    slow_handshake(seconds) = "it did not finish the handshake in {seconds}s", "{seconds} 秒内没有完成握手";
    add_vhost(vhost) = "To have that virtual host, start the server with --vhost {vhost}", "如需这个虚拟主机，请在启动服务器时加上 --vhost {vhost}";
    choose_version() = "If you run an earlier RabbitMQ, start the server as that, such as with --rabbitmq 4.2", "如果你使用的是更早的 RabbitMQ，请以该版本启动服务器，例如加上 --rabbitmq 4.2";
    not_simulated(part) = "Accepted from a client, but not simulated by Warren: {part}", "已接受客户端的请求，但 Warren 未模拟：{part}";

    memory_alarm(megabytes, copies) = "Producers are blocked, as by RabbitMQ's memory alarm: the queues hold {copies} messages, and --memory is {megabytes} MB. Consume or purge some.", "生产者已被阻塞，与 RabbitMQ 的内存告警相同：队列中有 {copies} 条消息，--memory 为 {megabytes} MB。请消费或清空一部分。";
    memory_alarm_over() = "Producers are no longer blocked.", "生产者已解除阻塞。";
}
