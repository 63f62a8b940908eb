//! Choosing the branch of a union without a tag, by how well each would fit the recorded value.
//!
//! No branch is read to find that out, and a choice is made once for each value. So unions that
//! hold unions take linear time.

use std::collections::HashSet;
use std::ops::AddAssign;

use super::numbers::is_long_integer;
use super::scalars::Scalar;
use super::schema::{Branch, Guard, Properties, Schema};
use super::tape::{Recorded, Token};
use super::{Limit, Presence, memory};

/// How badly a schema fits a value that it can read, the gravest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Misfit {
    /// Long integers that would be held as `f64`.
    rounded: usize,
    /// Values that would be held as plain JSON, or as an unrecognized variant.
    untyped: usize,
    /// Values that would be read as another JSON type.
    coercions: usize,
    /// Limits only break a tie, since replies are not held to them.
    violations: usize,
}

impl Misfit {
    fn untyped(untyped: usize) -> Self {
        Self {
            untyped,
            ..Self::default()
        }
    }

    fn violations(limits: &[Limit], broken: impl Fn(Limit) -> Option<String>) -> Self {
        Self {
            violations: limits.iter().copied().filter_map(broken).count(),
            ..Self::default()
        }
    }
}

impl AddAssign for Misfit {
    fn add_assign(&mut self, other: Self) {
        self.rounded += other.rounded;
        self.untyped += other.untyped;
        self.coercions += other.coercions;
        self.violations += other.violations;
    }
}

/// The least is the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    misfit: Misfit,
    pub branch: usize,
    /// Whether the guards admitted another branch too.
    pub has_rivals: bool,
}

/// The branch that fits best, the earliest among equals.
///
/// With `will_read`, a branch without rivals is not judged: reading it shows whether it fits.
pub(super) fn choose(json: Recorded<'_>, branches: &[Branch], will_read: bool) -> Option<Choice> {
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
        if let Some(misfit) = of_branch(json, &branches[candidate.branch]) {
            let choice = Choice {
                misfit,
                ..candidate
            };
            best = Some(best.map_or(choice, |best| best.min(choice)));
        }
    }
    // Unrecognized JSON keeps all the digits.
    let best = best.filter(|it| !(it.has_rivals && it.misfit.rounded > 0));
    if json.size() > 1 && memory::has_room(2 * size_of_val(&(key, best))) {
        json.tape.choices.borrow_mut().insert(key, best);
    }
    best
}

/// The best that each admitted branch could do, the most promising first.
fn candidates(json: Recorded<'_>, branches: &[Branch]) -> Vec<Choice> {
    let mut candidates = Vec::new();
    for (position, branch) in branches.iter().enumerate() {
        if !branch.guards.iter().all(|guard| guard.admits(json)) {
            continue;
        }
        let mut untyped = 0;
        if let Schema::Object(properties) = (branch.schema)()
            && let Schema::Any = (properties.others)()
        {
            let undeclared = json.members().filter(|it| !properties.declares(it.0));
            untyped = undeclared.map(|(_, value)| value.size()).sum();
        }
        // Any object reads as a struct of optional fields; that alone is no fit.
        if untyped > 0 && untyped + 1 == json.size() && branch.guards.contains(&Guard::IsObject) {
            continue;
        }
        candidates.push(Choice {
            misfit: Misfit::untyped(untyped),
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
        && !matches!((branch.schema)(), Schema::Object(it) if matches!((it.others)(), Schema::Any))
}

fn of_branch(json: Recorded<'_>, branch: &Branch) -> Option<Misfit> {
    let misfit = of_value(json, (branch.schema)(), branch.limits)?;
    let is_unrelated = misfit.untyped >= (json.size() - 1).max(1)
        && misfit.coercions == 0
        && may_be_unrelated(branch)
        && !matches!((branch.schema)(), Schema::Object(it) if json.members().any(|(key, _)| it.declares(key)));
    (!is_unrelated).then_some(misfit)
}

/// `None` if the schema's type cannot read the value.
fn of_value(json: Recorded<'_>, schema: Schema, limits: &'static [Limit]) -> Option<Misfit> {
    let unrecognized = Some(Misfit::untyped(json.size()));
    match schema {
        Schema::Any => unrecognized,
        Schema::Nullable(_) if json.is_null() => Some(Misfit::default()),
        Schema::Nullable(inner) => of_value(json, inner(), limits),
        Schema::List(item) if json.is_list() => of_list(json, item(), limits),
        Schema::Object(properties) if json.is_object() => of_object(json, properties, limits),
        Schema::Tagged(..) => match schema.variant(json) {
            Some(variant) => of_value(json, variant, &[]),
            None => unrecognized,
        },
        Schema::Untagged(branches) => {
            choose(json, branches, false).map_or(unrecognized, |choice| Some(choice.misfit))
        }
        _ => of_scalar(json, schema, limits),
    }
}

fn of_scalar(json: Recorded<'_>, schema: Schema, limits: &[Limit]) -> Option<Misfit> {
    fn read<T: Scalar>(json: Recorded<'_>) -> Option<T> {
        match json.token() {
            Token::Number(number) => T::from_number(number),
            _ => T::from_text(json.text()?),
        }
    }
    let integer = |value| Misfit::violations(limits, |it| it.broken_by_integer(value));
    let number = |value| Misfit::violations(limits, |it| it.broken_by_number(value));
    let mut misfit = match schema {
        Schema::Boolean => matches!(json.token(), Token::Bool(_)).then(Misfit::default)?,
        Schema::Signed => integer(read::<i64>(json)?.into()),
        Schema::Unsigned => integer(read::<u64>(json)?.into()),
        Schema::Float | Schema::Decimal => number(read(json)?),
        Schema::Text | Schema::File | Schema::Enum(_) => {
            let converted;
            let text = match json.text() {
                Some(text) => text,
                None => {
                    converted = read::<String>(json)?;
                    &converted
                }
            };
            match schema {
                Schema::Enum(listed) => Misfit::untyped((!listed.contains(&text)).into()),
                _ => Misfit::violations(limits, |it| it.broken_by_text(text)),
            }
        }
        _ => return None,
    };
    let wants_text = matches!(schema, Schema::Text | Schema::File | Schema::Enum(_));
    misfit.coercions = (wants_text != json.text().is_some()).into();
    if let (Schema::Float, Token::Number(number)) = (schema, json.token()) {
        misfit.rounded = is_long_integer(number).into();
    }
    Some(misfit)
}

fn of_list(json: Recorded<'_>, schema: Schema, limits: &'static [Limit]) -> Option<Misfit> {
    let count = json.items().count();
    let mut misfit = Misfit::violations(limits, |it| it.broken_by_items(count));
    for item in json.items() {
        misfit += of_value(item, schema, Limit::of_items(limits))?;
    }
    if limits.contains(&Limit::UniqueItems) {
        let texts = json.items().map(|it| Some(it.to_value().ok()?.to_string()));
        misfit.violations += usize::from(texts.collect::<HashSet<_>>().len() < count);
    }
    Some(misfit)
}

fn of_object(
    json: Recorded<'_>,
    properties: Properties,
    outer: &'static [Limit],
) -> Option<Misfit> {
    // A struct has its own limits, and a map those of the field that holds it.
    let limits = [properties.limits, outer][usize::from(properties.limits.is_empty())];
    let count = json.members().count();
    let mut misfit = Misfit::violations(limits, |it| it.broken_by_properties(count));
    for field in properties.fields {
        let is_needed = field.limits.contains(&Limit::NeededInRequests);
        if field.is_required() {
            json.get(field.key)?;
        } else if is_needed && json.get(field.key).is_none_or(Recorded::is_null) {
            misfit.violations += 1;
        }
    }
    for (key, value) in json.members() {
        match properties.find(key) {
            Some((field, Schema::Nullable(_)))
                if value.is_null() && matches!(field.presence, Presence::Optional) =>
            {
                // It is kept as an undeclared property, since a rival may give it a meaning.
                misfit.coercions += 1;
                misfit.untyped += 1;
            }
            Some((field, schema)) => {
                misfit += of_value(value, schema, field.limits)?;
                continue;
            }
            None => misfit += of_value(value, (properties.others)(), Limit::of_items(limits))?,
        }
        misfit.violations += usize::from(limits.contains(&Limit::Closed));
    }
    Some(misfit)
}
