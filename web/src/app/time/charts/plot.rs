//! A line chart over the run's time, with axes and a read-out under the pointer.

use std::fmt::Write;
use std::rc::Rc;

use warren::diagram::text::compact;
use warren::scenario::units::print_duration;
use warren::time::{Micros, SECOND};
use web_sys::Element;
use yew::prelude::*;

use crate::app::time::{percentage, share, words};
use crate::language::use_say;
use crate::player::clock;

const MOST_TIME_STEPS: u64 = 3;

#[derive(PartialEq)]
pub struct Series {
    pub name: String,
    /// One value for each of the plot's times.
    pub values: Vec<f64>,
    pub now: f64,
}

#[derive(PartialEq, Properties)]
pub struct PlotProps {
    pub class: &'static str,
    pub series: Vec<Series>,
    /// The time at the left edge. The other times count from it.
    pub start: Micros,
    pub times: Rc<[Micros]>,
    pub now: Micros,
    /// The time at the right edge.
    pub length: Micros,
    /// The least that the height stands for, so that a single message looks like little.
    pub least: f64,
    #[prop_or_default]
    pub unit: &'static str,
    #[prop_or_default]
    pub title: Option<String>,
}

#[component]
pub fn Plot(PlotProps { class, series, start, times, now, length, least, unit, title }: &PlotProps) -> Html {
    let say = use_say();
    let pointer = use_state_eq(|| None::<f64>);
    let peak = series.iter().flat_map(|series| &series.values).copied().fold(0.0, f64::max);
    let top = axis_top(peak.max(*least));
    let print = |value: f64| format!("{}{unit}", (value * 10.0).round() / 10.0);
    let points = |series: &Series| {
        times.iter().zip(&series.values).fold(String::new(), |mut points, (&at, value)| {
            let (x, y) = (share(at, *length), 1.0 - value / top as f64);
            let _ = write!(points, "{:.0},{:.0} ", 1_000.0 * x, 1_000.0 * y);
            points
        })
    };
    let pointed = pointer.and_then(|across| {
        (0..times.len()).min_by_key(|&index| times[index].abs_diff((across * *length as f64) as Micros))
    });
    let readout = pointed.map(|index| {
        let at = times[index];
        html! {
            <div class={classes!("readout", (at > length / 2).then_some("flipped"))} style={format!("left:{}", percentage(at, *length))}>
                <p>
                    <span>{ clock(start + at, true) }</span>
                    for series in series { <span>{ &series.name }{ " " }<b>{ print(series.values[index]) }</b></span> }
                </p>
            </div>
        }
    });
    let (follower, leaver) = (pointer.setter(), pointer.setter());
    let follow = Callback::from(move |event: PointerEvent| {
        let width = event.target_unchecked_into::<Element>().client_width().max(1);
        follower.set(Some(f64::from(event.offset_x()) / f64::from(width)));
    });
    let step = time_step(*length);
    html! {
        <figure class={*class}>
            <figcaption title={title.clone()}>
                for series in series {
                    <span class="series">{ &series.name }{ " " }<b>{ print(series.now) }</b></span>
                }
                <span class="peak">{ say(words::peak(print(peak))) }</span>
            </figcaption>
            <div class="value-axis" aria-hidden="true">
                for value in [top, top / 2, 0] { <span>{ compact(value) }</span> }
            </div>
            <div class="plot" aria-hidden="true" onpointerdown={follow.clone()} onpointermove={follow} onpointerleave={move |_| leaver.set(None)}>
                <svg viewBox="0 0 1000 1000" preserveAspectRatio="none">
                    for series in series { <polyline points={points(series)} /> }
                    <path d={format!("M{:.0} 0v1000", 1_000.0 * share(*now, *length))} />
                </svg>
                { readout }
            </div>
            <div class="time-axis" aria-hidden="true">
                for at in (start.div_ceil(step)..=(start + length) / step).map(|tick| tick * step) {
                    <span style={format!("left:{}", percentage(at - start, *length))}>{ print_duration(at) }</span>
                }
            </div>
        </figure>
    }
}

/// The least round number that is at least `peak` and has a whole half.
fn axis_top(peak: f64) -> u64 {
    let round = (0..19).flat_map(|power| [2, 4, 6, 8, 10].map(|digit| digit * 10_u64.pow(power)));
    round.into_iter().find(|&top| top as f64 >= peak).unwrap_or(u64::MAX)
}

/// The round time between the labels of an axis that is `length` long.
fn time_step(length: Micros) -> Micros {
    let hours = (0..32).map(|power| 3_600 << power);
    let seconds = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1_800].into_iter().chain(hours);
    seconds
        .map(|seconds: u64| seconds * SECOND)
        .find(|step| length / step <= MOST_TIME_STEPS)
        .unwrap_or(length)
}

#[cfg(test)]
mod tests {
    use warren::time::{HOUR, MINUTE};

    use super::*;

    #[test]
    fn axes_are_labelled_with_round_numbers() {
        assert_eq!([2.0, 5.0, 10.1, 150.0, 81_000.0].map(axis_top), [2, 6, 20, 200, 100_000]);
        let steps = [10 * SECOND, 30 * SECOND, 10 * MINUTE, 9 * HOUR].map(time_step);
        assert_eq!(steps, [5 * SECOND, 10 * SECOND, 5 * MINUTE, 4 * HOUR]);
    }
}
