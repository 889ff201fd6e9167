crate::phrases! {
    returned() = "returned", "已退回";
    refused() = "refused", "被拒绝";
    nacked() = "nacked", "收到 nack";
    missed_nacks() = "refused unnoticed", "被拒收而不自知";
    timed_out() = "timed out", "超时";
    late_replies() = "late reply", "迟到的回复";
    stray_replies() = "stray reply", "别人的回复";
    expired() = "expired", "已过期";
    failed() = "failed", "处理失败";
    lost_after_ack() = "lost after auto-ack", "自动确认后丢失";
    times(what, count) = "{what} ×{count}", "{what} ×{count}";
}
