//! Which parts of the runtime a crate has, and which of its products need each.

use std::collections::BTreeSet;

use itertools::chain;
use serde::Deserialize;

use super::{Kind, Method, Sdk, Type};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::embedded;
use crate::model::{BodyFormat, Constraint, ModuleId, Ty, Typed};
use crate::text::hint;

/// A row of `runtime/parts.toml`, which describes the keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub name: String,
    with: Option<String>,
    pub adds: String,
    is_ungated: bool,
    pub needs: Vec<String>,
    pub files: Vec<String>,
    pub dependencies: Vec<String>,
    pub enables: Vec<String>,
    pub exports: Vec<String>,
    #[serde(skip)]
    pub status: Status,
}

#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Absent,
    /// It is compiled with its feature.
    Gated,
    Always,
}

/// The name of a part that some code uses.
type Use = &'static str;

impl Part {
    /// Whether users choose it. Products turn on the others.
    pub fn is_chosen(&self) -> bool {
        self.with.is_some()
    }

    /// No product's feature can begin with `_`, and docs.rs does not list one that does.
    pub fn feature(&self) -> String {
        let prefix = if self.is_chosen() { "" } else { "_" };
        format!("{prefix}{}", self.name)
    }
}

/// Every part, those that the crate lacks too.
#[derive(Default, Deserialize)]
pub struct Parts {
    #[serde(rename = "parts")]
    pub all: Vec<Part>,
    /// Each module, with each part that it uses directly.
    #[serde(skip)]
    pub uses: BTreeSet<(ModuleId, Use)>,
}

impl Parts {
    pub fn get(&self, name: &str) -> Option<&Part> {
        self.all.iter().find(|part| part.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.present().any(|part| part.name == name)
    }

    pub fn present(&self) -> impl Iterator<Item = &Part> {
        self.all.iter().filter(|part| part.status != Status::Absent)
    }

    /// The feature that the part is compiled with, if it takes one.
    pub fn gate(&self, name: &str) -> Option<String> {
        let part = self.get(name).filter(|part| part.status == Status::Gated);
        part.map(Part::feature)
    }

    /// Gives a part, and all that it needs, at least this status.
    fn add(&mut self, name: &str, status: Status) {
        let Some(part) = self.all.iter_mut().find(|part| part.name == name) else {
            return;
        };
        let ungated = part.is_ungated.then_some(Status::Always);
        part.status = part.status.max(ungated.unwrap_or(status));
        for need in part.needs.clone() {
            self.add(&need, status);
        }
    }
}

pub fn of(sdk: &Sdk) -> Result<Parts, Diagnostic> {
    let (config, settings) = (sdk.config, &sdk.config.settings.package);
    let table = toml::from_str(embedded::PARTS);
    let mut parts: Parts =
        table.map_err(|cause| Diagnostic::new("parts.toml", "", cause.to_string()))?;
    check_names(&parts, config)?;

    parts.uses = uses(sdk);
    for name in &settings.parts {
        parts.add(name, Status::Always);
    }
    for (module, name) in parts.uses.clone() {
        let always = sdk.module(module).always_on.then_some(Status::Always);
        parts.add(name, always.unwrap_or(Status::Gated));
    }
    for at in 0..parts.all.len() {
        let Part { name, with, .. } = &parts.all[at];
        if with.as_ref().is_some_and(|other| parts.has(other)) {
            parts.add(&name.clone(), Status::Gated);
        }
    }
    if parts.has("client") && !settings.has_client() {
        let message = "one of these needs the client, and `crate.client` is false";
        return Err(config.diagnostic("crate.parts", message));
    }
    Ok(parts)
}

fn check_names(parts: &Parts, config: &Config) -> Result<(), Diagnostic> {
    let known = parts.all.iter().filter(|part| !part.is_chosen());
    let known: Vec<_> = known.map(|part| &part.name).collect();
    let asked = (config.settings.package.parts.iter()).map(|part| ("crate.parts".into(), part));
    let of_extensions = (config.settings.extensions.iter()).filter_map(|(name, extension)| {
        Some((format!("extensions.{name}"), extension.needs_part.as_ref()?))
    });
    for (place, name) in asked.chain(of_extensions) {
        if !known.contains(&name) {
            let hint = hint(name, known);
            let message = format!("`{name}` is no part that a document can need{hint}");
            return Err(config.diagnostic(place, message));
        }
    }
    Ok(())
}

/// What the code of each module uses.
fn uses(sdk: &Sdk) -> BTreeSet<(ModuleId, Use)> {
    let mut uses = BTreeSet::from([(ModuleId::COMMON, "wire")]);
    uses.extend((sdk.api.webhooks.iter()).map(|webhook| (webhook.module, "webhooks")));
    for ty in &sdk.types {
        uses.extend(of_type(ty).into_iter().map(|used| (ty.module, used)));
    }
    if sdk.config.settings.package.has_client() {
        uses.insert((ModuleId::COMMON, "client"));
        for method in &sdk.methods {
            uses.extend(of_method(method).map(|used| (method.module, used)));
        }
    }
    uses
}

fn of_type(ty: &Type) -> Vec<Use> {
    let fields = ty.fields().iter().map(|field| &field.value);
    let variants = ty.variants().iter().map(|variant| &variant.branch.value);
    let own = match &ty.kind {
        Kind::Struct(object) => [of_ty(&object.others), of_constraints(&object.constraints)],
        Kind::Union(_) => [Some("unions"), None],
        Kind::Wrapper(value) => of_value(value),
        Kind::Alias(target) => [of_ty(target), None],
        Kind::Enum(_) => [Some("enums"), None],
    };
    let of_members = fields.chain(variants).flat_map(of_value);
    of_members.chain(own).flatten().collect()
}

fn of_method(method: &Method) -> impl Iterator<Item = Use> {
    let is_form = |format| matches!(format, BodyFormat::Form | BodyFormat::Multipart);
    let own = [
        method.plan.paging.as_ref().map(|_| "paging"),
        method.plan.batch.as_ref().map(|_| "batches"),
        method.stream().map(|_| "events"),
        (method.bodies.iter().any(|body| is_form(body.format))).then_some("forms"),
    ];
    let parameters = method.parameters.iter().map(|parameter| &parameter.value);
    let inputs = parameters.chain(method.bodies.iter().map(|body| &body.value));
    let replies = method.replies.iter().filter_map(|reply| reply.payload.ty());
    chain!(own, inputs.flat_map(of_value), replies.map(of_ty)).flatten()
}

fn of_value(value: &Typed) -> [Option<Use>; 2] {
    [of_ty(&value.ty), of_constraints(&value.constraints)]
}

fn of_ty(ty: &Ty) -> Option<Use> {
    match ty.leaf() {
        Ty::Timestamp | Ty::Date => Some("time"),
        Ty::Base64 => Some("base64"),
        Ty::Upload => Some("file_types"),
        _ => None,
    }
}

fn of_constraints(constraints: &[Constraint]) -> Option<Use> {
    constraints.iter().find_map(|constraint| match constraint {
        Constraint::Items(of_items) => of_constraints(of_items),
        other => matches!(other, Constraint::Pattern(_)).then_some("patterns"),
    })
}
