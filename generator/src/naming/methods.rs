//! The names of methods, of the calls that they return, and of their inputs.

use super::choice::{Choice, Subject};
use super::context::Context;
use super::method_rules::proposals;
use super::pins::{self, Index};
use super::plain::{SHADOWING, is_resource};
use crate::diagnostic::Diagnostic;
use crate::lock::LockedOperation;
use crate::model::{Input, ModuleId, Operation, Parameter, Reply};
use crate::plan::{self, Plan};
use crate::text::{self, Case, NameRequest, Namespace, Speller};

/// These would hide a method of a standard trait, or look like one.
const RESERVED_METHODS: &str = "new clone fmt into from default eq cmp hash try_into";
/// What a file of calls takes from the prelude and the runtime.
const RESERVED_CALLS: &str = "Box BTreeMap Call Err Into IntoIterator Limit ListBody None Ok Operation \
    Option Paging Param Part Rate Reply Result Self Some Step String Style Vec";

#[derive(Default)]
pub struct MethodNames {
    pub method: String,
    /// The struct that the method returns.
    pub call: String,
    /// The enum of its success types, if it has several.
    pub reply: Option<String>,
    /// That enum's variants, one for each case of its output.
    pub cases: Vec<String>,
    pub batch_method: Option<String>,
    /// For each other media type of its body, the method that sends it.
    pub other_bodies: Vec<String>,
    /// For each other media type of its reply, the method of its call.
    pub other_replies: Vec<String>,
    /// The plain name of its method, which the plain names of the types inside it begin with.
    pub(super) plain: String,
    /// Those of its parameters, then that of its body.
    inputs: Vec<String>,
}

impl MethodNames {
    /// The name of an argument or a setter.
    pub fn input(&self, input: Input) -> &String {
        match input {
            Input::Parameter(index) => &self.inputs[index],
            Input::Body => &self.inputs[self.inputs.len() - 1],
        }
    }
}

/// In the order of the API's operations.
pub fn name(
    context: &Context,
    plan: &Plan,
    plain_types: &[String],
    warnings: &mut Vec<Diagnostic>,
) -> Vec<MethodNames> {
    let (api, found) = (context.merged.api, &context.matches.operations);
    let products = (0..api.modules.len()).map(|id| Product::new(context, ModuleId(id)));
    let products: Vec<_> = products.collect();
    let mut all: Vec<MethodNames> = found.iter().map(|_| MethodNames::default()).collect();
    for product in &products {
        product.name_plainly(&mut all);
    }

    // A pin may go by a method's plain name, or by the name that a pin of its id gives it.
    let entry = |at: usize, name: &String| ((api.operations[at].module, name.clone()), at);
    let pinned = (0..all.len()).filter_map(|at| Some(entry(at, found[at].pin?)));
    let plain = (0..all.len()).map(|at| entry(at, &all[at].plain));
    let index: Index = pinned.chain(plain).collect();
    let is_met = |key: &str, module: Option<ModuleId>, pin: &str| {
        let mut entries = module.iter().flat_map(|id| &products[id.0].entries);
        entries.any(|entry| entry.method == pin) || api.operations.iter().any(|op| op.id == key)
    };
    let own = ("methods", &context.config.settings.names.methods);
    let by_name = pins::resolve(context, &index, own, is_met, warnings);
    let pin = |at: usize| by_name.get(&at).map(|(_, pin)| *pin).or(found[at].pin);

    for product in &products {
        let is_resource = is_resource(context, plain_types, product.id);
        product.name_methods(is_resource, plan, pin, &mut all);
        product.name_calls(plan, &mut all);
    }
    let (config, speller) = (context.config, &context.speller);
    for (at, names) in all.iter_mut().enumerate() {
        let key = by_name.get(&at).map_or(found[at].setting_key, |pin| pin.0);
        warnings.extend(config.unmet_pin("methods", key, pin(at), &names.method));
        let cases = plan.operations[at].output.cases.iter();
        names.cases = cases.map(|status| case(status, speller)).collect();
        names.other_replies = other_replies(&api.operations[at], speller);
        names.inputs = inputs(&api.operations[at], found[at].locked, speller);
    }
    all
}

/// The operations of one module, whose names must differ.
struct Product<'a> {
    context: &'a Context<'a>,
    id: ModuleId,
    methods: Vec<Method<'a>>,
    /// What the lock has for the module, with the operations that are gone.
    entries: Vec<&'a LockedOperation>,
}

struct Method<'a> {
    /// Its position among all the API's operations.
    at: usize,
    operation: &'a Operation,
    locked: Option<&'a LockedOperation>,
}

impl<'a> Method<'a> {
    /// Its name in the lock, if that is provisional or if it is not.
    fn locked_name(&self, provisional: bool) -> Option<&'a String> {
        let entry = self.locked.filter(|entry| entry.provisional == provisional);
        entry.map(|entry| &entry.method)
    }

    /// Its entry in the lock, unless it is renamed. What is named after a method follows it.
    fn kept(&self, name: &str) -> Option<&'a LockedOperation> {
        (self.locked).filter(|entry| entry.method == name && !entry.call.is_empty())
    }

    /// Operations with like ids are told apart by the first word of the path that the id lacks.
    fn request(&self, existing: Option<&'a String>) -> NameRequest<'a> {
        let Operation { id, path, .. } = self.operation;
        let is_new = |part: &&str| !id.to_lowercase().contains(&part.to_lowercase());
        let is_word = |part: &&str| part.contains(char::is_alphabetic) && !part.contains('{');
        let word = path.split('/').filter(is_word).find(is_new);
        NameRequest::new(id, existing).or_with(word.unwrap_or(&self.operation.method))
    }
}

impl<'a> Product<'a> {
    fn new(context: &'a Context, id: ModuleId) -> Self {
        let api = context.merged.api;
        let mut entries: Vec<_> = context.matches.lock.operations.values().collect();
        entries.retain(|entry| entry.product == api.modules[id.0].tag);
        // An operation that comes from another product keeps its names only if they are free here.
        let is_free = |own: &&LockedOperation| {
            own.product == context.tags[id.0]
                || (entries.iter())
                    .all(|other| other.method != own.method && other.call != own.call)
        };
        let method = |(at, operation)| Method {
            at,
            operation,
            locked: context.matches.operations[at].locked.filter(is_free),
        };
        let operations = api.operations.iter().enumerate();
        let own = operations.filter(|(_, operation)| operation.module == id);
        let mut methods: Vec<_> = own.map(method).collect();
        // An id is a better claim to a name than a path that happens to spell it.
        methods.sort_by_key(|method| !method.operation.has_id);
        Self {
            context,
            id,
            methods,
            entries,
        }
    }

    fn method_space(&self) -> Namespace<'a> {
        let reserved = RESERVED_METHODS.split(' ');
        Namespace::new(&self.context.speller, Case::Snake, reserved)
    }

    fn name_plainly(&self, all: &mut [MethodNames]) {
        let request = |method: &Method<'a>| method.request(method.locked_name(true));
        let requests: Vec<_> = self.methods.iter().map(request).collect();
        let names = self.method_space().assign(&requests);
        for (method, name) in self.methods.iter().zip(names) {
            all[method.at].plain = name;
        }
    }

    fn name_methods(
        &self,
        is_resource: bool,
        plan: &Plan,
        pin: impl Fn(usize) -> Option<&'a String>,
        all: &mut [MethodNames],
    ) {
        let (context, profile) = (self.context, &self.context.config.profile_pins.methods);
        let batches = || self.entries.iter().flat_map(|entry| &entry.batch_method);
        let locked = self.entries.iter().map(|entry| &entry.method);
        let mut space = self.method_space().with_locked(locked.chain(batches()));

        let subject = |method @ Method { at, operation, .. }: &Method<'a>| Subject {
            own_pin: pin(*at).filter(|pin| batches().all(|batch| batch != *pin)),
            kept: method.locked_name(false),
            profile_pin: profile.get(&operation.id).or(profile.get(&operation.key)),
            plain: &all[*at].plain,
            is_provisional: method.locked_name(true).is_some(),
        };
        let subjects: Vec<_> = self.methods.iter().map(subject).collect();
        let client = &context.modules[self.id.0].client;
        let mut choice = Choice::new(&mut space, &subjects, context.handwritten.methods(client));
        let ideas =
            |own: &Method| proposals(context, own.operation, &all[own.at].plain, is_resource);
        choice.propose(self.methods.iter().map(ideas).enumerate().collect());

        for (method, name) in self.methods.iter().zip(choice.names) {
            all[method.at].method = name.unwrap_or_else(|| space.assign_one(method.request(None)));
        }
        for method in &self.methods {
            let (names, plan) = (&mut all[method.at], &plan.operations[method.at]);
            let kept = method.kept(&names.method);
            let kept = kept.and_then(|entry| entry.batch_method.as_ref());
            let request = NameRequest::new(format!("{} in batches", names.method), kept);
            names.batch_method = plan.batch.is_some().then(|| space.assign_one(request));
        }
        // These follow from their media types alone. They come last, so they take no other's name.
        for &Method { at, operation, .. } in &self.methods {
            for body in operation.bodies.iter().skip(1) {
                let name = space.take_first(as_media(&all[at].method, &body.media_type));
                all[at].other_bodies.push(name);
            }
        }
    }

    fn name_calls(&self, plan: &Plan, all: &mut [MethodNames]) {
        let (context, client) = (self.context, &self.context.modules[self.id.0].client);
        let root = context.handwritten.exports(None);
        let reserved = RESERVED_CALLS.split(' ').chain([&client[..]]);
        let entries = self.entries.iter();
        let locked = entries.flat_map(|entry| entry.reply.iter().chain([&entry.call]));
        let space = Namespace::new(&context.speller, Case::Pascal, reserved);
        let mut space = space.with_locked(locked.chain(&root));
        let request = |own: &Method<'a>| {
            let MethodNames { method, plain, .. } = &all[own.at];
            let call = context.speller.spell(method, Case::Pascal);
            // A name that the document or the user chose may hide one of the prelude's. Ours may not.
            let is_ours = method != plain && context.matches.operations[own.at].pin.is_none();
            let hides = is_ours && text::is_one_of(SHADOWING, &call);
            let text = format!("{method}{}", if hides { " call" } else { "" });
            NameRequest::new(text, own.kept(method).map(|entry| &entry.call)).or_with("call")
        };
        let calls = space.assign(&self.methods.iter().map(request).collect::<Vec<_>>());
        for (method, call) in self.methods.iter().zip(calls) {
            let (names, plan) = (&mut all[method.at], &plan.operations[method.at]);
            let kept = method.kept(&names.method);
            let kept = kept.and_then(|entry| entry.reply.as_ref());
            let request = NameRequest::new(format!("{call} reply"), kept);
            names.reply = (plan.output.cases.len() > 1).then(|| space.assign_one(request));
            names.call = call;
        }
    }
}

fn as_media(method: &str, media_type: &str) -> [String; 2] {
    [&text::media_words(media_type), media_type].map(|words| format!("{method} as {words}"))
}

fn other_replies(operation: &Operation, speller: &Speller) -> Vec<String> {
    let mut space = Namespace::new(speller, Case::Snake, []);
    let name = |reply: &Reply| {
        if reply.framing.is_some() {
            return "events".into();
        }
        let download = text::is_any_file(reply.media_type()).then(|| "download".into());
        space.take_first(download.into_iter().chain(as_media("", reply.media_type())))
    };
    operation.other_replies().map(name).collect()
}

fn case(case: &plan::Case, speller: &Speller) -> String {
    let status = match case.statuses {
        (first, last) if first == last => first.to_string(),
        (first, _) => format!("{}XX", first / 100),
    };
    speller.spell(&text::status_words(&status), Case::Pascal)
}

fn inputs(
    operation: &Operation,
    locked: Option<&LockedOperation>,
    speller: &Speller,
) -> Vec<String> {
    let lasting = || locked.into_iter().flat_map(LockedOperation::lasting_inputs);
    let request = |input| {
        let id = operation.input_id(input);
        let existing = lasting().find_map(|(key, name)| (*key == id).then_some(name));
        let Input::Parameter(index) = input else {
            return NameRequest::new("body", existing).or_with("content");
        };
        let parameter = &operation.parameters[index];
        let is_namesake_elsewhere = |other: &Parameter| {
            other.location != parameter.location
                && speller.words(&other.key) == speller.words(&parameter.key)
        };
        let request = NameRequest::new(&parameter.key, existing);
        if operation.parameters.iter().any(is_namesake_elsewhere) {
            request.or_with(parameter.location_name())
        } else {
            request
        }
    };
    Namespace::new(speller, Case::Snake, [])
        .with_locked(lasting().map(|(_, name)| name))
        .assign(&operation.inputs().map(request).collect::<Vec<_>>())
}
