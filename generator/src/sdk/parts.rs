//! Which parts of the runtime a crate has, and which of its products need each.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::{Kind, Method, Module, Type};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::embedded;
use crate::model::{Api, BodyFormat, Constraint, ModuleId, Ty, Typed};
use crate::text::hint;

/// A row of `runtime/parts.toml`, which describes the keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub name: String,
    when: Option<Use>,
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
    /// The modules that use it directly.
    #[serde(skip)]
    pub users: BTreeSet<ModuleId>,
}

#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Absent,
    /// It is compiled with its feature.
    Gated,
    Always,
}

/// Something in a product that takes a part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Use {
    Always,
    Client,
    Time,
    Base64,
    Pattern,
    Union,
    File,
    Form,
    Paging,
    Batch,
    Stream,
    Webhook,
}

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
#[derive(Deserialize)]
pub struct Parts {
    #[serde(rename = "parts")]
    pub all: Vec<Part>,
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

pub fn of(
    api: &Api,
    modules: &[Module],
    types: &[Type],
    methods: &[Method],
    config: &Config,
) -> Result<Parts, Diagnostic> {
    let table = toml::from_str(embedded::PARTS);
    let mut parts: Parts =
        table.map_err(|cause| Diagnostic::new("parts.toml", "", cause.to_string()))?;
    check_names(&parts, config)?;

    let settings = &config.settings.package;
    let mut uses = Uses::default();
    uses.note(ModuleId::COMMON, Use::Always, true);
    uses.note(ModuleId::COMMON, Use::Client, settings.has_client());
    types.iter().for_each(|ty| uses.of_type(ty));
    for webhook in &api.webhooks {
        uses.note(webhook.module, Use::Webhook, true);
    }
    if settings.has_client() {
        methods.iter().for_each(|method| uses.of_method(method));
    }

    let mut wanted: Vec<_> = (settings.parts.iter())
        .map(|name| (name.clone(), Status::Always))
        .collect();
    for part in &mut parts.all {
        for &(module, _) in uses.0.iter().filter(|(_, used)| part.when == Some(*used)) {
            part.users.insert(module);
            let always = modules[module.0].always_on.then_some(Status::Always);
            wanted.push((part.name.clone(), always.unwrap_or(Status::Gated)));
        }
    }
    for (name, status) in wanted {
        parts.add(&name, status);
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
    let asked = config.settings.package.parts.iter();
    let asked = asked.map(|part| ("crate.parts".to_owned(), part));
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
#[derive(Default)]
struct Uses(BTreeSet<(ModuleId, Use)>);

impl Uses {
    fn note(&mut self, module: ModuleId, what: Use, is_used: bool) {
        self.0.extend(is_used.then_some((module, what)));
    }

    fn of_type(&mut self, ty: &Type) {
        let module = ty.module;
        match &ty.kind {
            Kind::Struct(object) => {
                for field in &object.fields {
                    self.of_value(module, &field.value);
                }
                self.of_ty(module, &object.others);
                self.note(module, Use::Pattern, has_pattern(&object.constraints));
            }
            Kind::Union(union) => {
                self.note(module, Use::Union, true);
                for variant in &union.variants {
                    self.of_value(module, &variant.branch.value);
                }
            }
            Kind::Wrapper(value) => self.of_value(module, value),
            Kind::Alias(target) => self.of_ty(module, target),
            Kind::Enum(_) => {}
        }
    }

    fn of_method(&mut self, method: &Method) {
        let module = method.module;
        self.note(module, Use::Paging, method.plan.paging.is_some());
        self.note(module, Use::Batch, method.plan.batch.is_some());
        self.note(module, Use::Stream, method.stream().is_some());
        for parameter in &method.parameters {
            self.of_value(module, &parameter.value);
        }
        for body in &method.bodies {
            let is_form = matches!(body.format, BodyFormat::Form | BodyFormat::Multipart);
            self.note(module, Use::Form, is_form);
            self.of_value(module, &body.value);
        }
        for ty in method.replies.iter().filter_map(|reply| reply.payload.ty()) {
            self.of_ty(module, ty);
        }
    }

    fn of_value(&mut self, module: ModuleId, value: &Typed) {
        self.of_ty(module, &value.ty);
        self.note(module, Use::Pattern, has_pattern(&value.constraints));
    }

    fn of_ty(&mut self, module: ModuleId, ty: &Ty) {
        let is_time = matches!(ty.leaf(), Ty::Timestamp | Ty::Date);
        self.note(module, Use::Time, is_time);
        self.note(module, Use::Base64, *ty.leaf() == Ty::Base64);
        self.note(module, Use::File, *ty.leaf() == Ty::Upload);
    }
}

fn has_pattern(constraints: &[Constraint]) -> bool {
    constraints.iter().any(|constraint| match constraint {
        Constraint::Items(of_items) => has_pattern(of_items),
        other => matches!(other, Constraint::Pattern(_)),
    })
}
