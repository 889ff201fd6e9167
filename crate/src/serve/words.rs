crate::phrases! {
    listening(version, address) = "Warren is listening as RabbitMQ {version} on {address}", "Warren 正以 RabbitMQ {version} 的行为监听 {address}";
    page_at(address) = "Watch your messages at {address}", "在 {address} 查看你的消息";
    for_development() = "It is for development: messages are kept in memory, and are gone when it stops. Ctrl-C stops it.", "仅供开发使用：消息只保存在内存中，停止后即丢失。按 Ctrl-C 停止。";
    lines_left_out(count) = "Lines left out, because the terminal did not keep up: {count}", "终端来不及显示，已省略的行数：{count}";

    cannot_start(cause) = "The server cannot start: {cause}", "服务器无法启动：{cause}";
    port_in_use(port, flag) = "Port {port} is in use, perhaps by RabbitMQ or another `warren serve`. Stop that, or choose another port with {flag}.", "端口 {port} 已被占用，可能是 RabbitMQ 或另一个 `warren serve`。请停止它，或用 {flag} 选择其他端口。";
    cannot_accept(cause) = "Cannot take a new connection for now: {cause}", "暂时无法接受新连接：{cause}";
    cannot_listen(host, port, cause) = "Cannot listen on {host}, port {port}: {cause}", "无法监听 {host} 的端口 {port}：{cause}";
}
