//! The names of methods, of the calls that they return, and of their inputs.

use std::collections::BTreeMap;

use crate::lock::LockedOperation;
use crate::matching::Matches;
use crate::model::{Api, Input, Operation, Parameter};
use crate::modules::ModuleNames;
use crate::plan::{self, Plan};
use crate::text::{Case, NameRequest, Namespace, Speller, status_words};

/// These would hide a method of a standard trait, or look like one.
pub const RESERVED_METHODS: [&str; 10] = [
    "new", "clone", "fmt", "into", "from", "default", "eq", "cmp", "hash", "try_into",
];
/// What a file of calls takes from the prelude and the runtime.
pub const RESERVED_CALLS: &str = "Box BTreeMap Call Err Into IntoIterator Limit ListBody None Ok Operation \
    Option Paging Param Part Rate Reply Result Self Some Step String Style Vec";

pub struct MethodNames {
    pub method: String,
    /// The struct that the method returns.
    pub call: String,
    /// The enum of its success types, if it has several.
    pub reply: Option<String>,
    /// That enum's variants, one for each case of its output.
    pub cases: Vec<String>,
    pub batch_method: Option<String>,
    /// For each other media type of its body: the method, and that method's former names.
    pub other_bodies: Vec<(String, Vec<String>)>,
    /// For each other media type of its reply, the method of its call.
    pub other_replies: Vec<String>,
    /// For each [shown](Self::shown) name that is a better one, those before it, oldest first.
    pub former: BTreeMap<String, Vec<String>>,
    /// Those of its parameters, then that of its body.
    inputs: Vec<String>,
}

impl MethodNames {
    /// Those of its method, its call, its reply and its batch method.
    pub fn shown(&self) -> impl Iterator<Item = &String> {
        let optional = self.reply.iter().chain(&self.batch_method);
        [&self.method, &self.call].into_iter().chain(optional)
    }

    /// The names that came before one of those that are shown, oldest first.
    pub fn former(&self, shown: &str) -> &[String] {
        self.former.get(shown).map_or(&[], |it| it)
    }

    pub fn first<'a>(&'a self, shown: &'a String) -> &'a String {
        self.former(shown).first().unwrap_or(shown)
    }

    /// The name of an argument or a setter.
    pub fn input(&self, input: Input) -> &String {
        match input {
            Input::Parameter(index) => &self.inputs[index],
            Input::Body => &self.inputs[self.inputs.len() - 1],
        }
    }
}

pub fn name(
    api: &Api,
    plan: &Plan,
    matches: &Matches,
    modules: &[ModuleNames],
    speller: &Speller,
) -> Vec<MethodNames> {
    let mut named = Vec::new();
    for (id, (product, module)) in api.modules.iter().zip(modules).enumerate() {
        let mut indices: Vec<_> = (0..api.operations.len()).collect();
        indices.retain(|&at| api.operations[at].module.0 == id);
        // An id is a better claim to a name than a path that happens to spell it.
        indices.sort_by_key(|&at| !api.operations[at].has_id);

        let mut entries: Vec<_> = matches.lock.operations.values().collect();
        entries.retain(|it| it.product == product.tag);
        // An operation that a pin renames gives up its better names, since the pin may be one of them.
        let is_renamed = |entry: &LockedOperation| {
            matches.operations.iter().any(|it| {
                it.pin.is_some_and(|pin| *pin != entry.method)
                    && it.locked.is_some_and(|it| std::ptr::eq(it, entry))
            })
        };
        let kept = entries.iter().filter(|it| !is_renamed(it));
        let better: Vec<_> = kept
            .flat_map(|it| it.better_names.values().flatten())
            .collect();
        let methods = entries
            .iter()
            .flat_map(|it| it.batch_method.iter().chain([&it.method]))
            .chain(better.iter().copied());
        let mut methods =
            Namespace::new(speller, Case::Snake, RESERVED_METHODS).with_locked(methods);
        let reserved = RESERVED_CALLS.split(' ').chain([&module.client[..]]);
        let calls = entries
            .iter()
            .flat_map(|it| it.reply.iter().chain([&it.call]))
            .chain(better.iter().copied());
        let mut calls = Namespace::new(speller, Case::Pascal, reserved).with_locked(calls);

        // An operation that comes from another product keeps its names only if they are free here.
        let locked = |at: usize| {
            matches.operations[at].locked.filter(|it| {
                let differs =
                    |other: &&LockedOperation| other.method != it.method && other.call != it.call;
                let is_better = better.contains(&&it.method) || better.contains(&&it.call);
                it.product == product.tag || (entries.iter().all(differs) && !is_better)
            })
        };
        let mut requests: Vec<_> = indices
            .iter()
            .map(|&at| {
                let operation = &api.operations[at];
                NameRequest::new(&operation.id, locked(at).map(|it| &it.method))
                    .or_with(qualifier(operation))
            })
            .collect();
        let is_free = |pin: &&String| {
            entries
                .iter()
                .all(|it| it.batch_method.as_ref() != Some(pin))
                && !better.contains(pin)
        };
        let pins = indices
            .iter()
            .map(|&at| matches.operations[at].pin.filter(is_free));
        methods.pin(&mut requests, pins.collect());
        let method_names = methods.assign(&requests);

        // A call is named after its method, so it is renamed along with it.
        let requests: Vec<_> = indices
            .iter()
            .zip(&method_names)
            .map(|(&at, method)| {
                let kept = locked(at).filter(|it| it.method == *method);
                NameRequest::new(method, kept.map(|it| &it.call)).or_with("call")
            })
            .collect();
        let call_names = calls.assign(&requests);

        for ((at, method), call) in indices.into_iter().zip(method_names).zip(call_names) {
            let (plan, cases) = (&plan.operations[at], &plan.operations[at].output.cases);
            let reply = locked(at).and_then(|it| it.reply.as_ref());
            let reply = NameRequest::new(format!("{call} reply"), reply);
            let batch = locked(at).and_then(|it| it.batch_method.as_ref());
            let batch = NameRequest::new(format!("{method} in batches"), batch);
            let names = MethodNames {
                method,
                call,
                reply: (cases.len() > 1).then(|| calls.assign_one(reply)),
                cases: cases.iter().map(|it| case(it, speller)).collect(),
                batch_method: plan.batch.is_some().then(|| methods.assign_one(batch)),
                other_bodies: Vec::new(),
                other_replies: Vec::new(),
                former: BTreeMap::new(),
                inputs: inputs(&api.operations[at], matches.operations[at].locked, speller),
            };
            named.push((at, names));
        }
    }
    named.sort_by_key(|(at, _)| *at);
    named.into_iter().map(|(_, names)| names).collect()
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
