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

use std::collections::{BTreeMap, HashSet, VecDeque};

pub use self::change::Breaks;
use self::change::{Change, Effect, Kind, Place, Values, changed};
pub use self::report::Report;
use self::side::Side;
use self::types::Pair;
use crate::diagnostic::{Diagnostic, Error};
use crate::manifest;
use crate::model::{Direction, SchemaId, Ty};
use crate::pipeline::{Inputs, Lowered};

/// What is compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Everything,
    /// The operations and webhooks that both documents have, and the types that they use.
    SharedOperations,
}

/// Names start from the manifest that `old` has, if any. Each document has its own list of `warnings`.
pub fn compare(
    old: &Inputs,
    new: &Inputs,
    extent: Extent,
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
        changes: BTreeMap::new(),
        pending: VecDeque::new(),
        seen: HashSet::new(),
        lost: Vec::new(),
        compared: HashSet::new(),
    };
    differ.service();
    let kept = differ.endpoints(extent);
    differ.follow_types();
    differ.unmet_types(&kept, extent);
    differ.safeguards();
    differ.remainder(extent);
    let version = old.package.version().to_owned();
    Ok(Report::new(kept.len(), version, differ.changes))
}

struct Differ<'a> {
    old: &'a Side<'a>,
    new: &'a Side<'a>,
    changes: BTreeMap<Change, Effect>,
    pending: VecDeque<Pair>,
    seen: HashSet<(SchemaId, SchemaId, Option<Direction>)>,
    /// Old schemas whose use was reported as removed or replaced, so that their own going is no news.
    lost: Vec<SchemaId>,
    /// The methods and types that the walk found on both sides.
    compared: HashSet<String>,
}

impl Differ<'_> {
    /// A change that is met again, by another way or in the other direction, is still one.
    fn note(&mut self, place: &Place, kind: Kind, breaks: Breaks, text: impl Into<String>) {
        let change = Change {
            product: place.product.clone(),
            subject: place.subject.clone(),
            part: place.part.clone(),
            kind,
            text: text.into(),
        };
        let effect = self.changes.entry(change).or_default();
        effect.breaks = effect.breaks | breaks;
        effect.through.extend(place.through.clone());
    }

    /// Notes that `what` has another value than before, if it has. Either value may be absent.
    fn compare(&mut self, place: &Place, kind: Kind, breaks: Breaks, what: &str, values: Values) {
        if values[0] != values[1] {
            self.note(place, kind, breaks, changed(what, values));
        }
    }

    /// Notes that something is gone, and with it a use of the type `ty`.
    fn removed(&mut self, place: &Place, breaks: Breaks, ty: Option<&Ty>) {
        self.note(place, Kind::Removed, breaks, "removed");
        self.lost.extend(ty.and_then(Ty::named));
    }

    /// Notes something new that no existing program is affected by.
    fn added(&mut self, place: &Place, detail: &str) {
        let text = format!("added{detail}");
        self.note(place, Kind::Added, Breaks::NOTHING, text);
    }
}
