//! Warren's page: one stage, and the shells around it.
