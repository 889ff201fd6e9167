crate::phrases! {
    bind(destination, source) = "Bind {destination} to {source}", "把 {destination} 绑定到 {source}";
    bind_with(destination, source, terms) = "Bind {destination} to {source} with {terms}", "用 {terms} 把 {destination} 绑定到 {source}";
    change_binding(terms) = "Change the binding to {terms}", "把绑定改为 {terms}";
    keep_binding() = "Remove the line that unbinds it", "删除解除该绑定的那一行";
    make_topic(exchange) = "Make {exchange} a topic exchange", "把 {exchange} 改为 topic 交换机";
    publish_otherwise(how) = "Publish {how}", "发布时改用{how}";
    make_publish(producer, how) = "Make {producer} publish {how}", "让 {producer} 改用{how}";
    make_dead_letter(queue, how) = "Make {queue} dead-letter {how}", "让 {queue} 的死信改用{how}";
    with_key(key) = "with the key {key}", "路由键 {key}";
    with_headers(headers) = "with the headers {headers}", "消息头 {headers}";
    to_exchange(exchange) = "to {exchange}", "交换机 {exchange}";
}
