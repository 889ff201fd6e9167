crate::phrases! {
    no_site() =
        "This build has no page in it. To get one, use a release's binary, or run `./dev build` in Warren's source and use target/release/warren.",
        "这个构建不含页面。要使用页面，请下载发行版的可执行文件，或在 Warren 的源码中运行 `./dev build`，然后使用 target/release/warren。";
    only_calls(why, address) = "{why} The calls that skip time and reset are at {address}api/", "{why}跳过时间和重置的接口位于 {address}api/";
    not_found() = "There is nothing at this address.", "这个地址没有内容。";
    unknown_call() =
        "Warren has no management API. Its calls are POST /api/skip?by=30min and POST /api/reset. Put policies, users and virtual hosts in the file that it starts with.",
        "Warren 没有管理 API，它的接口只有 POST /api/skip?by=30min 和 POST /api/reset。策略、用户和虚拟主机请写在启动时指定的文件中。";
    bad_skip() = "Say how much time to skip, up to 100 years, as in /api/skip?by=30min", "请指定要跳过的时间（最多 100 年），例如 /api/skip?by=30min";
    wrong_host() =
        "Warren answers only to localhost. To reach it by another name, start it with --host and --password.",
        "Warren 只响应 localhost。要通过其他名称访问，请用 --host 和 --password 启动它。";
    other_site() = "Another website may not use this server.", "其他网站不能使用这个服务器。";
    needs_password() = "Give the server's password, with any user name.", "请输入服务器的密码，用户名任意。";
}
