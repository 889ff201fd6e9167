//! The worker's side.

use gloo::events::EventListener;
use warren::definitions::{self, ImportError, Input, MAX_FILE_BYTES, Note, NoteKind, Section};
use warren::diff::{self, ChangeKind, Diff};
use warren::scenario::Document;
use warren::scenario::limits::Size;
use warren::simulation::Simulation;
use warren::svg;
use warren::text::{Language, Phrase};
use warren::traffic::traffic;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use super::check::check;
use super::groups::{group, shown};
use super::sweep::sweep;
use super::{Group, Job, Report, Row, Source, WorkerReply, change_map, upgrade, words};

pub fn serve() {
    EventListener::new(&scope(), "message", |event| {
        let request = event.unchecked_ref::<MessageEvent>().data();
        let (job, language) = serde_wasm_bindgen::from_value(request).expect("the page sends only jobs");
        tell(&work(job, language).unwrap_or_else(|why| WorkerReply::Failed(why.say(language))));
    })
    .forget();
    let _ = scope().post_message(&JsValue::NULL);
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn tell(reply: &WorkerReply) {
    let message = serde_wasm_bindgen::to_value(reply).expect("a reply is plain data");
    let _ = scope().post_message(&message);
}

fn work(job: Job, language: Language) -> Result<WorkerReply, Phrase> {
    let report = match job {
        Job::Check(scenario) => return Ok(WorkerReply::Checked(check(scenario, language))),
        Job::Sweep { scenario, line, option, values, duration } => {
            return sweep(&Document::parse(scenario), line, [&option, &values, &duration], language, tell);
        }
        Job::Import(source) => import(&read(source)?, language),
        Job::Traffic(scenario) => {
            let text = traffic(&Simulation::new(Document::parse(scenario).scenario()));
            if text.is_empty() {
                Err(words::no_traffic_to_add())
            } else {
                Ok(Report { text, ..Report::default() })
            }
        }
        Job::Export(scenario, format) => {
            let exported = format.export(&Document::parse(scenario));
            Ok(Report {
                text: exported.text,
                groups: note_groups(&exported.notes, language),
                ..Report::default()
            })
        }
        Job::Picture { scenario, at, duration } => {
            let options = svg::Options { language, at, duration, ..svg::Options::default() };
            svg::draw(Document::parse(scenario).scenario().clone().into(), options).map(|drawn| {
                let notes = Vec::from_iter(drawn.notes.iter().map(|note| note.say(language)));
                Report { text: drawn.text, summary: notes.join(" "), ..Report::default() }
            })
        }
        Job::Upgrade { scenario, to } => upgrade::report(scenario, &to, language),
        Job::Compare { before, after } => {
            let [before, after] =
                [before, after].map(|(name, source)| start(source).map_err(|why| words::in_side(name, why)));
            let (before, after) = (before?, after?);
            let diff = Diff::between(&before, &after);
            Ok(Report {
                map: change_map::draw([&before, &after], &diff, language),
                ..comparison(&diff, language)
            })
        }
    };
    report.map(WorkerReply::Done)
}

fn read(source: Source) -> Result<String, Phrase> {
    match source {
        Source::Text(text) => Ok(text),
        Source::File(file) if file.size() > MAX_FILE_BYTES as f64 => Err(ImportError::too_large().phrase()),
        Source::File(file) => FileReaderSync::new()
            .and_then(|reader| reader.read_as_text(&file))
            .map_err(|_| words::unreadable(file.name())),
    }
}

fn import(json: &str, language: Language) -> Result<Report, Phrase> {
    let mut progress = |done, all| tell(&WorkerReply::Progress(done as u32, all as u32));
    let imported = definitions::import_with_progress(json, &mut progress).map_err(|error| error.phrase())?;
    if Document::parse_within(&imported.scenario, Size::PAGE).excess().is_some() {
        return Err(words::too_large_for_a_page(Size::PAGE.nodes, Size::PAGE.lines));
    }
    let count = |wanted| {
        imported.simulated.iter().find(|(section, _)| *section == wanted).map_or(0, |(_, count)| *count)
    };
    let [exchanges, queues, bindings, policies] =
        [Section::Exchanges, Section::Queues, Section::Bindings, Section::Policies].map(count);
    let summary = words::imported(exchanges, queues, bindings, policies).say(language);
    Ok(Report { text: imported.scenario, summary, groups: note_groups(&imported.notes, language), map: None })
}

fn start(source: Source) -> Result<Simulation, Phrase> {
    let text = Input::read(read(source)?).map_err(|error| error.phrase())?.into_scenario();
    Simulation::checked(&Document::parse(text)).map_err(|mistake| mistake.phrase())
}

fn note_groups(notes: &[Note], language: Language) -> Vec<Group> {
    let of_kind = |kind: NoteKind| {
        let notes = notes.iter().filter(|note| note.kind == kind);
        let rows = notes.clone().map(|note| Row {
            code: shown(&note.subjects, language),
            sentences: vec![note.message.say(language)],
        });
        let tone = match kind {
            NoteKind::Refused => "bad",
            NoteKind::Unread | NoteKind::Caution | NoteKind::NotSimulated => "warning",
            _ => "plain",
        };
        group(&kind.title(), tone, notes.map(|note| note.subjects.len()).sum(), rows.collect(), language)
    };
    NoteKind::ALL.into_iter().filter_map(of_kind).collect()
}

fn comparison(diff: &Diff, language: Language) -> Report {
    let reroutes = diff.notable_reroutes().map(|reroute| Row {
        code: vec![reroute.title().say(language)],
        sentences: reroute.effects().iter().map(|effect| effect.say(language)).collect(),
    });
    let rerouted = group(
        &diff::words::rerouted(),
        "warning",
        diff.notable_reroutes().count(),
        reroutes.collect(),
        language,
    );
    let of_kind = |(kind, tone): (ChangeKind, &str)| {
        let changes = diff.changes.iter().filter(|change| change.kind == kind);
        let rows = changes.clone().map(|change| Row {
            code: vec![change.subject.clone()],
            sentences: change.details().iter().map(|detail| detail.say(language)).collect(),
        });
        group(&kind.title(), tone, changes.count(), rows.collect(), language)
    };
    let changes = ChangeKind::ALL.into_iter().zip(["good", "bad", "plain"]).filter_map(of_kind);
    let summary = diff.conclusion().map(|conclusion| conclusion.say(language)).unwrap_or_default();
    let gaps =
        diff.not_compared.iter().map(|gap| Row { code: Vec::new(), sentences: vec![gap.say(language)] });
    let gaps =
        group(&diff::words::not_compared(), "plain", diff.not_compared.len(), gaps.collect(), language);
    Report { summary, groups: rerouted.into_iter().chain(changes).chain(gaps).collect(), ..Report::default() }
}
