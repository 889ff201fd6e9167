use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::broker::{Command, Permission};
use crate::definitions::Section;
use crate::scenario::Kind;

crate::phrases! {
    problem(user) = "There is a permission for {user}, who is not among the file's users.", "文件里有 {user} 的权限，但用户列表中没有这个用户。";
    consequence() = "Loading the file fails there, unless the broker has that user already.", "除非 broker 上已有这个用户，否则加载文件到这里就会失败。";
}

/// A broker comes with this user.
const DEFAULT_USER: &str = "guest";

pub fn check(context: &LintContext, findings: &mut Findings) {
    let listed =
        context.scenario.kept.iter().filter(|kept| Section::from_key(&kept.section) == Some(Section::Users));
    let users: FxHashSet<_> = listed.filter_map(|kept| kept.entry.text("name")).collect();
    // A scenario, or a file with no list of users, leaves them to the broker.
    for rule in context.scenario.rules.iter().filter(|_| !users.is_empty()) {
        if let Command::PermissionSet(Permission { user, vhost, .. }) = &rule.command
            && user != DEFAULT_USER
            && !users.contains(&**user)
        {
            let at = Location::rule(rule.line, Kind::User, vhost, user);
            findings.add_by_cause(user.clone(), Risk, at, problem(shown(user)), consequence());
        }
    }
}
