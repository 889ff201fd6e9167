//! What the header, the canvas and the dialogs say.

warren::phrases! {
    new() = "New", "新建";
    open() = "Open", "打开";
    undo() = "Undo", "撤销";
    redo() = "Redo", "重做";
    share() = "Share", "分享";
    copy() = "Copy", "复制";
    close() = "Close", "关闭";
    delete() = "Delete", "删除";
    duplicate() = "Duplicate", "复制一份";
    select_several() = "Select several", "多选";
    more() = "More", "更多";
    tidy() = "Tidy the layout", "整理布局";
    present() = "Present", "演示";
    stop_presenting() = "Stop presenting", "退出演示";
    keyboard_shortcuts() = "Keyboard shortcuts", "键盘快捷键";
    rename_the_scenario() = "Rename the scenario", "重命名场景";
    show_panel() = "Show the side panel", "显示侧栏";
    hide_panel() = "Hide the side panel", "隐藏侧栏";
    language() = "Language", "语言";
    theme() = "Theme", "主题";
    theme_system() = "System", "跟随系统";
    theme_light() = "Light", "浅色";
    theme_dark() = "Dark", "深色";
    and_more(count) = "and {count} more", "还有 {count} 项";
    remove(name) = "Remove {name}", "移除 {name}";
    name_and_kind(name, kind) = "{name} ({kind})", "{name}（{kind}）";

    lines_left_out(mistake) =
        "Part of this scenario is left out until you mend it in the Text tab. The first mistake is at {mistake}",
        "场景的一部分未能载入，请在“文本”页里修正。第一处错误：{mistake}";
    not_saved() =
        "This browser's storage is full or blocked, so your work is not being saved. Save it as a file, or use Share to keep it as a link.",
        "浏览器存储已满或被禁用，你的修改没有保存。请把它保存为文件，或用“分享”保存为链接。";
    unsaved() = "Not saved", "未保存";
    only_in_this_tab() = "Only in this tab", "仅在此标签页中";
    saved_as_a_copy() =
        "Another tab changed this scenario at the same time, so yours is saved as a copy. Both are under Open.",
        "另一个标签页同时修改了这个场景，你的修改已另存为副本。两者都在“打开”里。";
    deleted_elsewhere() =
        "This scenario was deleted in another tab. Change anything to save it again.",
        "这个场景已在另一个标签页中被删除。做任何修改即可重新保存。";
    deleted_since() = "The scenario that was open here has been deleted.", "此前在这里打开的场景已被删除。";

    save_as_file() = "Save as a file", "保存为文件";
    open_a_file() = "Open a .warren file…", "打开 .warren 文件…";
    file_too_large(name, most) = "{name} is too large. A scenario may have {most} MiB at most.", "{name} 太大了。场景最多 {most} MiB。";
    file_unreadable(name) = "{name} could not be read.", "无法读取 {name}。";

    find_a_node() = "Find a node", "查找节点";
    topology_as_text() = "Topology as text", "拓扑的文字视图";
    part_of_a_name() = "Part of a name", "名称的一部分";
    nodes_found(found, all) = "Nodes: {found} of {all}", "节点：{found} 个，共 {all} 个";
    has_sent(count) = "{count} sent", "已发送 {count}";
    holds(ready, unacked) = "{ready} ready, {unacked} unacked", "就绪 {ready}，未确认 {unacked}";
    has_acked(count) = "{count} acked", "已确认 {count}";

    open_a_scenario() = "Open a scenario", "打开场景";
    example() = "Example", "示例";
    example_shows() = "Fan-out and dead letters", "一对多分发与死信";
    saved_here() = "Saved in this browser", "保存在此浏览器中";
    how_saving_works() = "Whatever you change is saved here as you go.", "你改动过的场景会自动保存在这里。";
    really_delete(name) = "Delete the saved scenario “{name}”?", "要删除已保存的场景“{name}”吗？";
    delete_named(name) = "Delete {name}", "删除 {name}";
    open_now() = "open now", "正在编辑";
    untitled() = "Untitled", "未命名";

    crashed() = "Warren has crashed", "Warren 崩溃了";
    crashed_advice() =
        "This is a fault in Warren, not in your scenario. Here is its text: copy it to be safe, then reload.",
        "这是 Warren 的缺陷，不是场景的问题。场景文本如下：为保险起见请先复制，再重新加载。";
    reload() = "Reload", "重新加载";
    start_empty() = "Start with an empty canvas", "从空白画布开始";

    add() = "Add", "添加";
    add_a(kind) = "Add {kind}", "添加{kind}";
    producer() = "Producer", "生产者";
    exchange() = "Exchange", "交换机";
    queue() = "Queue", "队列";
    consumer() = "Consumer", "消费者";
    binding() = "Binding", "绑定";
    binding_noun() = "binding", "绑定";
    producer_purpose() = "Publishes messages, each with a routing key.", "发布消息，每条都带有路由键。";
    exchange_purpose() = "Copies a message to every binding that matches.", "把消息复制给每个匹配的绑定。";
    queue_purpose() = "Keeps messages until a consumer takes them.", "保存消息，直到被消费者取走。";
    consumer_purpose() = "Works on messages and acks them.", "处理消息并确认。";
    binding_purpose() = "Tells an exchange which messages to send where.", "告诉交换机把哪些消息送到哪里。";
    binding_needs_ends() = "A binding joins an exchange to a queue. Add one of each first.", "绑定连接交换机和队列。请先各添加一个。";
    nothing_to_delete(name) =
        "The scenario does not declare {name}, so there is nothing to delete. It is drawn because a routing key or a rule names it: change that.",
        "场景没有声明 {name}，因此没有可删除的内容。它出现在画面上，是因为某个路由键或规则提到了它：请修改那里。";
    built_in_stays() = "The broker declares this exchange itself, so it cannot be deleted.", "这个交换机由 broker 自己声明，无法删除。";
    implicit_binding_stays() =
        "The default exchange is bound to every queue. To remove this link, change the routing key that names the queue.",
        "默认交换机与每个队列都有绑定。要去掉这条连线，请修改指向该队列的路由键。";
    no_line_to_delete() = "No line of the scenario declares this, so there is nothing to delete.", "场景中没有哪一行声明了它，因此没有可删除的内容。";
    default_exchange() = "(default exchange)", "（默认交换机）";
    in_vhost(name, vhost) = "{name} in {vhost}", "{vhost} 中的 {name}";

    empty_title() = "Build a path for a message", "为消息搭一条路";
    empty_advice() =
        "Click or drag a producer from the bar above. Then drag from its ⊕ to another node, or to empty space for a new one.",
        "从上方的工具栏点击或拖出一个生产者，再从它的 ⊕ 拖到另一个节点；拖到空白处则新建一个。";
    open_the_example() = "Open the example", "打开示例";
}
