//! Comparing uses of types, and finding the pairs of named types that stand in the same place.

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexSet;

use super::change::{Breaks, Kind, Place, changed, listed};
use super::operations::Endpoint;
use super::side::Side;
use super::{Differ, Extent};
use crate::model::{Direction, Docs, SchemaId, Ty, Typed};
use crate::text::code;

/// An old schema and a new one that were met in one place.
pub struct Pair {
    old: SchemaId,
    new: SchemaId,
    met: Place,
}

impl Differ<'_> {
    pub(super) fn typed(&mut self, place: &Place, in_code: Breaks, old: &Typed, new: &Typed) {
        self.ty(place, in_code, &old.ty, &new.ty);
        // The limits of another type say nothing about those of this one.
        let mut depth = 0;
        let (mut before, mut after) = (old.ty.non_null(), new.ty.non_null());
        while std::mem::discriminant(before) == std::mem::discriminant(after) {
            depth += 1;
            match (before, after) {
                (Ty::List(old), Ty::List(new)) | (Ty::Map(old), Ty::Map(new)) => {
                    (before, after) = (old.non_null(), new.non_null());
                }
                _ => break,
            }
        }
        self.constraints(place, depth, &old.constraints, &new.constraints);
        if place.direction == Some(Direction::Sent) {
            self.constraints(place, depth, &old.unchecked, &new.unchecked);
        }
    }

    /// `in_code` is what a change of the Rust type breaks at this place.
    pub(super) fn ty(&mut self, place: &Place, in_code: Breaks, old: &Ty, new: &Ty) {
        let (sides, mut breaks, mut kind) = ((self.old, self.new), Breaks::NOTHING, None);
        let (mut before, mut after) = (old, new);
        loop {
            if is_nullable(before) != is_nullable(after) {
                kind = Some(Kind::Nullability);
                breaks = breaks
                    | place.widened().when(is_nullable(after))
                    | place.narrowed().when(is_nullable(before));
            }
            (before, after) = match (before.non_null(), after.non_null()) {
                (Ty::List(old), Ty::List(new)) | (Ty::Map(old), Ty::Map(new)) => (old, new),
                (&Ty::Named(old), &Ty::Named(new)) if self.is_successor(old, new) => {
                    // A name that is gone is reported at the type, and not at each of its uses.
                    let path = self.old.path(old);
                    if self.new.has_path(&path) && !self.new.answers_to(new, &path) {
                        kind = Some(Kind::Type);
                    }
                    self.meet(place, old, new);
                    break;
                }
                (old, new) if old == new && old.named().is_none() => break,
                (old, new) => {
                    kind = Some(Kind::Type);
                    breaks = breaks
                        | place.narrowed().when(!includes(new, sides.0, old))
                        | place.widened().when(!includes(old, sides.1, new));
                    self.lost.extend(old.named());
                    break;
                }
            };
        }
        if let Some(kind) = kind {
            let types = [self.old.spell(old), self.new.spell(new)].map(|ty| Some(code(&ty)));
            self.note(place, kind, breaks | in_code, changed("type", types));
        }
    }

    /// Whether a program that used the type of `old` can use that of `new`, at most under another
    /// name, so that their members are worth comparing.
    fn is_successor(&self, old: SchemaId, new: SchemaId) -> bool {
        let (before, after) = (self.old.schema(old), self.new.schema(new));
        let path = self.old.path(old);
        let is_renamed = !self.new.has_path(&path) && !self.old.has_path(&self.new.path(new));
        self.new.answers_to(new, &path)
            || (std::mem::discriminant(&before.kind) == std::mem::discriminant(&after.kind)
                && (is_renamed || before.origin.bare_id == after.origin.bare_id))
    }

    fn meet(&mut self, place: &Place, old: SchemaId, new: SchemaId) {
        if self.seen.insert((old, new, place.direction)) {
            let met = place.clone();
            self.pending.push_back(Pair { old, new, met });
        }
    }

    /// With a queue, since a chain of types can be of any length.
    pub(super) fn follow_types(&mut self) {
        while let Some(Pair { old, new, met }) = self.pending.pop_front() {
            let is_shared = self.old.type_of(old).schemas.len() > 1;
            let place = Place {
                direction: met.direction,
                through: met.start.clone().filter(|_| is_shared),
                start: met.start,
                ..place(self.new, new)
            };
            let before = self::place(self.old, old);
            self.compared.insert(before.subject.clone());
            if !self.new.has_path(&before.subject) {
                let text = format!("is now {}", code(&place.subject));
                self.note(&before, Kind::Renamed, Breaks::CODE, text);
            }
            let (earlier, later) = (self.old.schema(old), self.new.schema(new));
            let [from, to] = [earlier, later].map(|schema| schema.origin.root_name());
            // Of the schemas that a type serves, the walk may meet another than before, which is no renaming.
            let was_earlier =
                self.new.schemas[new.0].earlier_id.as_ref() == Some(&earlier.origin.id);
            if from != to && was_earlier && !earlier.origin.is_inline() && !later.origin.is_inline()
            {
                let [from, to] = [from, to].map(code);
                let text = format!("keeps its name; the document's {from} is now {to}");
                self.note(&place, Kind::Renamed, Breaks::NOTHING, text);
            }
            self.docs(&place, &earlier.docs, &later.docs);
            self.members(&place, old, new);
        }
    }

    /// The types that the walk lost track of, since something on the way to them changed its shape.
    /// Then those that no operation uses, since a program can name them all the same.
    pub(super) fn unmet_types(&mut self, kept: &[[Endpoint; 2]], extent: Extent) {
        for direction in [Some(Direction::Sent), Some(Direction::Received), None] {
            let (old, new) = (self.old, self.new);
            let [before, after] = [(old, 0), (new, 1)].map(|(side, at)| {
                let endpoints = kept.iter().map(|pair| pair[at].operation);
                match (direction, extent) {
                    (Some(direction), _) => side.travelling(endpoints, direction),
                    (None, Extent::Everything) => side.api.schemas.ids().collect(),
                    (None, Extent::SharedOperations) => IndexSet::new(),
                }
            });
            let is_met = |(.., way): &&(_, _, _)| direction.is_none() || *way == direction;
            let met: HashSet<_> = self.seen.iter().filter(is_met).map(|pair| pair.0).collect();
            let by_path: HashMap<_, _> = after.iter().map(|&id| (new.path(id), id)).collect();
            let earlier = |&id: &SchemaId| Some((new.schemas[id.0].earlier_id.as_ref()?, id));
            let by_id: HashMap<_, _> = after.iter().filter_map(earlier).collect();
            for id in before.into_iter().filter(|id| !met.contains(id)) {
                let path = old.path(id);
                let successor = by_id.get(&old.schema(id).origin.id);
                let successor = successor.filter(|later| new.path(**later) == path);
                let is_alone = old.type_of(id).schemas.len() == 1;
                if let Some(&successor) = successor.or(by_path.get(&path).filter(|_| is_alone)) {
                    let mut place = place(old, id);
                    place.direction = direction;
                    self.meet(&place, id, successor);
                }
            }
            self.follow_types();
        }
    }

    /// The paths of the old types whose going another change accounts for.
    pub(super) fn lost_types(&self) -> HashSet<String> {
        let lost = self.old.api.schemas.reachable(self.lost.iter().copied());
        lost.into_iter().map(|id| self.old.path(id)).collect()
    }

    /// What the docs hold besides wording.
    pub(super) fn docs(&mut self, place: &Place, old: &Docs, new: &Docs) {
        let marks = |docs: &Docs| {
            [
                (Kind::Nullability, "nullable", docs.null_is_none),
                (Kind::Deprecation, "deprecated", docs.deprecated),
                (Kind::Behaviour, "in early access", docs.early_access),
            ]
        };
        for ((.., was), (kind, mark, is)) in marks(old).into_iter().zip(marks(new)) {
            if was != is {
                let text = format!("is {} {mark}", if is { "now" } else { "no longer" });
                self.note(place, kind, Breaks::NOTHING, text);
            }
        }
        // As values, since the order of an object's keys means nothing.
        let default = |docs: &Docs| docs.default.as_deref()?.parse::<serde_json::Value>().ok();
        if default(old) != default(new) {
            let values = [old, new].map(|docs| docs.default.as_deref().map(code));
            self.compare(place, Kind::Default, Breaks::NOTHING, "default", values);
        }
        let [before, after]: [BTreeSet<_>; 2] =
            [old, new].map(|docs| docs.values.iter().cloned().collect());
        let is_narrower = !after.is_empty() && (before.is_empty() || !before.is_subset(&after));
        let breaks = place.narrowed().when(is_narrower);
        let values = [before, after].map(|values| listed(values, ", ").map(|text| code(&text)));
        self.compare(place, Kind::Limit, breaks, "list of values", values);
    }
}

fn place(side: &Side, schema: SchemaId) -> Place {
    let product = side.product(side.type_of(schema).module);
    Place::new(&product, &side.path(schema))
}

fn is_nullable(ty: &Ty) -> bool {
    matches!(ty, Ty::Nullable(_))
}

/// Whether every value of `narrow`, a type of `side`, is one of `wide` on the wire.
fn includes(wide: &Ty, side: &Side, narrow: &Ty) -> bool {
    match wide {
        Ty::Json => true,
        Ty::Float | Ty::Decimal => matches!(narrow, Ty::Int | Ty::UInt),
        Ty::String => {
            matches!(narrow, Ty::Base64 | Ty::Timestamp | Ty::Date)
                || side.api.schemas.is_text(narrow)
        }
        _ => false,
    }
}
