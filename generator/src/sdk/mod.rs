//! The finished crate as data. `emit`, the manifest and `diff` only read it.

mod assemble;
mod contents;
mod example;
mod extensions;
mod layout;
mod package;
mod parts;
mod summaries;
mod types;
mod views;
mod webhooks;

use std::collections::BTreeSet;
use std::ops::Deref;

pub use self::assemble::assemble;
pub use self::example::{Example, Expr};
pub use self::extensions::Extension;
pub use self::layout::Files;
pub use self::package::Package;
pub use self::parts::{Part, Status};
pub use self::summaries::{Container, Holder};
pub use self::types::*;
pub use self::views::{View, Walk};
pub use self::webhooks::WebhookVariant;
use crate::config::Config;
use crate::lock::LockedOrigin;
pub use crate::merge::TypeId;
use crate::model::{self, Api, ModuleId, Operation, Payload, SchemaId, Ty};
use crate::naming::{Index, MethodNames};
use crate::plan::OperationPlan;
pub use crate::plan::{Batch, Paging, Presence};
use crate::text::escaped;

pub struct Sdk<'a> {
    /// What the document says. Its schemas are as they were before any were merged.
    pub api: &'a Api,
    pub config: &'a Config,
    pub package: Package<'a>,
    pub modules: Vec<Module<'a>>,
    pub types: Vec<Type>,
    /// Each name that a setting may call a type by.
    type_index: Index,
    /// One for each operation, in the same order.
    pub methods: Vec<Method<'a>>,
    /// One for each schema.
    pub schemas: Vec<SchemaRecord>,
    /// One for each operation or webhook whose reply or payload an extension reads.
    pub views: Vec<View<'a>>,
}

pub struct Module<'a> {
    pub id: ModuleId,
    pub product: &'a model::Module,
    pub name: String,
    pub feature: String,
    /// The struct that has its operations as methods.
    pub client: String,
    /// Other products whose types it uses.
    pub requires: BTreeSet<ModuleId>,
    /// Whether it is compiled whatever the features.
    pub always_on: bool,
    pub models: Files<TypeId>,
    /// The items are positions in `methods`.
    pub calls: Files<usize>,
    /// The name of the enum of its webhooks, which it has only if it has `payloads`.
    pub webhook_enum: String,
    /// One for each type of payload. Of those that fit a payload equally well, the first is taken.
    pub payloads: Vec<WebhookVariant<'a>>,
}

/// An operation as the crate offers it. It derefs to what the document says of it.
pub struct Method<'a> {
    pub operation: &'a Operation,
    pub plan: OperationPlan,
    pub names: MethodNames,
    /// The hand-written function that reads a batch's reply, by its path from the module.
    pub judge: Option<&'a String>,
    /// The hand-written function that puts a reply's body in the form of its type.
    pub reshape: Option<&'a String>,
    /// The key of its settings.
    setting_key: String,
    /// The key that the lock had for it.
    pub earlier_key: Option<String>,
}

impl Deref for Method<'_> {
    type Target = Operation;

    fn deref(&self) -> &Operation {
        self.operation
    }
}

/// What became of a schema, and where it came from.
pub struct SchemaRecord {
    pub ty: TypeId,
    /// The id that the lock had for it.
    pub earlier_id: Option<String>,
    pub fingerprint: LockedOrigin,
}

impl<'a> Sdk<'a> {
    pub fn module(&self, id: ModuleId) -> &Module<'a> {
        &self.modules[id.0]
    }

    /// Every module but `common`.
    pub fn products(&self) -> &[Module<'a>] {
        &self.modules[1..]
    }

    pub fn version(&self) -> &str {
        (self.config.settings.package.version.as_deref()).unwrap_or("0.1.0")
    }

    /// Without one it is a crate of models alone.
    pub fn has_client(&self) -> bool {
        self.package.parts.has("client")
    }

    /// What the crate is, in the words that come before the API's title.
    pub fn offering(&self) -> &'static str {
        if self.has_client() {
            "A client for"
        } else {
            "The models of"
        }
    }

    /// A program that has no client may be the server, which makes what a client only receives.
    pub fn has_setters(&self, object: &Struct) -> bool {
        object.has_setters || !self.has_client()
    }

    pub fn methods_of(&self, module: &Module) -> impl Iterator<Item = &Method<'a>> {
        self.methods.iter().filter(|own| own.module == module.id)
    }

    pub fn view_of(&self, method: &Method) -> Option<&View<'a>> {
        (self.views.iter()).find(|view| view.operation.key == method.key)
    }

    pub fn payload(&self, webhook: &Operation) -> Option<&Type> {
        Some(self.type_of(webhook.body()?.value.ty.held()?))
    }

    pub fn type_of(&self, schema: SchemaId) -> &Type {
        &self.types[self.schemas[schema.0].ty.0]
    }

    /// The type that a setting calls `name`. It is found even if a pin has renamed it.
    fn find_type(&self, module: ModuleId, name: &str) -> Option<&Type> {
        Some(&self.types[*self.type_index.get(&(module, name.into()))?])
    }

    /// A type's path inside the crate, such as `people::Person`.
    pub fn path(&self, ty: &Type) -> String {
        format!("{}::{}", self.module(ty.module).name, ty.name)
    }

    /// A method as a program calls it on the client, such as `people().get_person`.
    pub fn method_path(&self, method: &Method) -> String {
        let module = &self.module(method.module).name;
        format!("{module}().{}", escaped(&method.names.method))
    }

    /// A type as a program outside the crate writes it. `root` is `infobip::`, or empty.
    pub fn spell(&self, ty: &Ty, root: &str) -> String {
        let inner = |ty| self.spell(ty, root);
        match ty {
            Ty::Bool => "bool".into(),
            Ty::Int => "i64".into(),
            Ty::UInt => "u64".into(),
            Ty::Float => "f64".into(),
            Ty::Decimal => "serde_json::Number".into(),
            Ty::String | Ty::Binary => "String".into(),
            Ty::Base64 => format!("{root}Base64"),
            Ty::Timestamp => format!("{root}Timestamp"),
            Ty::Date => format!("{root}Date"),
            Ty::Upload => format!("{root}Upload"),
            Ty::Json => "serde_json::Value".into(),
            Ty::List(item) => format!("Vec<{}>", inner(item)),
            Ty::Map(value) => format!("std::collections::BTreeMap<String, {}>", inner(value)),
            Ty::Nullable(value) => format!("Option<{}>", inner(value)),
            Ty::Named(id) => format!("{root}{}", self.path(self.type_of(*id))),
        }
    }

    /// The type that a reply is read as, likewise.
    pub fn spell_payload(&self, payload: &Payload, root: &str) -> String {
        match payload {
            Payload::Empty => "()".into(),
            Payload::Json(ty) => self.spell(ty, root),
            Payload::OptionalJson(ty) => format!("Option<{}>", self.spell(ty, root)),
            Payload::Text => "String".into(),
            Payload::Download => format!("{root}Download"),
        }
    }

    /// Whether an argument of this type is `impl Into`. A number is not, since that would make the
    /// type of a literal ambiguous.
    pub fn is_convertible(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Named(id) => matches!(self.type_of(*id).kind, Kind::Enum(_) | Kind::Union(_)),
            Ty::String | Ty::Base64 | Ty::Timestamp | Ty::Date | Ty::Upload | Ty::Json => true,
            _ => false,
        }
    }
}
