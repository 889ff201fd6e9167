//! Reads a script into an [`Item`]. Each line belongs to the nearest heading above it.

use super::each::Each;
use super::{Activity, Genre, Goal, Item, Scene, Step, Text, Trial, words};
use crate::broker::MessageId;
use crate::scenario::{
    AnswerKind, Claim, Diagnostic, Document, Expectation, FieldName, Kind, Script, ScriptLine, Statement,
    units,
};
use crate::text::Phrase;
use crate::time::Micros;

const MAX_STATEMENTS: usize = 2_000;
/// The limit on steps, fixes and wrong fixes. Each costs a copy of the scene and a run in the audit.
const MAX_TRIALS: usize = 64;
/// The limit on goals that have lines of their own. Each costs another run after every edit.
const MAX_PROBING: usize = 4;

/// A problem and a hint.
type Mistake = (Phrase, Phrase);

impl Item {
    /// Fails at the first mistake, in the text or in the order of its lines.
    pub fn read(document: &Document) -> Result<Self, Diagnostic> {
        let located = |line, (problem, hint): Mistake| document.diagnostic(line, problem, hint);
        let scenario = document.checked().map_err(Clone::clone)?;
        let Some((script, (heading, lines))) =
            document.script().and_then(|script| Some((script, script.lines.split_first()?)))
        else {
            return Err(located(1, (words::no_script(), words::add_like(Kind::Lesson.example()))));
        };
        let trials = lines.iter().filter(|line| {
            matches!(line.statement.kind, Kind::Step | Kind::Predict | Kind::Task | Kind::Fix | Kind::Wrong)
        });
        if document.statements().count() + lines.len() > MAX_STATEMENTS || trials.count() > MAX_TRIALS {
            return Err(located(heading.number, (words::too_long(), words::split_it(MAX_STATEMENTS))));
        }

        let mut scene = Scene::default();
        let shown = document.statements().filter(|(_, statement)| statement.kind != Kind::Expect);
        shown.for_each(|(_, statement)| scene.add(statement));
        let genre = match heading.statement.kind {
            Kind::Incident => Genre::Incident,
            Kind::Myth => Genre::Myth,
            _ => Genre::Lesson,
        };
        let opening =
            Trial { line: heading.number, scene: scene.clone(), claims: scenario.expectations.clone() };
        let item = Self {
            genre,
            title: text(&heading.statement),
            summary: Text::default(),
            truth: heading.statement.keyword(FieldName::Verdict),
            opening,
            steps: Vec::new(),
        };
        let mut reader = Reader { script, item, lasting: scene, section: Kind::Lesson, last: Kind::Lesson };
        for line in lines {
            reader.read(line).map_err(|mistake| located(line.number, mistake))?;
            reader.last = line.statement.kind;
        }
        for step in &mut reader.item.steps {
            if step.moment() < Some(step.from) {
                step.from = 0;
            }
            check_complete(step).map_err(|mistake| located(step.start.line, mistake))?;
        }
        Ok(reader.item)
    }
}

struct Reader<'a> {
    script: &'a Script,
    item: Item,
    /// What the next step starts from: all changes so far, less each step's own timed lines.
    lasting: Scene,
    /// The heading that claims and changes now belong to.
    section: Kind,
    last: Kind,
}

impl Reader<'_> {
    fn read(&mut self, line: &ScriptLine) -> Result<(), Mistake> {
        let ScriptLine { number, removes, statement } = line;
        let kind = statement.kind;
        let misplaced = |below: &str| (words::misplaced(kind.keyword()), words::put_below(below));
        match kind {
            _ if *removes && (kind.is_script() || kind == Kind::Expect) => {
                return Err((words::nothing_to_remove(), words::copy_the_line()));
            }
            Kind::Lesson | Kind::Incident | Kind::Myth => {
                return Err((words::misplaced(kind.keyword()), words::one_item()));
            }
            Kind::Summary => self.item.summary = text(statement),
            Kind::Chinese => {
                let translated =
                    self.last_text().ok_or_else(|| misplaced("step, predict, task, goal, hint, because"))?;
                translated.chinese = Some(text(statement).original);
            }
            Kind::Step | Kind::Predict | Kind::Task => self.begin_step(statement, *number),
            _ => {
                let step = self.item.steps.last_mut().ok_or_else(|| misplaced("step, predict, task"))?;
                let trial = || Trial { line: *number, scene: step.start.scene.clone(), claims: Vec::new() };
                match kind {
                    Kind::Goal | Kind::Lock | Kind::Fix | Kind::Wrong if step.activity != Activity::Task => {
                        return Err(misplaced("task"));
                    }
                    Kind::Hint => step.hints.push(text(statement)),
                    Kind::Because => step.because = Some(text(statement)),
                    Kind::Goal => step.goals.push(Goal { text: text(statement), ..Goal::default() }),
                    Kind::Lock => step.locks.push(statement.clone()),
                    Kind::Fix => step.fixes.push(trial()),
                    Kind::Wrong => step.wrongs.push(trial()),
                    Kind::Expect => {
                        claims(step, self.section).extend(self.script.expectation(*number).cloned())
                    }
                    _ if kind == Kind::Each || self.section == Kind::Goal => {
                        match step.goals.last_mut().filter(|_| self.section == Kind::Goal) {
                            None => return Err(misplaced("goal")),
                            Some(_) if *removes => return Err(misplaced("task, fix, wrong")),
                            Some(goal) if kind == Kind::Each => goal.fates.push(Each::read(statement)),
                            Some(goal) => goal.probes.push(statement.clone()),
                        }
                    }
                    _ => {
                        let is_inherited = self.section == Kind::Step
                            || (self.section == Kind::Fix && step.fixes.len() == 1);
                        if is_inherited && (*removes || !statement.has(FieldName::At)) {
                            change(&mut self.lasting, line);
                        }
                        // The reader has not seen the past of this scene.
                        if statement.kind != Kind::Note && time_of(statement) <= Some(step.from) {
                            step.from = 0;
                        }
                        if !change(&mut current_trial(step, self.section).scene, line) {
                            return Err((words::nothing_to_remove(), words::copy_the_line()));
                        }
                    }
                }
                if matches!(kind, Kind::Goal | Kind::Fix | Kind::Wrong) {
                    self.section = kind;
                }
            }
        }
        Ok(())
    }

    fn begin_step(&mut self, statement: &Statement, line: usize) {
        if statement.is_on(FieldName::Fresh) {
            self.lasting = self.item.opening.scene.emptied();
        }
        let at = time_of(statement);
        let (from, scene) = match self.run_to_go_on_with(statement) {
            Some((moment, scene)) => (moment, scene.clone()),
            None => (0, self.lasting.clone()),
        };
        self.section = Kind::Step;
        self.item.steps.push(Step {
            activity: match statement.kind {
                Kind::Task => Activity::Task,
                Kind::Predict if statement.keyword(FieldName::Answer) == Some(AnswerKind::Queues) => {
                    Activity::PredictQueues
                }
                Kind::Predict => Activity::PredictNumber,
                _ => Activity::Watch,
            },
            text: text(statement),
            pointed: statement.node(),
            message: statement.text(FieldName::Message).and_then(units::parse_count).map(MessageId),
            knobs: statement.text(FieldName::Knobs).unwrap_or_default().to_owned(),
            shows_code: statement.has(FieldName::Show),
            at,
            from,
            speed: statement.text(FieldName::Speed).and_then(|speed| speed.parse().ok()).unwrap_or(1),
            start: Trial { line, scene, claims: Vec::new() },
            hints: Vec::new(),
            because: None,
            goals: Vec::new(),
            fixes: Vec::new(),
            wrongs: Vec::new(),
            locks: Vec::new(),
        });
    }

    /// The moment and the scene of the last step, if the step that `next` begins shares its run.
    fn run_to_go_on_with(&self, next: &Statement) -> Option<(Micros, &Scene)> {
        let last = self.item.steps.last().filter(|_| !next.is_on(FieldName::Fresh))?;
        let is_timed = next.has(FieldName::At) || (next.kind == Kind::Predict && last.at.is_some());
        Some((last.moment().filter(|_| is_timed)?, &last.start.scene))
    }

    /// The text on the line above, if it has one.
    fn last_text(&mut self) -> Option<&mut Text> {
        let step = self.item.steps.last_mut();
        match self.last {
            Kind::Lesson => Some(&mut self.item.title),
            Kind::Summary => Some(&mut self.item.summary),
            Kind::Step | Kind::Predict | Kind::Task => Some(&mut step?.text),
            Kind::Goal => Some(&mut step?.goals.last_mut()?.text),
            Kind::Hint => step?.hints.last_mut(),
            Kind::Because => step?.because.as_mut(),
            _ => None,
        }
    }
}

fn time_of(statement: &Statement) -> Option<Micros> {
    units::parse_duration(statement.text(FieldName::At)?)
}

fn text(statement: &Statement) -> Text {
    Text { original: statement.text(FieldName::Text).unwrap_or_default().to_owned(), chinese: None }
}

/// Applies a script line to `scene`. Returns false if the line removes something that is not there.
fn change(scene: &mut Scene, line: &ScriptLine) -> bool {
    if line.removes {
        return scene.remove(&line.statement);
    }
    scene.add(&line.statement);
    true
}

fn current_trial(step: &mut Step, section: Kind) -> &mut Trial {
    match section {
        Kind::Fix => step.fixes.last_mut(),
        Kind::Wrong => step.wrongs.last_mut(),
        _ => None,
    }
    .unwrap_or(&mut step.start)
}

fn claims(step: &mut Step, section: Kind) -> &mut Vec<Expectation> {
    match step.goals.len() {
        goals @ 1.. if section == Kind::Goal => &mut step.goals[goals - 1].claims,
        _ => &mut current_trial(step, section).claims,
    }
}

fn check_complete(step: &Step) -> Result<(), Mistake> {
    let first = step.start.claims.first().and_then(|expectation| expectation.claims.first());
    let (kind, needed) = match step.activity {
        Activity::PredictNumber if !matches!(first, Some(Claim::Count(..))) => (Kind::Predict, Kind::Expect),
        Activity::PredictQueues if first.is_none() => (Kind::Predict, Kind::Expect),
        Activity::Task if step.goals.is_empty() => (Kind::Task, Kind::Goal),
        Activity::Task if step.goals.iter().any(|goal| goal.claims.is_empty() && goal.fates.is_empty()) => {
            (Kind::Goal, Kind::Expect)
        }
        Activity::Task if step.goals.iter().filter(|goal| !goal.probes.is_empty()).count() > MAX_PROBING => {
            return Err((words::too_many_probes(MAX_PROBING), words::join_goals()));
        }
        _ => return Ok(()),
    };
    Err((words::lacks(kind.keyword(), needed.keyword()), words::add_like(needed.example())))
}
