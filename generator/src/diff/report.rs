//! The changes, as text, Markdown or JSON.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use semver::Version;
use serde::Serialize;
use serde_json::json;

use super::change::{Breaks, Change, Effect, Kind};
use crate::text::code;

/// A cause names only so many of its places.
const MAX_NAMED: usize = 3;
/// A short report has at most so many breaking causes, of two lines each, and so many compatible ones.
const MAX_BREAKING: usize = 45;
const MAX_COMPATIBLE: usize = 30;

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
    /// What a program must do, if it is breaking.
    action: Option<&'static str>,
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
                action: action(change.kind, effect.breaks),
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

    /// How many changes break any of these `kinds`.
    pub fn breaking(&self, kinds: &[impl AsRef<str>]) -> usize {
        let is_named = |name: &&str| kinds.iter().any(|kind| kind.as_ref() == *name);
        let breaks = |entry: &&Entry| entry.breaks.iter().any(is_named);
        self.entries.iter().filter(breaks).count()
    }

    /// The verdict, then the breaking changes, then the others.
    pub fn text(&self, is_markdown: bool, is_verbose: bool) -> String {
        let mut lines = vec![self.verdict()];
        let sections = [
            ("Breaking", true, MAX_BREAKING),
            ("Compatible", false, MAX_COMPATIBLE),
        ];
        for (title, is_breaking, most) in sections {
            let mut entries: Vec<_> = self.entries.iter().collect();
            entries.retain(|entry| entry.breaking == is_breaking);
            if entries.is_empty() {
                continue;
            }
            // What is new comes before what has only changed, and methods before types.
            entries.sort_by_key(|entry| {
                let is_first = is_breaking || entry.kind == Kind::Added;
                (!is_first, !entry.subject.contains("()."))
            });
            let most = if is_verbose { usize::MAX } else { most };
            let causes = causes(&entries, is_verbose, most);
            let heading = if is_markdown { "## " } else { "" };
            lines.push(format!("\n{heading}{title}\n"));
            let mut last_action = None;
            for cause in causes.iter().take(most) {
                lines.push(format!("- {}", line(cause)));
                let action = cause[0].action.filter(|_| last_action != cause[0].action);
                lines.extend(action.map(|action| format!("  {action}")));
                last_action = cause[0].action;
            }
            let rest: usize = causes.iter().skip(most).map(Vec::len).sum();
            lines
                .extend((rest > 0).then(|| format!("- And {rest} more, which `--verbose` shows.")));
        }
        lines.join("\n")
    }

    pub fn json(&self) -> String {
        let report = json!({
            "version": 1,
            "compared": self.compared,
            "breaking": self.breaking(&Breaks::NAMES),
            "changes": self.entries,
            "current_version": self.version,
            "next_version": self.next_version(),
        });
        format!("{report:#}")
    }

    /// To Cargo, the leftmost number that is not zero is the major one.
    fn next_version(&self) -> Option<String> {
        use Kind::{Default, Limit, Rate, Renamed};
        let current: Version = self.version.parse().ok()?;
        let (major, minor, patch) = (current.major, current.minor, current.patch);
        let is_feature = |entry: &Entry| !matches!(entry.kind, Limit | Default | Rate | Renamed);
        let next = match (major, minor, self.breaking(&Breaks::NAMES) > 0) {
            _ if self.entries.is_empty() => return Some(self.version.clone()),
            (1.., _, true) => (major.checked_add(1)?, 0, 0),
            (0, 1.., true) => (0, minor.checked_add(1)?, 0),
            (.., false) if !current.pre.is_empty() => (major, minor, patch),
            (1.., ..) if self.entries.iter().any(is_feature) => (major, minor.checked_add(1)?, 0),
            _ => (major, minor, patch.checked_add(1)?),
        };
        Some(Version::new(next.0, next.1, next.2).to_string())
    }

    fn verdict(&self) -> String {
        let changes = match (self.entries.len(), self.breaking(&Breaks::NAMES)) {
            (0, _) => "No changes".into(),
            (1, breaking) => format!("1 change, {breaking} breaking"),
            (changes, breaking) => format!("{changes} changes, {breaking} breaking"),
        };
        let next = self.next_version().filter(|_| !self.entries.is_empty());
        let next = next.map(|next| format!("\nNext version: {next}, after {}.", self.version));
        let compared = self.compared;
        format!(
            "{changes}. Operations and webhooks on both sides: {compared}.{}",
            next.unwrap_or_default()
        )
    }
}

impl Entry {
    /// The field or variant that it is about, without its type. A type or a method has none.
    fn member(&self) -> &str {
        let (_, path) = self.subject.split_once("::").unwrap_or_default();
        path.find(['.', ':']).map_or("", |start| &path[start..])
    }

    /// Its message without what differs from one place to the next: all that is in a code span.
    fn outline(&self) -> String {
        let words: Vec<_> = self.message.split('`').step_by(2).collect();
        words.join("…")
    }
}

/// Entries that say the same of the same member are one cause, such as a field of a shared schema that
/// many types have. If that leaves more than `most`, so are those that differ only in their names and types.
fn causes<'a>(entries: &[&'a Entry], is_verbose: bool, most: usize) -> Vec<Vec<&'a Entry>> {
    type Key = fn(&Entry) -> (&str, String);
    let keys: [Key; 4] = [
        |entry| (&entry.subject, entry.message.clone()),
        |entry| (entry.member(), entry.message.clone()),
        |entry| (entry.member(), entry.outline()),
        |entry| ("", entry.outline()),
    ];
    let mut causes = IndexMap::<_, Vec<_>>::new();
    for key in &keys[usize::from(!is_verbose)..] {
        causes.clear();
        for &entry in entries {
            let cause = (key(entry), &entry.breaks);
            causes.entry(cause).or_default().push(entry);
        }
        if causes.len() <= most {
            break;
        }
    }
    causes.into_values().collect()
}

fn line(cause: &[&Entry]) -> String {
    let first = cause[0];
    let mut line = format!("{} {}", code(&first.subject), first.message);
    if let [_, others @ ..] = cause
        && !others.is_empty()
    {
        let is_same = others.iter().all(|other| other.message == first.message);
        let likeness = if is_same { "the same" } else { "the like" };
        let named = first_few(others.iter().map(|other| &other.subject));
        line += &format!("; {likeness} in {} more: {named}", others.len());
    } else if !first.through.is_empty() {
        line += &format!(", as used by {}", first_few(first.through.iter()));
    }
    if first.breaking {
        line += &format!(" [{}]", first.breaks.join(", "));
    }
    line
}

fn first_few<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let rest = (names.len() > MAX_NAMED).then(|| "…".into());
    let named = names.take(MAX_NAMED).map(|name| code(name));
    named.chain(rest).collect::<Vec<_>>().join(", ")
}

fn action(kind: Kind, breaks: Breaks) -> Option<&'static str> {
    let [code, requests, replies] =
        [Breaks::CODE, Breaks::REQUESTS, Breaks::REPLIES].map(|one| breaks.includes(one));
    Some(match kind {
        _ if breaks == Breaks::NOTHING => return None,
        _ if !(code || requests || replies) => {
            "Restore this with a setting or an overlay, or check it yourself."
        }
        Kind::Removed => "Stop using it.",
        Kind::Renamed => "Write the new name.",
        Kind::Added | Kind::Required if requests => "Give it a value.",
        Kind::Optional | Kind::Nullability if replies => "Handle a missing value.",
        Kind::Security => "Check that your credentials are still accepted.",
        Kind::Address | Kind::Encoding if !code => {
            "Deploy the new crate, since the old one sends or reads the old form."
        }
        _ if code => "Adapt the code that makes or reads it.",
        _ if requests => "Check that the values you send are still allowed.",
        _ => "Check the code that reads it.",
    })
}
