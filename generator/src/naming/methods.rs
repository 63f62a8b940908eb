//! The names of methods, of the calls that they return, and of their inputs.

use std::collections::HashMap;

use itertools::Itertools;

use super::choice::{Choice, Subject};
use super::context::Context;
use super::method_rules;
use super::pins::{self, Index};
use super::plain::SHADOWING;
use crate::diagnostic::Diagnostic;
use crate::lock::LockedOperation;
use crate::model::{Input, ModuleId, Operation, Reply};
use crate::plan;
use crate::text::{self, Case, NameRequest, Namespace, Speller};

/// These would hide a method of a standard trait, or look like one.
const RESERVED_METHODS: &str = "new clone fmt into from default eq cmp hash try_into";
/// What a file of calls takes from the prelude and the runtime.
const RESERVED_CALLS: &str = "Box BTreeMap Call Err Into IntoIterator Limit ListBody None Ok Operation \
    Option Paging Param Part Rate Reply Result Self Some Step String Style Vec";

#[derive(Clone, Default)]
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
pub fn name(context: &Context, warnings: &mut Vec<Diagnostic>) -> Vec<MethodNames> {
    let (api, found) = (context.merged.api, &context.matches.operations);
    let mut all = vec![MethodNames::default(); found.len()];
    let products = (0..api.modules.len()).map(|id| Product::new(context, ModuleId(id), &mut all));
    let products = products.collect_vec();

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
        product.name_methods(pin, &mut all);
        product.name_calls(&mut all);
    }
    let (config, speller) = (context.config, &context.speller);
    for (at, names) in all.iter_mut().enumerate() {
        let key = by_name.get(&at).map_or(found[at].setting_key, |pin| pin.0);
        warnings.extend(config.unmet_pin("methods", key, pin(at), &names.method));
        let cases = context.plan.operations[at].output.cases.iter();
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
    /// Each with its position among all the API's operations, and its entry in the lock.
    methods: Vec<(usize, &'a Operation, Locked<'a>)>,
    /// What the lock has for the module, with the operations that are gone.
    entries: Vec<&'a LockedOperation>,
}

type Locked<'a> = Option<&'a LockedOperation>;

impl<'a> Product<'a> {
    /// Gives its methods their plain names, in `all`.
    fn new(context: &'a Context, id: ModuleId, all: &mut [MethodNames]) -> Self {
        let (operations, matches) = (&context.merged.api.operations, context.matches);
        let is_here = |entry: &&LockedOperation| entry.product == context.tags[id.0];
        let entries: Vec<_> = matches.lock.operations.values().filter(is_here).collect();
        // An operation that comes from another product keeps its names only if they are free here.
        let is_free = |own: &&LockedOperation| {
            let mut others = entries.iter();
            is_here(own) || others.all(|other| other.method != own.method && other.call != own.call)
        };
        let locked = |at: usize| matches.operations[at].locked.filter(is_free);
        let own = operations.iter().positions(|own| own.module == id);
        let mut methods: Vec<_> = own.map(|at| (at, &operations[at], locked(at))).collect();
        // An id is a better claim to a name than a path that happens to spell it.
        methods.sort_by_key(|(_, operation, _)| !operation.has_id);
        let requests = (methods.iter()).map(|&(_, own, old)| request(own, locked_name(old, true)));
        let names = method_space(context).assign(&requests.collect_vec());
        for (&(at, ..), name) in methods.iter().zip(names) {
            all[at].plain = name;
        }
        Self {
            context,
            id,
            methods,
            entries,
        }
    }

    fn name_methods(&self, pin: impl Fn(usize) -> Option<&'a String>, all: &mut [MethodNames]) {
        let (context, profile) = (self.context, &self.context.config.profile_pins.methods);
        let batches = || self.entries.iter().flat_map(|entry| &entry.batch_method);
        let locked = self.entries.iter().map(|entry| &entry.method);
        let mut space = method_space(context).with_locked(locked.chain(batches()));

        let subjects = self.methods.iter().map(|&(at, operation, locked)| Subject {
            own_pin: pin(at).filter(|pin| !batches().contains(pin)),
            kept: locked_name(locked, false),
            profile_pin: profile.get(&operation.id).or(profile.get(&operation.key)),
            plain: &all[at].plain,
            is_provisional: locked_name(locked, true).is_some(),
        });
        let (subjects, client) = (subjects.collect_vec(), &context.modules[self.id.0].client);
        let taken = context.handwritten.methods.get(client).cloned();
        let mut choice = Choice::new(&mut space, &subjects, taken.unwrap_or_default());
        let proposals = method_rules::of(context, self.id);
        let ideas = (self.methods.iter()).map(|&(at, own, _)| proposals(own, &all[at].plain));
        choice.propose(ideas.enumerate().collect());

        for (&(at, operation, _), name) in self.methods.iter().zip(choice.names) {
            all[at].method = name.unwrap_or_else(|| space.assign_one(request(operation, None)));
        }
        for &(at, _, locked) in &self.methods {
            let kept = kept(locked, &all[at].method).and_then(|entry| entry.batch_method.as_ref());
            let request = NameRequest::new(format!("{} in batches", all[at].method), kept);
            let has_batches = context.plan.operations[at].batch.is_some();
            all[at].batch_method = has_batches.then(|| space.assign_one(request));
        }
        // These follow from their media types alone. They come last, so they take no other's name.
        for &(at, operation, _) in &self.methods {
            let (method, bodies) = (&all[at].method, operation.bodies.iter().skip(1));
            let names = bodies.map(|body| space.take_first(as_media(method, &body.media_type)));
            all[at].other_bodies = names.collect();
        }
    }

    fn name_calls(&self, all: &mut [MethodNames]) {
        let (context, client) = (self.context, &self.context.modules[self.id.0].client);
        let reserved = RESERVED_CALLS.split(' ').chain([&client[..]]);
        let locked = (self.entries.iter()).flat_map(|own| own.reply.iter().chain([&own.call]));
        let space = Namespace::new(&context.speller, Case::Pascal, reserved);
        let mut space = space.with_locked(locked.chain(&context.handwritten.root_names));
        let requests = self.methods.iter().map(|&(at, _, locked)| {
            let MethodNames { method, plain, .. } = &all[at];
            let call = context.speller.spell(method, Case::Pascal);
            // A name that the document or the user chose may hide one of the prelude's. Ours may not.
            let is_ours = method != plain && context.matches.operations[at].pin.is_none();
            let hides = is_ours && text::is_one_of(SHADOWING, &call);
            let text = format!("{method}{}", if hides { " call" } else { "" });
            NameRequest::new(text, kept(locked, method).map(|entry| &entry.call)).or_with("call")
        });
        let calls = space.assign(&requests.collect_vec());
        for (&(at, _, locked), call) in self.methods.iter().zip(calls) {
            let kept = kept(locked, &all[at].method).and_then(|entry| entry.reply.as_ref());
            let request = NameRequest::new(format!("{call} reply"), kept);
            let has_enum = context.plan.operations[at].output.cases.len() > 1;
            all[at].reply = has_enum.then(|| space.assign_one(request));
            all[at].call = call;
        }
    }
}

fn method_space<'a>(context: &'a Context) -> Namespace<'a> {
    Namespace::new(&context.speller, Case::Snake, RESERVED_METHODS.split(' '))
}

/// A method's name in the lock, if that is provisional or if it is not.
fn locked_name(locked: Locked<'_>, provisional: bool) -> Option<&String> {
    Some(&locked.filter(|own| own.provisional == provisional)?.method)
}

/// A method's entry in the lock, unless it is renamed. What is named after a method follows it.
fn kept<'a>(locked: Locked<'a>, name: &str) -> Locked<'a> {
    locked.filter(|entry| entry.method == name && !entry.call.is_empty())
}

/// Operations with like ids are told apart by the first word of the path that the id lacks.
fn request<'a>(operation: &Operation, existing: Option<&'a String>) -> NameRequest<'a> {
    let is_new = |part: &&str| !operation.id.to_lowercase().contains(&part.to_lowercase());
    let is_word = |part: &&str| part.contains(char::is_alphabetic) && !part.contains('{');
    let word = operation.path.split('/').filter(is_word).find(is_new);
    NameRequest::new(&operation.id, existing).or_with(word.unwrap_or(&operation.method))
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

fn inputs(operation: &Operation, locked: Locked, speller: &Speller) -> Vec<String> {
    let lasting: HashMap<_, _> = locked.iter().flat_map(|own| own.lasting_inputs()).collect();
    let by_words = (operation.parameters.iter()).into_group_map_by(|own| speller.words(&own.key));
    let request = |input| {
        let existing = lasting.get(&operation.input_id(input)).copied();
        let Input::Parameter(index) = input else {
            return NameRequest::new("body", existing).or_with("content");
        };
        let parameter = &operation.parameters[index];
        let request = NameRequest::new(&parameter.key, existing);
        let mut namesakes = by_words[&speller.words(&parameter.key)].iter();
        if namesakes.any(|other| other.location != parameter.location) {
            return request.or_with(parameter.location_name());
        }
        request
    };
    let mut space = Namespace::new(speller, Case::Snake, []).with_locked(lasting.values());
    space.assign(&operation.inputs().map(request).collect_vec())
}
