//! The scenario that a step shows, without the lines that would give its answer away.

use std::fmt::{self, Write};

use crate::scenario::{Document, FieldName, Kind, Place, Statement};

/// A scene's statements, sorted by kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene(Vec<Statement>);

impl Scene {
    pub fn statements(&self) -> &[Statement] {
        &self.0
    }

    pub fn document(&self) -> Document {
        Document::parse(self.to_string())
    }

    /// A scene with nothing in it, on the same version of RabbitMQ.
    pub(super) fn emptied(&self) -> Self {
        Self(self.0.iter().filter(|statement| statement.kind == Kind::Rabbitmq).cloned().collect())
    }

    /// A declaration takes the place of one with its name.
    pub(super) fn add(&mut self, statement: &Statement) {
        if let Some(index) = self.position(statement).filter(|_| !statement.has(FieldName::At)) {
            self.0[index] = statement.clone();
            return;
        }
        let index = self.0.partition_point(|other| rank(other) <= rank(statement));
        self.0.insert(index, statement.clone());
    }

    /// Returns false if there is no such line.
    pub(super) fn remove(&mut self, statement: &Statement) -> bool {
        self.position(statement).map(|index| self.0.remove(index)).is_some()
    }

    fn position(&self, wanted: &Statement) -> Option<usize> {
        self.0.iter().position(|other| is_same_line(other, wanted))
    }
}

fn is_same_line(a: &Statement, b: &Statement) -> bool {
    let agree = |field: FieldName| a.get(field) == b.get(field);
    a.kind == b.kind
        && match a.kind {
            Kind::Title | Kind::Rabbitmq | Kind::Seed => true,
            Kind::Pin => agree(FieldName::Node) && a.vhost() == b.vhost(),
            _ if a.has(FieldName::Name) => {
                a.text(FieldName::Name) == b.text(FieldName::Name)
                    && a.vhost() == b.vhost()
                    && agree(FieldName::At)
                    && agree(FieldName::Operator)
            }
            kind => kind.fields().iter().all(|field| match (a.text(field.name), b.text(field.name)) {
                (Some(a), Some(b)) if field.place != Place::Time => a == b,
                _ => agree(field.name),
            }),
        }
}

/// Timed lines keep their order, which matters among those of one instant.
fn rank(statement: &Statement) -> u8 {
    (if statement.has(FieldName::At) { Kind::Publish } else { statement.kind }) as u8
}

impl fmt::Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut last = None;
        for statement in &self.0 {
            let paragraph = [Kind::Exchange, Kind::Bind, Kind::Producer, Kind::Publish]
                .partition_point(|first| *first as u8 <= rank(statement));
            if last.replace(paragraph).is_some_and(|last| last != paragraph) {
                out.write_char('\n')?;
            }
            writeln!(out, "{statement}")?;
        }
        Ok(())
    }
}
