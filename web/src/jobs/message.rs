//! What passes between the page and the worker.

use serde::{Deserialize, Serialize};
use warren::export::Format;
use warren::sweep::SweepPoint;
use warren::time::Micros;
use web_sys::File;

use super::check::CheckResult;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Text(String),
    /// Only the worker reads it.
    File(#[serde(with = "serde_wasm_bindgen::preserve")] File),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Job {
    Import(Source),
    Check(String),
    /// Gives the lines to add to this scenario.
    Traffic(String),
    Export(String, Format),
    /// The report's text is an SVG file, and its summary says what that samples. Times are as in `svg::Options`.
    Picture {
        scenario: String,
        at: Option<Micros>,
        duration: Option<Micros>,
    },
    /// `to` is the name of a version. The report's text is the scenario with the fixes, if there are any.
    Upgrade {
        scenario: String,
        to: String,
    },
    /// Sweeps an option of the statement on `line`. The rest is as people type it.
    Sweep {
        scenario: String,
        line: usize,
        option: String,
        values: String,
        duration: String,
    },
    /// Each side comes with its name for people.
    Compare {
        before: (String, Source),
        after: (String, Source),
    },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum WorkerReply {
    /// The entries that are done, and all of them.
    Progress(u32, u32),
    Failed(String),
    /// The worker could not be downloaded, or died. Another try may work.
    WorkerFailed,
    Done(Report),
    Checked(CheckResult),
    /// The points of a sweep so far, and how many it will have.
    Swept {
        points: Vec<SweepPoint>,
        all: usize,
    },
}

impl WorkerReply {
    /// Whether the job is over.
    pub fn is_last(&self) -> bool {
        match self {
            Self::Progress(..) => false,
            Self::Swept { points, all } => points.len() == *all,
            _ => true,
        }
    }
}

/// Already in the reader's language.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The scenario or the file that the job made.
    pub text: String,
    pub summary: String,
    pub groups: Vec<Group>,
    pub map: Option<ChangeMap>,
}

/// A picture of what a comparison found. Places and shapes are SVG attributes, and each `mark` is a class.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ChangeMap {
    /// Left, top, width and height.
    pub view: [f64; 4],
    /// Whether some of the topology is left out.
    pub is_partial: bool,
    pub nodes: Vec<MapNode>,
    pub edges: Vec<MapEdge>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MapNode {
    pub kind: String,
    pub mark: Option<String>,
    pub outline: String,
    pub at: String,
    pub name: String,
    pub notes: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MapEdge {
    pub mark: Option<String>,
    pub line: String,
    pub arrowhead: String,
    /// Its place and its text.
    pub label: Option<(String, String)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub title: String,
    /// A class of `.report-group`.
    pub tone: String,
    /// How many things it is about, which may be more than it has rows.
    pub count: u32,
    pub rows: Vec<Row>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// Names and keys, as a scenario writes them.
    pub code: Vec<String>,
    pub sentences: Vec<String>,
}
