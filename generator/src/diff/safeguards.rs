//! What the old crate guarded against and the new one does not.

use std::collections::{BTreeMap, HashSet};

use super::Differ;
use super::change::{Breaks, Kind, Place};
use super::side::Side;
use crate::model::{self, Constraint, Direction, Input};
use crate::sdk;
use crate::text::{code, escaped};

/// By product, subject, and the words for losing and for gaining it: whether the crate has it.
type Safeguards = BTreeMap<(String, String, [String; 2]), bool>;

impl Differ<'_> {
    pub(super) fn safeguards(&mut self) {
        let new = safeguards(self.new);
        for (key, had) in safeguards(self.old) {
            if new.get(&key) == Some(&!had) {
                let (product, subject, [lost, gained]) = key;
                let place = Place::new(&product, &subject);
                let text = if had { lost } else { gained };
                self.note(&place, Kind::Behaviour, Breaks::SAFEGUARDS.when(had), text);
            }
        }
        self.shared_checks();
    }

    /// A type that serves several schemas checks only what all of them ask for. So a change in one can
    /// take a check from another, which still has the rule.
    fn shared_checks(&mut self) {
        let (old, new) = (self.old, self.new);
        let [was_sent, is_sent] =
            [old, new].map(|side| side.travelling(side.api.operations.iter(), Direction::Sent));
        let was_sent = was_sent.iter().map(|&id| &old.schema(id).origin.id);
        let was_sent: HashSet<_> = was_sent.collect();
        for id in is_sent {
            let earlier_id = new.schemas[id.0].earlier_id.as_ref();
            let was_checked = earlier_id.is_some_and(|earlier| was_sent.contains(earlier));
            let (path, after) = (new.path(id), new.type_of(id));
            let is_shared = was_checked && after.schemas.len() > 1;
            let Some(before) = old.type_at(&path).filter(|_| is_shared) else {
                continue;
            };
            let [had, has] = [before, after].map(|ty| ty.kind.checks());
            for (key, asked) in rules(&new.schema(id).kind) {
                let checks = had.get(&key).zip(has.get(&key));
                let Some(keyword) = checks.and_then(|(had, has)| lost_check(asked, had, has))
                else {
                    continue;
                };
                let whole = Place::new(&new.product(after.module), &path);
                let place = match (key.and_then(|key| after.kind.name_of(key)), &after.kind) {
                    (Some(field), sdk::Kind::Struct(_)) => whole.member(".", &escaped(field)),
                    (Some(variant), _) => whole.member("::", variant),
                    (None, _) => whole,
                };
                let text =
                    format!("no longer checks `{keyword}` as strictly as one of its schemas asks");
                self.note(&place, Kind::Limit, Breaks::SAFEGUARDS, text);
            }
        }
    }
}

fn safeguards(side: &Side) -> Safeguards {
    let mut all = Safeguards::new();
    // `what` has a `{}` for the words "now" and "no longer".
    let texts = |what: &str| ["no longer", "now"].map(|when| what.replacen("{}", when, 1));
    for method in &side.methods {
        let key = |text| (side.product(method.module), side.method_path(method), text);
        let mut retried = texts("is {} retried when it may have been carried out");
        retried.reverse();
        all.insert(key(retried), !method.plan.repeatable);
        let mut has = |what: &str, has_it| all.insert(key(texts(what)), has_it);
        has("{} judges each entry of a batch", method.judge.is_some());
        let view = side.view_of(method);
        let is_checked = view.is_some_and(|view| view.settings.check.is_some());
        has("{} checks what its reply says", is_checked);
        let has_subjects = view.is_some_and(|view| view.subjects.is_some());
        has("{} checks its reply against its request", has_subjects);
        for (index, parameter) in method.parameters.iter().enumerate() {
            let input = code(&method.input_id(Input::Parameter(index)));
            has(&format!("{{}} hides {input}"), parameter.secret);
        }
    }
    for ty in &side.types {
        let mut has = |member: &str, what: &str, has_it| {
            let subject = side.path(ty.schemas[0]) + member;
            all.insert((side.product(ty.module), subject, texts(what)), has_it);
        };
        let view = side.views.iter().find(|view| view.ty == ty.id);
        has("", "{} has its view", view.is_some());
        if let Some(view) = view {
            for name in view.settings.members.keys() {
                let what = format!("{{}} gives {} to its view", code(name));
                has("", &what, view.members.contains_key(name));
            }
        }
        if let sdk::Kind::Struct(object) = &ty.kind {
            has("", "{} has its hand-written check", object.check.is_some());
            for field in &object.fields {
                let member = format!(".{}", escaped(&field.name));
                has(&member, "is {} hidden from `Debug`", field.secret);
            }
        }
    }
    all
}

/// The keyword of a rule that was checked and is not now.
fn lost_check<'a>(
    asked: &'a [Constraint],
    had: &[Constraint],
    has: &[Constraint],
) -> Option<&'a str> {
    asked.iter().find_map(|rule| {
        if let Constraint::Items(items) = rule {
            return lost_check(items, Constraint::of_items(had), Constraint::of_items(has));
        }
        let is_checked_by =
            |checks: &[Constraint], rule| checks.iter().any(|check| check.implies(rule));
        // Of a rule that got stricter, the old check is what there was to lose.
        let weaker = had.iter().filter(|check| rule.implies(check));
        let mut due = weaker.chain(is_checked_by(had, rule).then_some(rule));
        let is_lost = due.any(|due| !is_checked_by(has, due));
        is_lost.then(|| rule.parts().0.keyword)
    })
}

/// What a schema asks for, by the key of each member. `None` is the whole.
fn rules(kind: &model::Kind) -> Vec<(Option<&String>, &Vec<Constraint>)> {
    match kind {
        model::Kind::Struct(object) => (object.fields.iter())
            .map(|field| (Some(&field.key), &field.value.constraints))
            .chain([(None, &object.constraints)])
            .collect(),
        model::Kind::Union(union) => (union.variants.iter())
            .map(|variant| (Some(&variant.key), &variant.value.constraints))
            .collect(),
        model::Kind::Wrapper(value) => vec![(None, &value.constraints)],
        _ => Vec::new(),
    }
}
