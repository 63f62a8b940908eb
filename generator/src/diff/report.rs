//! The changes, as text, Markdown or JSON.

use indexmap::IndexMap;
use itertools::Itertools;
use semver::Version;
use serde_json::json;

use super::change::{Breaks, Change, Kind};
use crate::text::code;

/// A cause names only so many of its places.
const MAX_NAMED: usize = 3;
/// A short report has at most so many breaking causes, of two lines each, and so many compatible ones.
const SECTIONS: [(&str, bool, usize); 2] = [("Breaking", true, 45), ("Compatible", false, 30)];

pub struct Report {
    /// How many operations and webhooks are on both sides.
    pub(super) compared: usize,
    /// By subject.
    pub(super) changes: Vec<Change>,
    /// That of the old crate.
    pub(super) version: String,
}

impl Report {
    /// How many changes break any of these `kinds`.
    pub fn breaking(&self, kinds: &[impl AsRef<str>]) -> usize {
        let is_named = |name| kinds.iter().any(|kind| name == kind.as_ref());
        let breaks = |change: &&Change| change.breaks.names().any(is_named);
        self.changes.iter().filter(breaks).count()
    }

    /// The verdict, then the breaking changes, then the others.
    pub fn text(&self, is_markdown: bool, is_verbose: bool) -> String {
        let (mut text, heading) = (self.verdict(), if is_markdown { "## " } else { "" });
        for (title, is_breaking, most) in SECTIONS {
            let changes = (self.changes.iter()).filter(|own| own.is_breaking() == is_breaking);
            // What is new comes before what has only changed, and methods before types.
            let changes = changes.sorted_by_key(|change| {
                let is_first = is_breaking || change.kind == Kind::Added;
                (!is_first, !change.subject.contains("()."), &change.product)
            });
            let most = if is_verbose { usize::MAX } else { most };
            let causes = causes(changes.as_slice(), is_verbose, most);
            if !causes.is_empty() {
                text += &format!("\n\n{heading}{title}\n");
            }
            let mut last_action = None;
            for cause in causes.iter().take(most) {
                text += &format!("\n- {}", line(cause));
                let action = cause[0].action();
                let news = action.filter(|_| action != last_action);
                text.extend(news.map(|action| format!("\n  {action}")));
                last_action = action;
            }
            let rest: usize = causes.iter().skip(most).map(Vec::len).sum();
            if rest > 0 {
                text += &format!("\n- And {rest} more, which `--verbose` shows.");
            }
        }
        text
    }

    /// The changes go by product, and in each the breaking ones come first.
    pub fn json(&self) -> String {
        let changes = (self.changes.iter()).sorted_by_key(|own| (&own.product, !own.is_breaking()));
        let changes = changes.map(|change| {
            json!({
                "product": change.product,
                "subject": change.subject,
                "kind": change.kind,
                "breaking": change.is_breaking(),
                "breaks": change.breaks.names().collect_vec(),
                "message": change.message,
                "action": change.action(),
                "through": change.through,
            })
        });
        let report = json!({
            "version": 1,
            "compared": self.compared,
            "breaking": self.breaking(&Breaks::NAMES),
            "changes": changes.collect_vec(),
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
        let is_feature = |change: &Change| !matches!(change.kind, Limit | Default | Rate | Renamed);
        let next = match (major, minor, self.changes.iter().any(Change::is_breaking)) {
            _ if self.changes.is_empty() => return Some(self.version.clone()),
            (1.., _, true) => (major.checked_add(1)?, 0, 0),
            (0, 1.., true) => (0, minor.checked_add(1)?, 0),
            (.., false) if !current.pre.is_empty() => (major, minor, patch),
            (1.., ..) if self.changes.iter().any(is_feature) => (major, minor.checked_add(1)?, 0),
            _ => (major, minor, patch.checked_add(1)?),
        };
        Some(Version::new(next.0, next.1, next.2).to_string())
    }

    fn verdict(&self) -> String {
        let mut verdict = match (self.changes.len(), self.breaking(&Breaks::NAMES)) {
            (0, _) => "No changes".into(),
            (1, breaking) => format!("1 change, {breaking} breaking"),
            (changes, breaking) => format!("{changes} changes, {breaking} breaking"),
        };
        let compared = self.compared;
        verdict += &format!(". Operations and webhooks on both sides: {compared}.");
        let next = self.next_version().filter(|_| !self.changes.is_empty());
        verdict.extend(next.map(|next| format!("\nNext version: {next}, after {}.", self.version)));
        verdict
    }
}

impl Change {
    fn is_breaking(&self) -> bool {
        !self.breaks.is_empty()
    }

    /// The field or variant that it is about, without its type. A type or a method has none.
    fn member(&self) -> &str {
        let (_, path) = self.subject.split_once("::").unwrap_or_default();
        path.find(['.', ':']).map_or("", |start| &path[start..])
    }

    /// Its message without what differs from one place to the next: all that is in a code span.
    fn outline(&self) -> String {
        self.message.split('`').step_by(2).join("…")
    }

    /// What a program must do, if it is breaking.
    fn action(&self) -> Option<&'static str> {
        let [code, requests, replies] =
            [Breaks::CODE, Breaks::REQUESTS, Breaks::REPLIES].map(|one| self.breaks.contains(one));
        self.is_breaking().then_some(match self.kind {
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
}

/// Changes that say the same of the same member are one cause, such as a field of a shared schema that
/// many types have. If that leaves more than `most`, so are those that differ only in their names and types.
fn causes<'a>(changes: &[&'a Change], is_verbose: bool, most: usize) -> Vec<Vec<&'a Change>> {
    type Key = fn(&Change) -> (&str, String);
    let keys: [Key; 4] = [
        |change| (&change.subject, change.message.clone()),
        |change| (change.member(), change.message.clone()),
        |change| (change.member(), change.outline()),
        |change| ("", change.outline()),
    ];
    let mut causes = IndexMap::<_, Vec<_>>::new();
    for key in &keys[usize::from(!is_verbose)..] {
        causes.clear();
        for &change in changes {
            let cause = causes.entry((key(change), change.breaks));
            cause.or_default().push(change);
        }
        if causes.len() <= most {
            break;
        }
    }
    causes.into_values().collect()
}

fn line(cause: &[&Change]) -> String {
    let (first, others) = (cause[0], &cause[1..]);
    let mut line = format!("{} {}", code(&first.subject), first.message);
    if !others.is_empty() {
        let is_same = others.iter().all(|other| other.message == first.message);
        let likeness = if is_same { "the same" } else { "the like" };
        let named = first_few(others.iter().map(|other| &other.subject));
        line += &format!("; {likeness} in {} more: {named}", others.len());
    } else if !first.through.is_empty() {
        line += &format!(", as used by {}", first_few(first.through.iter()));
    }
    if first.is_breaking() {
        line += &format!(" [{}]", first.breaks.names().join(", "));
    }
    line
}

fn first_few<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let rest = if names.len() > MAX_NAMED { ", …" } else { "" };
    names.take(MAX_NAMED).map(|name| code(name)).join(", ") + rest
}
