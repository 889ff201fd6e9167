crate::phrases! {
    note(kind, subjects, message) = "{kind}: {subjects}. {message}", "{kind}：{subjects}。{message}";
    refused() = "RabbitMQ 4.2 would refuse", "RabbitMQ 4.2 会拒绝";
    caution() = "Take care", "请注意";
    left_out() = "Left out", "已省略";
    changed() = "Changed", "已改动";
    only_kept() = "Kept for export, not simulated", "保留供导出，不参与模拟";

    broken_json(line, column, cause) = "Not valid JSON at line {line}, column {column}: {cause}", "第 {line} 行第 {column} 列不是有效的 JSON：{cause}";
    not_an_object() = "a definitions file starts with {{.", "definitions 文件应以 {{ 开头。";
    ends_early() = "the text ends too soon. Is part of the file missing?", "文本提前结束了。文件是不是不完整？";
    trailing_comma() = "a trailing comma comes just before this. Remove it.", "这之前多了一个逗号，请删掉它。";
    missing_comma() = "a comma or a closing bracket is missing before this.", "这之前缺少逗号或右括号。";
    no_comments() = "JSON has no comments. Remove this one.", "JSON 不支持注释，请删掉它。";
    double_quotes() = "JSON takes only straight double quotes.", "JSON 只能使用英文双引号。";
    too_deep() = "lists and objects nest more than 128 levels deep.", "列表和对象的嵌套超过了 128 层。";
    parser_says(message) = "{message}.", "{message}。";
    file_too_large(most) = "The file is larger than {most} MiB.", "文件超过了 {most} MiB。";
    scenario_too_large(lines, size) = "The file holds more than a scenario can: {lines} lines or {size} MiB. Export one vhost at a time.", "文件内容超出了场景的上限：{lines} 行或 {size} MiB。请每次导出一个虚拟主机。";
    not_definitions() = "This JSON is not a definitions file: it has no queues, exchanges, bindings or policies.", "这个 JSON 不是 definitions 文件：其中没有队列、交换机、绑定或策略。";

    several_files(count) = "This text holds {count} definitions files. Import one at a time.", "这段文本包含 {count} 个 definitions 文件。请每次导入一个。";
    broken_inside(error) = "The definitions file inside this text is broken. {error}", "这段文本中的 definitions 文件已损坏。{error}";
    definitions_not_whole() = "This text has part of a definitions file, but not a whole one. Use all of the JSON, from its first brace to its last.", "这段文本只有 definitions 文件的一部分。请使用完整的 JSON，从第一个花括号到最后一个。";
    is_a_scenario() = "This is a scenario, not a definitions file. Open it, or paste it into the Text tab.", "这是场景，不是 definitions 文件。请打开它，或粘贴到“文本”标签页。";
    is_a_dead_letter() = "These are a dead letter's headers. The first x-death entry names the queue that it last left, and why. To see where it went, import your broker's definitions and publish with its exchange and routing key.", "这是一条死信的消息头。x-death 的第一项写明了它最后离开的队列和原因。想看它去了哪里，请导入 broker 的 definitions，再用它的交换机和路由键发布一条消息。";
    is_a_log() = "This looks like a log, which Warren does not read. Import your broker's definitions, and publish the message there to see where it goes.", "这看起来是日志，Warren 不读取日志。请导入 broker 的 definitions，再在其中发布这条消息，看它去了哪里。";
    holds_a_secret(line) = "Line {line} looks like configuration with a password, and the text holds no definitions, so none of it was read. Warren reads a scenario or a definitions.json.", "第 {line} 行像是带密码的配置，而且文本中没有 definitions，所以没有读取任何内容。Warren 只读取场景或 definitions.json。";
    not_text() = "This is not text in UTF-8, or in UTF-16 with a byte order mark. If it is an archive, unpack it first.", "这不是 UTF-8 文本，也不是带字节顺序标记的 UTF-16 文本。如果是压缩包，请先解压。";
    neither_format() = "This is not a scenario, and it holds no definitions in JSON. Get those with rabbitmqctl export_definitions.", "这不是场景，其中也没有 JSON 格式的 definitions。可以用 rabbitmqctl export_definitions 获取。";

    text_around() = "The definitions were inside other text, which was not read.", "definitions 位于其他文本之中，其余文本没有读取。";
    secret_replaced() = "Routing reads a secret here, so a placeholder such as removed-1 stands for it wherever it was.", "路由会用到这里的机密，所以它出现的每一处都换成了 removed-1 这样的占位符。";
    secrets_replaced_in_text() = "A password was replaced with a placeholder such as removed-1, so that it is never saved or shared.", "密码已换成 removed-1 这样的占位符，因此不会被保存或分享。";
    secret_removed() = "Passwords, hashes and credentials are removed on import.", "导入时会去掉密码、哈希和凭据。";
    not_a_list() = "This section should be a list.", "这一部分应该是列表。";
    not_an_entry() = "It is not an object, so RabbitMQ skips it too.", "它不是对象，RabbitMQ 也会跳过它。";
    too_large_to_keep(most) = "It is too large for a scenario's line of {most} KiB.", "它太大了，场景的一行最多 {most} KiB。";
    section_repeated() = "The file has this section twice. Warren reads both; RabbitMQ would read only one.", "文件中这一部分出现了两次。Warren 两处都读，RabbitMQ 只会读一处。";
    single_vhost() = "The file is an export of this one vhost. Here it runs as the default vhost, /. Exports give it back its name.", "文件只导出了这一个虚拟主机。在这里它作为默认虚拟主机 / 运行，导出时会恢复原名。";
    vhost_added() = "The file uses this vhost without listing it, so it was added.", "文件用到了这个虚拟主机但没有列出它，已补上。";
    repeated() = "The file lists it more than once. One is enough.", "文件中重复列出了它，只保留一份。";
    key_filled_in(key, value) = "{key} is missing, so it is taken as {value}.", "缺少 {key}，按 {value} 处理。";

    not_simulated() = "Warren does not simulate this.", "Warren 不模拟这一项。";
    logins_not_simulated() = "Warren simulates a user's permissions, but not logins, tags or limits.", "Warren 模拟用户的权限，但不模拟登录、标签和限额。";
    other_broker() = "It connects to another broker.", "它连接的是另一个 broker。";
    reserved_name() = "RabbitMQ skips an empty name, or one that starts with amq., on import.", "导入时，RabbitMQ 会跳过空名称和以 amq. 开头的名称。";
    default_exchange_ignores_bindings() = "The default exchange routes by queue name, and ignores bindings.", "默认交换机按队列名路由，不看绑定。";
    line_break() = "Its name has a line break, which RabbitMQ strips from whatever a client declares.", "它的名称含有换行，而 RabbitMQ 会从客户端声明的名称中去掉换行。";
    earlier_wins() = "An earlier entry has the same name and other settings. RabbitMQ takes the first.", "前面有同名但设置不同的条目。RabbitMQ 采用第一个。";
    later_wins() = "A later entry has the same name and other settings. RabbitMQ takes the last.", "后面有同名但设置不同的条目。RabbitMQ 采用最后一个。";
    past_limit(most) = "A scenario holds at most {most} declarations.", "一个场景最多有 {most} 个声明。";
    beyond_language() = "A name or value in it is past the limits of a scenario.", "其中的名称或值超出了场景的限制。";
    unknown_section() = "RabbitMQ ignores this part of the file.", "RabbitMQ 会忽略文件的这一部分。";
    unknown_key(key) = "RabbitMQ ignores the key {key} here.", "RabbitMQ 会忽略这里的 {key}。";
    vhost_details() = "A vhost's description, tags and limits do not affect routing.", "虚拟主机的描述、标签和限额不影响路由。";
    queue_type_ignored() = "RabbitMQ ignores a queue's type key on import. Only the argument x-queue-type sets the type.", "导入时，RabbitMQ 会忽略队列的 type。只有参数 x-queue-type 能决定类型。";
    vhost_type_ignored() = "RabbitMQ reads default_queue_type only inside a vhost's metadata.", "RabbitMQ 只读取虚拟主机 metadata 中的 default_queue_type。";

    broker_says(text) = "{text}.", "{text}。";
    mirroring_removed() = "The ha-* keys mirror classic queues, which RabbitMQ 4 no longer does.", "ha-* 键用于镜像经典队列，RabbitMQ 4 已移除这一功能。";
    runs_without(refusal, names) = "{refusal} Warren runs it without {names}, and keeps that for export.", "{refusal}Warren 去掉 {names} 后运行它，导出时仍会保留。";
    key_missing(key) = "It has no {key}.", "它缺少 {key}。";
    key_unreadable(key) = "Its {key} is not a valid value.", "它的 {key} 不是有效的值。";
    wrong_type(key) = "Its {key} has the wrong JSON type. Warren takes the plain meaning.", "它的 {key} 的 JSON 类型不对。Warren 按字面意思处理。";
    null_argument() = "A definitions file cannot give an argument the value null.", "definitions 文件中的参数值不能是 null。";

    as_written(text) = "{text}", "{text}";
    belongs_to_a_connection() = "An exclusive or server-named queue, with its bindings, is its consumer's to declare.", "独占队列和由 broker 命名的队列（连同其绑定）应由它的消费者声明。";
    users_set_aside(key) = "Users are listed under {key}, which RabbitMQ ignores: importing a user without a password would erase the real one.", "用户列在 {key} 下，RabbitMQ 会忽略它：导入没有密码的用户会清除其真实密码。";
    user_must_exist() = "No user is created. This one must exist on the broker first.", "不会创建用户。这个用户必须已经存在于 broker 上。";
    parameters_set_aside(key) = "It has no credentials, so it is listed under {key}, which RabbitMQ ignores: loading it would replace the one that works.", "它没有凭据，所以列在 {key} 下，RabbitMQ 会忽略它：加载它会替换掉正常工作的那一个。";
    vhost_is_replaced() = "If this vhost exists, RabbitMQ replaces its description, tags and default queue type with those in the file. To leave them alone, remove its vhost line or use one of the programs.", "如果这个虚拟主机已存在，RabbitMQ 会用文件中的描述、标签和默认队列类型替换它原有的。若想保持不变，请删掉它的 vhost 行，或改用导出的程序。";
    vhost_must_exist() = "It must exist on the broker. To have the file create it, add a vhost line to the scenario.", "它必须已经存在于 broker 上。若想让文件创建它，请在场景中加一行 vhost。";
    load_into_one_vhost() = "Like the file that was imported, this one names no vhost. Choose the vhost when you load it.", "和导入的文件一样，这个文件不指定虚拟主机。加载时请选择虚拟主机。";
    ring_order() = "RabbitMQ loads a file's bindings in no fixed order, so a key may hash to another queue than it does here. The script and the programs keep the order.", "RabbitMQ 加载文件中的绑定时顺序不固定，所以同一个键可能被哈希到与这里不同的队列。脚本和程序会保持顺序。";
    kept_unreadable() = "Its json is not a JSON object.", "它的 json 不是 JSON 对象。";
    extra_without_owner() = "A keep line has extra keys for it, but no line declares it.", "有一行 keep 为它附加了键，但没有任何一行声明它。";
}
