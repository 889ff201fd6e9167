//! The headings and conclusions of an upgrade report.

crate::phrases! {
    refused(to) = "Refused by RabbitMQ {to}", "RabbitMQ {to} 会拒绝的";
    changed() = "Silently different", "悄悄改变的";
    rerouted() = "Messages that end elsewhere", "去向改变的消息";
    possible() = "Depends on your apps", "取决于你的应用";
    not_checked() = "Not checked", "未检查的部分";

    already_latest(version) = "This is read as RabbitMQ {version}, the latest that Warren knows. Name the version that it runs on now, with --rabbitmq 4.2 or 3.13, or in JavaScript with the option rabbitmq.", "它被当作 RabbitMQ {version} 读取，而这已是 Warren 支持的最新版本。请用 --rabbitmq 4.2 或 3.13 指明它现在运行的版本；在 JavaScript 中则用选项 rabbitmq。";
    not_later(from, to) = "This runs on RabbitMQ {from}, so {to} is no upgrade.", "它运行在 RabbitMQ {from} 上，所以 {to} 不算升级。";
    summary(from, to, found, run) = "From RabbitMQ {from} to {to}. {found} {run}", "从 RabbitMQ {from} 到 {to}。{found}{run}";
    counts(refused, changed, rerouted, possible) = "Refused: {refused}. Silently different: {changed}. Ends elsewhere: {rerouted}. Depends on your apps: {possible}.", "被拒绝：{refused}。悄悄改变：{changed}。去向改变：{rerouted}。取决于应用：{possible}。";
    nothing_certain(possible) = "Nothing is refused, and nothing that Warren can see acts otherwise. Depends on your apps: {possible}.", "没有任何内容被拒绝，Warren 能看到的行为也都没有改变。取决于应用：{possible}。";
    nothing_so_far(possible) = "No difference in what was checked, which was not everything. Depends on your apps: {possible}.", "已检查的部分没有差别，但并未全部检查。取决于应用：{possible}。";
    no_run() = "No traffic was played.", "没有运行任何流量。";
    run_of(messages) = "Messages followed on both versions: {messages}.", "在两个版本上各跟踪了 {messages} 条消息。";

    tried(label) = "Fix, tried on a copy: {label}", "修复（已在副本上试过）：{label}";
    by_other_fixes() = "The other fixes in this report remove it", "本报告中的其他修复可以消除它";
    all_fixed() = "With all of these fixes, no certain difference is left.", "应用全部修复之后，不再有确定的差别。";
    partly_fixed() = "With all of these fixes, this still differs:", "应用全部修复之后，以下内容仍然不同：";
    and(first, second) = "{first} {second}", "{first}{second}";
    about(subject, detail) = "{subject}: {detail}", "{subject}：{detail}";

    mistakes() = "Lines that have a mistake, and entries that the present version refuses, were left out.", "有错误的行，以及当前版本就会拒绝的条目，没有参与检查。";
    probes_cut_short() = "There were too many routes or too much traffic to try them all.", "路径或流量太多，未能全部尝试。";
    untried_fixes() = "The scenario is too large for every fix to be tried. A fix that was not tried is not offered.", "场景太大，无法试验每一项修复。没有试过的修复不会列出。";
}
