crate::phrases! {
    returned() = "returned", "已退回";
    refused() = "refused", "被拒绝";
    expired() = "expired", "已过期";
    failed() = "failed", "处理失败";
    lost_after_ack() = "lost after auto-ack", "自动确认后丢失";
    times(what, count) = "{what} ×{count}", "{what} ×{count}";
}
