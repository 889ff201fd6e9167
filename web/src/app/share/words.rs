warren::phrases! {
    link() = "Link", "链接";
    link_copied() = "Link copied. It holds the whole scenario.", "链接已复制，其中包含整个场景。";
    copied() = "Copied.", "已复制。";
    not_copied() = "This browser does not let the page copy. Select the text and copy it.", "浏览器不允许页面复制。请选中文本后自行复制。";
    copy_this(what) = "Copy: {what}", "复制：{what}";
    at_moment(time) = "Open paused at {time}", "打开时暂停在 {time}";
    at_moment_with_message(time, message) = "Open paused at {time}, with message #{message} selected", "打开时暂停在 {time}，并选中消息 #{message}";
    edited_midway() =
        "You edited during this run, and a link plays the final text from the start. Ticking this plays it so here too, so you both see the same.",
        "你在运行途中做过修改，而链接会从头运行最终的文本。勾选后这里也会这样重新运行，双方看到的情形就完全一样。";
    too_long_for_chat(length) =
        "This link has {length} characters, and some chat and mail programs cut such a link short. The .warren file is safer.",
        "这个链接有 {length} 个字符，有些聊天和邮件程序会把它截断。发送 .warren 文件更稳妥。";
    lacks_actions() =
        "What you did by hand is not in this link. Tick the box above to include it.",
        "这个链接不包含你的手动操作。勾选上面的选项即可包含。";
    needs_cors() =
        "For the HTML to work on another site, the server that holds Warren must send",
        "要让这段 HTML 在其他网站上运行，托管 Warren 的服务器必须发送";
    nothing_drawn() = "Nothing is drawn on the stage, so there is no picture to save.", "画布上没有绘制任何内容，所以没有图可以保存。";
    html() = "HTML for your page", "嵌入网页的 HTML";
    with_poster() = "Include a picture, for while it loads and where scripts are off", "附带一张图片，在加载期间或脚本被禁用时显示";
    iframe() = "Iframe, for sites that allow no scripts", "iframe，用于不允许脚本的网站";
    only_here() =
        "These addresses work only on this computer. To share them, put Warren on a web server.",
        "这些地址只在本机有效。要分享给别人，请把 Warren 部署到 Web 服务器。";
    download() = "Download", "下载";
    file() = ".warren file", ".warren 文件";
    animated_svg() = "Animated SVG", "SVG 动图";
    still_svg() = "Still SVG", "SVG 静态图";
    png() = "PNG", "PNG";
    video(seconds) = "{seconds} s video", "{seconds} 秒视频";
    recording() = "Recording…", "正在录制…";
    saved(name) = "Saved as {name}.", "已保存为 {name}。";
    saved_with_notes(name, notes) = "Saved as {name}. {notes}", "已保存为 {name}。{notes}";
    not_drawn(why) = "There is no picture to save. {why}", "没有图可以保存。{why}";
    not_made() = "This browser could not make the file.", "浏览器无法生成这个文件。";
}
