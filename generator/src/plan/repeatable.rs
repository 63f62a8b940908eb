//! Whether sending a request twice does no harm.
//!
//! By HTTP's rules a GET is safe to repeat, but some of Infobip's send a message, and others hand out
//! each record only once. The settings list those. A new document may bring more, so a GET that looks
//! like one of them is not retried either, until a setting decides.

use heck::ToKebabCase;

use crate::config::Config;
use crate::matching::Matches;
use crate::merge::Merged;
use crate::model::Operation;
use crate::text::without_version;

const IDEMPOTENT: [&str; 7] = ["GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE", "QUERY"];
/// Words that say that an operation hands out a record once, or sends something.
const TELLING_WORDS: [&str; 9] = [
    "only-once",
    "once-only",
    "just-once",
    "exactly-once",
    "one-time-only",
    "method-sends",
    "method-to-send",
    "endpoint-sends",
    "endpoint-to-send",
];
const SENDS: [&str; 4] = ["send", "sends", "resend", "resends"];

/// The GETs that the settings say are not repeatable.
pub struct Unrepeatable<'a> {
    merged: &'a Merged<'a>,
    /// Each one's id, and its path without the version.
    paths: Vec<(&'a str, String)>,
    /// Each one's id, and the name of its reply's schema.
    replies: Vec<(&'a str, String)>,
}

impl<'a> Unrepeatable<'a> {
    pub fn new(merged: &'a Merged, matches: &Matches, config: &'a Config) -> Self {
        let (mut paths, mut replies) = (Vec::new(), Vec::new());
        for (operation, found) in merged.api.operations.iter().zip(&matches.operations) {
            let id = operation.id.as_str();
            let setting = found.rules.and_then(|rules| rules.repeatable);
            if operation.method == "GET" && setting == Some(false) {
                paths.push((id, without_version(&operation.path)));
                replies.extend(reply_name(operation, merged).map(|name| (id, name)));
            }
        }
        // The document may have dropped the old version along with adding the new one.
        for (id, rules) in &config.settings.operations {
            let subject = config.subjects.operations.get(id);
            let path = subject.and_then(|subject| subject.route.strip_prefix("GET "));
            if let (Some(path), Some(false)) = (path, rules.repeatable) {
                paths.push((id, without_version(path)));
            }
        }
        Self {
            merged,
            paths,
            replies,
        }
    }

    /// For an operation that no setting decides. An error says why a GET is in doubt.
    pub fn infer(&self, operation: &Operation) -> Result<bool, String> {
        match self.resemblance(operation) {
            Some(why) => Err(format!(
                "`{}` is not retried, since it may send or hand out records once: {why}; \
                 set this to `true` or `false`",
                operation.key
            )),
            None => Ok(IDEMPOTENT.contains(&&operation.method[..])),
        }
    }

    fn resemblance(&self, operation: &Operation) -> Option<String> {
        if operation.method != "GET" || self.paths.is_empty() {
            return None;
        }
        let texts = operation.summary.iter().chain(&operation.docs.description);
        // In kebab case, the words of an id and of Markdown read alike.
        let mut texts = texts
            .chain([&operation.id])
            .map(|text| text.to_kebab_case());
        let says_so = |text: String| {
            SENDS.contains(&text.split('-').next().unwrap_or_default())
                || TELLING_WORDS.iter().any(|words| text.contains(words))
        };
        let path = without_version(&operation.path);
        if texts.any(says_so) || SENDS.contains(&last_segment(&path)) {
            return Some("its wording says so".into());
        }
        if let Some((id, _)) = self.paths.iter().find(|(_, other)| *other == path) {
            return Some(format!("its path is like that of `{id}`"));
        }
        let mut alike =
            (self.paths.iter()).filter(|(_, other)| last_segment(other) == last_segment(&path));
        if let Some((first, _)) = alike.next()
            && alike.any(|(id, _)| id != first)
        {
            return Some(format!("its path ends like that of `{first}`"));
        }
        let reply = reply_name(operation, self.merged)?;
        let (id, _) = self.replies.iter().find(|(_, other)| *other == reply)?;
        Some(format!("its reply is that of `{id}`"))
    }
}

fn last_segment(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

fn reply_name(operation: &Operation, merged: &Merged) -> Option<String> {
    let mut replies = operation.plain_replies();
    let reply = replies.find(|reply| reply.status == "200")?;
    let id = reply.payload.ty()?.named()?;
    Some(merged.api.schemas[id].origin.bare_id.clone())
}
