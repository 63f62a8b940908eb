//! From an object's schemas to a struct.

use super::facets::Facets;
use super::limits;
use super::schema::{Lowerer, strings};
use super::site::Site;
use crate::model::{Access, Field, Limit, Struct, Ty};

/// A name that ends in one of these holds a credential.
const SECRET_ENDINGS: [&str; 8] = [
    "password",
    "passphrase",
    "secret",
    "secretkey",
    "apikey",
    "privatekey",
    "accesstoken",
    "refreshtoken",
];

impl<'a> Lowerer<'a> {
    pub(super) fn object(&mut self, facets: &Facets<'a>, site: &Site<'a>) -> Struct {
        let required = facets.required();
        let properties = facets.properties();
        for key in required.iter().filter(|key| !properties.contains_key(*key)) {
            let message = format!(
                "`{key}` is required but not declared, so it goes in `additional_properties`"
            );
            self.warn(&site.origin().place, message);
        }

        let mut fields = Vec::with_capacity(properties.len());
        for (key, declarations) in properties {
            let value = self.declared(&declarations);
            let facets = self.gather(&declarations);
            let required = required.contains(key);
            let access = if facets.any(|schema| schema.read_only) {
                Access::ReadOnly
            } else if facets.any(|schema| schema.write_only) {
                Access::WriteOnly
            } else {
                Access::Both
            };
            let is_fixed =
                required && access != Access::ReadOnly && matches!(value.ty, Ty::Named(_));
            let preset = Some(strings(&facets)).filter(|values| is_fixed && values.len() == 1);
            fields.push(Field {
                key: key.into(),
                required,
                access,
                kept_optional: false,
                preset: preset
                    .and_then(|mut values| values.pop())
                    .filter(|_| self.types.is_text(&value.ty)),
                secret: self.is_secret(key, &facets, &value.ty),
                boxed: false,
                docs: self.docs(&facets),
                name: String::new(),
                value,
            });
        }

        let others = self.others(facets);
        let mut limits = limits::of_object(facets);
        if facets.any(|schema| schema.closed) {
            limits.push(Limit::Closed);
        }
        if !others.limits.is_empty() {
            limits.push(Limit::Items(others.limits));
        }
        Struct {
            fields,
            others: others.ty,
            limits,
            arguments: Vec::new(),
            has_setters: true,
            check: None,
        }
    }

    pub(super) fn is_secret(&self, key: &str, facets: &Facets<'a>, ty: &Ty) -> bool {
        if !matches!(ty.leaf(), Ty::String | Ty::Json) {
            return false;
        }
        let plain = |name: &str| name.replace(['_', '-'], "").to_lowercase();
        let name = plain(key);
        facets.any(|schema| schema.format.as_deref() == Some("password"))
            || name == "token"
            || SECRET_ENDINGS.iter().any(|ending| name.ends_with(ending))
            || self
                .settings
                .service
                .secret_fields
                .iter()
                .any(|it| it.eq_ignore_ascii_case(key))
    }
}
