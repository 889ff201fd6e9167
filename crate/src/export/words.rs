crate::phrases! {
    definitions() = "A file that RabbitMQ imports, in its management page or with rabbitmqctl import_definitions.", "RabbitMQ 可以导入的文件：在管理界面中导入，或使用 rabbitmqctl import_definitions。";
    rabbitmqadmin() = "A shell script that declares the topology with rabbitmqadmin 2.", "用 rabbitmqadmin 2 声明这个拓扑的 shell 脚本。";
    client(library) = "A program that declares the topology with {library}.", "用 {library} 声明这个拓扑的程序。";
    mermaid() = "A flowchart for a README or a wiki.", "可以放进 README 或 wiki 的流程图。";
    refusal(text) = "{text}.", "{text}。";
    only_in_definitions() = "What Warren keeps without simulating it goes only into definitions.json.", "Warren 保留但不模拟的内容只会写入 definitions.json。";
    without_credentials() = "Its credentials were removed on import. Setting it without them would stop the one that runs.", "它的凭据在导入时已去掉。不带凭据地设置它，会让正在运行的那一个停止。";
    original_vhost() = "The scenario came from an export of one vhost, so what runs in / here is declared in this vhost. To choose another, set original_vhost_name in the keep file line.", "场景来自单个虚拟主机的导出，所以这里在 / 中运行的内容会声明到这个虚拟主机。若要换一个，请在 keep file 行中设置 original_vhost_name。";
    shovel_without_ends() = "It does not name both of its ends, so it has no arrow.", "它没有同时指定两端，所以没有箭头。";
    placeholder() = "A placeholder such as removed-1 stands for a secret here. Put the secret back before you use the export.", "这里用 removed-1 这样的占位符代替了机密。使用导出结果前请把机密填回去。";
}
