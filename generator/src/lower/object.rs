//! From an object's schemas to a struct.

use super::constraints;
use super::schema::Lowerer;
use super::site::{Edge, Site};
use super::subschemas::{Subschema, Subschemas};
use crate::model::{Access, Constraint, Field, Struct, Ty};
use crate::text::names_a_secret;

impl<'a> Lowerer<'a> {
    /// A required field that can have only one value, as with `const: text`, is preset to it.
    pub(super) fn object(&mut self, schemas: &Subschemas<'a>, site: &Site<'a>) -> Struct {
        let required = schemas.required();
        let properties = schemas.properties();
        for key in required.iter().filter(|key| !properties.contains_key(*key)) {
            let message = format!(
                "`{key}` is required but not declared, so it goes in `additional_properties`"
            );
            self.warn_at(site, message);
        }

        let mut fields = Vec::with_capacity(properties.len());
        for (key, declarations) in properties {
            let mut value = self.declared(&declarations);
            let schemas = self.gather(&declarations);
            if *value.ty.non_null() == Ty::Timestamp && constraints::fits_only_a_date(&schemas) {
                value.constraints.push(Constraint::DateOnly);
            }
            let required = required.contains(key);
            let access = if schemas.any(|schema| schema.read_only) {
                Access::ReadOnly
            } else if schemas.any(|schema| schema.write_only) {
                Access::WriteOnly
            } else {
                Access::Both
            };
            let is_fixed =
                required && access != Access::ReadOnly && matches!(value.ty, Ty::Named(_));
            let preset = Some(schemas.strings()).filter(|values| is_fixed && values.len() == 1);
            fields.push(Field {
                key: key.into(),
                required,
                access,
                preset: preset
                    .and_then(|mut values| values.pop())
                    .filter(|_| self.types.is_text(&value.ty)),
                secret: self.is_secret(key, &schemas, &value.ty),
                docs: self.docs(&schemas).into(),
                value,
            });
        }

        let others = self.declared(&schemas.inner(&Edge::MapValue));
        let mut constraints = constraints::of_object(schemas);
        if schemas.any(|schema| schema.closed) {
            constraints.push(Constraint::Closed);
        }
        if !others.constraints.is_empty() {
            constraints.push(Constraint::Items(others.constraints));
        }
        Struct {
            fields,
            others: others.ty,
            constraints,
        }
    }

    pub(super) fn is_secret(&self, key: &str, schemas: &Subschemas<'a>, ty: &Ty) -> bool {
        if !matches!(ty.leaf(), Ty::String | Ty::Json) {
            // A union may have a password as one of its forms.
            return ty.named().is_some() && self.holds_password(schemas, ty);
        }
        let mut configured = self.settings.service.secret_fields.iter();
        self.holds_password(schemas, ty)
            || names_a_secret(key)
            || configured.any(|it| it.eq_ignore_ascii_case(key))
    }

    /// Whether `format: password` is on the value, on a branch of it, or on what it contains.
    fn holds_password(&self, schemas: &Subschemas<'a>, ty: &Ty) -> bool {
        let branches = schemas.0.iter().flat_map(Subschema::branches);
        let mut all = self.gather(&branches.collect::<Vec<_>>());
        all.0.extend(schemas.0.iter().cloned());
        let within = |edge, ty| self.holds_password(&self.gather(&all.inner(edge)), ty);
        all.has_format("password")
            || match ty.non_null() {
                Ty::List(item) => within(&Edge::Item, item),
                Ty::Map(value) => within(&Edge::MapValue, value),
                _ => false,
            }
    }
}
