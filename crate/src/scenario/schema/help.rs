//! What each field is called and what it means. Only forms use this, so the widget leaves it out.

use super::Field;
use super::Kind::{self, *};
use crate::text::Phrase;

macro_rules! described {
    ($($kinds:pat, $name:literal => $code:ident($($label:literal),*), ($($help:literal),*);)*) => {
        mod labels {
            crate::phrases! { $($code() = $($label),*;)* }
        }

        mod meanings {
            crate::phrases! { $($code() = $($help),*;)* }
        }

        fn describe(kind: Kind, name: &str) -> Option<(Phrase, Phrase)> {
            match (kind, name) {
                $(($kinds, $name) => Some((labels::$code(), meanings::$code())),)*
                _ => None,
            }
        }
    };
}

impl Field {
    pub fn label(&self, kind: Kind) -> Phrase {
        describe(kind, self.name).map_or_else(labels::arguments, |(label, _)| label)
    }

    pub fn help(&self, kind: Kind) -> Phrase {
        describe(kind, self.name).map_or_else(meanings::arguments, |(_, help)| help)
    }
}

described! {
    Title, "text" => title("Title", "标题"), (
        "What this scenario is called.",
        "这个场景的名称。"
    );
    Seed, "number" => seed("Seed", "随机种子"), (
        "The same seed gives the same run. Change it to see other luck.",
        "种子相同，运行结果就相同。换一个种子可以看到另一种随机结果。"
    );
    _, "name" => name("Name", "名称"), (
        "Exact: letter case and spaces count.",
        "精确匹配：大小写和空格都算数。"
    );
    _, "at" => at("Time", "时间"), (
        "When this happens, counted from the start of the run.",
        "发生的时刻，从运行开始算起。"
    );
    _, "vhost" => vhost("Virtual host", "虚拟主机"), (
        "The same name in two virtual hosts is two different things.",
        "两个虚拟主机中的同名对象互不相干。"
    );
    _, "arguments" => arguments("Other arguments", "其他参数"), (
        "Passed to the broker as they are.",
        "原样传给 broker。"
    );
    _, "start" => start("Starts after", "开始时间"), (
        "How long after the start of the run it connects.",
        "运行开始多久之后建立连接。"
    );
    Exchange, "type" => exchange_type("Type", "类型"), (
        "Direct matches the whole key, topic matches patterns, fanout copies to everything bound, headers looks at headers.",
        "direct 匹配完整的路由键，topic 匹配模式，fanout 复制给所有绑定，headers 看消息头。"
    );
    Exchange, "alternate" => alternate("Alternate exchange", "备用交换机"), (
        "Gets the messages that no binding here matches. Without one they are dropped.",
        "接收没有任何绑定匹配的消息。不设置的话，这些消息会被丢弃。"
    );
    Exchange, "internal" => internal("Internal", "内部"), (
        "Takes messages from other exchanges only, never from a producer.",
        "只接收来自其他交换机的消息，生产者不能直接发布。"
    );
    Exchange, "auto-delete" => exchange_auto_delete("Auto-delete", "自动删除"), (
        "Deleted when its last binding is removed.",
        "最后一个绑定被移除时删除。"
    );
    Exchange, "transient" => exchange_transient("Transient", "非持久化"), (
        "Declared as not durable.",
        "声明为非持久化。"
    );
    Queue, "ttl" => queue_ttl("Message TTL", "消息 TTL"), (
        "How long a message may wait here before it expires.",
        "消息在此最多等待多久，超时即过期。"
    );
    Queue, "dlx" => dlx("Dead-letter exchange", "死信交换机"), (
        "Where messages go when they expire, are rejected or overflow. Without one they are dropped.",
        "消息过期、被拒绝或溢出后的去处。不设置的话，这些消息会被丢弃。"
    );
    Queue, "dlx-key" => dlx_key("Dead-letter key", "死信路由键"), (
        "Replaces a dead letter's routing key. With the default exchange, this is a queue's name.",
        "替换死信的路由键。使用默认交换机时，这里填队列名。"
    );
    Queue, "max-length" => max_length("Maximum length", "最大长度"), (
        "How many messages may wait. Unacked messages do not count.",
        "最多允许多少条消息等待。未确认的消息不计入。"
    );
    Queue, "overflow" => overflow("When full", "队列满时"), (
        "drop-head, the default, pushes out the oldest message. reject-publish refuses the new one, and reject-publish-dlx also dead-letters it.",
        "默认的 drop-head 挤掉最旧的消息；reject-publish 拒收新消息；reject-publish-dlx 拒收并将其转为死信。"
    );
    Queue, "max-bytes" => max_bytes("Maximum size", "最大字节数"), (
        "How many bytes of message bodies may wait.",
        "等待中的消息体最多可占多少字节。"
    );
    Queue, "max-priority" => max_priority("Highest priority", "最高优先级"), (
        "Makes this a priority queue: waiting messages with a higher priority go first.",
        "使其成为优先级队列：等待中的消息按优先级从高到低投递。"
    );
    Queue, "auto-delete" => queue_auto_delete("Auto-delete", "自动删除"), (
        "Deleted, with its messages, when its last consumer leaves.",
        "最后一个消费者离开时，连同消息一起删除。"
    );
    Queue, "transient" => queue_transient("Transient", "非持久化"), (
        "Not durable: a restart of the broker deletes it.",
        "broker 重启后即被删除。"
    );
    Bind | Unbind, "source" => source("From exchange", "源交换机"), (
        "The exchange that the messages come from.",
        "消息来自哪个交换机。"
    );
    Bind | Unbind, "destination" => destination("To", "目标"), (
        "The queue, or other exchange, that gets the matching messages.",
        "接收匹配消息的队列或另一个交换机。"
    );
    Bind | Unbind, "key" => binding_key("Binding key", "绑定键"), (
        "On a direct exchange, the exact key. On a topic exchange, * stands for one word and # for any number of words.",
        "direct 交换机要求完全相同；topic 交换机中 * 代表一个单词，# 代表任意个单词。"
    );
    Bind | Unbind, "headers" => binding_headers("Headers to match", "要匹配的消息头"), (
        "Used by headers exchanges only. Types count: 1 is not \"1\".",
        "仅用于 headers 交换机。类型也要一致：1 不等于 \"1\"。"
    );
    Bind | Unbind, "match" => match_mode("Match", "匹配方式"), (
        "Whether all of the headers must match, as by default, or any one. Names that start with x- count only in the -with-x forms.",
        "要求全部消息头匹配（默认），还是任意一个即可。x- 开头的名称只在 -with-x 方式下参与匹配。"
    );
    Producer, "exchanges" => exchanges("Publishes to", "发布到"), (
        "Each message is published to every one of these exchanges.",
        "每条消息都会发布到这里的每个交换机。"
    );
    Publish, "exchange" => publish_exchange("Exchange", "交换机"), (
        "The default exchange delivers to the queue that the key names.",
        "默认交换机会把消息送到与路由键同名的队列。"
    );
    Producer | Publish, "key" => key("Routing key", "路由键"), (
        "What bindings are matched against. [a, b] takes turns; {{a=3, b=1}} draws at random by weight.",
        "用来与绑定匹配。[a, b] 表示轮流使用；{{a=3, b=1}} 表示按权重随机抽取。"
    );
    Producer, "rate" => rate("Rate", "速率"), (
        "Messages per second, minute or hour, such as 5/s.",
        "每秒、每分钟或每小时的消息数，例如 5/s。"
    );
    Producer, "count" => count("Stops after", "消息总数"), (
        "How many messages in all. Leave it empty to go on for ever.",
        "一共发多少条。留空则一直发送。"
    );
    Publish, "count" => publish_count("How many", "数量"), (
        "How many messages to publish at once.",
        "一次发布多少条消息。"
    );
    Producer, "burst" => burst("Burst", "突发数量"), (
        "Sends this many at once, less often, so that the rate stays the same.",
        "每次连发这么多条，间隔相应变长，平均速率不变。"
    );
    Producer | Publish, "headers" => headers("Headers", "消息头"), (
        "Named values that travel with the message. Headers exchanges route by them.",
        "随消息传递的键值对。headers 交换机据此路由。"
    );
    Producer | Publish, "priority" => priority("Priority", "优先级"), (
        "Matters only in a queue that has priorities, and only while messages wait.",
        "只在启用了优先级的队列里、且消息需要排队时才起作用。"
    );
    Producer | Publish, "ttl" => message_ttl("Message TTL", "消息 TTL"), (
        "How long each message may wait in a queue. It expires only once it is at the head.",
        "每条消息在队列中最多等待多久。到达队首时才会真正过期。"
    );
    Producer | Publish, "mandatory" => mandatory("Mandatory", "强制路由 (mandatory)"), (
        "A message that reaches no queue comes back to the producer and is not dropped.",
        "没有到达任何队列的消息会退回给生产者，而不是被丢弃。"
    );
    Producer | Publish, "transient" => message_transient("Transient", "非持久化"), (
        "Not persistent: a classic queue loses these messages on a restart.",
        "经典队列会在重启时丢失这些消息。"
    );
    Producer | Publish, "body" => body("Body", "消息体"), (
        "The message's text. The broker never looks at it.",
        "消息的内容。broker 从不查看它。"
    );
    Producer | Publish, "size" => size("Body size", "消息体大小"), (
        "Pads the body to this size, for trying limits in bytes.",
        "把消息体填充到这个大小，用来试验字节数限制。"
    );
    Consumer, "queues" => queues("Consumes from", "消费的队列"), (
        "It works on one message at a time, from whichever of these queues.",
        "一次处理一条消息，可以来自其中任何一个队列。"
    );
    Consumer, "prefetch" => prefetch("Prefetch", "预取"), (
        "How many unacked messages it may hold from each queue. 0 means no limit.",
        "每个队列最多可持有多少条未确认的消息。0 表示不限。"
    );
    Consumer, "work" => work("Work time", "处理时间"), (
        "How long one message takes.",
        "处理一条消息需要多久。"
    );
    Consumer, "ack" => ack("Acknowledgement", "确认方式"), (
        "manual acks after the work. With auto the broker forgets a message as it sends it, and prefetch does not apply.",
        "manual 在处理完之后确认。auto 则是 broker 一发出就不再保留消息，预取也不生效。"
    );
    Consumer, "fail" => fail("Failure rate", "失败率"), (
        "The share of messages whose work fails.",
        "处理失败的消息所占的比例。"
    );
    Consumer, "on-fail" => on_fail("On failure", "失败时"), (
        "reject dead-letters or drops the message, requeue puts it back, crash loses the connection, hold never answers.",
        "reject 使消息成为死信或被丢弃，requeue 放回队列，crash 断开连接，hold 永不应答。"
    );
    Consumer, "poison" => poison("Poison keys", "毒消息的路由键"), (
        "Messages with these routing keys always fail.",
        "带有这些路由键的消息总是处理失败。"
    );
    Consumer, "recover" => recover("Reconnects after", "重连间隔"), (
        "How long it stays away after a crash or a refusal.",
        "崩溃或被拒绝之后，过多久重新连接。"
    );
    Purge, "queue" => purged_queue("Queue", "队列"), (
        "Its waiting messages are dropped, not dead-lettered.",
        "其中等待的消息会被丢弃，不会成为死信。"
    );
    _, "node" => node("Which", "对象"), (
        "What this line is about.",
        "这一行针对的对象。"
    );
    Pin, "x" => x("Across", "横坐标"), (
        "Pixels from the left.",
        "距左侧的像素数。"
    );
    Pin, "y" => y("Down", "纵坐标"), (
        "Pixels from the top.",
        "距顶部的像素数。"
    );
}

#[test]
fn every_field_is_described() {
    for kind in Kind::ALL {
        for field in kind.fields() {
            assert!(describe(*kind, field.name).is_some(), "{} {}", kind.keyword(), field.name);
        }
    }
}
