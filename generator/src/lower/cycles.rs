//! Types that hold themselves with nothing in between.

use itertools::Itertools;

use crate::model::{Kind, SchemaId, Schemas, Ty, Variant, on_cycles};

/// A union that is its own variant would be read for ever, without using up any input.
///
/// ```yaml
/// A: { oneOf: [{ $ref: B }, { type: string }] }
/// B: { oneOf: [{ $ref: A }, { type: integer }] }
/// ```
pub fn break_cycles(types: &mut Schemas, mut warn: impl FnMut(&str, &str)) {
    let is_bare = |id: &SchemaId| matches!(types[*id].kind, Kind::Union(_) | Kind::Wrapper(_));
    let loops = on_cycles(types.ids().filter(is_bare).flat_map(|id| {
        let members = types[id].kind.members().into_iter();
        members.filter_map(move |(_, ty)| Some((id, ty.held()?)))
    }));
    for id in loops.iter().map(|&(id, _)| id).sorted().dedup() {
        let message = "one of its branches leads straight back to it, and is kept as plain JSON";
        warn(&types[id].origin.place, message);
        let ends =
            |own: &Variant| (own.value.ty.held()).is_none_or(|to| !loops.contains(&(id, to)));
        match &mut types[id].kind {
            Kind::Union(union) if union.variants.iter().any(ends) => union.variants.retain(ends),
            kind => *kind = Kind::Wrapper(Ty::Json.into()),
        }
    }
}
