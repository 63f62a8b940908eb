//! What the old crate guarded against and the new one does not.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::Differ;
use super::change::{Breaks, Kind, Place};
use super::side::Side;
use crate::model::{self, Constraint, Direction::Sent};
use crate::sdk;
use crate::text::{code, escaped};

/// The one claim that is safer when it is false.
const RETRIED: &str = "is {} retried when it may have been carried out";

impl Differ<'_> {
    pub(super) fn safeguards(&mut self) {
        let [old, new] = [self.old, self.new].map(safeguards);
        for (key @ (place, claim), &was) in &old {
            let breaks = Breaks::SAFEGUARDS.when(was != (claim == RETRIED));
            let is = *new.get(key).unwrap_or(&was);
            self.switched(place, Kind::Behaviour, breaks, claim, [was, is]);
        }
        self.shared_checks();
    }

    /// A type that serves several schemas checks only what all of them ask for. So a change in one can
    /// take a check from another, which still has the rule.
    fn shared_checks(&mut self) {
        let (old, new) = (self.old, self.new);
        let sent = |side: &Side| side.travelling(&side.api.operations.iter().collect_vec(), Sent);
        let origin = |id| &old.api.schemas[id].origin.id;
        let was_sent: HashSet<_> = sent(old).into_iter().map(origin).collect();
        for id in sent(new) {
            let earlier_id = new.schemas[id.0].earlier_id.as_ref();
            let was_checked = earlier_id.is_some_and(|earlier| was_sent.contains(earlier));
            let (whole, after) = (new.place_of_type(id), new.type_of(id));
            let is_shared = was_checked && after.schemas.len() > 1;
            let Some(before) = old.type_at(&whole.subject).filter(|_| is_shared) else {
                continue;
            };
            let [had, has] = [before, after].map(|ty| ty.kind.checks());
            let losses = has.into_iter().filter_map(|(key, has)| {
                let asked = rules(&new.api.schemas[id].kind, key)?;
                Some((key, lost_check(asked, had.get(&key)?, has)?))
            });
            for (key, keyword) in losses {
                let place = match (key.and_then(|key| after.kind.name_of(key)), &after.kind) {
                    (Some(field), sdk::Kind::Struct(_)) => whole.member(".", &escaped(field)),
                    (Some(variant), _) => whole.member("::", variant),
                    (None, _) => whole.clone(),
                };
                let text =
                    format!("no longer checks `{keyword}` as strictly as one of its schemas asks");
                self.note(&place, Kind::Limit, Breaks::SAFEGUARDS, &text);
            }
        }
    }
}

/// Claims about methods and types, each with whether it is true of this crate.
fn safeguards(side: &Side) -> HashMap<(Place, String), bool> {
    let mut all = HashMap::new();
    let mut claim = |place: &Place, what: &str, is| all.insert((place.clone(), what.into()), is);
    for method in side.methods.iter().filter(|_| side.has_client()) {
        let (at, view) = (&side.place_of(method), side.view_of(method));
        claim(at, RETRIED, method.plan.repeatable);
        let is_judged = method.judge.is_some();
        claim(at, "{} judges each entry of a batch", is_judged);
        let is_checked = view.is_some_and(|view| view.settings.check.is_some());
        claim(at, "{} checks what its reply says", is_checked);
        for (pointer, &fits) in view.iter().flat_map(|view| &view.subject_fits) {
            let what = format!("{{}} checks its reply against {}", code(pointer));
            claim(at, &what, fits);
        }
        for (input, parameter) in method.inputs().zip(&method.parameters) {
            let what = format!("{{}} hides {}", code(&method.input_id(input)));
            claim(at, &what, parameter.secret);
        }
    }
    for ty in &side.types {
        let at = &side.place_of_type(ty.schemas[0]);
        let view = side.views.iter().find(|view| view.ty == ty.id);
        claim(at, "{} has its view", view.is_some());
        for (pointer, &fits) in view.iter().flat_map(|view| &view.member_fits) {
            let what = format!("{{}} gives {} to its view", code(pointer));
            claim(at, &what, fits);
        }
        if let sdk::Kind::Struct(object) = &ty.kind {
            claim(at, "{} has its hand-written check", object.check.is_some());
            for field in &object.fields {
                let at = &at.member(".", &escaped(&field.name));
                claim(at, "is {} hidden from `Debug`", field.secret);
            }
        }
    }
    all
}

/// The keyword of a rule that was checked and is not now.
fn lost_check(asked: &[Constraint], had: &[Constraint], has: &[Constraint]) -> Option<String> {
    asked.iter().find_map(|rule| {
        if let Constraint::Items(items) = rule {
            return lost_check(items, Constraint::of_items(had), Constraint::of_items(has));
        }
        let is_checked_by =
            |checks: &[Constraint], rule| checks.iter().any(|own| own.implies(rule));
        // Of a rule that got stricter, the old check is what there was to lose.
        let weaker = had.iter().filter(|check| rule.implies(check));
        let mut due = weaker.chain(is_checked_by(had, rule).then_some(rule));
        let is_lost = due.any(|due| !is_checked_by(has, due));
        is_lost.then(|| rule.parts().0.into())
    })
}

/// What a schema asks of its member `key`, or with `None` of the whole.
fn rules<'a>(kind: &'a model::Kind, key: Option<&String>) -> Option<&'a [Constraint]> {
    use model::Kind::{Struct, Union, Wrapper};
    let value = match (kind, key) {
        (Struct(object), None) => return Some(&object.constraints),
        (Struct(object), Some(key)) => &object.field(key)?.value,
        (Union(union), Some(key)) => &union.variants.iter().find(|own| own.key == *key)?.value,
        (Wrapper(value), None) => value,
        _ => return None,
    };
    Some(&value.constraints)
}
