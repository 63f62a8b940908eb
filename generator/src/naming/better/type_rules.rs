//! What a type would better be called.

use super::phrases::{
    Replacements, is_one_of, is_preposition, is_version, repeats_a_word, without_repeats,
    without_stutter,
};
use super::{Context, Words};
use crate::merge::TypeId;
use crate::model::{Kind, ModuleId, Root, Ty};
use crate::naming::Names;
use crate::naming::types::append;
use crate::text::Case;

/// What servers call their classes, and statuses that have a shorter name.
const REPLACEMENTS: [(&str, &str); 11] = [
    ("dto", ""),
    ("pojo", ""),
    ("api model", ""),
    ("api data", ""),
    ("api doc", ""),
    ("open api", "open api"),
    ("docs schema", ""),
    ("public api request", "request"),
    ("public api response", "response"),
    ("internal server error", "server error"),
    ("unprocessable entity", "unprocessable"),
];
/// Words that name no subject, so that a name needs another.
const ROLES: &str = "body content data detail details id info input item items list object output page \
    payload request response result results value";

pub struct TypeRules<'a> {
    context: &'a Context<'a>,
    replacements: Replacements,
    /// The words of the module's name, unless its types need them.
    product: Option<Words>,
}

impl<'a> TypeRules<'a> {
    pub fn new(context: &'a Context, names: &Names, module: ModuleId) -> Self {
        let name = &names.modules[module.0].name;
        let is_implied =
            !is_one_of("common api", name) && !super::types::is_resource(context, names, module);
        Self {
            context,
            replacements: Replacements::new(context, module, Case::Pascal, &REPLACEMENTS),
            product: is_implied.then(|| context.speller.words(name)),
        }
    }

    /// The best first, for the type whose first name is `first`. Those of components must be settled
    /// in `names` before those of inline schemas are asked for.
    pub fn candidates(&self, id: TypeId, first: &str, names: &Names) -> Vec<Words> {
        let words = self.words(first);
        let mut candidates = if self.context.merged.origin(id).is_inline() {
            self.of_inline_schema(id, &words, names)
        } else {
            self.of_component(id, &words, names)
        };
        // A leftover is worse than a filler, so `CatalogDto` beside `Catalog` is `CatalogDetails`.
        if let Some(last) = candidates.last().cloned()
            && self.replacements.apply(&words).len() < words.len()
        {
            candidates.extend(self.with_fillers(id, &last));
        }
        candidates
    }

    pub fn with_fillers(&self, id: TypeId, words: &[String]) -> Vec<Words> {
        let fillers = match self.context.merged[id].kind {
            Kind::Struct(_) => ["details", "info"],
            Kind::Enum(_) => ["kind", "value"],
            _ => ["value", "details"],
        };
        let fillers = fillers.map(String::from).into_iter();
        let fillers = fillers.filter(|it| !words.is_empty() && !words.contains(it));
        fillers.map(|it| [words, &[it]].concat()).collect()
    }

    fn words(&self, text: &str) -> Words {
        self.context.speller.words(text)
    }

    fn of_component(&self, id: TypeId, first: &[String], names: &Names) -> Vec<Words> {
        let written = self.context.merged.origin(id).root_name();
        let words = self.words(written);
        // Any other name was chosen by a person, or has outlasted the key that it came from.
        if !(0..first.len()).any(|at| first[at..].starts_with(&words)) {
            return Vec::new();
        }
        let mut stems = Vec::new();
        if first == words {
            stems.extend(self.without_package(written));
            stems.extend(self.body_of_method(written, names));
            // A phrase in the settings says more than a rule can.
            let is_replaced = !repeats_a_word(&self.replacements.apply(first));
            stems.extend(self.generic(id, first, is_replaced));
        }
        stems.push(first.to_vec());
        let mut candidates = Vec::new();
        for stem in stems {
            let mut words = without_stutter(self.replacements.apply(&stem));
            if let (Kind::Enum(_), [_, others @ ..]) = (&self.context.merged[id].kind, &words[..])
                && let Some(at) = others.iter().position(|it| it == "enum")
            {
                words.remove(at + 1);
            }
            candidates.extend(self.without_product(&words));
            candidates.push(words);
        }
        candidates
    }

    /// `io.k8s.api.batch.v1.Job` is `Job`, or else `V1Job`, `BatchV1Job` and so on. In
    /// `payment.succeeded` and `Pet.Status`, the first part is no package.
    fn without_package(&self, written: &str) -> Vec<Words> {
        let segments: Vec<_> = written.split('.').collect();
        let (last, components) = (segments.len() - 1, &self.context.merged.api.components);
        let is_class = segments[last].starts_with(char::is_uppercase)
            && !is_version(&segments[last].to_lowercase())
            && !components.contains_key(&segments[..last].join("."));
        let version = segments[..last].iter().rposition(|it| is_version(it));
        let start = version.map(|at| at + 1).or(is_class.then_some(last));
        let starts = (1..=start.unwrap_or(0)).rev();
        let stem = |start: usize| self.words(&segments[start..].join(" "));
        starts.map(stem).collect()
    }

    /// FastAPI calls a body `Body_` and its operation's id.
    fn body_of_method(&self, written: &str, names: &Names) -> Option<Words> {
        let (id, api) = (written.strip_prefix("Body_")?, self.context.merged.api);
        let index = api.operations.iter().position(|it| it.id == id)?;
        Some(self.words(&format!("{} request", names.methods[index].method)))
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
            let mut argument = self.words(origin.root_name());
            let class = words.strip_suffix(&argument[..]);
            match class.filter(|it| !it.is_empty() && !origin.is_inline())? {
                [page] if is_page && matches!(ty.non_null(), Ty::List(_)) => {
                    argument = self.replacements.apply(&argument);
                    argument.pop_if(|it| it == "response");
                    Some(append(argument, vec![page.clone()]))
                }
                class => (!is_replaced).then(|| class.to_vec()),
            }
        })
    }

    /// `sms::SmsMessage` is `sms::Message`, but `sms::SmsRequest` stays.
    fn without_product(&self, words: &[String]) -> Option<Words> {
        let rest = words.strip_prefix(&self.product.as_ref()?[..])?;
        let has_subject = rest
            .iter()
            .any(|it| !is_one_of(ROLES, it) && !is_version(it));
        let starts_well = |it: &String| it.starts_with(char::is_alphabetic) && it != "and";
        let is_cut_short = |it: &String| is_preposition(it) && rest.len() == 1;
        let first = rest.first()?;
        (has_subject && starts_well(first) && !is_cut_short(first)).then(|| rest.to_vec())
    }

    /// An inline schema follows the schema or operation that it stands in.
    fn of_inline_schema(&self, id: TypeId, words: &[String], names: &Names) -> Vec<Words> {
        let merged = self.context.merged;
        let (api, module) = (merged.api, merged[id].module);
        let root = match &merged.origin(id).root {
            Root::Schema { key, .. } => {
                let root = api.components.get(key).map(|&it| merged.type_of(it));
                let root = root.filter(|&it| merged[it].module == module);
                root.map(|it| (self.words(names.first(it)), self.words(&names.types[it.0])))
            }
            Root::Endpoint { name } => {
                let mut methods = api.operations.iter().zip(&names.methods);
                let found = methods.find(|(it, _)| it.module == module && it.id == *name);
                let shown = |method| self.replacements.apply(&self.words(method));
                found.map(|(_, it)| (self.words(it.first(&it.method)), shown(&it.method)))
            }
        };
        let split = root.and_then(|(first, shown)| Some((shown, words.strip_prefix(&first[..])?)));
        let (root, rest) = split.unwrap_or((Vec::new(), words));
        let words = append(root, self.replacements.apply(rest));
        vec![without_repeats(words.clone()), words]
    }
}
