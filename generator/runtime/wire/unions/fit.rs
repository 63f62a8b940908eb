//! Choosing the branch of a union without a tag, by how well each would fit the recorded value.
//!
//! No branch is read to find that out, and a choice is made once for each value. So unions that
//! hold unions take linear time.

use std::borrow::Cow;

use crate::runtime::wire::input::numbers::is_long_integer;
use crate::runtime::wire::schema::{choice::Choice, choice::Penalty, limit::has_repeats};
use crate::runtime::wire::tape::{Recorded, Token};
use crate::runtime::wire::values::scalars::Scalar;
use crate::runtime::wire::{
    Branch, Guard, Limit, Presence, Properties, Schema, encode, input::memory,
};

/// The branch that fits best, the earliest among equals.
///
/// With `will_read`, a branch without rivals is not judged: reading it shows whether it fits.
pub(crate) fn choose(json: Recorded<'_>, branches: &[Branch], will_read: bool) -> Option<Choice> {
    let key = (json.index, branches.as_ptr().addr());
    if let Some(choice) = json.tape.choices.borrow().get(&key) {
        return *choice;
    }
    let candidates = candidates(json, branches);
    if let [only] = candidates[..]
        && will_read
        && !may_be_unrelated(&branches[only.branch])
    {
        return Some(only);
    }

    let mut best: Option<Choice> = None;
    for candidate in candidates {
        if best.is_some_and(|best| best < candidate) {
            break;
        }
        if let Some(penalty) = of_branch(json, &branches[candidate.branch]) {
            let choice = Choice {
                penalty,
                ..candidate
            };
            best = Some(best.map_or(choice, |best| best.min(choice)));
        }
    }
    // Unrecognized JSON keeps all the digits.
    let best = best.filter(|best| !(best.has_rivals && best.penalty.rounded > 0));
    if json.size() > 1 && memory::has_room(2 * size_of_val(&(key, best))) {
        json.tape.choices.borrow_mut().insert(key, best);
    }
    best
}

/// The best that each admitted branch could do, the most promising first.
fn candidates(json: Recorded<'_>, branches: &[Branch]) -> Vec<Choice> {
    let mut candidates = Vec::new();
    for (position, branch) in branches.iter().enumerate() {
        if !branch.guards.iter().all(|guard| json.passes(*guard)) {
            continue;
        }
        let mut untyped = 0;
        if let Schema::Object(properties) = (branch.schema)()
            && let Schema::Any = (properties.others)()
        {
            let undeclared = json.members().filter(|(key, _)| !properties.declares(key));
            untyped = undeclared.map(|(_, value)| value.size()).sum();
        }
        // Any object reads as a struct of optional fields; that alone is no fit.
        if untyped > 0 && untyped + 1 == json.size() && branch.guards.contains(&Guard::IsObject) {
            continue;
        }
        candidates.push(Choice {
            penalty: Penalty::untyped(untyped),
            branch: position,
            has_rivals: false,
        });
    }
    let has_rivals = candidates.len() > 1;
    for candidate in &mut candidates {
        candidate.has_rivals = has_rivals;
    }
    candidates.sort_unstable();
    candidates
}

/// Whether the keys of an object don't show if it has anything to do with the branch.
fn may_be_unrelated(branch: &Branch) -> bool {
    branch.guards.contains(&Guard::IsObject)
        && !matches!((branch.schema)(), Schema::Object(of) if matches!((of.others)(), Schema::Any))
}

fn of_branch(json: Recorded<'_>, branch: &Branch) -> Option<Penalty> {
    let penalty = of_value(json, (branch.schema)(), branch.limits)?;
    let is_unrelated = penalty.untyped >= (json.size() - 1).max(1)
        && penalty.coercions == 0
        && may_be_unrelated(branch)
        && !matches!((branch.schema)(), Schema::Object(of) if json.members().any(|(key, _)| of.declares(key)));
    (!is_unrelated).then_some(penalty)
}

/// `None` if the schema's type cannot read the value.
fn of_value(json: Recorded<'_>, schema: Schema, limits: &'static [Limit]) -> Option<Penalty> {
    let unrecognized = Some(Penalty::untyped(json.size()));
    match schema {
        Schema::Any => unrecognized,
        Schema::Nullable(_) if json.is_null() => Some(Penalty::default()),
        Schema::Nullable(inner) => of_value(json, inner(), limits),
        Schema::List(item) if json.is_list() => of_list(json, item(), limits),
        Schema::Object(properties) if json.is_object() => of_object(json, properties, limits),
        Schema::Tagged(..) => match json.variant(schema) {
            Some(variant) => of_value(json, variant, &[]),
            None => unrecognized,
        },
        Schema::Untagged(branches) => {
            choose(json, branches, false).map_or(unrecognized, |choice| Some(choice.penalty))
        }
        _ => of_scalar(json, schema, limits),
    }
}

fn of_scalar(json: Recorded<'_>, schema: Schema, limits: &[Limit]) -> Option<Penalty> {
    fn read<T: Scalar>(json: Recorded<'_>) -> Option<T> {
        match json.token() {
            Token::Number(number) => T::from_number(number),
            _ => T::from_text(json.text()?),
        }
    }
    let integer = |value| Penalty::violations(limits, |limit| limit.broken_by_integer(value));
    let number = |value| Penalty::violations(limits, |limit| limit.broken_by_number(value));
    let mut penalty = match schema {
        Schema::Boolean => matches!(json.token(), Token::Bool(_)).then(Penalty::default)?,
        Schema::Signed => integer(read::<i64>(json)?.into()),
        Schema::Unsigned => integer(read::<u64>(json)?.into()),
        Schema::Float | Schema::Decimal => number(read(json)?),
        _ if schema.is_text() => {
            let borrowed = json.text().map(Cow::from);
            let text = &*borrowed.or_else(|| read::<String>(json).map(Cow::from))?;
            match schema {
                Schema::Enum(listed) => Penalty::untyped((!listed.contains(&text)).into()),
                _ => Penalty::violations(limits, |limit| limit.broken_by_text(text)),
            }
        }
        _ => return None,
    };
    penalty.coercions = (schema.is_text() != json.text().is_some()).into();
    if let (Schema::Float, Token::Number(number)) = (schema, json.token()) {
        penalty.rounded = is_long_integer(number).into();
    }
    Some(penalty)
}

fn of_list(json: Recorded<'_>, schema: Schema, limits: &'static [Limit]) -> Option<Penalty> {
    let count = json.items().count();
    let mut penalty = Penalty::violations(limits, |limit| limit.broken_by_items(count));
    for item in json.items() {
        penalty += of_value(item, schema, Limit::of_items(limits))?;
    }
    if limits.contains(&Limit::UniqueItems) {
        let mut texts = (json.items()).filter_map(|item| encode(&item.to_value().ok()?).ok());
        penalty.violations += usize::from(has_repeats(&mut texts));
    }
    Some(penalty)
}

fn of_object(
    json: Recorded<'_>,
    properties: Properties,
    outer: &'static [Limit],
) -> Option<Penalty> {
    // A struct has its own limits, and a map those of the field that holds it.
    let limits = [properties.limits, outer][usize::from(properties.limits.is_empty())];
    let count = json.members().count();
    let mut penalty = Penalty::violations(limits, |limit| limit.broken_by_properties(count));
    for field in properties.fields {
        let is_needed = field.limits.contains(&Limit::NeededInRequests);
        if field.is_required() {
            json.get(field.key)?;
        } else if is_needed && json.get(field.key).is_none_or(Recorded::is_null) {
            penalty.violations += 1;
        }
    }
    for (key, value) in json.members() {
        match properties.find(key) {
            Some((field, Schema::Nullable(_)))
                if value.is_null() && matches!(field.presence, Presence::Optional) =>
            {
                // It is kept as an undeclared property, since a rival may give it a meaning.
                penalty.coercions += 1;
                penalty.untyped += 1;
            }
            Some((field, schema)) => {
                penalty += of_value(value, schema, field.limits)?;
                continue;
            }
            None => penalty += of_value(value, (properties.others)(), Limit::of_items(limits))?,
        }
        penalty.violations += usize::from(limits.contains(&Limit::Closed));
    }
    Some(penalty)
}
