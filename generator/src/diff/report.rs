//! The changes, as text, Markdown or JSON.

use std::collections::BTreeMap;

use semver::Version;
use serde::Serialize;
use serde_json::json;

use super::change::{Change, Effect, Kind};
use crate::text::code;

/// Of the operations that lead to a change, a line names only so many.
const MAX_NAMED: usize = 3;

pub struct Report {
    /// How many operations and webhooks are on both sides.
    compared: usize,
    /// By product, and in each the breaking ones first.
    entries: Vec<Entry>,
    /// That of the old crate.
    version: String,
}

#[derive(Serialize)]
struct Entry {
    product: String,
    subject: String,
    kind: Kind,
    breaking: bool,
    breaks: Vec<&'static str>,
    message: String,
    through: Vec<String>,
}

impl Report {
    pub(super) fn new(compared: usize, version: String, changes: BTreeMap<Change, Effect>) -> Self {
        let entries = changes.into_iter().map(|(change, effect)| {
            let breaks = effect.breaks.names();
            Entry {
                product: change.product,
                subject: change.subject,
                kind: change.kind,
                breaking: !breaks.is_empty(),
                breaks,
                message: match change.part {
                    Some(part) => format!("{part}: {}", change.text),
                    None => change.text,
                },
                through: effect.through.into_iter().collect(),
            }
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by(|a, b| (&a.product, !a.breaking).cmp(&(&b.product, !b.breaking)));
        Self {
            compared,
            entries,
            version,
        }
    }

    pub fn breaking(&self) -> usize {
        self.entries.iter().filter(|it| it.breaking).count()
    }

    pub fn text(&self) -> String {
        self.by_product(str::to_owned, |entry| {
            if entry.breaking {
                format!(
                    "  breaking    {} [{}]",
                    entry.line(),
                    entry.breaks.join(", ")
                )
            } else {
                format!("  compatible  {}", entry.line())
            }
        })
    }

    pub fn markdown(&self) -> String {
        let heading = |product: &str| format!("## {}\n", code(product));
        self.by_product(heading, |entry| {
            if entry.breaking {
                format!(
                    "- **Breaking** ({}): {}",
                    entry.breaks.join(", "),
                    entry.line()
                )
            } else {
                format!("- {}", entry.line())
            }
        })
    }

    pub fn json(&self) -> String {
        let report = json!({
            "version": 1,
            "compared": self.compared,
            "breaking": self.breaking(),
            "changes": self.entries,
            "current_version": self.version,
            "next_version": self.next_version(),
        });
        format!("{report:#}")
    }

    fn by_product(&self, heading: fn(&str) -> String, line: fn(&Entry) -> String) -> String {
        let mut lines = Vec::new();
        for entries in self.entries.chunk_by(|a, b| a.product == b.product) {
            lines.push(heading(&entries[0].product));
            lines.extend(entries.iter().map(line));
            lines.push(String::new());
        }
        if let Some(next) = self.next_version().filter(|_| !self.entries.is_empty()) {
            lines.push(format!("Next version: {next}, after {}.", self.version));
        }
        lines.push(self.summary());
        lines.join("\n")
    }

    /// To Cargo, the leftmost number that is not zero is the major one.
    fn next_version(&self) -> Option<String> {
        let Version {
            major,
            minor,
            patch,
            pre,
            ..
        } = self.version.parse().ok()?;
        let is_feature = |it: &Entry| !matches!(it.kind, Kind::Limit | Kind::Default | Kind::Rate);
        let next = match (major, minor, self.breaking() > 0) {
            _ if self.entries.is_empty() => return Some(self.version.clone()),
            (1.., _, true) => (major.checked_add(1)?, 0, 0),
            (0, 1.., true) => (0, minor.checked_add(1)?, 0),
            (.., false) if !pre.is_empty() => (major, minor, patch),
            (1.., ..) if self.entries.iter().any(is_feature) => (major, minor.checked_add(1)?, 0),
            _ => (major, minor, patch.checked_add(1)?),
        };
        Some(Version::new(next.0, next.1, next.2).to_string())
    }

    fn summary(&self) -> String {
        let changes = match (self.entries.len(), self.breaking()) {
            (0, _) => "No changes".into(),
            (1, breaking) => format!("1 change, {breaking} breaking"),
            (changes, breaking) => format!("{changes} changes, {breaking} breaking"),
        };
        format!(
            "{changes}. Operations and webhooks on both sides: {}.",
            self.compared
        )
    }
}

impl Entry {
    fn line(&self) -> String {
        let mut named: Vec<_> = self
            .through
            .iter()
            .take(MAX_NAMED)
            .map(|it| code(it))
            .collect();
        named.extend((self.through.len() > MAX_NAMED).then(|| "others".into()));
        let through = if named.is_empty() {
            String::new()
        } else {
            format!(", as used by {}", named.join(", "))
        };
        format!("{} {}{through}", code(&self.subject), self.message)
    }
}
