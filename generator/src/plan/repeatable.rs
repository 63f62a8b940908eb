//! Whether sending a request twice does no harm.
//!
//! By HTTP's rules a GET is safe to repeat, but some of Infobip's send a message, and others hand out
//! each record only once. The settings list those. A new document may bring more, so a GET that looks
//! like one of them is not retried either, until a setting decides.

use heck::ToKebabCase;
use itertools::{Itertools, chain};

use crate::config::Config;
use crate::matching::Matches;
use crate::model::{Api, Operation};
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

/// A GET that the settings say is not repeatable.
pub struct Unrepeatable<'a> {
    id: &'a str,
    /// Without the version.
    path: String,
    /// The name of its reply's schema.
    reply: Option<&'a str>,
}

pub fn listed<'a>(api: &'a Api, matches: &Matches, config: &'a Config) -> Vec<Unrepeatable<'a>> {
    let present = api.operations.iter().zip(&matches.operations);
    let present = present
        .filter_map(|(own, found)| Some((&own.id, &own.key, found.rules?, reply_name(own, api))));
    // The document may have dropped the old version along with adding the new one.
    let known = config.settings.operations.iter().filter_map(|(id, rules)| {
        Some((id, &config.subjects.operations.get(id)?.route, rules, None))
    });
    let listed = chain(present, known).filter_map(|(id, route, rules, reply)| {
        let path = without_version(route.strip_prefix("GET ")?);
        (rules.repeatable == Some(false)).then_some(Unrepeatable { id, path, reply })
    });
    listed.collect()
}

/// For an operation that no setting decides. An error says why a GET is in doubt.
pub fn infer(operation: &Operation, api: &Api, listed: &[Unrepeatable]) -> Result<bool, String> {
    let Some(why) = resemblance(operation, api, listed) else {
        return Ok(IDEMPOTENT.contains(&&operation.method[..]));
    };
    Err(format!(
        "`{}` is not retried, since it may send or hand out records once: {why}; \
         set this to `true` or `false`",
        operation.key
    ))
}

fn resemblance(operation: &Operation, api: &Api, listed: &[Unrepeatable]) -> Option<String> {
    if operation.method != "GET" || listed.is_empty() {
        return None;
    }
    let says_so = |text: &String| {
        // In kebab case, the words of an id and of Markdown read alike.
        let text = text.to_kebab_case();
        SENDS.contains(&text.split('-').next().unwrap_or_default())
            || TELLING_WORDS.iter().any(|words| text.contains(words))
    };
    let mut texts = operation.summary.iter().chain(&operation.docs.description);
    let path = without_version(&operation.path);
    let ending = path.rsplit('/').next().unwrap_or_default();
    if texts.any(says_so) || says_so(&operation.id) || SENDS.contains(&ending) {
        return Some("its wording says so".into());
    }
    if let Some(other) = listed.iter().find(|other| other.path == path) {
        return Some(format!("its path is like that of `{}`", other.id));
    }
    let alike = (listed.iter()).filter(|other| other.path.rsplit('/').next() == Some(ending));
    if let Err(Some((first, _))) = alike.map(|other| other.id).all_equal_value() {
        return Some(format!("its path ends like that of `{first}`"));
    }
    let reply = reply_name(operation, api)?;
    let other = listed.iter().find(|other| other.reply == Some(reply))?;
    Some(format!("its reply is that of `{}`", other.id))
}

fn reply_name<'a>(operation: &Operation, api: &'a Api) -> Option<&'a str> {
    let reply = operation.replies.iter().find(|own| own.status == "200")?;
    Some(&api.schemas[reply.payload.ty()?.named()?].origin.bare_id)
}
