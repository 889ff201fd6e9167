use super::prelude::*;

crate::phrases! {
    problem(queue) = "No binding leads to {queue}.", "没有任何绑定通向 {queue}。";
    stays_empty() = "Nothing publishes to it by name either, so it stays empty.", "也没有谁按名称向它发布，所以它永远是空的。";
    only_by_name() = "It gets only what is published to the default exchange with its name as the key.", "它只能收到以它的名称为路由键、发往默认交换机的消息。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    let broker = survey.broker();
    let mut is_reached = vec![false; survey.queue_slots()];
    let bound = broker.bindings().filter_map(|(_, binding)| {
        if let Destination::Queue(id) = binding.destination { Some(id) } else { None }
    });
    for id in bound
        .chain(survey.sendings.iter().flat_map(|sending| sending.route.queues.iter().copied()))
        .chain(survey.shovel_queues("dest"))
    {
        is_reached[id.index()] = true;
    }
    let unreached: Vec<_> = survey
        .queues()
        .filter(|queue| !is_reached[queue.id.index()] && !survey.trails.gets_dead_letters(queue.id))
        .collect();
    let has_publishers = !survey.sendings.is_empty();
    // Where many queues have no binding, publishing by name is the house style.
    if has_publishers || unreached.len() * 4 <= survey.queues().count() {
        for queue in unreached {
            let (severity, consequence) =
                if has_publishers { (Risk, stays_empty()) } else { (Advice, only_by_name()) };
            report.add(severity, queue.spot, problem(queue.name), consequence);
        }
    }
}
