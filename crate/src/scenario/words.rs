//! What Warren says about a scenario's text.

pub(crate) use crate::text::shortened;

crate::phrases! {
    producer() = "producer", "生产者";
    exchange() = "exchange", "交换机";
    queue() = "queue", "队列";
    consumer() = "consumer", "消费者";

    located(line, column, problem, hint) =
        "line {line}, column {column}: {problem} {hint}", "第 {line} 行第 {column} 列：{problem}{hint}";
    with_hint(problem, hint) = "{problem} {hint}", "{problem}{hint}";
}

// Problems.
crate::phrases! {
    unknown_statement(word) = "No statement starts with “{word}”.", "没有以“{word}”开头的语句。";
    unknown_option(word, keyword) = "“{word}” is not an option of {keyword}.", "{keyword} 没有“{word}”这个选项。";
    unexpected(token) = "“{token}” does not belong here.", "这里不应出现“{token}”。";
    ends_early() = "The line ends too soon.", "这一行没有写完。";
    needs_time(keyword) = "{keyword} needs a time.", "{keyword} 需要指定时间。";
    takes_no_time(keyword) = "{keyword} cannot be given a time.", "{keyword} 不能指定时间。";
    no_value(name) = "{name} has no value.", "{name} 没有值。";
    bad_value(name, value) = "{name} cannot be {value}.", "{name} 不能是 {value}。";
    bad_body(body, encoding) = "The body {body} is not valid {encoding}.", "消息体 {body} 不是有效的 {encoding}。";
    resend_needs_confirms() = "With no-confirms, resend cannot know what was refused.", "设置了 no-confirms，resend 就无从得知哪些消息被拒收。";
    bad_weight(value) = "A weight cannot be {value}.", "权重不能是 {value}。";
    never_shown() = "This note would go away before it appears.", "这条备注还没出现就会消失。";
    needs_other(name, other) = "{name} does nothing without {other}.", "没有 {other} 时，{name} 不起作用。";
    not_counted_here(name) = "{name} does not apply here.", "{name} 在这里不适用。";
    expects_nothing() = "This line expects nothing.", "这一行没有写出任何预期。";
    number_too_large() = "A number here is too large.", "这里有个数字太大了。";
    given_twice(name) = "{name} is given twice.", "{name} 出现了两次。";
    declared_twice(name, line) = "“{name}” is already declared on line {line}.", "“{name}”已在第 {line} 行声明过。";
    not_declared(kind, name) = "There is no {kind} called {name}.", "没有名为 {name} 的{kind}。";
    open_quote() = "This quote is never closed.", "引号没有闭合。";
    open_bracket(symbol) = "This {symbol} is never closed.", "这个 {symbol} 没有闭合。";
    lookalike_symbol(symbol, plain) = "“{symbol}” only looks like “{plain}”.", "“{symbol}”只是看起来像“{plain}”。";
    wrong_quotes() = "These are the wrong kind of quotes.", "引号的种类不对。";
    comment_in_address() = "The // here would start a comment.", "这里的 // 会被当作注释的开头。";
    too_deep() = "Lists and tables are nested too deeply.", "列表和表嵌套得太深。";
    too_many_items() = "There are too many items here.", "这里的条目太多。";
    outside_script(keyword) = "{keyword} belongs below a lesson, incident or myth line.", "{keyword} 只能写在 lesson、incident 或 myth 行之后。";
    too_many_lines() = "The scenario has too many lines.", "场景的行数太多。";
    too_many_nodes() = "The scenario declares too many things.", "场景声明的对象太多。";
    bodies_too_large() = "Together, the scenario's message bodies are too large.", "场景中的消息体加起来太大。";
    line_too_long() = "This line is too long.", "这一行太长。";
    text_too_long() = "The scenario is too large.", "场景太大。";
    target_is_gone() = "The scenario no longer has what this would change.", "场景中已没有要修改的对象。";
    no_statement(line) = "Line {line} has nothing that can be changed.", "第 {line} 行没有可修改的内容。";
    cannot_connect(from, to) = "This {from} cannot send to that {to}.", "这个{from}不能把消息发给那个{to}。";
}

// Hints.
crate::phrases! {
    did_you_mean(word) = "Did you mean {word}?", "是不是想写 {word}？";
    one_of(words) = "Use one of: {words}.", "可用的有：{words}。";
    write_like(example) = "Write it like this: {example}", "可以这样写：{example}";
    quote_spaces(example) =
        "Put a name with spaces in \"quotes\". Write the line like this: {example}",
        "带空格的名称要放在 \"引号\" 里。这一行可以这样写：{example}";
    use_quotes() = "Put text with special characters in \"quotes\".", "含特殊字符的文本要放在 \"引号\" 里。";
    type_plainly(plain) = "Type “{plain}” in plain ASCII, with any input method turned off.", "请切换到英文半角输入“{plain}”。";
    use_straight_quotes() = "Use straight double quotes: \"like this\".", "请使用英文半角双引号：\"像这样\"。";
    quote_number() = "Put it in \"quotes\" to keep it as text.", "放在 \"引号\" 里即可作为文本保留。";
    close_with(symbol) = "Close it with {symbol} on the same line.", "请在同一行内用 {symbol} 闭合。";
    add_value() = "Add a value, or \"\" for an empty one.", "请补上一个值；空值写作 \"\"。";
    comments_use_slashes() = "Comments start with //, because # is a wildcard.", "注释以 // 开头，因为 # 是通配符。";
    lists_use_brackets() =
        "Separate options with spaces, and write several values as [a, b].",
        "选项之间用空格分隔；多个值写作 [a, b]，使用英文逗号。";
    durable_by_default() =
        "That is the default. Write transient for the opposite.", "默认就是持久化的。不需要持久化时写 transient。";
    join_unit() = "Write a unit right after its number, as in 10s.", "单位要紧跟数字，例如 10s。";
    add_time_unit(number) = "Add a unit: {number}ms or {number}s.", "请加上单位：{number}ms 或 {number}s。";
    whole_milliseconds() = "The broker takes whole milliseconds.", "broker 只接受整数毫秒。";
    whole_seconds() = "The broker takes whole seconds.", "broker 只接受整数秒。";
    any_whole_number() = "Use a whole number, such as 20.", "请使用整数，例如 20。";
    whole_number(least, most) = "Use a whole number from {least} to {most}.", "请使用 {least} 到 {most} 之间的整数。";
    percentage() = "Use a percentage from 0% to 100%.", "请使用 0% 到 100% 之间的百分比。";
    needs_a_name() = "Give it a name of at least one character.", "名称至少要有一个字符。";
    at_most(limit) = "The limit is {limit}.", "上限是 {limit}。";
    at_most_bytes(limit) = "The limit is {limit} bytes.", "上限是 {limit} 字节。";
    keep_one() = "Keep only one of the two.", "两者只能保留一个。";
    declare_it(line) = "Add the line: {line}", "请添加一行：{line}";
    bind_to_exchange(name) = "To bind to the exchange, write: -> exchange {name}", "要绑定到交换机，请写：-> exchange {name}";
    look_in_the_text() = "Its line may have been removed, or may have an error.", "它所在的行可能已被删除，或有错误。";
    fix_text_first() = "Fix the line in the text first.", "请先在文本中修正这一行。";
    how_messages_flow() =
        "Messages go from producers to exchanges, queues and consumers, within one virtual host.",
        "消息在同一个虚拟主机内，从生产者流向交换机、队列和消费者。";
}

// Links.
crate::phrases! {
    link_damaged() =
        "This link is damaged: it was cut off or changed on its way here. Ask for it again.",
        "这个链接已损坏：它在传递途中被截断或改动了。请重新索取。";
    link_too_new(version) =
        "This link was made by a newer Warren (link format {version}). Open it there.",
        "这个链接由更新版本的 Warren 生成（链接格式 {version}）。请用新版本打开。";
    link_too_large(megabytes) =
        "This link unpacks to more than the limit of {megabytes} MiB.", "这个链接解压后超过了 {megabytes} MiB 的上限。";
    too_large_for_link(megabytes) =
        "A link holds at most {megabytes} MiB of text. Share this scenario as a file.",
        "链接最多容纳 {megabytes} MiB 文本。请以文件形式分享这个场景。";
    made_by_a_rule() = "A policy or another rule makes this route.", "这条路径来自策略或其他规则。";
    change_the_rule() = "Change that rule instead.", "请修改那条规则。";
}
