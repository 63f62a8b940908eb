//! Types that hold themselves with nothing in between.

use crate::diagnostic::Diagnostic;
use crate::model::{Kind, Schemas, Ty, strong_components};

/// A union that is its own variant would be read for ever, without using up any input.
///
/// ```yaml
/// A: { oneOf: [{ $ref: B }, { type: string }] }
/// B: { oneOf: [{ $ref: A }, { type: integer }] }
/// ```
pub fn break_cycles(types: &mut Schemas, file: &str, warnings: &mut Vec<Diagnostic>) {
    let edges = types.0.iter().map(|def| match def.kind {
        Kind::Union(_) | Kind::Wrapper(_) => def
            .kind
            .members()
            .iter()
            .filter_map(|(_, ty)| Some(ty.held()?.0))
            .collect(),
        _ => Vec::new(),
    });
    let components = strong_components(&edges.collect::<Vec<_>>());
    for (index, def) in types.0.iter_mut().enumerate() {
        let loops = |ty: &Ty| {
            ty.held()
                .is_some_and(|held| components[held.0] == components[index])
        };
        match &mut def.kind {
            Kind::Union(union) if union.variants.iter().any(|it| loops(&it.value.ty)) => {
                union.variants.retain(|variant| !loops(&variant.value.ty));
            }
            Kind::Wrapper(value) if loops(&value.ty) => *value = Ty::Json.into(),
            _ => continue,
        }
        let message = "one of its branches leads straight back to it, and is kept as plain JSON";
        warnings.push(Diagnostic::new(file, &def.origin.place, message));
        if matches!(&def.kind, Kind::Union(union) if union.variants.is_empty()) {
            def.kind = Kind::Wrapper(Ty::Json.into());
        }
    }
}
