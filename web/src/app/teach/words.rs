use warren::teaching::Genre;
use warren::text::Phrase;

warren::phrases! {
    learn() = "Learn", "学习";
    lesson() = "Lesson", "课程";
    incident() = "Incident", "故障";
    myth() = "True or false?", "是真是假？";
    lessons() = "Lessons", "课程";
    incidents() = "Incidents", "故障排查";
    myths() = "Myths", "常见误解";
    tutorials() = "From picture to code", "从画面到代码";
    about_tutorials() = "These follow RabbitMQ's seven official tutorials. Each ends in programs that you can run, in Python, Node.js or Java.", "按 RabbitMQ 七篇官方教程的顺序编排。每一课最后都给出可以运行的 Python、Node.js 或 Java 程序。";
    about_lessons() = "A few minutes each. Watch, predict, and change something.", "每课几分钟：先观察，再预测，最后动手改。";
    about_incidents() = "Each opens broken. Find the cause, and fix it any sound way.", "每个场景一打开就是坏的。找出原因，用任何合理的办法修好它。";
    about_myths() = "Things that tutorials say. Make your bet, then run it.", "教程里常见的说法。先下判断，再运行验证。";
    done() = "Done", "已完成";
    done_of(done, all) = "{done} of {all} done", "已完成 {done}/{all}";
    not_loaded() = "The lessons could not be downloaded. Check the connection, and try again.", "课程没能下载。请检查网络后重试。";
    not_found(name) = "The lesson {name} could not be downloaded. Check the link and the connection.", "课程 {name} 没能下载。请检查链接和网络。";

    welcome() = "New to RabbitMQ routing? Learn it by watching.", "刚接触 RabbitMQ 的路由？边看边学。";
    start_lesson_one() = "Start lesson 1", "开始第 1 课";
    has_a_lesson() = "This scenario has a lesson. Its share link opens as one.", "这个场景带有课程，分享链接会以课程形式打开。";
    try_the_lesson() = "Try the lesson", "试玩课程";
    dismiss() = "Dismiss", "关闭提示";

    leave() = "Leave the lesson", "退出课程";
    look_at() = "Look at", "请看";
    default_exchange() = "the default exchange", "默认交换机";
    skipped(step) = "You skipped step {step}, so this is not done yet.", "你跳过了第 {step} 步，所以还不算完成。";
    go_to_step(step) = "Go to step {step}", "回到第 {step} 步";
    try_again() = "Try again", "重试";
    up_next() = "Up next", "继续下一个";
    all_lessons() = "All lessons", "全部课程";
    open_in_editor() = "Open in editor", "在编辑器中打开";
    edit_the_lesson() = "Edit the lesson", "编辑课程";

    met() = "Met: ", "已达成：";
    not_met() = "Not met: ", "未达成：";
    solved() = "Solved.", "解决了。";
    show_a_hint() = "Show a hint", "看提示";
    start_over() = "Start over", "重新开始";
    apply_it() = "Apply it", "应用这个解法";
}

pub fn genre(genre: Genre) -> Phrase {
    match genre {
        Genre::Lesson => lesson(),
        Genre::Incident => incident(),
        Genre::Myth => myth(),
    }
}
