//! The names of methods, their calls and their parameters, and the order of their arguments.

use std::collections::{BTreeMap, HashSet};

use super::{Case, Namer, Namespace, Wish, status_words};
use crate::manifest::LockedOperation;
use crate::model::{Api, Input, Location, Operation};

/// These would hide a method of a standard trait, or look like one.
const RESERVED_METHODS: [&str; 10] = [
    "new", "clone", "fmt", "into", "from", "default", "eq", "cmp", "hash", "try_into",
];
/// What a file of calls takes from the prelude and the runtime.
const RESERVED_CALLS: [&str; 22] = [
    "BTreeMap",
    "Call",
    "Err",
    "Into",
    "IntoIterator",
    "Limit",
    "ListBody",
    "None",
    "Ok",
    "Operation",
    "Option",
    "Paging",
    "Param",
    "Part",
    "Rate",
    "Reply",
    "Result",
    "Self",
    "Some",
    "Step",
    "String",
    "Style",
];

impl Namer<'_> {
    pub(super) fn name_methods(&self, api: &mut Api) {
        let found = self.lock.operations_of(api).into_iter();
        let locked = found.map(|entry| entry.map(|(_, locked)| locked));
        let mut held = BTreeMap::<_, Vec<_>>::new();
        self.lock
            .operations
            .values()
            .for_each(|it| held.entry(it.product.as_str()).or_default().push(it));
        let mut by_module = BTreeMap::<_, Vec<_>>::new();
        for (operation, locked) in api.operations.iter_mut().zip(locked) {
            self.name_inputs(operation, locked);
            order_arguments(operation, locked);
            by_module
                .entry(operation.module)
                .or_default()
                .push((operation, locked));
        }
        for (module, mut operations) in by_module {
            let module = &api.modules[module.0];
            let held = held.get(module.tag.as_str()).map_or(&[][..], Vec::as_slice);
            // One that comes from another product is a newcomer to the names here.
            for (_, locked) in &mut operations {
                *locked = locked.filter(|it| {
                    it.product == module.tag
                        || held
                            .iter()
                            .all(|other| other.method != it.method && other.call != it.call)
                });
            }
            // An id is a better right to a name than a path that happens to spell it.
            operations.sort_by_key(|(operation, _)| !operation.has_id);
            let methods = held
                .iter()
                .flat_map(|it| [&it.method].into_iter().chain(&it.batch_method));
            let mut methods =
                Namespace::new(&self.speller, Case::Snake, RESERVED_METHODS).holding(methods);
            let calls = held
                .iter()
                .flat_map(|it| [&it.call].into_iter().chain(&it.reply));
            let reserved = RESERVED_CALLS
                .into_iter()
                .chain(["Vec", "Box", module.client.as_str()]);
            let mut calls = Namespace::new(&self.speller, Case::Pascal, reserved).holding(calls);

            let pins = &self.config.settings.names.methods;
            let rename = |operation: &Operation, locked: Option<&LockedOperation>| {
                locked.is_some_and(|it| it.method != operation.names.method)
            };
            let wishes = operations.iter().map(|(it, locked)| {
                Wish::new(&it.id, locked.map(|it| &it.method)).or_with(qualifier(it))
            });
            let mut wishes: Vec<_> = wishes.collect();
            let is_batch_method =
                |pin: &String| held.iter().any(|it| it.batch_method.as_ref() == Some(pin));
            let pins = (operations.iter())
                .map(|(it, _)| pins.get(&it.id).filter(|pin| !is_batch_method(pin)));
            methods.pin(&mut wishes, pins.collect());
            let names = methods.grant(&wishes);
            operations
                .iter_mut()
                .zip(names)
                .for_each(|((it, _), name)| it.names.method = name);

            let wishes = operations.iter().map(|(it, locked)| {
                Wish::new(
                    &it.names.method,
                    locked.filter(|_| !rename(it, *locked)).map(|it| &it.call),
                )
                .or_with("call")
            });
            let names = calls.grant(&wishes.collect::<Vec<_>>());
            for ((operation, locked), call) in operations.into_iter().zip(names) {
                let names = &mut operation.names;
                if operation.output.cases.len() > 1 {
                    let wish = Wish::new(
                        format!("{call} reply"),
                        locked.and_then(|it| it.reply.as_ref()),
                    );
                    names.reply = calls.grant(&[wish]).concat();
                }
                if operation.batch.is_some() {
                    let wish = Wish::new(
                        format!("{} in batches", names.method),
                        locked.and_then(|it| it.batch_method.as_ref()),
                    );
                    names.batch_method = methods.grant(&[wish]).concat();
                }
                names.call = call;
                for case in &mut operation.output.cases {
                    let status = match case.statuses {
                        (first, last) if first == last => first.to_string(),
                        (first, _) => format!("{}XX", first / 100),
                    };
                    case.name = self.speller.spell(&status_words(&status), Case::Pascal);
                }
            }
        }
    }

    fn name_inputs(&self, operation: &mut Operation, locked: Option<&LockedOperation>) {
        let issued = |input| {
            let id = operation.input_id(input);
            let entry = locked?.lasting_inputs().find(|(key, _)| **key == id);
            entry.map(|(_, name)| name)
        };
        let wishes = operation.inputs().map(|input| match input {
            Input::Parameter(index) => {
                let parameter = &operation.parameters[index];
                let wish = Wish::new(&parameter.key, issued(input));
                let is_elsewhere = |other: &crate::model::Parameter| {
                    other.location != parameter.location
                        && self.speller.words(&other.key) == self.speller.words(&parameter.key)
                };
                if operation.parameters.iter().any(is_elsewhere) {
                    wish.or_with(parameter.location_name())
                } else {
                    wish
                }
            }
            Input::Body => Wish::new("body", issued(input)).or_with("content"),
        });
        let wishes: Vec<_> = wishes.collect();
        let held = locked.into_iter().flat_map(LockedOperation::lasting_inputs);
        let mut names = Namespace::new(&self.speller, Case::Snake, [])
            .holding(held.map(|(_, name)| name))
            .grant(&wishes)
            .into_iter();
        operation
            .parameters
            .iter_mut()
            .zip(&mut names)
            .for_each(|(parameter, name)| parameter.name = name);
        operation.names.body = names.next().unwrap_or_default();
    }
}

/// What tells an operation from another with a like id: the first word of its path that its id lacks.
fn qualifier(operation: &Operation) -> String {
    let id = operation.id.to_lowercase();
    let mut segments = operation.path.split('/').filter(|it| !it.contains('{'));
    let segment =
        segments.find(|it| !id.contains(&it.to_lowercase()) && it.contains(char::is_alphabetic));
    segment.unwrap_or(&operation.method).into()
}

/// Those of the last run in its order, then path values as the path has them, the other required
/// parameters, and the body. An optional body that is new to a method becomes a setter.
fn order_arguments(operation: &mut Operation, locked: Option<&LockedOperation>) {
    let position = |input: &Input| match input {
        Input::Parameter(index) => operation
            .path
            .find(&format!("{{{}}}", operation.parameters[*index].key)),
        Input::Body => None,
    };
    let mut needed: Vec<_> = (operation.inputs())
        .filter(|input| match input {
            Input::Parameter(index) => operation.parameters[*index].required,
            Input::Body => {
                locked.is_none() || operation.body.as_ref().is_some_and(|body| body.required)
            }
        })
        .collect();
    needed.sort_by_key(|input| {
        let is_path = matches!(input, Input::Parameter(index) if operation.parameters[*index].location == Location::Path);
        (!is_path, position(input).filter(|_| is_path))
    });

    let earlier = locked.into_iter().flat_map(|it| &it.arguments);
    let kept = earlier.filter_map(|id| {
        operation
            .inputs()
            .find(|&input| operation.input_id(input) == *id)
    });
    let mut seen = HashSet::new();
    operation.arguments = kept
        .chain(needed)
        .filter(|&input| seen.insert(input))
        .collect();
}
