crate::phrases! {
    definitions() = "A file that RabbitMQ imports, in its management page or with rabbitmqctl import_definitions.", "RabbitMQ 可以导入的文件：在管理界面中导入，或使用 rabbitmqctl import_definitions。";
    rabbitmqadmin() = "A shell script that declares the topology with rabbitmqadmin 2.", "用 rabbitmqadmin 2 声明这个拓扑的 shell 脚本。";
    client(library) = "A program that declares the topology with {library}.", "用 {library} 声明这个拓扑的程序。";
    mermaid() = "A flowchart for a README or a wiki.", "可以放进 README 或 wiki 的流程图。";
    refusal(text) = "{text}.", "{text}。";
    only_in_definitions() = "What Warren keeps without simulating it goes only into definitions.json.", "Warren 保留但不模拟的内容只会写入 definitions.json。";
}
