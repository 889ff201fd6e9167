//! What Warren says about a routing. A cause is a clause that follows a colon.

crate::phrases! {
    from_exchange(exchange, how) = "from {exchange}, {how}", "来自 {exchange}，{how}";
    by_binding(pattern) = "by the binding {pattern}", "匹配绑定 {pattern}";
    by_copy_key(pattern) = "by the binding {pattern} and a CC or BCC key", "CC 或 BCC 中的路由键匹配绑定 {pattern}";
    by_headers(conditions) = "by the headers {conditions}", "消息头匹配 {conditions}";
    by_fanout() = "which copies it whatever the key", "fanout 交换机不看路由键";
    by_chance() = "picked at random", "随机选中";
    by_hash() = "by the hash of its key", "按路由键的哈希值选中";
    by_name() = "by the queue's name", "路由键就是队列名";
    as_alternate() = "its alternate, since no binding matched", "没有绑定匹配，转入备用交换机";

    key_differs(key, pattern) = "the key is {key}, and the binding wants {pattern}", "路由键是 {key}，而绑定要求 {pattern}";
    near_miss_of_key(key, pattern) =
        "the key is {key} and the binding wants {pattern}, so one of them may be misspelt",
        "路由键是 {key}，而绑定要求 {pattern}，其中一个可能拼错了";
    word_differs(number, found, pattern, wanted) =
        "word {number} of the key is {found}, where the binding {pattern} wants {wanted}",
        "路由键的第 {number} 个词是 {found}，而绑定 {pattern} 要求 {wanted}";
    near_miss(number, found, pattern, wanted) =
        "word {number} of the key is {found}, where the binding {pattern} wants {wanted}, so one of them may be misspelt",
        "路由键的第 {number} 个词是 {found}，而绑定 {pattern} 要求 {wanted}，其中一个可能拼错了";
    word_missing(pattern, wanted, key) =
        "the binding {pattern} wants the word {wanted}, which the key {key} lacks in that place",
        "绑定 {pattern} 要求 {wanted} 这个词，而路由键 {key} 在那个位置没有它";
    word_extra(number, found, pattern) =
        "word {number} of the key, {found}, has no place in the binding {pattern}",
        "路由键的第 {number} 个词 {found} 在绑定 {pattern} 中没有对应的位置";
    star_needs_word(pattern, key) =
        "the * in the binding {pattern} needs exactly one word, and the key {key} has none left for it",
        "绑定 {pattern} 中的 * 必须正好对应一个词，而路由键 {key} 少了这个词";
    star_takes_one(pattern, number, found) =
        "the * in the binding {pattern} takes exactly one word, so word {number} of the key, {found}, is left over",
        "绑定 {pattern} 中的 * 只对应一个词，所以路由键的第 {number} 个词 {found} 多了出来";
    empty_key(pattern) = "the message has an empty key, and the binding wants {pattern}", "消息的路由键为空，而绑定要求 {pattern}";
    empty_binding_key(key) =
        "the binding's key is empty, which matches only an empty key and not {key}",
        "绑定键为空，它只匹配空的路由键，不匹配 {key}";
    stray_in_key(key, what) = "the key {key} has {what} in it", "路由键 {key} 中多了{what}";
    stray_in_binding(pattern, what) = "the binding {pattern} has {what} in it", "绑定 {pattern} 中多了{what}";
    a_space() = "a space", "一个空格";
    a_line_break() = "a line break", "一个换行符";
    an_invisible_character() = "an invisible character", "一个不可见字符";
    letter_case(key, pattern) =
        "the key {key} and the binding {pattern} differ in letter case, which counts",
        "路由键 {key} 与绑定 {pattern} 的大小写不同，而匹配区分大小写";
    stray_dot(text) = "{text} has a dot too many, which makes an empty word", "{text} 多了一个点，产生了一个空词";
    separator(key, pattern) =
        "the key {key} and the binding {pattern} separate their words differently, and only a dot ends a word",
        "路由键 {key} 与绑定 {pattern} 的分隔符不同，只有英文句点才分隔词";
    wildcard_on_direct(pattern) =
        "the binding {pattern} has a wildcard, but its exchange is direct and compares keys letter for letter",
        "绑定 {pattern} 含有通配符，但它的交换机是 direct 类型，只逐字比较路由键";
    wildcard_in_word(word, pattern) =
        "{word} in the binding {pattern} is plain text, since * and # are wildcards only as whole words",
        "绑定 {pattern} 中的 {word} 只是普通文本，* 和 # 单独成词时才是通配符";
    wildcard_in_key(key) =
        "the key {key} has a wildcard, but wildcards work only in bindings",
        "路由键 {key} 含有通配符，但通配符只在绑定中起作用";

    header_missing(name) = "the binding wants a header {name}, which the message lacks", "绑定要求消息头 {name}，而消息没有";
    header_misnamed(wanted, found) =
        "the binding wants a header {wanted}, and the message's is spelt {found}",
        "绑定要求消息头 {wanted}，而消息里写的是 {found}";
    header_differs(name, found, wanted) =
        "the header {name} is {found}, where the binding wants {wanted}",
        "消息头 {name} 的值是 {found}，而绑定要求 {wanted}";
    header_near_miss(name, found, wanted) =
        "the header {name} is {found}, where the binding wants {wanted}, letter for letter",
        "消息头 {name} 的值是 {found}，而绑定要求与 {wanted} 一字不差";
    header_type(name, found_type, found, wanted_type, wanted) =
        "the header {name} is {found_type} {found}, where the binding wants {wanted_type} {wanted}, and types must match too",
        "消息头 {name} 是{found_type} {found}，而绑定要求{wanted_type} {wanted}，类型也必须相同";
    the_text() = "the text", "字符串";
    the_integer() = "the integer", "整数";
    the_decimal() = "the decimal", "小数";
    the_boolean() = "the boolean", "布尔值";
    the_value() = "the value", "值";
    no_conditions() = "the binding asks for any one of its headers, and names none that count", "绑定要求任一消息头匹配，却没有列出有效的消息头";

    hashed_elsewhere(exchange) =
        "{exchange} gives each key to one of its bindings, and this key's hash picks another",
        "{exchange} 把每个路由键只交给一个绑定，这个路由键的哈希值选中了别的绑定";
    alternate_unused(alternate, exchange) =
        "{alternate} gets only what no binding of {exchange} matches, and one did match",
        "{alternate} 只接收 {exchange} 的绑定都不匹配的消息，而这条消息有绑定匹配";
    near_queue_name(key) =
        "the default exchange wants the queue's exact name as the key, and {key} is only close",
        "默认交换机要求路由键与队列名完全相同，而 {key} 只是相近";
    other_queue_name(key) =
        "the default exchange delivers only to the queue that the key names, and the key is {key}",
        "默认交换机只投递给与路由键同名的队列，而路由键是 {key}";
    only_dead_letters(source) =
        "it would get there only as a dead letter of {source}, by expiring, overflowing or being rejected",
        "只有在 {source} 中过期、溢出或被拒绝而成为死信，它才会到那里";
    others_dead_letters(source) =
        "the queue takes the dead letters of {source}, which this message does not reach",
        "该队列接收 {source} 的死信，而这条消息不会进入 {source}";
    bound_elsewhere(other, exchange) =
        "the queue is bound to {other}, and nothing leads there from {exchange}",
        "该队列绑定在 {other} 上，而从 {exchange} 没有路通向那里";
    not_bound(exchange) = "the queue is not bound to {exchange}, or to any exchange", "该队列没有绑定到 {exchange}，也没有绑定到任何交换机";
    other_vhost(there, here) =
        "the queue is in the vhost {there} and the message in {here}, and only a shovel or federation crosses vhosts",
        "该队列在虚拟主机 {there} 中，消息却在 {here} 中，只有 Shovel 或联邦才能跨虚拟主机";
    out_of_hops(link) =
        "the federation link {link} does not carry it, since it has used up its max-hops or has been in that vhost",
        "联邦链路 {link} 不会转发它，因为它已用完 max-hops，或已经到过那个虚拟主机";
    shovel_source_missed(shovel, source) =
        "the shovel {shovel} fills the queue from {source}, which this message does not reach",
        "该队列由 Shovel {shovel} 从 {source} 搬运消息，而这条消息不会进入 {source}";
    no_such_queue() = "there is no such queue", "没有这个队列";

    stops_between(from, to) = "That is the binding from {from} to {to}.", "这是从 {from} 到 {to} 的绑定。";
    blocked_further_on() = "Even past it, the message would stop again further on.", "即使通过了它，消息在后面还会再次受阻。";
    nearest_is_copy_key(key) = "Its nearest key is {key}, from CC or BCC.", "它最接近的路由键是 CC 或 BCC 中的 {key}。";
    direct_has_no_wildcards() = "On a direct exchange, * and # are plain text.", "在 direct 交换机上，* 和 # 只是普通文本。";
    x_ignored(name) =
        "{name} is not compared: names that begin with x- need match=all-with-x or any-with-x.",
        "{name} 不参与比较：以 x- 开头的名称需要 match=all-with-x 或 any-with-x。";
    alternate_missing(exchange, alternate) =
        "The alternate of {exchange} is {alternate}, which does not exist.",
        "{exchange} 的备用交换机 {alternate} 不存在。";
    after_delay(exchange) = "{exchange} routes it only once its x-delay has passed.", "要等 x-delay 过去，{exchange} 才会路由它。";
    by_shovel(shovel, exchange) = "The shovel {shovel} passes it on to {exchange}.", "Shovel {shovel} 把它转发到 {exchange}。";
    by_competing_shovel(shovel, exchange, source) =
        "The shovel {shovel} passes it on to {exchange}, unless another consumer of {source} gets it.",
        "Shovel {shovel} 把它转发到 {exchange}，除非它被 {source} 的其他消费者取走。";
    not_simulated(exchange) = "Warren does not simulate the type of {exchange}, so it cannot tell whether RabbitMQ would deliver it", "Warren 不模拟 {exchange} 的类型，所以无法判断 RabbitMQ 是否会送达";
    only_on_demand(queue, link) =
        "it waits upstream in {queue}, and the federation link {link} moves it only while a consumer waits downstream",
        "它在上游的 {queue} 中等待，只有下游有消费者在等待时，联邦链路 {link} 才会搬运它";
    by_federation(link, vhost) =
        "The federation link {link} leads into the vhost {vhost}, and carries what matches there.",
        "联邦链路 {link} 通向虚拟主机 {vhost}，它只转发在那里能匹配的消息。";
}
