warren::phrases! {
    code() = "Code", "代码";
    choose_a_client() = "Choose a producer or a consumer to see it as a program that runs against a real broker.", "选择一个生产者或消费者，即可看到能连接真实 broker 运行的程序。";
    no_clients() = "Add a producer or a consumer, and its program appears here in Python, Node.js and Java.", "添加生产者或消费者后，这里会给出它的 Python、Node.js 和 Java 程序。";
    all_clients() = "All producers and consumers", "全部生产者和消费者";
    programming_language() = "Programming language", "编程语言";
    settings() = "Change a setting, and watch the code", "改一项设置，看看代码怎么变";
    copied(file) = "Copied {file}.", "已复制 {file}。";
    changed(lines) = "Lines changed: {lines}", "改动的行：{lines}";
    removed(lines) = "Lines removed: {lines}", "删除的行：{lines}";
    changed_and_removed(changed, removed) = "Lines changed: {changed}. Removed: {removed}", "改动的行：{changed}；删除的行：{removed}";
}
