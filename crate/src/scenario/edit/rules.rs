//! Renames or removes a vhost, user, policy or upstream wherever the text names it.

use super::Rewrite;
use crate::scenario::diagnostic::Fault;
use crate::scenario::{Kind, Literal, Statement};

pub fn rename(rewrite: &mut Rewrite, line: usize, to: &str) -> Result<(), Fault> {
    let rule = rewrite.statement(line)?.clone();
    for (other, statement) in rewrite.document.statements() {
        for field in fields_naming(statement, &rule) {
            rewrite.statement(other)?.set(field, Some(Literal::text(to)));
        }
    }
    rewrite.statement(line)?.set("name", Some(Literal::text(to)));
    Ok(())
}

pub fn remove(rewrite: &mut Rewrite, line: usize) -> Result<(), Fault> {
    let document = rewrite.document;
    let mut removed = vec![(line, rewrite.statement(line)?.clone())];
    rewrite.remove(line);
    while let Some((line, rule)) = removed.pop() {
        // A policy that is set more than once lives on in its other lines.
        let sets_it = |(other, statement)| other != line && fields_naming(statement, &rule) == ["name"];
        if rule.kind == Kind::Policy && document.statements().any(sets_it) {
            continue;
        }
        for (other, statement) in document.statements() {
            let Some(field) = fields_naming(statement, &rule).pop() else { continue };
            let Ok(changed) = rewrite.statement(other) else { continue };
            changed.set(field, None);
            if rule.kind == Kind::User || (rule.kind == Kind::Upstream && defines_something(changed)) {
                continue;
            }
            rewrite.remove(other);
            // What is in a removed vhost has all gone already.
            if matches!(statement.kind, Kind::Upstream | Kind::Policy)
                && (rule.kind, field) != (Kind::Vhost, "vhost")
            {
                removed.push((other, statement.clone()));
            }
        }
    }
    Ok(())
}

fn defines_something(policy: &Statement) -> bool {
    let mut fields = policy.kind.fields().iter();
    fields.any(|field| {
        (field.argument.is_some() || field.name == "definition") && policy.get(field.name).is_some()
    })
}

fn fields_naming(statement: &Statement, rule: &Statement) -> Vec<&'static str> {
    let beside = statement.vhost() == rule.vhost();
    let alike = beside && statement.get("operator") == rule.get("operator");
    let fields: &[&'static str] = match (rule.kind, statement.kind) {
        (Kind::Vhost, _) => &["from-vhost", "to-vhost", "vhost"],
        (Kind::User, _) if beside => &["user"],
        (Kind::Upstream, Kind::Policy) if beside => &["upstream"],
        (Kind::Policy, Kind::Policy) if alike => &["name"],
        (Kind::Policy, Kind::ClearPolicy) if alike => &["policy"],
        _ => &[],
    };
    let value = |field| statement.text(field).or_else(|| statement.kind.field(field)?.default);
    let is_about_all = matches!(statement.kind, Kind::Note | Kind::Expect) && statement.get("node").is_none();
    let names_rule = |field: &&'static str| {
        !is_about_all && value(field).is_some_and(|name| Some(name) == rule.text("name"))
    };
    fields.iter().copied().filter(names_rule).collect()
}
