//! The changes, as text, Markdown or JSON.

use std::collections::BTreeMap;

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
    pub(super) fn new(compared: usize, changes: BTreeMap<Change, Effect>) -> Self {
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
        Self { compared, entries }
    }

    pub fn breaking(&self) -> usize {
        self.entries.iter().filter(|it| it.breaking).count()
    }

    pub fn text(&self) -> String {
        self.by_product(str::to_owned, |entry| match entry.breaking {
            true => format!(
                "  breaking    {} [{}]",
                entry.line(),
                entry.breaks.join(", ")
            ),
            false => format!("  compatible  {}", entry.line()),
        })
    }

    pub fn markdown(&self) -> String {
        let heading = |product: &str| format!("## {}\n", code(product));
        self.by_product(heading, |entry| match entry.breaking {
            true => format!(
                "- **Breaking** ({}): {}",
                entry.breaks.join(", "),
                entry.line()
            ),
            false => format!("- {}", entry.line()),
        })
    }

    pub fn json(&self) -> String {
        let report = json!({
            "version": 1,
            "compared": self.compared,
            "breaking": self.breaking(),
            "changes": self.entries,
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
        lines.push(self.summary());
        lines.join("\n")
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
        let through = match named.is_empty() {
            true => String::new(),
            false => format!(", as used by {}", named.join(", ")),
        };
        format!("{} {}{through}", code(&self.subject), self.message)
    }
}
