crate::phrases! {
    no_script() = "This scenario has no lesson.", "这个场景里没有课程。";
    too_long() = "This lesson is too long.", "这个课程太长了。";
    split_it(most) = "Keep to {most} statements and 64 steps and fixes.", "语句不能超过 {most} 条，步骤和解法不能超过 64 个。";
    misplaced(keyword) = "{keyword} cannot stand here.", "{keyword} 不能写在这里。";
    put_below(keywords) = "Put it below: {keywords}.", "请写在这些语句之后：{keywords}。";
    one_item() = "A file holds one lesson, incident or myth.", "一个文件只能有一个 lesson、incident 或 myth。";
    nothing_to_remove() = "The scene has no such line.", "场景里没有这一行。";
    copy_the_line() = "Write it as it stands above.", "请照上面的写法抄写。";
    lacks(keyword, needed) = "This {keyword} has no {needed}.", "这个 {keyword} 缺少 {needed}。";
    add_like(example) = "Add a line like: {example}", "请添加一行，例如：{example}";
    no_such_field(field) = "Nothing here has a setting called {field}.", "这里没有名为 {field} 的设置。";
    check_it() = "Change the claim, or the scene.", "请修改断言或场景。";
    not_on_stage(name) = "{name} is not in this step's scene.", "这一步的场景里没有 {name}。";
    already_done() = "This task is done before the reader starts.", "读者还没动手，这个任务就已经完成了。";
    wrong_passes() = "This wrong fix passes.", "这个错误的解法通过了。";
    tighten() = "Add a goal or a lock line.", "请添加 goal 或 lock。";
    text_has_errors() = "The text has a mistake.", "文本里有错误。";
    keep_producer(name) = "The traffic must stay as it was: {name} has to keep sending.", "流量必须保持原样：{name} 要继续发送。";
    no_new_producer(name) = "The traffic must stay as it was: remove {name}.", "流量必须保持原样：请删除 {name}。";
    keep_events() = "Timed events must stay as they were: no purging, pausing or extra messages.", "定时事件必须保持原样：不能清空、暂停或额外发消息。";
    keep_setting(name, field) = "That is not yours to change: put back {field} on {name}.", "这一项不能改：请恢复 {name} 的 {field}。";
    keep_node(name) = "{name} has to stay.", "{name} 必须保留。";
}
