warren::phrases! {
    import() = "Import", "导入";
    import_definitions() = "Import from RabbitMQ", "从 RabbitMQ 导入";
    import_a_file() = "Import a definitions.json", "导入 definitions.json";
    drop_definitions() = "Drop a definitions.json here", "把 definitions.json 拖到这里";
    choose_a_file() = "Choose a file", "选择文件";
    or_paste() = "Or paste its text", "或粘贴它的内容";
    where_to_get_it() = "Get one from the management page, under Overview › Export definitions, or with", "可以在管理界面的 Overview › Export definitions 中获取，或运行";
    stays_here() = "The file never leaves this browser. Passwords and credentials are removed as it is read.", "文件不会离开这个浏览器。读取时会去掉密码和凭据。";
    working() = "Working…", "正在处理…";
    worker_failed() = "This part of Warren could not be loaded, or ran out of memory. Your scenario is unchanged. Check your connection and try again.", "Warren 的这一部分没能加载，或内存不足。你的场景没有改变。请检查网络后重试。";
    try_again() = "Try again", "重试";
    entries_read(done, all) = "Checking entry {done} of {all}…", "正在检查第 {done} 项，共 {all} 项…";
    building() = "Building the topology…", "正在建立拓扑…";
    no_traffic_in_a_file() = "A definitions file has no traffic. Warren can add producers, with keys drawn from the bindings, and consumers.", "definitions 文件不包含流量。Warren 可以添加生产者（路由键取自绑定）和消费者。";
    only_the_topology() = "Just the topology", "只看拓扑";
    add_traffic() = "Add traffic", "添加流量";
    traffic_added() = "Producers and consumers added. Undo takes them away.", "已添加生产者和消费者。撤销即可去掉。";
    paste_into_text() = "To add these lines to the scenario, paste them into the Text tab.", "若要把这些行加入场景，请粘贴到“文本”标签页。";

    export() = "Export", "导出";
    format() = "Format", "格式";
    copied() = "Copied", "已复制";
    download(file) = "Download {file}", "下载 {file}";

    compare() = "Compare", "比较";
    compare_topologies() = "Compare with a file", "与文件比较";
    drop_other() = "Drop a definitions.json or a .warren file here", "把 definitions.json 或 .warren 文件拖到这里";
    pasted_text() = "the pasted text", "粘贴的内容";
    open_scenario() = "the open scenario", "当前场景";
    from_to(before, after) = "From {before} to {after}", "从{before}到{after}";
    map_of_changes() = "A picture of the changes that are listed below", "下方所列改动的示意图";
    map_is_partial() = "The picture shows only a part of the topology, around the changes.", "图中只画出了改动附近的那部分拓扑。";
    swap() = "Swap sides", "对调";
    another_file() = "Another file", "换一个文件";
}
