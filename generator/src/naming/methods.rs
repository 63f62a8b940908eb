//! The names of methods, of the calls that they return, and of their inputs.

use super::Context;
use super::choice::{Choice, Subject};
use super::method_rules::MethodRules;
use super::pins::Index;
use super::plain::{SHADOWING, is_resource};
use crate::diagnostic::Diagnostic;
use crate::lock::LockedOperation;
use crate::model::{Input, ModuleId, Operation, Parameter, Reply};
use crate::plan::{self, Plan};
use crate::text::{Case, NameRequest, Namespace, Speller, is_any_file, media_words, status_words};

/// These would hide a method of a standard trait, or look like one.
const RESERVED_METHODS: [&str; 10] = [
    "new", "clone", "fmt", "into", "from", "default", "eq", "cmp", "hash", "try_into",
];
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
    let (api, config, found) = (
        context.merged.api,
        context.config,
        &context.matches.operations,
    );
    let products = (0..api.modules.len()).map(|id| Product::new(context, ModuleId(id)));
    let products: Vec<_> = products.collect();
    let mut all: Vec<MethodNames> = found.iter().map(|_| MethodNames::default()).collect();
    for product in &products {
        product.name_plainly(&mut all);
    }

    let modules: Vec<_> = api.operations.iter().map(|op| op.module).collect();
    let mut index = Index::default();
    index.add(&modules, all.iter().map(|names| Some(&names.plain)));
    index.add(&modules, found.iter().map(|found| found.pin));
    let is_met = |key: &str, module: Option<ModuleId>, pin: &str| {
        let mut entries = module.iter().flat_map(|id| &products[id.0].entries);
        entries.any(|entry| entry.method == pin) || api.operations.iter().any(|op| op.id == key)
    };
    let own = ("methods", &config.settings.names.methods);
    let by_name = index.resolve(context, own, is_met, warnings);
    let pin = |at: usize| by_name.get(&at).map(|(_, pin)| *pin).or(found[at].pin);

    for product in &products {
        let rules = MethodRules::new(
            context,
            product.id,
            is_resource(context, plain_types, product.id),
        );
        product.name_methods(&rules, plan, pin, &mut all);
        product.name_calls(plan, &mut all);
    }
    for (at, names) in all.iter_mut().enumerate() {
        let key = by_name.get(&at).map_or(found[at].setting_key, |pin| pin.0);
        warnings.extend(config.unmet_pin("methods", key, pin(at), &names.method));
        let cases = plan.operations[at].output.cases.iter();
        names.cases = cases.map(|status| case(status, &context.speller)).collect();
        names.other_replies = other_replies(&api.operations[at], &context.speller);
        names.inputs = inputs(&api.operations[at], found[at].locked, &context.speller);
    }
    all
}

/// The operations of one module, whose names must differ.
struct Product<'a> {
    context: &'a Context<'a>,
    id: ModuleId,
    positions: Vec<usize>,
    /// What the lock has for the module, with the operations that are gone.
    entries: Vec<&'a LockedOperation>,
}

impl<'a> Product<'a> {
    fn new(context: &'a Context, id: ModuleId) -> Self {
        let operations = &context.merged.api.operations;
        let mut positions: Vec<_> = (0..operations.len()).collect();
        positions.retain(|&at| operations[at].module == id);
        // An id is a better claim to a name than a path that happens to spell it.
        positions.sort_by_key(|&at| !operations[at].has_id);
        let tag = &context.merged.api.modules[id.0].tag;
        let entries = context.matches.lock.operations.values();
        Self {
            context,
            id,
            positions,
            entries: entries.filter(|entry| entry.product == *tag).collect(),
        }
    }

    /// An operation that comes from another product keeps its names only if they are free here.
    fn locked(&self, at: usize) -> Option<&'a LockedOperation> {
        self.context.matches.operations[at].locked.filter(|own| {
            let is_rival =
                |other: &&LockedOperation| other.method == own.method || other.call == own.call;
            own.product == self.context.tag(self.id) || !self.entries.iter().any(is_rival)
        })
    }

    fn request<'r>(&self, at: usize, existing: Option<&'r String>) -> NameRequest<'r> {
        let operation = &self.context.merged.api.operations[at];
        NameRequest::new(&operation.id, existing).or_with(qualifier(operation))
    }

    fn name_plainly(&self, all: &mut [MethodNames]) {
        let request = |&at: &usize| {
            let provisional = self.locked(at).filter(|entry| entry.provisional);
            self.request(at, provisional.map(|entry| &entry.method))
        };
        let requests: Vec<_> = self.positions.iter().map(request).collect();
        let mut space = Namespace::new(&self.context.speller, Case::Snake, RESERVED_METHODS);
        for (&at, name) in self.positions.iter().zip(space.assign(&requests)) {
            all[at].plain = name;
        }
    }

    fn name_methods(
        &self,
        rules: &MethodRules,
        plan: &Plan,
        pin: impl Fn(usize) -> Option<&'a String>,
        all: &mut [MethodNames],
    ) {
        let context = self.context;
        let (operations, profile) = (
            &context.merged.api.operations,
            &context.config.profile_pins.methods,
        );
        let batches = || self.entries.iter().flat_map(|entry| &entry.batch_method);
        let locked = self
            .entries
            .iter()
            .map(|entry| &entry.method)
            .chain(batches());
        let mut space =
            Namespace::new(&context.speller, Case::Snake, RESERVED_METHODS).with_locked(locked);

        let subject = |&at: &usize| Subject {
            own_pin: pin(at).filter(|pin| batches().all(|batch| batch != *pin)),
            kept: self
                .locked(at)
                .filter(|entry| !entry.provisional)
                .map(|entry| &entry.method),
            profile_pin: profile
                .get(&operations[at].id)
                .or(profile.get(&operations[at].key)),
            plain: &all[at].plain,
            is_provisional: self.locked(at).is_some_and(|entry| entry.provisional),
        };
        let subjects: Vec<_> = self.positions.iter().map(subject).collect();
        let handwritten = context
            .handwritten
            .methods(&context.modules[self.id.0].client);
        let mut choice = Choice::new(&mut space, &subjects, handwritten.into_iter().collect());
        let proposals = |&at: &usize| rules.proposals(&operations[at], &all[at].plain);
        choice.propose(self.positions.iter().map(proposals).enumerate().collect());

        let chosen = choice.names;
        for (&at, name) in self.positions.iter().zip(chosen) {
            all[at].method = name.unwrap_or_else(|| space.assign_one(self.request(at, None)));
        }
        for &at in &self.positions {
            let kept = self
                .kept(at, &all[at])
                .and_then(|entry| entry.batch_method.as_ref());
            let request = NameRequest::new(format!("{} in batches", all[at].method), kept);
            let is_batched = plan.operations[at].batch.is_some();
            all[at].batch_method = is_batched.then(|| space.assign_one(request));
        }
        // These follow from their media types alone. They come last, so they take no other's name.
        for &at in &self.positions {
            for body in operations[at].bodies.iter().skip(1) {
                let name = space.take_first(as_media(&all[at].method, &body.media_type));
                all[at].other_bodies.push(name);
            }
        }
    }

    /// The lock's entry, unless the method is renamed. What is named after a method follows it.
    fn kept(&self, at: usize, names: &MethodNames) -> Option<&'a LockedOperation> {
        let is_same =
            |entry: &&LockedOperation| entry.method == names.method && !entry.call.is_empty();
        self.locked(at).filter(is_same)
    }

    fn name_calls(&self, plan: &Plan, all: &mut [MethodNames]) {
        let context = self.context;
        let root = context.handwritten.exports(None);
        let reserved = RESERVED_CALLS
            .split(' ')
            .chain([&context.modules[self.id.0].client[..]]);
        let locked =
            (self.entries.iter()).flat_map(|entry| entry.reply.iter().chain([&entry.call]));
        let mut space = Namespace::new(&context.speller, Case::Pascal, reserved)
            .with_locked(locked.chain(&root));
        let request = |&at: &usize| {
            let MethodNames { method, plain, .. } = &all[at];
            let call = context.speller.spell(method, Case::Pascal);
            // A name that the document or the user chose may hide one of the prelude's. Ours may not.
            let is_ours = method != plain && context.matches.operations[at].pin.is_none();
            let hides = is_ours && SHADOWING.split(' ').any(|name| name == call);
            let text = if hides {
                call + " call"
            } else {
                method.clone()
            };
            NameRequest::new(text, self.kept(at, &all[at]).map(|entry| &entry.call)).or_with("call")
        };
        let calls = space.assign(&self.positions.iter().map(request).collect::<Vec<_>>());
        for (&at, call) in self.positions.iter().zip(calls) {
            let kept = self
                .kept(at, &all[at])
                .and_then(|entry| entry.reply.as_ref());
            let request = NameRequest::new(format!("{call} reply"), kept);
            let has_several = plan.operations[at].output.cases.len() > 1;
            all[at].reply = has_several.then(|| space.assign_one(request));
            all[at].call = call;
        }
    }
}

fn as_media(method: &str, media_type: &str) -> [String; 2] {
    [&media_words(media_type), media_type].map(|words| format!("{method} as {words}"))
}

fn other_replies(operation: &Operation, speller: &Speller) -> Vec<String> {
    let mut space = Namespace::new(speller, Case::Snake, []);
    let name = |reply: &Reply| {
        if reply.framing.is_some() {
            return "events".into();
        }
        let download = is_any_file(reply.media_type()).then(|| "download".into());
        space.take_first(download.into_iter().chain(as_media("", reply.media_type())))
    };
    operation.other_replies().map(name).collect()
}

fn case(case: &plan::Case, speller: &Speller) -> String {
    let status = match case.statuses {
        (first, last) if first == last => first.to_string(),
        (first, _) => format!("{}XX", first / 100),
    };
    speller.spell(&status_words(&status), Case::Pascal)
}

fn inputs(
    operation: &Operation,
    locked: Option<&LockedOperation>,
    speller: &Speller,
) -> Vec<String> {
    let lasting = || locked.into_iter().flat_map(LockedOperation::lasting_inputs);
    let request = |input| {
        let id = operation.input_id(input);
        let existing = lasting().find(|it| *it.0 == id).map(|(_, name)| name);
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

/// What tells an operation from another with a like id: the first word of its path that its id lacks.
fn qualifier(operation: &Operation) -> String {
    let id = operation.id.to_lowercase();
    let mut segments = operation.path.split('/').filter(|it| !it.contains('{'));
    let segment =
        segments.find(|it| !id.contains(&it.to_lowercase()) && it.contains(char::is_alphabetic));
    segment.unwrap_or(&operation.method).into()
}
