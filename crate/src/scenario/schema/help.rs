//! What each field is called and what it means. Only forms use this, so the widget leaves it out.

use super::Kind::{self, *};
use super::{Field, FieldName};
use crate::text::Phrase;

macro_rules! described {
    ($($kinds:pat, $name:pat => $code:ident($($label:literal),*), ($($help:literal),*);)*) => {
        mod labels {
            crate::phrases! { $($code() = $($label),*;)* }
        }

        mod meanings {
            crate::phrases! { $($code() = $($help),*;)* }
        }

        fn describe(kind: Kind, name: FieldName) -> Option<(Phrase, Phrase)> {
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
    Title, FieldName::Text => title("Title", "标题"), (
        "What this scenario is called.",
        "这个场景的名称。"
    );
    Rabbitmq, FieldName::Version => version("RabbitMQ version", "RabbitMQ 版本"), (
        "Which RabbitMQ the broker behaves as. 4.2 unless it is set.",
        "broker 按哪个版本的 RabbitMQ 运行。不设置则为 4.2。"
    );
    Seed, FieldName::Number => seed("Seed", "随机种子"), (
        "The same seed gives the same run. Change it to see other luck.",
        "种子相同，运行结果就相同。换一个种子可以看到另一种随机结果。"
    );
    _, FieldName::Name => name("Name", "名称"), (
        "Exact: letter case and spaces count.",
        "精确匹配：大小写和空格都算数。"
    );
    _, FieldName::At => at("Time", "时间"), (
        "When this happens, counted from the start of the run.",
        "发生的时刻，从运行开始算起。"
    );
    _, FieldName::Vhost => vhost("Virtual host", "虚拟主机"), (
        "The same name in two virtual hosts is two different things.",
        "两个虚拟主机中的同名对象互不相干。"
    );
    _, FieldName::Arguments => arguments("Other arguments", "其他参数"), (
        "Passed to the broker as they are.",
        "原样传给 broker。"
    );
    _, FieldName::Start => start("Starts after", "开始时间"), (
        "How long after the start of the run it connects.",
        "运行开始多久之后建立连接。"
    );
    Keep, FieldName::Section => section("Section", "所属部分"), (
        "The list in a definitions file that it belongs to.",
        "它属于 definitions 文件中的哪个列表。"
    );
    Keep, FieldName::Entry | FieldName::Json => entry("Entry", "条目"), (
        "Written to an exported definitions file. The simulation does not see it.",
        "导出 definitions 文件时会写入。模拟不会用到它。"
    );
    Keep, FieldName::Extra => extra("Extra keys", "附加的键"), (
        "Adds to something that another line declares.",
        "补充另一行已声明的对象。"
    );
    Keep, FieldName::Refused => refused("Refusal", "拒绝原因"), (
        "Why RabbitMQ would refuse it.",
        "RabbitMQ 拒绝它的原因。"
    );
    Exchange, FieldName::Type => exchange_type("Type", "类型"), (
        "Direct matches the whole key, topic matches patterns, fanout copies to everything bound, headers looks at headers. x-modulus-hash picks one binding by the key's hash.",
        "direct 匹配完整的路由键，topic 匹配模式，fanout 复制给所有绑定，headers 看消息头。x-modulus-hash 按路由键的哈希值选择一个绑定。"
    );
    Exchange | Policy, FieldName::Alternate => alternate("Alternate exchange", "备用交换机"), (
        "Gets the messages that no binding here matches. Without one they are dropped.",
        "接收没有任何绑定匹配的消息。不设置的话，这些消息会被丢弃。"
    );
    Exchange, FieldName::HistoryLength => history_length("History length", "历史长度"), (
        "How many of the latest messages each new binding gets. 20 by default.",
        "每个新绑定会收到最近的多少条消息。默认为 20。"
    );
    Exchange, FieldName::Internal => internal("Internal", "内部"), (
        "Takes messages from other exchanges only, never from a producer.",
        "只接收来自其他交换机的消息，生产者不能直接发布。"
    );
    Exchange, FieldName::AutoDelete => exchange_auto_delete("Auto-delete", "自动删除"), (
        "Deleted when its last binding is removed.",
        "最后一个绑定被移除时删除。"
    );
    Exchange, FieldName::Transient => exchange_transient("Transient", "非持久化"), (
        "Declared as not durable. A restart deletes it on RabbitMQ 3.13, but not on 4.2 or 4.3.",
        "声明为非持久化。在 RabbitMQ 3.13 上重启后会被删除，在 4.2 和 4.3 上不会。"
    );
    Queue | Policy, FieldName::Ttl => queue_ttl("Message TTL", "消息 TTL"), (
        "How long a message may wait here before it expires.",
        "消息在此最多等待多久，超时即过期。"
    );
    Queue | Policy, FieldName::Dlx => dlx("Dead-letter exchange", "死信交换机"), (
        "Where messages go when they expire, are rejected or overflow. Without one they are dropped.",
        "消息过期、被拒绝或溢出后的去处。不设置的话，这些消息会被丢弃。"
    );
    Queue | Policy, FieldName::DlxKey => dlx_key("Dead-letter key", "死信路由键"), (
        "Replaces a dead letter's routing key. With the default exchange, this is a queue's name.",
        "替换死信的路由键。使用默认交换机时，这里填队列名。"
    );
    Queue | Policy, FieldName::MaxLength => max_length("Maximum length", "最大长度"), (
        "How many messages may wait. Unacked messages do not count.",
        "最多允许多少条消息等待。未确认的消息不计入。"
    );
    Queue | Policy, FieldName::Overflow => overflow("When full", "队列满时"), (
        "drop-head, the default, pushes out the oldest message. reject-publish refuses the new one, and reject-publish-dlx also dead-letters it.",
        "默认的 drop-head 挤掉最旧的消息；reject-publish 拒收新消息；reject-publish-dlx 拒收并将其转为死信。"
    );
    Queue | Policy, FieldName::MaxBytes => max_bytes("Maximum size", "最大字节数"), (
        "How many bytes of message bodies may wait. A quorum queue of RabbitMQ 4.3 counts properties and headers too.",
        "等待中的消息体最多可占多少字节。RabbitMQ 4.3 的仲裁队列还会计入属性和消息头。"
    );
    Queue | Policy, FieldName::DelayedRetry => delayed_retry("Delayed retry", "延迟重试"), (
        "Which requeued messages a quorum queue of RabbitMQ 4.3 holds back: failed ones (a reject or a lost connection), returned ones (a nack or a timeout), or all. It needs a first delay.",
        "RabbitMQ 4.3 的仲裁队列要推迟哪些重新入队的消息：failed（reject 或连接断开）、returned（nack 或超时）或 all。必须同时设置首次延迟。"
    );
    Queue | Policy, FieldName::DelayedRetryMin => delayed_retry_min("First delay", "首次延迟"), (
        "A delayed retry waits this long, times the message's failures so far, up to the longest delay.",
        "延迟重试的等待时间是这个值乘以消息已失败的次数，但不超过最长延迟。"
    );
    Queue | Policy, FieldName::DelayedRetryMax => delayed_retry_max("Longest delay", "最长延迟"), (
        "By default the first delay, so that delays do not grow.",
        "默认等于首次延迟，即延迟不会增长。"
    );
    Queue | Policy, FieldName::ConsumerTimeout => consumer_timeout("Consumer timeout", "消费者超时"), (
        "How long a delivery may stay unacked, 30 minutes by default. RabbitMQ 4.2 and 3.13 check once a minute and close the channel. 4.3 cancels the consumer, on quorum queues only.",
        "一条投递最多可以保持未确认多久，默认 30 分钟。RabbitMQ 4.2 和 3.13 每分钟检查一次并关闭信道；4.3 会取消消费者，且仅限仲裁队列。"
    );
    Consumer, FieldName::ConsumerTimeout => own_timeout("Consumer timeout", "消费者超时"), (
        "Replaces the queue's timeout for this consumer. Only quorum queues of RabbitMQ 4.3 take it.",
        "对这个消费者取代队列的超时设置。只有 RabbitMQ 4.3 的仲裁队列支持。"
    );
    Consumer, FieldName::FailBy => fail_by("Fails by", "失败时用的方法"), (
        "basic.reject or basic.nack. On RabbitMQ 4.3, only reject uses up a delivery limit.",
        "basic.reject 或 basic.nack。在 RabbitMQ 4.3 上，只有 reject 会计入投递次数上限。"
    );
    Policy, FieldName::FromUpgrade => from_upgrade("Left by an upgrade", "升级后遗留"), (
        "It was set on RabbitMQ 3.13, so it may have mirroring keys. They do nothing now, but the policy still competes on priority.",
        "它是在 RabbitMQ 3.13 上设置的，因此可以含有镜像相关的键。这些键已不起作用，但该策略仍按优先级参与竞争。"
    );
    Queue, FieldName::MaxPriority => max_priority("Highest priority", "最高优先级"), (
        "Makes this a priority queue: waiting messages with a higher priority go first.",
        "使其成为优先级队列：等待中的消息按优先级从高到低投递。"
    );
    Queue, FieldName::AutoDelete => queue_auto_delete("Auto-delete", "自动删除"), (
        "Deleted, with its messages, when its last consumer leaves.",
        "最后一个消费者离开时，连同消息一起删除。"
    );
    Queue, FieldName::Transient => queue_transient("Transient", "非持久化"), (
        "Not durable: a restart of the broker deletes it. RabbitMQ 4.3 refuses such a queue unless it is exclusive.",
        "不做持久化：broker 重启后即被删除。除非它是独占队列，否则 RabbitMQ 4.3 会拒绝它。"
    );
    Bind | Unbind, FieldName::Source => source("From exchange", "源交换机"), (
        "The exchange that the messages come from.",
        "消息来自哪个交换机。"
    );
    Bind | Unbind, FieldName::Destination => destination("To", "目标"), (
        "The queue, or other exchange, that gets the matching messages.",
        "接收匹配消息的队列或另一个交换机。"
    );
    Bind | Unbind, FieldName::Key => binding_key("Binding key", "绑定键"), (
        "On a direct exchange, the exact key. On a topic exchange, * stands for one word and # for any number of words.",
        "direct 交换机要求完全相同；topic 交换机中 * 代表一个单词，# 代表任意个单词。"
    );
    Bind | Unbind, FieldName::Headers => binding_headers("Headers to match", "要匹配的消息头"), (
        "Used by headers exchanges only. Types count: 1 is not \"1\".",
        "仅用于 headers 交换机。类型也要一致：1 不等于 \"1\"。"
    );
    Bind | Unbind, FieldName::Match => match_mode("Match", "匹配方式"), (
        "Whether all of the headers must match, as by default, or any one. Names that start with x- count only in the -with-x forms.",
        "要求全部消息头匹配（默认），还是任意一个即可。x- 开头的名称只在 -with-x 方式下参与匹配。"
    );
    Producer, FieldName::Exchanges => exchanges("Publishes to", "发布到"), (
        "Each message is published to every one of these exchanges.",
        "每条消息都会发布到这里的每个交换机。"
    );
    Publish, FieldName::Exchange => publish_exchange("Exchange", "交换机"), (
        "The default exchange delivers to the queue that the key names.",
        "默认交换机会把消息送到与路由键同名的队列。"
    );
    Producer | Publish, FieldName::Key => key("Routing key", "路由键"), (
        "What bindings are matched against. [a, b] takes turns; {{a=3, b=1}} draws at random by weight.",
        "用来与绑定匹配。[a, b] 表示轮流使用；{{a=3, b=1}} 表示按权重随机抽取。"
    );
    Producer, FieldName::Rate => rate("Rate", "速率"), (
        "Messages per second, minute or hour, such as 5/s.",
        "每秒、每分钟或每小时的消息数，例如 5/s。"
    );
    Producer, FieldName::Count => count("Stops after", "消息总数"), (
        "How many messages in all. Leave it empty to go on for ever.",
        "一共发多少条。留空则一直发送。"
    );
    Publish, FieldName::Count => publish_count("How many", "数量"), (
        "How many messages to publish at once.",
        "一次发布多少条消息。"
    );
    Producer, FieldName::Instances => producer_instances("Instances", "实例数"), (
        "How many copies of it run. Each sends at the whole rate.",
        "同时运行多少个实例。每个实例都按完整的速率发送。"
    );
    Consumer, FieldName::Instances => consumer_instances("Instances", "实例数"), (
        "How many copies of it run. Each has its own connection and prefetch.",
        "同时运行多少个实例。每个实例都有自己的连接和预取额度。"
    );
    Scale, FieldName::Instances => scaled_instances("Instances", "实例数"), (
        "How many run from then on.",
        "从那时起运行多少个实例。"
    );
    _, FieldName::Instances => some_instances("How many instances", "实例个数"), (
        "Leave it empty for all of them.",
        "留空表示全部实例。"
    );
    _, FieldName::Instance => instance("Instance", "实例"), (
        "Which instance holds the delivery, counted from 1.",
        "持有这次投递的是第几个实例，从 1 开始数。"
    );
    _, FieldName::RoundTrip => round_trip("Round trip", "往返时间"), (
        "The network's time to the broker and back, half each way.",
        "经网络到 broker 再返回所需的时间，去程和回程各占一半。"
    );
    Producer, FieldName::Timing => timing("Timing", "发送节奏"), (
        "steady keeps even gaps. poisson sends at random moments, at the same mean rate.",
        "steady 的间隔均匀。poisson 在随机的时刻发送，平均速率不变。"
    );
    Consumer, FieldName::Spread => spread("Spread of work times", "处理时间的分布"), (
        "How work times vary around their mean. One message in 100 takes 4.6 times the mean or more with exponential, and 8 times with long-tail.",
        "处理时间如何围绕平均值变化。最慢的 1% 消息，在 exponential 下至少是平均值的 4.6 倍，在 long-tail 下至少是 8 倍。"
    );
    Expect, FieldName::MeanLatency => mean_latency("Mean latency", "平均延迟"), (
        "From entering the queue to the end of the work, such as <250ms.",
        "从进入队列到处理完毕的时间，例如 <250ms。"
    );
    Expect, FieldName::P50 => p50("Latency p50", "延迟 p50"), (
        "Half of the messages were finished within this time, such as <250ms.",
        "一半的消息在这个时间内处理完毕，例如 <250ms。"
    );
    Expect, FieldName::P95 => p95("Latency p95", "延迟 p95"), (
        "95% of the messages were finished within this time, such as <250ms.",
        "95% 的消息在这个时间内处理完毕，例如 <250ms。"
    );
    Expect, FieldName::P99 => p99("Latency p99", "延迟 p99"), (
        "99% of the messages were finished within this time, such as <250ms.",
        "99% 的消息在这个时间内处理完毕，例如 <250ms。"
    );
    Expect, FieldName::MaxLatency => max_latency("Longest latency", "最大延迟"), (
        "The longest time from entering the queue to the end of the work, such as <2s.",
        "从进入队列到处理完毕的最长时间，例如 <2s。"
    );
    Expect, FieldName::PeakBacklog => peak_backlog("Peak backlog", "积压峰值"), (
        "The most messages that the queue has held at once, ready or unacked.",
        "队列同时持有过的最多消息数，包括就绪的和未确认的。"
    );
    Expect, FieldName::CatchUp => catch_up("Time to catch up", "追平时间"), (
        "From the peak backlog until nothing waits, such as <30s.",
        "从积压峰值到不再有消息等待的时间，例如 <30s。"
    );
    Expect, FieldName::OutOfOrder => out_of_order("Out of order", "乱序完成"), (
        "Messages that were finished after one that entered the queue later.",
        "比后入队的消息更晚处理完的消息数。"
    );
    Producer, FieldName::Burst => burst("Burst", "突发数量"), (
        "Sends this many at once, less often, so that the rate stays the same.",
        "每次连发这么多条，间隔相应变长，平均速率不变。"
    );
    Producer | Publish, FieldName::Headers => headers("Headers", "消息头"), (
        "Named values that travel with the message. Headers exchanges route by them.",
        "随消息传递的键值对。headers 交换机据此路由。"
    );
    Producer | Publish, FieldName::Priority => priority("Priority", "优先级"), (
        "Matters only in a queue that has priorities, and only while messages wait. A quorum queue has strict ones from 0 to 31 on RabbitMQ 4.3, two levels on 4.2, and none on 3.13.",
        "只在启用了优先级的队列里、且消息需要排队时才起作用。仲裁队列在 RabbitMQ 4.3 上有 0 到 31 的严格优先级，在 4.2 上分两级，在 3.13 上没有优先级。"
    );
    Producer | Publish, FieldName::Ttl => message_ttl("Message TTL", "消息 TTL"), (
        "How long each message may wait in a queue. It expires only once it is at the head.",
        "每条消息在队列中最多等待多久。到达队首时才会真正过期。"
    );
    Producer | Publish, FieldName::Mandatory => mandatory("Mandatory", "强制路由 (mandatory)"), (
        "A message that reaches no queue comes back to the producer and is not dropped.",
        "没有到达任何队列的消息会退回给生产者，而不是被丢弃。"
    );
    Producer | Publish, FieldName::Transient => message_transient("Transient", "非持久化"), (
        "Not persistent: a classic queue loses these messages on a restart.",
        "经典队列会在重启时丢失这些消息。"
    );
    Producer | Publish, FieldName::Body => body("Body", "消息体"), (
        "What the message carries. The broker never looks at it. [a, b] takes turns, so put a list that is one body in quotes.",
        "消息的内容。broker 从不查看它。[a, b] 表示轮流使用，所以本身是列表的消息体要加引号。"
    );
    Producer | Publish, FieldName::Size => size("Body size", "消息体大小"), (
        "Pads the body to this size, for trying limits in bytes.",
        "把消息体填充到这个大小，用来试验字节数限制。"
    );
    Producer | Publish, FieldName::BodyEncoding => body_encoding("Body is written as", "消息体的写法"), (
        "hex and base64 can give any bytes, such as 00ff10.",
        "用 hex 或 base64 可以写出任意字节，例如 00ff10。"
    );
    Producer, FieldName::NoConfirms => no_confirms("Without confirms", "不用发布确认"), (
        "The broker sends it no ack and no nack, so it never learns that a full queue refused a message.",
        "broker 不给它发 ack 或 nack，所以消息被已满的队列拒收时，它无从得知。"
    );
    Producer, FieldName::Resend => resend("Times to send again", "重发次数"), (
        "How often it sends again a message that was nacked, returned or refused. A queue that took the first copy gets another.",
        "消息收到 nack、被退回或被拒绝后，最多重发几次。已收下第一份的队列会再收到一份。"
    );
    Producer, FieldName::ResendDelay => resend_delay("Sends again after", "重发间隔"), (
        "How long it waits before each further attempt.",
        "每次重发之前等待多久。"
    );
    Producer, FieldName::ReplyTo => reply_to("Reply to", "回复到"), (
        "Makes each message a request. It waits for the replies in this queue, unless a consumer reads that. amq.rabbitmq.reply-to is direct reply-to, which needs no queue.",
        "让每条消息成为请求。它在这个队列等待回复，除非另有消费者读取该队列。amq.rabbitmq.reply-to 表示直接回复 (direct reply-to)，不需要队列。"
    );
    Publish, FieldName::ReplyTo => publish_reply_to("Reply to", "回复到"), (
        "The queue to which a consumer that replies sends its answer.",
        "会回复的消费者把回复发往这个队列。"
    );
    Producer, FieldName::Timeout => timeout("Reply timeout", "回复超时"), (
        "How long it waits for each reply. The request is not taken back, so its reply may still come, late.",
        "每个回复最多等待多久。请求不会被撤回，所以回复仍可能迟到。"
    );
    Producer | Publish, FieldName::CorrelationId => correlation_id("Correlation id", "关联 ID"), (
        "A reply carries its request's. A producer that waits for replies makes a new one for each request, unless this is set.",
        "回复会带上请求的关联 ID。不设置时，等待回复的生产者会为每个请求生成一个新的。"
    );
    Producer | Publish, FieldName::ContentType => content_type("Content type", "内容类型"), (
        "Tells consumers how to read the body, such as application/json.",
        "告诉消费者如何解读消息体，例如 application/json。"
    );
    Producer | Publish, FieldName::ContentEncoding => content_encoding("Content encoding", "内容编码"), (
        "Tells consumers how the body is packed, such as gzip. The broker does not unpack it.",
        "告诉消费者消息体的压缩方式，例如 gzip。broker 不会解压。"
    );
    Producer | Publish, FieldName::MessageId => message_id("Message id", "消息 ID"), (
        "The application's name for the message. The broker does not drop duplicates by it.",
        "应用给消息起的标识。broker 不会据此去重。"
    );
    Producer | Publish, FieldName::Type => message_type("Message type", "消息类型"), (
        "What kind of message it is, such as order.created. It plays no part in routing.",
        "消息的种类，例如 order.created。它不参与路由。"
    );
    Producer | Publish, FieldName::Timestamp => timestamp("Timestamp", "时间戳"), (
        "In seconds since 1970.",
        "自 1970 年起的秒数。"
    );
    Producer | Publish, FieldName::UserId => user_id("User id", "用户 ID"), (
        "The broker refuses the message unless this is the user that it connects as.",
        "如果与连接所用的用户不一致，broker 会拒绝这条消息。"
    );
    Producer | Publish, FieldName::AppId => app_id("App id", "应用 ID"), (
        "The name of the application that sends it.",
        "发送消息的应用的名称。"
    );
    Producer | Publish, FieldName::ClusterId => cluster_id("Cluster id", "集群 ID"), (
        "Deprecated in AMQP 0-9-1.",
        "在 AMQP 0-9-1 中已弃用。"
    );
    Consumer, FieldName::Reply => reply("Replies", "回复请求"), (
        "After the work, it sends an answer to the message's reply_to, with the same correlation id, and then acks.",
        "处理完之后，带上同一个关联 ID 把回复发往消息的 reply_to，然后确认。"
    );
    Consumer, FieldName::ReplyBody => reply_body("Body of the reply", "回复的消息体"), (
        "By default, that of the request.",
        "默认与请求的消息体相同。"
    );
    Consumer, FieldName::Mandatory => consumer_mandatory("Mandatory", "强制路由 (mandatory)"), (
        "A forward, retry or reply that reaches no queue comes back to it and is not dropped. It acks the original all the same.",
        "它的转发、重试或回复如果没有到达任何队列，会退回给它，而不是被丢弃。原消息照常确认。"
    );
    Exchange, FieldName::HashProperty => hash_property("Property to hash", "用于哈希的属性"), (
        "An x-consistent-hash exchange hashes this property in place of the routing key.",
        "x-consistent-hash 交换机改用这个属性而不是路由键来计算哈希。"
    );
    Consumer, FieldName::Queues => queues("Consumes from", "消费的队列"), (
        "It works on one message at a time, from whichever of these queues.",
        "一次处理一条消息，可以来自其中任何一个队列。"
    );
    Consumer, FieldName::Prefetch => prefetch("Prefetch", "预取"), (
        "How many unacked messages it may hold from each queue. 0 means no limit.",
        "每个队列最多可持有多少条未确认的消息。0 表示不限。"
    );
    Consumer, FieldName::Work => work("Work time", "处理时间"), (
        "How long one message takes.",
        "处理一条消息需要多久。"
    );
    Consumer, FieldName::Ack => ack("Acknowledgement", "确认方式"), (
        "manual acks after the work. With auto the broker forgets a message as it sends it, and prefetch does not apply. never leaves every message for you to settle by hand.",
        "manual 在处理完之后确认。auto 则是 broker 一发出就不再保留消息，预取也不生效。never 则把每条消息都留给你手动处理。"
    );
    Consumer, FieldName::Fail => fail("Failure rate", "失败率"), (
        "The share of messages whose work fails.",
        "处理失败的消息所占的比例。"
    );
    Consumer, FieldName::OnFail => on_fail("On failure", "失败时"), (
        "reject dead-letters or drops the message, requeue puts it back, crash loses the connection, hold never answers.",
        "reject 使消息成为死信或被丢弃，requeue 使其重新入队，crash 断开连接，hold 永不应答。"
    );
    Consumer, FieldName::Poison => poison("Poison keys", "毒消息的路由键"), (
        "Messages with these routing keys always fail.",
        "带有这些路由键的消息总是处理失败。"
    );
    _, FieldName::Recover => recover("Reconnects after", "重连间隔"), (
        "How long it stays away after a crash or a refusal.",
        "崩溃或被拒绝之后，过多久重新连接。"
    );
    Purge, FieldName::Queue => purged_queue("Queue", "队列"), (
        "Its waiting messages are dropped, not dead-lettered.",
        "其中等待的消息会被丢弃，不会成为死信。"
    );
    _, FieldName::Node => node("Which", "对象"), (
        "What this line is about.",
        "这一行针对的对象。"
    );
    Pin, FieldName::X => x("Across", "横坐标"), (
        "Pixels from the left.",
        "距左侧的像素数。"
    );
    Pin, FieldName::Y => y("Down", "纵坐标"), (
        "Pixels from the top.",
        "距顶部的像素数。"
    );
    Producer | Consumer, FieldName::User => connects_as("Connects as", "连接用户"), (
        "A user whose permissions apply. Without one, everything is allowed.",
        "按这个用户的权限行事。不设置则拥有全部权限。"
    );
    _, FieldName::User => declared_by("Declared by", "声明用户"), (
        "A user whose permissions apply. Without one, everything is allowed.",
        "按这个用户的权限声明。不设置则拥有全部权限。"
    );
    Vhost, FieldName::DefaultQueueType => default_queue_type("Default queue type", "默认队列类型"), (
        "The type of a queue here that names none.",
        "未指定类型的队列所采用的类型。"
    );
    User, FieldName::Configure => configure("May configure", "配置权限"), (
        "A regular expression for the names that it may declare and delete. Empty quotes allow none.",
        "正则表达式，匹配它可以声明和删除的名称。空引号表示都不允许。"
    );
    User, FieldName::Write => write("May write", "写权限"), (
        "A regular expression for the exchanges that it may publish to and the queues that it may bind.",
        "正则表达式，匹配它可以发布到的交换机和可以绑定的队列。"
    );
    User, FieldName::Read => read("May read", "读权限"), (
        "A regular expression for the queues that it may consume from and the exchanges that it may bind to.",
        "正则表达式，匹配它可以消费的队列和可以作为绑定来源的交换机。"
    );
    Exchange, FieldName::DelayedType => delayed_type("Routes as", "延迟后的路由方式"), (
        "How an x-delayed-message exchange routes once the milliseconds in a message's x-delay header have passed. Its plugin cannot run on RabbitMQ 4.3.",
        "x-delayed-message 交换机在消息头 x-delay 指定的毫秒数过后，按哪种类型路由。它的插件无法在 RabbitMQ 4.3 上运行。"
    );
    Exchange, FieldName::HashHeader => hash_header("Header to hash", "用于哈希的消息头"), (
        "An x-consistent-hash exchange hashes this header in place of the routing key. Its binding keys are weights.",
        "x-consistent-hash 交换机改用这个消息头而不是路由键来计算哈希。它的绑定键表示权重。"
    );
    Queue, FieldName::Type => queue_type("Type", "类型"), (
        "A quorum queue is replicated and can limit redeliveries. A stream keeps messages after they are read.",
        "仲裁队列 (quorum) 带副本，并且可以限制重新投递次数。流 (stream) 在消息被读取后仍然保留。"
    );
    Queue | Policy, FieldName::DeliveryLimit => delivery_limit("Delivery limit", "投递次数上限"), (
        "Quorum queues only: how often a message may come back before it is dead-lettered. 20 by default, and -1 for no limit. RabbitMQ 4.3 counts only rejects and lost connections. 3.13 has no limit by default, and takes -1 as 0.",
        "仅限仲裁队列：消息最多可重新入队多少次，超过即成为死信。默认 20，-1 表示不限。RabbitMQ 4.3 只统计 reject 和连接断开。3.13 默认不限，并把 -1 当作 0。"
    );
    Queue | Policy, FieldName::DlxStrategy => dlx_strategy("Dead-letter guarantee", "死信保证"), (
        "Quorum queues only: with at-least-once and reject-publish, a dead letter is kept until a queue has taken it.",
        "仅限仲裁队列：配合 reject-publish 使用 at-least-once 时，死信会一直保留到有队列接收为止。"
    );
    Queue | Policy, FieldName::MaxAge => max_age("Keeps messages for", "保留时长"), (
        "Streams only: older segments are discarded.",
        "仅限流：更早的分段会被丢弃。"
    );
    Queue | Policy, FieldName::SegmentBytes => segment_bytes("Segment size", "分段大小"), (
        "Streams only: retention discards a whole segment at a time.",
        "仅限流：清理时以整个分段为单位。"
    );
    Queue | Policy, FieldName::Expires => expires("Expires when unused", "闲置过期时间"), (
        "The queue is deleted, with its messages, after this long without a consumer.",
        "队列没有消费者达到这么久之后，连同消息一起删除。"
    );
    Queue, FieldName::SingleActive => single_active("Single active consumer", "单一活跃消费者"), (
        "One consumer gets every message. The next takes over when it leaves.",
        "所有消息只给一个消费者，它离开后由下一个接替。"
    );
    Queue, FieldName::Exclusive => exclusive_queue("Exclusive", "独占"), (
        "Belongs to its consumer's connection, and goes when that does.",
        "属于其消费者的连接，连接断开即被删除。"
    );
    Queue, FieldName::ServerNamed => server_named("Named by the broker", "由 broker 命名"), (
        "The broker makes up a name such as amq.gen-…, so the default exchange cannot reach it by the name here.",
        "broker 会生成形如 amq.gen-… 的名称，因此默认交换机无法通过这里的名称找到它。"
    );
    Policy, FieldName::Pattern => pattern("Pattern", "匹配模式"), (
        "A regular expression, found anywhere in a name unless anchored with ^ and $.",
        "正则表达式。不用 ^ 和 $ 锚定的话，名称中任何位置匹配都算。"
    );
    Policy, FieldName::ApplyTo => apply_to("Applies to", "作用对象"), (
        "Which kinds of thing it may apply to.",
        "可以作用于哪类对象。"
    );
    Policy, FieldName::Priority => policy_priority("Priority", "优先级"), (
        "Only the matching policy with the highest priority applies. Policies do not merge.",
        "只有匹配且优先级最高的那条策略生效，策略不会合并。"
    );
    Policy, FieldName::Upstream => upstream("Federates from", "联邦上游"), (
        "The upstream that matching exchanges and queues pull messages from.",
        "匹配的交换机和队列从哪个上游拉取消息。"
    );
    Policy, FieldName::UpstreamSet => upstream_set("Federates from a set", "联邦上游集合"), (
        "all stands for every upstream of this virtual host.",
        "all 表示本虚拟主机的所有上游。"
    );
    Policy | ClearPolicy, FieldName::Operator => operator("Operator policy", "运维策略"), (
        "Applies beside the ordinary policy, and caps its limits.",
        "与普通策略同时生效，并为其限额设上限。"
    );
    _, FieldName::Definition => definition("Other keys", "其他设置"), (
        "Passed to the broker as they are.",
        "原样传给 broker。"
    );
    ClearPolicy, FieldName::Policy => cleared_policy("Policy", "策略"), (
        "The policy to remove.",
        "要移除的策略。"
    );
    Upstream, FieldName::FromVhost => upstream_vhost("Upstream virtual host", "上游虚拟主机"), (
        "Where messages are pulled from. A policy says which exchanges and queues pull.",
        "从哪里拉取消息。由策略决定哪些交换机和队列来拉取。"
    );
    Upstream, FieldName::Exchange => upstream_exchange("Upstream exchange", "上游交换机"), (
        "By default, the one with the same name as the exchange that pulls.",
        "默认与拉取消息的交换机同名。"
    );
    Upstream, FieldName::Queue => upstream_queue("Upstream queue", "上游队列"), (
        "By default, the one with the same name as the queue that pulls.",
        "默认与拉取消息的队列同名。"
    );
    Upstream, FieldName::MaxHops => max_hops("Maximum hops", "最大跳数"), (
        "How many federation links a message may cross. 1 by default.",
        "一条消息最多可经过多少条联邦链路。默认为 1。"
    );
    Shovel, FieldName::Source => shovel_source("Takes from", "来源"), (
        "The queue that it empties, or the exchange that it listens to.",
        "要搬空的队列，或要监听的交换机。"
    );
    Shovel, FieldName::Destination => shovel_destination("Gives to", "目标"), (
        "The queue or exchange that it publishes to.",
        "发布到哪个队列或交换机。"
    );
    Shovel, FieldName::FromVhost => shovel_from("Source virtual host", "来源虚拟主机"), (
        "By default, the shovel's own.",
        "默认是 Shovel 自己所在的虚拟主机。"
    );
    Shovel, FieldName::ToVhost => shovel_to("Destination virtual host", "目标虚拟主机"), (
        "By default, the shovel's own.",
        "默认是 Shovel 自己所在的虚拟主机。"
    );
    Shovel, FieldName::Key => shovel_key("Binding key", "绑定键"), (
        "What it listens for, when it takes from an exchange.",
        "来源是交换机时，监听哪些消息。"
    );
    Shovel, FieldName::ToKey => shovel_to_key("New routing key", "新的路由键"), (
        "Replaces the routing key, when it gives to an exchange.",
        "目标是交换机时，用它替换路由键。"
    );
    Consumer, FieldName::Forward => forward("Forwards to", "转发到"), (
        "After the work, it publishes the message to this exchange, as a step in a pipeline.",
        "处理完之后把消息发布到这个交换机，作为流水线的一环。"
    );
    Consumer, FieldName::ForwardKey => forward_key("Forwarding key", "转发路由键"), (
        "By default, the message's own.",
        "默认沿用消息原来的路由键。"
    );
    Consumer, FieldName::Retry => retry("Retries through", "重试交换机"), (
        "On a failure, it publishes the message here with a counter header, and acks the original.",
        "失败时把消息连同计数消息头发布到这里，并确认原消息。"
    );
    Consumer, FieldName::RetryKeys => retry_keys("Key for each retry", "每次重试的路由键"), (
        "[a, b, c] sends the first retry with a, and so on. After the last, the failure takes its usual course.",
        "[a, b, c] 表示第一次重试用 a，依此类推。用完之后按“失败时”的设置处理。"
    );
    Consumer, FieldName::RetryDelays => retry_delays("Delay for each retry", "每次重试的延迟"), (
        "Sets x-delay for a delayed-message exchange, as in [10s, 1min].",
        "为延迟消息交换机设置 x-delay，例如 [10s, 1min]。"
    );
    Consumer, FieldName::RetryHeader => retry_header("Counter header", "计数消息头"), (
        "The header that counts retries.",
        "记录重试次数的消息头。"
    );
    Consumer, FieldName::Priority => consumer_priority("Priority", "优先级"), (
        "A consumer with a higher priority is served first while it has room.",
        "优先级高的消费者只要还有空位，就会先得到消息。"
    );
    Consumer, FieldName::Exclusive => exclusive_consumer("Exclusive", "独占"), (
        "Keeps every other consumer off its classic queues.",
        "不允许其他消费者使用它的经典队列。"
    );
    Consumer, FieldName::Offset => offset("Stream offset", "流的起始位置"), (
        "Where it starts in a stream: first, last, next or a number. A stream also needs a prefetch.",
        "从流的哪个位置开始读：first、last、next 或一个数字。读取流还必须设置预取。"
    );
    Consumer, FieldName::GlobalPrefetch => global_prefetch("Shared prefetch", "共享预取"), (
        "One limit over all its queues. Classic queues only. RabbitMQ 4.3 takes it as a prefetch for each queue, of any type.",
        "它的所有队列共用的上限。仅限经典队列。RabbitMQ 4.3 把它当作每个队列各自的预取值，且不限队列类型。"
    );
    Delete, FieldName::IfUnused => if_unused("Only if unused", "仅在未使用时"), (
        "Refused if a queue has consumers, or an exchange is the source of a binding.",
        "队列还有消费者，或交换机还是某个绑定的源时，会被拒绝。"
    );
    Delete, FieldName::IfEmpty => if_empty("Only if empty", "仅在为空时"), (
        "Refused if messages wait in it.",
        "还有消息在等待时会被拒绝。"
    );
    _, FieldName::Tag => tag("Delivery tag", "投递标签"), (
        "Which delivery. By default, the oldest that it holds.",
        "针对哪一次投递。默认是它持有的最早的一条。"
    );
    Note, FieldName::Text => note_text("Note", "备注"), (
        "Shown on the stage.",
        "显示在画面上。"
    );
    Note, FieldName::Until => note_until("Shown until", "显示截止"), (
        "The time at which it goes away. By default, it stays.",
        "到这个时间就消失。默认一直显示。"
    );
    Expect, FieldName::Reason => reason("Drop reason", "丢弃原因"), (
        "Counts only the drops with this reason.",
        "只统计因这个原因丢弃的消息。"
    );
    Expect, FieldName::Keys => keys("Waiting keys", "等待中的路由键"), (
        "The keys of the waiting messages, head first.",
        "等待中的消息的路由键，从队首开始。"
    );
    Expect, FieldName::Exists => exists("Exists", "是否存在"), (
        "Whether the broker has it.",
        "broker 中是否有它。"
    );
    Expect, FieldName::Refusal => refusal("Refusal", "拒绝信息"), (
        "Part of the broker's error text.",
        "broker 错误文本的一部分。"
    );
    Expect, FieldName::Key => pending_key("Routing key", "路由键"), (
        "Counts only the pending messages with this key.",
        "只统计带这个路由键的未处理消息。"
    );
    Expect, FieldName::Headers => head_headers("Headers", "消息头"), (
        "Some headers of the first waiting message.",
        "第一条等待中的消息所带的部分消息头。"
    );
    Step | Predict | Task, FieldName::Fresh => fresh("Fresh start", "重新开始"), (
        "Starts from an empty stage, not from the step before.",
        "从空白画面开始，不沿用上一步。"
    );
    Step | Predict | Task, FieldName::Show => show("Show", "显示"), (
        "With code, the program of the step's producer or consumer opens beside the stage.",
        "设为 code 时，会在画面旁打开这一步的生产者或消费者的程序。"
    );
    Step | Predict | Task, FieldName::Speed => speed("Speed", "速度"), (
        "How fast the step plays.",
        "这一步的播放速度。"
    );
    Step | Predict, FieldName::Message => step_message("Message", "消息"), (
        "The message whose path is lit, by its number. The first is 0.",
        "要点亮哪条消息的路径，填它的编号。第一条是 0。"
    );
    Step, FieldName::Knobs => step_knobs("Knobs", "调节项"), (
        "The options that the reader may change, as in worker.work=1..9s.",
        "读者可以调节的选项，例如 worker.work=1..9s。"
    );
    Predict, FieldName::Answer => answer("Answer", "答案"), (
        "A number, or the queues that get a message.",
        "一个数字，或者会收到消息的那些队列。"
    );
    Myth, FieldName::Verdict => verdict("Verdict", "结论"), (
        "Whether the title is true. Said at the end.",
        "标题的说法是否成立，在结尾揭晓。"
    );
    Each, FieldName::Key => each_key("Routing keys", "路由键"), (
        "Which messages, by the keys that the task's scene sends. By default, all.",
        "按任务场景发送时的路由键选出消息。默认是全部。"
    );
    Each, FieldName::Only => only("No others", "仅限这些"), (
        "No other message may reach the node.",
        "其他消息不得到达这个节点。"
    );
    Each, FieldName::Ends => ends("Ends as", "最终状态"), (
        "Finished by a consumer, or waiting in a queue. By default, either.",
        "由消费者处理完，或留在队列里。默认两者皆可。"
    );
    Each, FieldName::MayDrop => may_drop("May be dropped", "允许丢弃"), (
        "The reasons for which a copy may be dropped. By default, none.",
        "允许副本因哪些原因被丢弃。默认都不允许。"
    );
    Each, FieldName::Copies => copies("Copies", "副本数"), (
        "How many copies there are of each in the end.",
        "每条消息最终有几份副本。"
    );
    Each, FieldName::Tries => tries("Tries", "尝试次数"), (
        "The most deliveries of each to any one consumer.",
        "每条消息投递给同一个消费者的最多次数。"
    );
    Each, FieldName::After => after("No sooner than", "最短用时"), (
        "The least time from its publish to its end.",
        "从发布到结束至少要多久。"
    );
    Each, FieldName::Within => within("No later than", "最长用时"), (
        "The most time from its publish to its end.",
        "从发布到结束至多用多久。"
    );
    Lock, FieldName::Fields => locked("Locked settings", "锁定的设置"), (
        "What the reader may not change.",
        "读者不能修改的内容。"
    );
    Lesson | Incident | Myth | Summary | Step | Predict | Task | Goal | Hint | Because | Chinese, FieldName::Text => told("Text", "文字"), (
        "Shown to the reader of a lesson.",
        "显示给课程的读者。"
    );
    Expect, _ => expected_count("Expected count", "预期数量"), (
        "A number, or a bound such as >=5.",
        "一个数字，或 >=5 这样的范围。"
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
