//! Types that hold themselves with nothing in between.

use crate::model::{Kind, Schemas, Ty, Union, strong_components};

/// A union that is its own variant would be read for ever, without using up any input.
///
/// ```yaml
/// A: { oneOf: [{ $ref: B }, { type: string }] }
/// B: { oneOf: [{ $ref: A }, { type: integer }] }
/// ```
pub fn break_cycles(types: &mut Schemas, mut warn: impl FnMut(&str, &str)) {
    let mut edges = vec![Vec::new(); types.len()];
    for (held, schema) in edges.iter_mut().zip(&types.0) {
        if matches!(schema.kind, Kind::Union(_) | Kind::Wrapper(_)) {
            held.extend((schema.kind.members().iter()).filter_map(|(_, ty)| Some(ty.held()?.0)));
        }
    }
    let components = strong_components(&edges);
    for (index, schema) in types.0.iter_mut().enumerate() {
        let loops = |held: &usize| components[*held] == components[index];
        if !edges[index].iter().any(loops) {
            continue;
        }
        let message = "one of its branches leads straight back to it, and is kept as plain JSON";
        warn(&schema.origin.place, message);
        if let Kind::Union(Union { variants, .. }) = &mut schema.kind {
            variants.retain(|variant| !variant.value.ty.held().is_some_and(|id| loops(&id.0)));
            if !variants.is_empty() {
                continue;
            }
        }
        schema.kind = Kind::Wrapper(Ty::Json.into());
    }
}
