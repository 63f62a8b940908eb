//! What a crate's users will notice when one document takes the place of another.
//!
//! Both documents are analysed as for a crate, the new one with the lock that the old one leaves.
//! The walk starts at the operations, so it knows which way each value travels. `safeguards` and
//! `remainder` then report what it has not explained. Tests read the printed crates, to prove the two
//! guarantees of `docs/upgrading.md`.

mod change;
mod constraints;
mod inputs;
mod members;
mod operations;
mod remainder;
mod report;
mod safeguards;
mod side;
mod surface;
mod types;

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;

pub use self::change::Breaks;
use self::change::{Change, Kind, Place, Values, changed};
pub use self::report::Report;
use self::side::Side;
use crate::diagnostic::{Diagnostic, Error};
use crate::manifest;
use crate::model::{Direction, SchemaId, Typed};
use crate::pipeline::{Inputs, Lowered};
use crate::text::code;

/// Unless it `is_whole`, only the endpoints that both have are compared, with their types.
///
/// Names start from the manifest that `old` has, if any. Each document has its own list of `warnings`.
pub fn compare(
    old: &Inputs,
    new: &Inputs,
    is_whole: bool,
    [old_warnings, warnings]: [&mut Vec<Diagnostic>; 2],
) -> Result<Report, Error> {
    let lock = old.read_lock()?;
    let old = Lowered::read(old, &lock, old_warnings)?;
    let old = Side::new(old.sdk(&lock, None, old_warnings)?);
    let lock = manifest::record(&old, lock);
    let new = Lowered::read(new, &lock, warnings)?;
    let new = Side::new(new.sdk(&lock, None, warnings)?);

    let mut differ = Differ {
        old: &old,
        new: &new,
        is_whole,
        changes: BTreeMap::new(),
        met: IndexMap::new(),
        lost: Vec::new(),
        compared: HashSet::new(),
    };
    differ.service();
    let kept = differ.endpoints(&lock);
    differ.types(&kept);
    differ.safeguards();
    differ.remainder();
    Ok(Report {
        compared: kept[0].len(),
        changes: differ.changes.into_values().collect(),
        version: old.version().into(),
    })
}

struct Differ<'a> {
    old: &'a Side<'a>,
    new: &'a Side<'a>,
    is_whole: bool,
    /// By subject, part, kind and text, which is the order of a report.
    changes: BTreeMap<(String, Option<String>, Kind, String), Change>,
    /// Each old and new schema that stand in one place, with the operation that first led there.
    met: IndexMap<(SchemaId, SchemaId, Option<Direction>), Option<String>>,
    /// Old schemas whose use was reported as removed or replaced, so that their own going is no news.
    lost: Vec<SchemaId>,
    /// The methods and types that the walk found on both sides.
    compared: HashSet<String>,
}

impl Differ<'_> {
    /// A change that is met again, by another way or in the other direction, is still one.
    fn note(&mut self, place: &Place, kind: Kind, breaks: Breaks, text: &str) {
        let (subject, part) = (place.subject.clone(), place.part.clone());
        let message = (part.as_ref()).map_or(text.into(), |part| format!("{part}: {text}"));
        let entry = self.changes.entry((subject, part, kind, text.into()));
        let change = entry.or_insert_with(|| Change {
            product: place.product.clone(),
            subject: place.subject.clone(),
            kind,
            message,
            breaks,
            through: [].into(),
        });
        change.breaks |= breaks;
        (change.through).extend(place.start.clone().filter(|_| place.is_shared));
    }

    /// Notes that `what` has another value than before, if it has. Either value may be absent.
    fn compare(&mut self, place: &Place, kind: Kind, breaks: Breaks, what: &str, values: Values) {
        if values[0] != values[1] {
            self.note(place, kind, breaks, &changed(what, values));
        }
    }

    /// Notes that `claim` has become true or false, if it has. It has a `{}` for "now" or "no longer".
    fn switched(&mut self, place: &Place, kind: Kind, breaks: Breaks, claim: &str, is: [bool; 2]) {
        if is[0] != is[1] {
            let when = if is[1] { "now" } else { "no longer" };
            self.note(place, kind, breaks, &claim.replacen("{}", when, 1));
        }
    }

    /// Notes that a parameter, a body or a field is gone, and with it a use of its type.
    fn removed(&mut self, place: &Place, in_code: Breaks, value: &Typed) {
        self.note(place, Kind::Removed, in_code | place.replaced(), "removed");
        self.lost.extend(value.ty.named());
    }

    fn renamed(&mut self, place: &Place, breaks: Breaks, name: &str) {
        let text = format!("is now {}", code(name));
        self.note(place, Kind::Renamed, breaks, &text);
    }

    /// Notes something new that no existing program is affected by.
    fn added(&mut self, place: &Place, detail: &str) {
        let text = format!("added{detail}");
        self.note(place, Kind::Added, Breaks::NOTHING, &text);
    }
}
