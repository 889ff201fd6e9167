//! An export of one vhost runs in `/`, and has to go back to where it came from: a `.*` policy in the real `/`
//! would catch every queue there.

use super::section::{FILE, FORMAT_KEY, NAME_KEY};
use crate::scenario::{DEFAULT_VHOST, Scenario};

pub const ONE_VHOST_FORMAT: &str = "single_virtual_host";
/// What the top level of such an export says about its vhost.
pub const VHOST_KEYS: [&str; 4] = ["metadata", "description", "default_queue_type", "limits"];
/// Older brokers do not write which vhost they exported.
const UNNAMED: &str = "imported";

/// The vhost that `/` stands for, if `scenario` was imported from an export of one vhost.
pub fn original_vhost(scenario: &Scenario) -> Option<&str> {
    let top_level = |key: &str| {
        scenario.kept.iter().filter(|kept| kept.section == FILE).find_map(|kept| kept.entry.text(key))
    };
    let is_from_a_broker = || top_level("rabbit_version").is_some();
    (top_level(FORMAT_KEY)? == ONE_VHOST_FORMAT).then(|| {
        top_level(NAME_KEY).unwrap_or_else(|| if is_from_a_broker() { UNNAMED } else { DEFAULT_VHOST })
    })
}
