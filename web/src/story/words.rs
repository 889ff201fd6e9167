use warren::teaching::Truth;
use warren::text::Phrase;

warren::phrases! {
    step_of(step, steps) = "Step {step} of {steps}", "第 {step} 步，共 {steps} 步";
    back() = "Back", "上一步";
    next() = "Next", "下一步";
    skip() = "Skip", "跳过";
    is_true(claim) = "“{claim}” is true.", "“{claim}”这个说法是真的。";
    is_false(claim) = "“{claim}” is false.", "“{claim}”这个说法是假的。";
    is_partly_true(claim) = "“{claim}” is only partly true.", "“{claim}”这个说法只对了一半。";
    your_prediction() = "Your prediction", "你的预测";
    run_it() = "Run it", "运行验证";
    running(guess) = "You said {guess}. Watch…", "你的预测是 {guess}。请看……";
    right(answer) = "Right: {answer}.", "答对了：{answer}。";
    not_quite(guess, answer) = "You said {guess}. The run says {answer}.", "你的预测是 {guess}，运行结果是 {answer}。";
    no_queue() = "no queue", "没有队列";
    show_a_solution() = "Show a solution", "看答案";
    needs_changing() = "One solution changes these lines:", "一种解法是修改这几行：";
}

pub fn truth(truth: Truth, claim: &str) -> Phrase {
    match truth {
        Truth::True => is_true(claim),
        Truth::False => is_false(claim),
        Truth::Partly => is_partly_true(claim),
    }
}
