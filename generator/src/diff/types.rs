//! Comparing uses of types, and finding the pairs of named types that stand in the same place.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::iter::{successors, zip};
use std::mem::discriminant;

use super::Differ;
use super::change::{Breaks, Kind, Place, changed, listed};
use super::side::Side;
use crate::model::{Direction, Docs, Operation, SchemaId, Ty, Typed};
use crate::text::code;

impl Differ<'_> {
    pub(super) fn typed(&mut self, place: &Place, in_code: Breaks, old: &Typed, new: &Typed) {
        self.ty(place, in_code, &old.ty, &new.ty);
        // The limits of another type say nothing about those of this one.
        let kinds = |ty| levels(ty).map(|level| discriminant(level.non_null()));
        let pairs = zip(kinds(&old.ty), kinds(&new.ty));
        let depth = pairs.take_while(|(old, new)| old == new).count();
        self.constraints(place, depth, [&old.constraints, &new.constraints]);
        if place.direction == Some(Direction::Sent) {
            self.constraints(place, depth, [&old.unchecked, &new.unchecked]);
        }
    }

    /// `in_code` is what a change of the Rust type breaks at this place.
    pub(super) fn ty(&mut self, place: &Place, in_code: Breaks, old: &Ty, new: &Ty) {
        let (mut breaks, mut kind) = (in_code, None);
        for (before, after) in zip(levels(old), levels(new)) {
            let [was_null, is_null] = [before, after].map(|ty| matches!(ty, Ty::Nullable(_)));
            if was_null != is_null {
                kind = Some(Kind::Nullability);
                breaks |= place.widened().when(is_null) | place.narrowed().when(was_null);
            }
            match (before.non_null(), after.non_null()) {
                (Ty::List(_), Ty::List(_)) | (Ty::Map(_), Ty::Map(_)) => {}
                (&Ty::Named(old), &Ty::Named(new)) if self.is_successor(old, new) => {
                    // A name that is gone is reported at the type, and not at each of its uses.
                    let path = self.old.path(old);
                    if self.new.type_at(&path).is_some() && !self.new.answers_to(new, &path) {
                        kind = Some(Kind::Type);
                    }
                    let pair = self.met.entry((old, new, place.direction));
                    pair.or_insert(place.start.clone());
                }
                (old, new) if old == new && old.named().is_none() => {}
                (old, new) => {
                    kind = Some(Kind::Type);
                    breaks |= place.narrowed().when(!includes(new, self.old, old));
                    breaks |= place.widened().when(!includes(old, self.new, new));
                    self.lost.extend(old.named());
                    break;
                }
            }
        }
        if let Some(kind) = kind {
            let types = [self.old.spell(old), self.new.spell(new)].map(|ty| Some(code(&ty)));
            self.note(place, kind, breaks, &changed("type", types));
        }
    }

    /// Whether a program that used the type of `old` can use that of `new`, at most under another
    /// name, so that their members are worth comparing.
    fn is_successor(&self, old: SchemaId, new: SchemaId) -> bool {
        let (before, after) = (&self.old.api.schemas[old], &self.new.api.schemas[new]);
        let (from, to) = (self.old.path(old), self.new.path(new));
        let is_renamed = self.new.type_at(&from).or(self.old.type_at(&to)).is_none();
        self.new.answers_to(new, &from)
            || (discriminant(&before.kind) == discriminant(&after.kind)
                && (is_renamed || before.origin.bare_id == after.origin.bare_id))
    }

    /// Compares the types that the `kept` endpoints lead to. Then those that the walk lost track of,
    /// since something on the way to them changed its shape. Then those that no operation uses, since
    /// a program can name them all the same.
    pub(super) fn types(&mut self, kept: &[Vec<&Operation>; 2]) {
        let (old, new) = (self.old, self.new);
        self.follow_from(0);
        for direction in [Some(Direction::Sent), Some(Direction::Received), None] {
            let [before, after] = [(old, 0), (new, 1)].map(|(side, at)| match direction {
                Some(direction) => side.travelling(&kept[at], direction),
                None => side.api.schemas.ids().filter(|_| self.is_whole).collect(),
            });
            let is_met = |(.., way): &&(_, _, _)| direction.is_none() || *way == direction;
            let met: HashSet<_> = self.met.keys().filter(is_met).map(|pair| pair.0).collect();
            let by_path: HashMap<_, _> = after.iter().map(|&id| (new.path(id), id)).collect();
            let earlier = |&id: &SchemaId| Some((new.schemas[id.0].earlier_id.as_ref()?, id));
            let by_id: HashMap<_, _> = after.iter().filter_map(earlier).collect();
            let followed = self.met.len();
            for id in before.into_iter().filter(|id| !met.contains(id)) {
                let path = old.path(id);
                let successor = by_id.get(&old.api.schemas[id].origin.id);
                let successor = successor.filter(|later| new.path(**later) == path);
                let is_alone = old.type_of(id).schemas.len() == 1;
                let successor = successor.or(by_path.get(&path).filter(|_| is_alone));
                (self.met).extend(successor.map(|&later| ((id, later, direction), None)));
            }
            self.follow_from(followed);
        }
    }

    /// `met` serves as a queue, since a chain of types can be of any length.
    fn follow_from(&mut self, mut next: usize) {
        while let Some((&(old, new, direction), start)) = self.met.get_index(next) {
            let place = &Place {
                direction,
                start: start.clone(),
                is_shared: self.old.type_of(old).schemas.len() > 1,
                ..self.new.place_of_type(new)
            };
            let before = self.old.place_of_type(old);
            if self.new.type_at(&before.subject).is_none() {
                self.renamed(&before, Breaks::CODE, &place.subject);
            }
            self.compared.insert(before.subject);
            let (earlier, later) = (&self.old.api.schemas[old], &self.new.api.schemas[new]);
            let (from, to) = (&earlier.origin, &later.origin);
            // Of the schemas that a type serves, the walk may meet another than before, which is no renaming.
            let is_same = self.new.schemas[new.0].earlier_id.as_ref() == Some(&from.id);
            let has_own_names = !from.is_inline() && !to.is_inline();
            if is_same && has_own_names && from.root_name() != to.root_name() {
                let [from, to] = [from, to].map(|origin| code(origin.root_name()));
                let text = format!("keeps its name; the document's {from} is now {to}");
                self.note(place, Kind::Renamed, Breaks::NOTHING, &text);
            }
            self.docs(place, &earlier.docs, &later.docs);
            self.members(place, old, new);
            next += 1;
        }
    }

    /// What the docs hold besides wording.
    pub(super) fn docs(&mut self, place: &Place, old: &Docs, new: &Docs) {
        let mut mark = |kind, claim, is| self.switched(place, kind, Breaks::NOTHING, claim, is);
        let is_nullable = [old.null_is_none, new.null_is_none];
        mark(Kind::Nullability, "is {} nullable", is_nullable);
        let is_deprecated = [old.deprecated, new.deprecated];
        mark(Kind::Deprecation, "is {} deprecated", is_deprecated);
        let is_early = [old.early_access, new.early_access];
        mark(Kind::Behaviour, "is {} in early access", is_early);
        // As values, since the order of an object's keys means nothing.
        let default = |docs: &Docs| docs.default.as_deref()?.parse::<serde_json::Value>().ok();
        if default(old) != default(new) {
            let values = [old, new].map(|docs| docs.default.as_deref().map(code));
            self.compare(place, Kind::Default, Breaks::NOTHING, "default", values);
        }
        let [before, after]: [BTreeSet<_>; 2] = [old, new].map(|docs| docs.values.iter().collect());
        let is_narrower = !after.is_empty() && (before.is_empty() || !before.is_subset(&after));
        let breaks = place.narrowed().when(is_narrower);
        let values = [before, after].map(|values| listed(values, ", ").as_deref().map(code));
        self.compare(place, Kind::Limit, breaks, "list of values", values);
    }
}

/// A type, then that of its entries if it is a list or a map, and so on.
fn levels(ty: &Ty) -> impl Iterator<Item = &Ty> {
    successors(Some(ty), |ty| match ty.non_null() {
        Ty::List(entry) | Ty::Map(entry) => Some(entry),
        _ => None,
    })
}

/// Whether every value of `narrow`, a type of `side`, is one of `wide` on the wire.
fn includes(wide: &Ty, side: &Side, narrow: &Ty) -> bool {
    match (wide, narrow) {
        (Ty::Json, _) | (Ty::Float | Ty::Decimal, Ty::Int | Ty::UInt) => true,
        (Ty::String, Ty::Base64 | Ty::Timestamp | Ty::Date) => true,
        _ => *wide == Ty::String && side.api.schemas.is_text(narrow),
    }
}
