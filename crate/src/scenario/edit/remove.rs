//! Removes a node or a rule, its name from other lines, and the lines that mean nothing without it.

use super::Rewrite;
use super::fields::{clear_dead_lettering, remove_item};
use crate::scenario::references::{Name, Namespace, Reference, Role};
use crate::scenario::{Field, FieldName, Kind, Statement};

pub fn remove(rewrite: &mut Rewrite, name: &Name) {
    let document = rewrite.document;
    let is_namesake =
        |other: Name| (other.namespace, &other.text) == (name.namespace, &name.text) && other != *name;
    let has_namesake = document.above_script().filter_map(|(_, line)| line.declared_name()).any(is_namesake);
    let is_meant = |found: &Reference| found.may_be(name) && (found.vhost.is_some() || !has_namesake);
    for (line, statement) in document.until_fresh_scene() {
        for Reference { role, field, .. } in statement.references().into_iter().filter(is_meant) {
            match (role, field) {
                // Everything in a removed vhost is removed in this same pass.
                (Role::Subject, _)
                    if name.namespace == Namespace::Vhost && statement.vhost() == name.text =>
                {
                    rewrite.remove(line)
                }
                (Role::Subject, _) => remove_line(rewrite, line),
                (Role::Declaration, _) => rewrite.remove(line),
                (Role::Target | Role::Key { .. }, Some(field)) => {
                    let Some(changed) = rewrite.written(line) else { continue };
                    take_out(changed, field, role, &name.text);
                    if changed.kind == Kind::Policy && !defines_something(changed) {
                        remove_line(rewrite, line);
                    }
                }
                _ => {}
            }
        }
    }
}

/// Also removes what the line declares, unless another line does too, as those of a policy may.
pub fn remove_line(rewrite: &mut Rewrite, line: usize) {
    let declared = rewrite.current(line).and_then(Statement::declared_name);
    rewrite.remove(line);
    let Some(name) = declared else { return };
    let mut left = rewrite.document.statements().filter_map(|(other, _)| rewrite.current(other));
    if !left.any(|other| other.declared_name().as_ref() == Some(&name)) {
        drop(left);
        remove(rewrite, &name);
    }
}

fn take_out(statement: &mut Statement, field: &Field, role: Role, name: &str) {
    match field.name {
        FieldName::Dlx | FieldName::DlxKey => clear_dead_lettering(statement),
        // Keys that name the removed queue stay, so the user sees those messages being dropped.
        _ if role != Role::Target => {}
        FieldName::Node | FieldName::Vhost => {
            [FieldName::Node, FieldName::Vhost].into_iter().for_each(|field| statement.unset(field))
        }
        _ if field.argument.is_some() => statement.unset(field.name),
        _ => remove_item(statement, field.name, name),
    }
}

fn defines_something(policy: &Statement) -> bool {
    let mut fields = policy.kind.fields().iter();
    fields.any(|field| {
        (field.argument.is_some() || field.name == FieldName::Definition) && policy.has(field.name)
    })
}
