//! What passes between the page and the worker, and its form as nested JavaScript arrays.

use js_sys::Array;
use warren::export::Format;
use warren::text::Language;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::File;

#[derive(Clone, PartialEq)]
pub enum Source {
    Text(String),
    /// Only the worker reads it.
    File(File),
}

#[derive(Clone, PartialEq)]
pub enum Job {
    Import(Source),
    /// Gives the lines to add to this scenario.
    Traffic(String),
    Export(String, Format),
    /// Each side comes with its name for people.
    Compare {
        before: (String, Source),
        after: (String, Source),
    },
}

#[derive(Clone, PartialEq)]
pub enum News {
    /// So many entries done, of so many.
    Progress(u32, u32),
    Failed(String),
    /// The worker could not be downloaded, or died. Another try may work.
    WorkerFailed,
    Done(Report),
}

/// Already in the reader's language.
#[derive(Clone, Default, PartialEq)]
pub struct Report {
    /// The scenario or the file that the job made.
    pub text: String,
    pub summary: String,
    pub groups: Vec<Group>,
}

#[derive(Clone, PartialEq)]
pub struct Group {
    pub title: String,
    /// A class of `.report-group`.
    pub tone: String,
    /// How many things it is about, which may be more than it has rows.
    pub count: u32,
    pub rows: Vec<Row>,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    /// Names and keys, as a scenario writes them.
    pub code: Vec<String>,
    pub sentences: Vec<String>,
}

fn array<const N: usize>(items: [JsValue; N]) -> JsValue {
    items.into_iter().collect::<Array>().into()
}

fn list<T>(items: &[T], each: impl Fn(&T) -> JsValue) -> JsValue {
    items.iter().map(each).collect::<Array>().into()
}

fn parts<const N: usize>(value: &JsValue) -> [JsValue; N] {
    std::array::from_fn(|index| value.unchecked_ref::<Array>().get(index as u32))
}

fn items<T>(value: &JsValue, each: fn(&JsValue) -> T) -> Vec<T> {
    value.unchecked_ref::<Array>().iter().map(|item| each(&item)).collect()
}

fn text(value: &JsValue) -> String {
    value.as_string().unwrap_or_default()
}

fn number(value: &JsValue) -> u32 {
    value.as_f64().unwrap_or_default() as u32
}

impl Source {
    fn to_js(&self) -> JsValue {
        match self {
            Self::Text(text) => text.into(),
            Self::File(file) => file.into(),
        }
    }

    fn from_js(value: JsValue) -> Self {
        value.dyn_into().map_or_else(|other| Self::Text(text(&other)), Self::File)
    }
}

impl Job {
    pub(super) fn to_js(&self, language: Language) -> JsValue {
        let (name, first, second) = match self {
            Self::Import(source) => ("import", source.to_js(), JsValue::NULL),
            Self::Traffic(scenario) => ("traffic", scenario.into(), JsValue::NULL),
            Self::Export(scenario, format) => ("export", scenario.into(), format.name().into()),
            Self::Compare { before, after } => {
                let side = |(name, source): &(String, Source)| array([name.into(), source.to_js()]);
                ("compare", side(before), side(after))
            }
        };
        array([name.into(), language.tag().into(), first, second])
    }

    pub(super) fn from_js(message: &JsValue) -> (Self, Language) {
        let [name, language, first, second] = parts(message);
        let job = match text(&name).as_str() {
            "import" => Self::Import(Source::from_js(first)),
            "traffic" => Self::Traffic(text(&first)),
            "export" => {
                Self::Export(text(&first), Format::from_name(&text(&second)).unwrap_or(Format::Definitions))
            }
            _ => {
                let [before, after] = [first, second].map(|side| {
                    let [name, source] = parts(&side);
                    (text(&name), Source::from_js(source))
                });
                Self::Compare { before, after }
            }
        };
        (job, Language::from_tag(&text(&language)))
    }
}

impl News {
    pub(super) fn to_js(&self) -> JsValue {
        let texts = |texts: &[String]| list(texts, |text| text.into());
        let row = |row: &Row| array([texts(&row.code), texts(&row.sentences)]);
        let group = |group: &Group| {
            array([(&group.title).into(), (&group.tone).into(), group.count.into(), list(&group.rows, row)])
        };
        match self {
            Self::Progress(done, all) => array(["progress".into(), (*done).into(), (*all).into()]),
            Self::WorkerFailed => array(["worker-failed".into()]),
            Self::Failed(why) => array(["failed".into(), why.into()]),
            Self::Done(report) => array([
                "done".into(),
                (&report.text).into(),
                (&report.summary).into(),
                list(&report.groups, group),
            ]),
        }
    }

    pub(super) fn from_js(message: &JsValue) -> Self {
        fn row(row: &JsValue) -> Row {
            let [code, sentences] = parts(row).map(|texts| items(&texts, text));
            Row { code, sentences }
        }
        fn group(group: &JsValue) -> Group {
            let [title, tone, count, rows] = parts(group);
            Group { title: text(&title), tone: text(&tone), count: number(&count), rows: items(&rows, row) }
        }
        let [name, first, second, third] = parts(message);
        match text(&name).as_str() {
            "progress" => Self::Progress(number(&first), number(&second)),
            "worker-failed" => Self::WorkerFailed,
            "failed" => Self::Failed(text(&first)),
            _ => Self::Done(Report {
                text: text(&first),
                summary: text(&second),
                groups: items(&third, group),
            }),
        }
    }
}
