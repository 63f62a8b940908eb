//! The rules that propose a name for a type.

use super::context::Context;
use super::methods::MethodNames;
use super::phrases::{
    Replacements, Words, append, is_preposition, is_version, repeats_a_word, without_repeats,
    without_stutter,
};
use super::plain;
use crate::merge::TypeId;
use crate::model::{Kind, ModuleId, Root, Ty};
use crate::text::{is_one_of, singular};

/// Words that name no subject, so that a name needs another.
const ROLES: &str = "body content data detail details id info input item items list object output page \
    payload request response result results value";

pub struct TypeRules<'a> {
    context: &'a Context<'a>,
    /// The plain name of every type.
    plain: &'a [&'a str],
    methods: &'a [MethodNames],
    replacements: &'a Replacements,
    /// The words of the module's name, unless its types need them.
    product: Option<Words>,
    /// The names at the crate's root.
    root_names: Vec<String>,
}

impl<'a> TypeRules<'a> {
    pub fn new(
        context: &'a Context,
        plain: &'a [&'a str],
        methods: &'a [MethodNames],
        module: ModuleId,
    ) -> Self {
        let name = &context.modules[module.0].name;
        let is_implied =
            !is_one_of("common api", name) && !plain::is_resource(context, plain, module);
        Self {
            context,
            plain,
            methods,
            replacements: &context.type_phrases[module.0],
            product: is_implied.then(|| context.words(name)),
            root_names: context.handwritten.exports(None),
        }
    }

    /// The best first. `None` for an inline schema whose component has no name in `names` yet.
    pub fn proposals(&self, id: TypeId, names: &[Option<String>]) -> Option<Vec<String>> {
        let words = self.context.words(self.plain[id.0]);
        let mut proposals = if self.context.merged.origin(id).is_inline() {
            self.of_inline_schema(id, names)?
        } else {
            self.of_component(id, &words)
        };
        // A leftover is worse than a filler, so `CatalogDto` beside `Catalog` is `CatalogDetails`.
        if let Some(last) = proposals.last().cloned()
            && self.replacements.apply(&words).len() < words.len()
        {
            proposals.extend(self.with_fillers(id, &last));
        }
        if self.root_names.iter().any(|name| name == self.plain[id.0]) {
            proposals = self.apart_from_root(id, &words);
        }
        let spell = |words: &Words| self.context.pascal(words);
        Some(proposals.iter().map(spell).collect())
    }

    /// For a type that has the name of something at the crate's root: `files::Upload` is `FileUpload`.
    fn apart_from_root(&self, id: TypeId, own: &[String]) -> Vec<Words> {
        let module = self.context.merged[id].module;
        let product = &self.context.modules[module.0].name;
        let product = self
            .context
            .words(&singular(product).unwrap_or(product.clone()));
        let says_more = module != ModuleId::COMMON && !product.contains(&own[0]);
        let mut proposals = self.with_fillers(id, own);
        if says_more {
            proposals.insert(0, [&product[..], own].concat());
        }
        proposals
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
            // A phrase in the settings says more than a rule can.
            let is_replaced = !repeats_a_word(&self.replacements.apply(plain));
            stems.extend(self.generic(id, plain, is_replaced));
        }
        stems.push(plain.to_vec());
        let mut proposals = Vec::new();
        for stem in stems {
            let mut words = without_stutter(self.replacements.apply(&stem));
            if let (Kind::Enum(_), [_, others @ ..]) = (&self.context.merged[id].kind, &words[..])
                && let Some(at) = others.iter().position(|word| word == "enum")
            {
                words.remove(at + 1);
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
        let starts = (1..=start.unwrap_or(0)).rev();
        let stem = |start: usize| self.context.words(&segments[start..].join(" "));
        starts.map(stem).collect()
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
    fn generic(&self, id: TypeId, words: &[String], is_replaced: bool) -> Option<Words> {
        let merged = self.context.merged;
        let Kind::Struct(object) = &merged[id].kind else {
            return None;
        };
        let is_page = words.first()? == "page";
        if is_replaced && !is_page {
            return None;
        }
        object.fields.iter().find_map(|field| {
            let ty = &field.value.ty;
            let origin = &merged.api.schemas[ty.named()?].origin;
            let mut argument = self.context.words(origin.root_name());
            let class = words.strip_suffix(&argument[..]);
            match class.filter(|class| !class.is_empty() && !origin.is_inline())? {
                [page] if is_page && matches!(ty.non_null(), Ty::List(_)) => {
                    argument = self.replacements.apply(&argument);
                    argument.pop_if(|word| word == "response");
                    Some(append(argument, vec![page.clone()]))
                }
                class => (!is_replaced).then(|| class.to_vec()),
            }
        })
    }

    /// `sms::SmsMessage` is `sms::Message`, but `sms::SmsRequest` stays.
    fn without_product(&self, words: &[String]) -> Option<Words> {
        let rest = words.strip_prefix(&self.product.as_ref()?[..])?;
        let first = rest.first()?;
        let is_subject = |word: &String| !is_one_of(ROLES, word) && !is_version(word);
        let starts_well = first.starts_with(char::is_alphabetic) && first != "and";
        let is_cut_short = is_preposition(first) && rest.len() == 1;
        (rest.iter().any(is_subject) && starts_well && !is_cut_short).then(|| rest.to_vec())
    }

    /// An inline schema follows the schema or operation that it stands in.
    fn of_inline_schema(&self, id: TypeId, names: &[Option<String>]) -> Option<Vec<Words>> {
        let (context, merged) = (self.context, self.context.merged);
        let (api, module) = (merged.api, merged[id].module);
        // The plain name of the owner, and the name that it got.
        let owner = match &merged.origin(id).root {
            Root::Schema { key, .. } => {
                let owner = api.components.get(key).map(|&id| merged.type_of(id));
                match owner.filter(|&owner| merged[owner].module == module) {
                    Some(TypeId(at)) => Some((self.plain[at], context.words(names[at].as_ref()?))),
                    None => None,
                }
            }
            Root::Endpoint { name } => {
                let mut methods = api.operations.iter().zip(self.methods);
                let found = methods.find(|(owner, _)| owner.module == module && owner.id == *name);
                let given = |method| self.replacements.apply(&context.words(method));
                found.map(|(_, names)| (&names.plain[..], given(&names.method)))
            }
        };
        let words = context.words(self.plain[id.0]);
        let after = |plain| words.strip_prefix(&context.words(plain)[..]);
        let split = owner.and_then(|(plain, given)| Some((given, after(plain)?)));
        let (start, rest) = split.unwrap_or((Vec::new(), &words));
        let words = append(start, self.replacements.apply(rest));
        Some(vec![without_repeats(words.clone()), words])
    }
}
