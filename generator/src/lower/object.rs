//! From an object's schemas to a struct.

use itertools::Itertools;

use super::constraints;
use super::schema::Lowerer;
use super::site::Edge;
use super::subschemas::Subschemas;
use crate::model::{Access, Constraint, Field, Struct, Ty};
use crate::text::names_a_secret;

impl<'a> Lowerer<'a> {
    /// A required field that can have only one value, as with `const: text`, is preset to it.
    pub fn object(&mut self, schemas: &Subschemas<'a>) -> Struct {
        let (required, properties) = (schemas.required(), schemas.properties());
        for key in required.iter().filter(|key| !properties.contains_key(*key)) {
            let cause = "is required but not declared, so it goes in `additional_properties`";
            self.warn_at(schemas, format!("`{key}` {cause}"));
        }

        let mut fields = Vec::with_capacity(properties.len());
        for (key, declarations) in properties {
            let schemas = Subschemas::gather(&declarations);
            // Nearly every property has one declaration, which need not be gathered twice.
            let mut value = match declarations.len() {
                1 => self.lower(&schemas),
                _ => self.declared(&declarations),
            };
            // Its text may be as long as `2030-01-31`, and no longer.
            let is_short = schemas.constraints().contains(&Constraint::MaxLength(10));
            if is_short && *value.ty.non_null() == Ty::Timestamp {
                value.constraints.push(Constraint::DateOnly);
            }
            let access = if schemas.any(|schema| schema.read_only) {
                Access::ReadOnly
            } else if schemas.any(|schema| schema.write_only) {
                Access::WriteOnly
            } else {
                Access::Both
            };
            let required = required.contains(key);
            let is_fixed = required && access != Access::ReadOnly && self.types.is_text(&value.ty);
            let values = (is_fixed && value.ty != Ty::String).then(|| schemas.strings());
            fields.push(Field {
                key: key.into(),
                required,
                access,
                preset: values.into_iter().flatten().exactly_one().ok(),
                secret: self.is_secret(key, &schemas, &value.ty),
                docs: self.docs(&schemas).into(),
                value,
            });
        }

        let others = self.declared(&schemas.declarations(Edge::MapValue));
        Struct {
            fields,
            others: others.ty,
            constraints: constraints::of_object(schemas, others.constraints),
        }
    }

    pub fn is_secret(&self, key: &str, schemas: &Subschemas<'a>, ty: &Ty) -> bool {
        if !matches!(ty.leaf(), Ty::String | Ty::Base64 | Ty::Json) {
            // A union may have a password as one of its forms.
            return ty.named().is_some() && holds_password(schemas, ty);
        }
        let mut configured = self.settings.service.secret_fields.iter();
        holds_password(schemas, ty)
            || names_a_secret(key)
            || configured.any(|name| name.eq_ignore_ascii_case(key))
    }
}

/// Whether `format: password` is on the value, on a branch of it, or on what it contains.
fn holds_password(schemas: &Subschemas, ty: &Ty) -> bool {
    let all = schemas.and(&Subschemas::gather(&schemas.branches()));
    all.has_format("password")
        || match ty.non_null() {
            Ty::List(item) => holds_password(&all.inner(Edge::Item), item),
            Ty::Map(value) => holds_password(&all.inner(Edge::MapValue), value),
            _ => false,
        }
}
