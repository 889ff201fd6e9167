warren::phrases! {
    editing() = "Editing", "编辑";
    rename() = "Rename, or go to the form", "重命名，或转到表单";
    select_all() = "Select all", "全选";

    on_the_stage() = "On the stage", "在画布上";
    next_part() = "Next node or link", "下一个节点或连线";
    select() = "Select", "选择";
    select_a_box() = "Select with a box", "框选";
    connect() = "Connect to another node", "连接到另一个节点";
    connect_aside() = "Dead-letter, retry or alternate", "死信、重试或备用路径";
    extend() = "The same two, to a new node", "同上两项，连到新节点";
    move_or_pan() = "Move the node, or the view", "移动节点或视图";
    back_out() = "Back to the stage; deselect", "回到画布；取消选择";

    anywhere() = "General", "通用";
    play_or_pause() = "Play or pause", "播放或暂停";

    in_the_text() = "In the text", "在文本中";
    apply_the_line() = "Apply the line", "应用这一行";
    suggest() = "Suggest", "显示建议";
    comment() = "Comment out", "注释";
    next_error() = "Next error", "下一个错误";

    single_keys() = "Letters, digits and signs work as shortcuts", "启用单个字母、数字和符号的快捷键";
}
