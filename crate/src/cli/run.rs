use clap::ArgMatches;
use serde_json::json;
use warren::scenario::{Literal, limits, units};
use warren::simulation::verdicts;
use warren::text::Language;
use warren::time::MINUTE;

use crate::input::Input;
use crate::{Answer, Outcome, arguments, words};

/// A minute or so of work. A run that needs more fails, rather than hold up a build for ever.
const MOST_STEPS: u64 = 200_000_000;

pub fn run(arguments: &ArgMatches, language: Language) -> Outcome {
    let asked = arguments.get_one::<String>("for").map(|text| {
        units::parse_duration(text)
            .filter(|duration| *duration <= limits::DURATION)
            .ok_or_else(|| words::not_a_duration(text))
    });
    let input = Input::read(arguments::text(arguments, "file"))?;
    let mut simulation = input.start()?;
    let verdicts = verdicts(simulation.scenario(), MOST_STEPS);
    let end = asked.transpose()?.or(verdicts.last().map(|verdict| verdict.at)).unwrap_or(MINUTE);
    let finished = simulation.advance_within(end, MOST_STEPS);
    let stopped =
        simulation.stop_reason().map(|reason| reason.phrase()).or((!finished).then(words::too_long));
    let stopped = stopped.map(|why| why.say(language));

    let stats = simulation.stats();
    let time = units::print_duration(simulation.now());
    let mut lines = vec![
        words::totals(time, stats.published, stats.acked, stats.dead_lettered, stats.dropped, stats.returned)
            .say(language),
    ];
    lines.extend(
        stats
            .drops
            .iter()
            .map(|(reason, count)| format!("    {}", words::dropped(*count, reason).say(language))),
    );
    for (name, queue) in stats.queues.iter().filter(|(_, queue)| queue.enqueued > 0) {
        let name = Literal::text(name).to_string();
        lines.push(format!(
            "    {}",
            words::queue(name, queue.ready, queue.unacked, queue.acked).say(language)
        ));
    }
    lines.extend(stopped.clone());
    let mut expectations = Vec::new();
    for verdict in &verdicts {
        let failures: Vec<_> = verdict.failures.iter().map(|failure| failure.say(language)).collect();
        lines.extend(failures.iter().map(|failure| format!("{}:{}: {failure}", input.name, verdict.line)));
        expectations.push(json!({ "line": verdict.line, "met": failures.is_empty(), "failures": failures }));
    }
    let met = verdicts.iter().filter(|verdict| verdict.failures.is_empty()).count();
    lines.extend((!verdicts.is_empty()).then(|| words::expectations_met(met, verdicts.len()).say(language)));
    let passed = met == verdicts.len() && stopped.is_none();
    Ok(Answer::report(
        passed,
        &lines,
        json!({ "passed": passed, "stopped": stopped, "expectations": expectations, "stats": stats }),
    ))
}
