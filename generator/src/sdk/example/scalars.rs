//! Numbers, text and times that meet their constraints: the document's own, or made-up ones.

use std::sync::LazyLock;

use heck::ToKebabCase;
use regex::Regex;
use serde_json::Value;

use super::pattern::Pattern;
use super::slot::Slot;
use crate::model::{Constraint, Ty};
use crate::text::singular;

/// Longer text, such as a certificate, is replaced unless the schema demands the length.
const LONGEST_TEXT: usize = 120;

pub const HELLO_IN_BASE64: &str = "SGVsbG8=";

/// Text for a format, or for a name that ends in such a word.
const TEXTS: [(&[&str], &str); 17] = [
    (&["email", "idn-email"], "jane@example.com"),
    (&["url", "uri", "iri", "link"], "https://example.com"),
    (&["uuid"], "3f2b8c1e-5d47-4a96-b0c3-7e1d9a6f4b25"),
    (&["phone", "msisdn", "number"], "12025550123"),
    (&["hostname", "host", "domain"], "example.com"),
    (&["ipv4", "ip"], "192.0.2.1"),
    (&["ipv6"], "2001:db8::1"),
    (&["byte", "base64"], HELLO_IN_BASE64),
    (&["hex"], "48 65 6c 6c 6f"),
    (&["from", "sender"], "Bakery"),
    (&["duration"], "PT1H"),
    (&["time"], "09:30:00Z"),
    (&["text", "message", "body", "content"], "Hello!"),
    (&["subject", "title"], "Welcome"),
    (&["language", "locale"], "en"),
    (&["country"], "US"),
    (&["currency"], "EUR"),
];

/// Names whose description says whether they are an email address or a phone number.
const ADDRESSES: [&str; 5] = ["address", "from", "recipient", "sender", "to"];

/// The forms that every `Timestamp` and `Date` parses. The day may still be missing in its month.
static TIME: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    let day = "[12][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])";
    let clock = "([01][0-9]|2[0-3]):[0-5][0-9]";
    let offset = "Z|[+-][01][0-9]:?[0-5][0-9]";
    Regex::new(&format!(
        r"^{day}(T{clock}:[0-5][0-9](\.[0-9]{{1,9}})?({offset})?)?$"
    ))
});

/// The first value that fits, of the given one, the examples, the default and made-up ones. If none
/// does, the best guess. A timestamp that is `null` stands for the present.
pub fn find(ty: &Ty, slot: &Slot) -> Value {
    // The docs have these as JSON text.
    let parse = |text: &String| text.parse::<Value>().ok();
    let listed = slot.docs.iter().flat_map(|docs| &docs.values);
    let listed: Vec<_> = listed.filter_map(parse).collect();
    let default = slot.docs.and_then(|docs| parse(docs.default.as_ref()?));
    let examples = slot.docs.iter().flat_map(|docs| &docs.hints.examples);
    let known = slot.given.into_iter().chain(examples).chain(&default);

    let pattern = |constraint: &Constraint| match constraint {
        Constraint::Pattern(pattern) => Some(Pattern::new(pattern)),
        _ => None,
    };
    let patterns: Vec<_> = slot.constraints.iter().filter_map(pattern).collect();
    let matches = |text: &str| patterns.iter().all(|pattern| pattern.matches(text));
    let fits = |value: &Value| {
        (listed.is_empty() || listed.contains(value))
            && slot.constraints.iter().all(|rule| meets(value, rule))
            && value.as_str().is_none_or(matches)
    };
    let mut known = known.chain(&listed).filter_map(|value| as_type(ty, value));
    known.find(fits).unwrap_or_else(|| {
        let mut guesses = match ty {
            Ty::Bool => vec![true.into()],
            Ty::Int | Ty::UInt | Ty::Float | Ty::Decimal => numbers(ty, slot),
            Ty::Timestamp => vec![Value::Null],
            Ty::Date => vec!["2030-01-15".into()],
            _ => texts(slot, &patterns),
        };
        guesses.swap_remove(guesses.iter().position(fits).unwrap_or(0))
    })
}

/// Examples often have a number where the schema says text, and the reverse.
fn as_type(ty: &Ty, value: &Value) -> Option<Value> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return None,
    };
    let is_time = || TIME.as_ref().is_ok_and(|time| time.is_match(&text));
    match ty {
        Ty::Bool => text.parse::<bool>().ok().map(Into::into),
        Ty::Int => text.parse::<i64>().ok().map(Into::into),
        Ty::UInt => text.parse::<u64>().ok().map(Into::into),
        Ty::Float | Ty::Decimal => text.parse().ok().filter(Value::is_number),
        Ty::Timestamp => (is_time() && text.contains('T')).then(|| text.into()),
        Ty::Date => (is_time() && !text.contains('T')).then(|| text.into()),
        // "string" is what tools write where the author gave no example.
        _ => ((1..=LONGEST_TEXT).contains(&text.len()) && text != "string").then(|| text.into()),
    }
}

fn meets(value: &Value, constraint: &Constraint) -> bool {
    let length = value.as_str().map(|text| text.chars().count() as u64);
    let integer = value.as_number().and_then(|number| number.as_i128());
    let number = value.as_f64();
    match *constraint {
        Constraint::MinLength(least) => length >= Some(least),
        Constraint::MaxLength(most) => length <= Some(most),
        Constraint::Minimum(least) => integer >= Some(least),
        Constraint::Maximum(most) => integer <= Some(most),
        Constraint::AtLeast(least) => number >= Some(least),
        Constraint::AtMost(most) => number <= Some(most),
        Constraint::Above(bound) => number > Some(bound),
        Constraint::Below(bound) => number < Some(bound),
        Constraint::MultipleOf(step) => number.is_some_and(|number| (number / step).fract() == 0.0),
        _ => true,
    }
}

/// A small number, then those at, next to and between the bounds.
fn numbers(ty: &Ty, slot: &Slot) -> Vec<Value> {
    let (mut bounds, mut step) = (Vec::new(), 1.0);
    for constraint in slot.constraints {
        match *constraint {
            Constraint::Minimum(bound) | Constraint::Maximum(bound) => bounds.push(bound as f64),
            Constraint::AtLeast(bound) | Constraint::AtMost(bound) => bounds.push(bound),
            Constraint::Above(bound) | Constraint::Below(bound) => bounds.push(bound),
            Constraint::MultipleOf(multiple) => step = multiple,
            _ => {}
        }
    }
    let middle = bounds.iter().sum::<f64>() / bounds.len() as f64;
    let near = |bound: &f64| [0.0, 1.0, -1.0].map(|by| ((bound / step).ceil() + by) * step);
    let numbers = [1.0].iter().chain(&bounds).flat_map(near).chain([middle]);
    let numbers = numbers.map(|number| (number + slot.index as f64 * step).to_string().into());
    let numbers = numbers.filter_map(|number| as_type(ty, &number));
    numbers.chain([1.into()]).collect()
}

/// Text that suits the format or the name, then what the patterns and the length call for.
fn texts(slot: &Slot, patterns: &[Pattern]) -> Vec<Value> {
    let name = slot.key.to_kebab_case();
    // An item of `itemIds` is one id, and a `domainName` is a domain.
    let one = singular(&name).filter(|_| slot.docs.is_none());
    let name = one.unwrap_or(name).replace("domain-name", "domain");
    let last = name.rsplit('-').next().unwrap_or_default();
    let format = slot.hints.and_then(|hints| hints.format.as_deref());
    let description = slot.description.unwrap_or_default().to_lowercase();
    let is_medium = |word: &&str| ADDRESSES.contains(&last) && description.contains(word);
    let medium = ["email", "phone", "number"].into_iter().find(is_medium);
    let encoding = description.contains("base64").then_some("base64");
    let hints = [format, medium, encoding, Some(last)];
    let suited = |hint| TEXTS.iter().find(|(names, _)| names.contains(&hint));
    let suited = hints.into_iter().flatten().filter_map(suited);
    let mut texts: Vec<_> = suited.map(|(_, text)| text.to_string()).collect();
    let number = match slot.index {
        0 => String::new(),
        index => (index + 1).to_string(),
    };
    texts.retain(|_| number.is_empty() || format.is_some());
    texts.extend([format!("your-{name}{number}"), format!("example{number}")]);

    let least = bounds(slot.constraints).0.clamp(1, 4 * LONGEST_TEXT);
    texts.extend(patterns.iter().flat_map(|pattern| pattern.samples(least)));
    texts.push(format!("{number:x>least$}"));
    texts.into_iter().map(Value::from).collect()
}

/// The least and the most items, properties or characters.
pub fn bounds(constraints: &[Constraint]) -> (usize, usize) {
    use Constraint::{MaxItems, MaxLength, MaxProperties, MinItems, MinLength, MinProperties};
    let (mut least, mut most) = (0, usize::MAX);
    for constraint in constraints {
        match *constraint {
            MinItems(own) | MinProperties(own) | MinLength(own) => least = least.max(own as usize),
            MaxItems(own) | MaxProperties(own) | MaxLength(own) => most = most.min(own as usize),
            _ => {}
        }
    }
    (least, most)
}
