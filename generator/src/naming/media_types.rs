//! The names of the methods for an operation's other media types.
//!
//! Each follows from its media type alone. They are given last, so they take no other's name.

use std::collections::HashMap;

use super::MethodNames;
use crate::model::{Api, Operation};
use crate::text::{Case, Namespace, Speller, is_any_file, media_words};

pub fn name(api: &Api, methods: &mut [MethodNames], speller: &Speller) {
    let mut spaces = HashMap::new();
    for (operation, names) in api.operations.iter().zip(&*methods) {
        let new_space = || Namespace::new(speller, Case::Snake, []);
        let space = spaces.entry(operation.module).or_insert_with(new_space);
        for name in names.shown().chain(names.former.values().flatten()) {
            space.take(name);
        }
    }
    for (operation, names) in api.operations.iter().zip(methods) {
        if let Some(space) = spaces.get_mut(&operation.module) {
            name_bodies(operation, names, space);
        }
        let mut on_call = Namespace::new(speller, Case::Snake, []);
        for reply in operation.other_replies() {
            if reply.framing.is_some() {
                names.other_replies.push("events".into());
                continue;
            }
            let download = is_any_file(reply.media_type()).then(|| "download".into());
            let texts = download.into_iter().chain(texts("", reply.media_type()));
            names.other_replies.push(on_call.take_first(texts));
        }
    }
}

/// A method that has had other names keeps what it was called after each of them.
fn name_bodies(operation: &Operation, names: &mut MethodNames, space: &mut Namespace<'_>) {
    for body in operation.bodies.iter().skip(1) {
        let mut after = |method: &String| space.take_first(texts(method, &body.media_type));
        let name = after(&names.method);
        let former = names.former(&names.method).iter();
        let former: Vec<_> = former
            .filter(|it| **it != names.method)
            .map(after)
            .collect();
        names.other_bodies.push((name, former));
    }
}

fn texts(method: &str, media_type: &str) -> [String; 2] {
    [&media_words(media_type), media_type].map(|words| format!("{method} as {words}"))
}
