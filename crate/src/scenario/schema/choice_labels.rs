//! What a form calls the words that a field chooses from. The keyword stays in sight, since the text uses it.

use super::{Field, Shape};
use crate::text::Phrase;

impl Field {
    /// `None` for a name, such as an exchange type's, which is the same in every language.
    pub fn choice_label(&self, word: &str) -> Option<Phrase> {
        if !matches!(self.shape, Shape::Choice(_) | Shape::BrokerChoice(_) | Shape::Flag) {
            return None;
        }
        KEYWORDS.iter().map(|label| label()).find(|label| label.to_string() == word)
    }
}

macro_rules! keywords {
    ($($code:ident = $keyword:literal, $chinese:literal;)*) => {
        crate::phrases! { $($code() = $keyword, $chinese;)* }

        const KEYWORDS: &[fn() -> Phrase] = &[$($code),*];
    };
}

keywords! {
    manual = "manual", "手动确认 (manual)";
    auto = "auto", "自动确认 (auto)";
    never = "never", "从不确认 (never)";
    reject = "reject", "拒绝 (reject)";
    failed = "failed", "失败的 (failed)";
    returned = "returned", "仅归还的 (returned)";
    disabled = "disabled", "关闭 (disabled)";
    requeue = "requeue", "重新入队 (requeue)";
    crash = "crash", "崩溃 (crash)";
    hold = "hold", "不应答 (hold)";
    steady = "steady", "匀速 (steady)";
    poisson = "poisson", "随机到达 (poisson)";
    fixed = "fixed", "固定 (fixed)";
    exponential = "exponential", "指数分布 (exponential)";
    long_tail = "long-tail", "长尾 (long-tail)";
    classic = "classic", "经典队列 (classic)";
    quorum = "quorum", "仲裁队列 (quorum)";
    stream = "stream", "流 (stream)";
    drop_head = "drop-head", "丢弃最旧的 (drop-head)";
    reject_publish = "reject-publish", "拒收新消息 (reject-publish)";
    reject_publish_dlx = "reject-publish-dlx", "拒收并转为死信 (reject-publish-dlx)";
    at_most_once = "at-most-once", "至多一次 (at-most-once)";
    at_least_once = "at-least-once", "至少一次 (at-least-once)";
    all = "all", "全部 (all)";
    any = "any", "任意一个 (any)";
    all_with_x = "all-with-x", "全部，含 x- 开头的 (all-with-x)";
    any_with_x = "any-with-x", "任意一个，含 x- 开头的 (any-with-x)";
    queues = "queues", "队列 (queues)";
    exchanges = "exchanges", "交换机 (exchanges)";
    classic_queues = "classic_queues", "经典队列 (classic_queues)";
    quorum_queues = "quorum_queues", "仲裁队列 (quorum_queues)";
    streams = "streams", "流 (streams)";
    text = "text", "文本 (text)";
    hex = "hex", "十六进制 (hex)";
    yes = "true", "是 (true)";
    no = "false", "否 (false)";
}
