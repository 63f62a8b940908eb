//! The rules that propose a name for a type.

use itertools::{Itertools, chain};

use super::context::Context;
use super::methods::MethodNames;
use super::phrases::{Words, append, is_preposition, is_version, without_repeats, without_stutter};
use super::plain::Given;
use crate::merge::TypeId;
use crate::model::{Kind, ModuleId, Root, Ty};
use crate::text::{is_one_of, singular};

/// Words that name no subject, so that a name needs another.
const ROLES: &str = "body content data detail details id info input item items list object output page \
    payload request response result results value";

/// The rules of one module.
pub struct TypeRules<'a> {
    pub context: &'a Context<'a>,
    pub methods: &'a [MethodNames],
    pub module: ModuleId,
    /// Whether the module is named after one of its types.
    pub is_resource: bool,
}

impl TypeRules<'_> {
    /// The best first. `None` for an inline schema whose component has no name in `names` yet.
    pub fn proposals(&self, id: TypeId, names: &Given) -> Option<Vec<String>> {
        let context = self.context;
        let words = context.words(&context.plain[id.0]);
        let mut proposals = if context.merged.origin(id).is_inline() {
            self.of_inline_schema(id, &words, names)?
        } else {
            self.of_component(id, &words)
        };
        if context
            .handwritten
            .root_names
            .contains(&context.plain[id.0])
        {
            // It must part from something at the crate's root: `files::Upload` is `FileUpload`.
            let product = &context.modules[self.module.0].name;
            let product = context.words(&singular(product).unwrap_or(product.clone()));
            let says_more = self.module != ModuleId::COMMON && !product.contains(&words[0]);
            let qualified = says_more.then(|| [&product[..], &words].concat());
            proposals = chain(qualified, self.with_fillers(id, &words)).collect();
        } else if self.replaced(&words).len() < words.len() {
            // A leftover is worse than a filler, so `CatalogDto` beside `Catalog` is `CatalogDetails`.
            let last = proposals.last().cloned().unwrap_or_default();
            proposals.extend(self.with_fillers(id, &last));
        }
        Some(proposals.iter().map(|own| context.pascal(own)).collect())
    }

    fn replaced(&self, words: &[String]) -> Words {
        self.context.type_phrases[self.module.0].apply(words)
    }

    fn with_fillers(&self, id: TypeId, words: &[String]) -> Vec<Words> {
        let fillers = match self.context.merged[id].kind {
            Kind::Struct(_) => ["details", "info"],
            Kind::Enum(_) => ["kind", "value"],
            _ => ["value", "details"],
        };
        let fillers = fillers.map(String::from).into_iter();
        let fillers = fillers.filter(|filler| !words.is_empty() && !words.contains(filler));
        fillers.map(|filler| [words, &[filler]].concat()).collect()
    }

    fn of_component(&self, id: TypeId, plain: &[String]) -> Vec<Words> {
        let written = self.context.merged.origin(id).root_name();
        let words = self.context.words(written);
        // Any other name was chosen by a person, or has outlasted the key that it came from.
        if !(0..plain.len()).any(|at| plain[at..].starts_with(&words)) {
            return Vec::new();
        }
        let mut stems = Vec::new();
        if plain == words {
            stems.extend(self.without_package(written));
            stems.extend(self.body_of_method(written));
            stems.extend(self.generic(id, plain));
        }
        stems.push(plain.to_vec());
        let mut proposals = Vec::new();
        for stem in stems {
            let mut words = without_stutter(self.replaced(&stem));
            let is_enum = matches!(self.context.merged[id].kind, Kind::Enum(_));
            if let Some(at) = (1..words.len()).find(|&at| is_enum && words[at] == "enum") {
                words.remove(at);
            }
            proposals.extend(self.without_product(&words));
            proposals.push(words);
        }
        proposals
    }

    /// `io.k8s.api.batch.v1.Job` is `Job`, or else `V1Job`, `BatchV1Job` and so on. In
    /// `payment.succeeded` and `Pet.Status`, the first part is no package.
    fn without_package(&self, written: &str) -> Vec<Words> {
        let segments: Vec<_> = written.split('.').collect();
        let (last, components) = (segments.len() - 1, &self.context.merged.api.components);
        let is_class = segments[last].starts_with(char::is_uppercase)
            && !is_version(&segments[last].to_lowercase())
            && !components.contains_key(&segments[..last].join("."));
        let version = segments[..last].iter().rposition(|part| is_version(part));
        let start = version.map(|at| at + 1).or(is_class.then_some(last));
        let stem = |start: usize| self.context.words(&segments[start..].join(" "));
        (1..=start.unwrap_or(0)).rev().map(stem).collect()
    }

    /// FastAPI calls a body `Body_` and its operation's id.
    fn body_of_method(&self, written: &str) -> Option<Words> {
        let (id, api) = (written.strip_prefix("Body_")?, self.context.merged.api);
        let index = api.operations.iter().position(|op| op.id == id)?;
        let name = format!("{} request", self.methods[index].method);
        Some(self.context.words(&name))
    }

    /// A generic class is flattened to its name and its argument's, which is the type of one of its
    /// fields. `Page<Segment>` is `SegmentPage`. Any other is known by the words that it repeats, and
    /// loses its argument: `Envelope<EnvelopeDetails>` is `Envelope`.
    fn generic(&self, id: TypeId, words: &[String]) -> Option<Words> {
        let merged = self.context.merged;
        let Kind::Struct(object) = &merged[id].kind else {
            return None;
        };
        // A phrase in the settings says more than a rule can.
        let is_replaced = self.replaced(words).iter().all_unique();
        if is_replaced && words.first()? != "page" {
            return None;
        }
        object.fields.iter().find_map(|field| {
            let ty = &field.value.ty;
            let origin = &merged.api.schemas[ty.named()?].origin;
            let mut argument = self.context.words(origin.root_name());
            let class = words.strip_suffix(&argument[..]);
            match class.filter(|class| !class.is_empty() && !origin.is_inline())? {
                [page] if page == "page" && matches!(ty.non_null(), Ty::List(_)) => {
                    argument = self.replaced(&argument);
                    argument.pop_if(|word| word == "response");
                    Some(append(argument, vec![page.clone()]))
                }
                class => (!is_replaced).then(|| class.to_vec()),
            }
        })
    }

    /// `sms::SmsMessage` is `sms::Message`, but `sms::SmsRequest` stays.
    fn without_product(&self, words: &[String]) -> Option<Words> {
        let product = &self.context.modules[self.module.0].name;
        let rest = words.strip_prefix(&self.context.words(product)[..])?;
        let is_implied = !self.is_resource && !is_one_of("common api", product);
        let first = rest.first().filter(|_| is_implied)?;
        let is_subject = |word: &String| !is_one_of(ROLES, word) && !is_version(word);
        let starts_well = first.starts_with(char::is_alphabetic) && first != "and";
        let is_cut_short = is_preposition(first) && rest.len() == 1;
        (rest.iter().any(is_subject) && starts_well && !is_cut_short).then(|| rest.to_vec())
    }

    /// An inline schema follows the schema or operation that it stands in.
    fn of_inline_schema(&self, id: TypeId, words: &[String], names: &Given) -> Option<Vec<Words>> {
        let (context, merged, module) = (self.context, self.context.merged, self.module);
        let plain = &context.plain;
        // The plain name of the owner, and the name that it got.
        let owner = match &merged.origin(id).root {
            Root::Schema { key, .. } => {
                let owner = merged.api.components.get(key).map(|&id| merged.type_of(id));
                match owner.filter(|&owner| merged[owner].module == module) {
                    Some(id) => Some((&plain[id.0], context.words(names[id.0].as_ref()?))),
                    None => None,
                }
            }
            Root::Endpoint { name } => {
                let mut methods = merged.api.operations.iter().zip(self.methods);
                let found = methods.find(|(owner, _)| owner.module == module && owner.id == *name);
                found.map(|(_, own)| (&own.plain, self.replaced(&context.words(&own.method))))
            }
        };
        let after = |plain: &String| words.strip_prefix(&context.words(plain)[..]);
        let split = owner.and_then(|(plain, given)| Some((given, after(plain)?)));
        let (start, rest) = split.unwrap_or((Vec::new(), words));
        let words = append(start, self.replaced(rest));
        Some(vec![without_repeats(words.clone()), words])
    }
}
