//! Routes, such as `GET /pets/{id}`.

use itertools::Itertools;

/// A path without its version: `/sms/3/reports` and `/v1/sms/reports` are both `sms/reports`.
pub fn without_version(path: &str) -> String {
    let is_version = |segment: &str| segment.trim_start_matches('v').parse::<f64>().is_ok();
    let is_kept = |segment: &&str| !segment.is_empty() && !is_version(segment);
    path.split('/').filter(is_kept).join("/")
}

/// A path or key with `{}` for each placeholder, whose name is not sent.
pub fn without_placeholders(path: &str) -> String {
    let after_name = |piece| str::split_once(piece, '}').map_or(piece, |(_, rest)| rest);
    path.split('{').map(after_name).join("{}")
}
