crate::phrases! {
    is_empty() = "The input is empty, so there is nothing to read. Did the command that made it fail?", "输入是空的，没有可读取的内容。生成它的命令是不是失败了？";
    refused_on_rabbitmq(why) = "{why}", "{why}";
    ignored_key() = "The key has no effect, so what it holds was not checked.", "这个键不起作用，所以其中的内容没有检查。";
    more_mistakes(most) = "Only the first {most} mistakes are listed, and the lines that have one were not checked.", "只列出了前 {most} 处错误，有错误的行没有检查。";
    bad_baseline(line) = "Line {line} is not a line of a baseline, such as: fault missing_exchange queue orders", "第 {line} 行不是基线文件的格式，应形如：fault missing_exchange queue orders";
    too_long() = "The run was stopped: it is too much work. Ask for a shorter one.", "运行已停止：计算量太大。请缩短运行时间。";
    no_clients() = "The scenario has no producer or consumer to write a program for.", "场景中没有生产者或消费者，无法生成程序。";
    no_such_client(name, known) = "There is no such producer or consumer as {name}. The scenario has: {known}.", "没有符合 {name} 的生产者或消费者。场景中有：{known}。";
    several_clients(name) = "Several clients are called {name}. Give the kind or the vhost too.", "有多个客户端都叫 {name}。请同时给出 kind 或 vhost。";
}
