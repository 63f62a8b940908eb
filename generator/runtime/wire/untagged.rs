//! Reading a union without a tag, as the branch that fits best.

use std::cell::Cell;

use serde::de::{Deserialize, Deserializer, Error};
use serde_json::Value;

use super::tape::{Recorded, Token, Values, record};
use super::{Field, Inspector, Wire};

/// Nested unions multiply the readings of one value. Past this many, only the most promising
/// branch is tried, so that no reply takes exponential time.
const MOST_READINGS: usize = 1024;

thread_local! {
    static READINGS: Cell<usize> = const { Cell::new(1) };
    static COERCIONS: Cell<usize> = const { Cell::new(0) };
}

/// Records that a value was read as one of another JSON type, which counts against a branch.
pub(super) fn note_coercion() {
    COERCIONS.set(COERCIONS.get().wrapping_add(1));
}

/// Whether the value that is being read could be another branch's, which might hold it better.
pub(super) fn is_choosing() -> bool {
    READINGS.get() > 1
}

/// A quick test that rules a branch out without reading it.
#[derive(Debug, Clone, Copy)]
pub enum Guard {
    IsScalar,
    IsList,
    IsMap,
    /// An object of which the branch declares at least one property, unless it is empty.
    IsObject,
    Has(&'static str),
    /// The property, if present, has this value.
    Fixed(&'static str, &'static str),
}

impl Guard {
    fn admits(self, json: Recorded<'_>) -> bool {
        match self {
            Self::IsScalar => !matches!(json.token, Token::List(_) | Token::Object(_)),
            Self::IsList => matches!(json.token, Token::List(_)),
            Self::IsMap | Self::IsObject => matches!(json.token, Token::Object(_)),
            Self::Has(key) => json.get(key).is_some(),
            Self::Fixed(key, fixed) => json.get(key).is_none_or(|found| match found.token {
                Token::Null => true,
                Token::Text(text) => text == fixed,
                _ => Value::deserialize(found).ok() == fixed.parse().ok(),
            }),
        }
    }
}

/// A variant of the union `U`, which holds a `T`.
#[derive(Debug)]
pub struct Branch<T, U>(pub fn(T) -> U, pub &'static [Guard]);

/// A [`Branch`], whatever it holds.
pub trait AnyBranch<U> {
    fn guards(&self) -> &'static [Guard];

    /// How much of `json` it would leave untyped at the least, judged without reading it.
    fn least_untyped(&self, json: Recorded<'_>) -> usize;

    fn read(&self, json: Recorded<'_>) -> Option<U>;
}

impl<T: Wire, U> AnyBranch<U> for Branch<T, U> {
    fn guards(&self) -> &'static [Guard] {
        self.1
    }

    fn least_untyped(&self, json: Recorded<'_>) -> usize {
        T::typed_fields().map_or(0, |fields| undeclared(json, fields))
    }

    fn read(&self, json: Recorded<'_>) -> Option<U> {
        T::read(json).ok().map(self.0)
    }
}

fn undeclared(json: Recorded<'_>, fields: &[Field]) -> usize {
    json.properties()
        .filter(|(key, _)| !fields.iter().any(|field| key.is_text(field.key)))
        .map(|(_, value)| value.fewest_values())
        .sum()
}

/// How badly a branch fits. Limits only break a tie, since replies are not held to them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Misfit {
    untyped: usize,
    coercions: usize,
    violations: usize,
    position: usize,
}

/// Reads the branch that leaves the least of the value untyped, the earliest among equals.
pub fn best_fit<'de, U: Wire, D: Deserializer<'de>>(
    deserializer: D,
    branches: &[&dyn AnyBranch<U>],
    unrecognized: fn(Value) -> U,
) -> Result<U, D::Error> {
    let tape = record(deserializer)?;
    let json = Values(&tape)
        .next()
        .ok_or_else(|| Error::custom("expected a value"))?;
    match choose(json, branches) {
        Some(value) => Ok(value),
        None => Value::deserialize(json)
            .map(unrecognized)
            .map_err(Error::custom),
    }
}

fn choose<U: Wire>(json: Recorded<'_>, branches: &[&dyn AnyBranch<U>]) -> Option<U> {
    let hopes = hopes(json, branches);
    let (readings, coercions) = (READINGS.get(), COERCIONS.get());
    let tries = if readings > MOST_READINGS {
        1
    } else {
        hopes.len()
    };
    READINGS.set(readings * tries.max(1));

    let mut best: Option<(Misfit, U)> = None;
    for hope in hopes.iter().take(tries) {
        let is_better = |misfit| best.as_ref().is_none_or(|(least, _)| misfit < *least);
        if !is_better(*hope) {
            break;
        }
        let branch = branches[hope.position];
        COERCIONS.set(0);
        let Some(value) = branch.read(json) else {
            continue;
        };
        let mut inspector = Inspector::new(true);
        // A branch without a rival, whose required properties are there, needs no judging.
        if tries > 1 || !branch.guards().iter().any(|it| matches!(it, Guard::Has(_))) {
            value.inspect(&mut inspector, &[]);
        }
        if let Some(misfit) = misfit(&inspector, branch.guards(), hope.position)
            && is_better(misfit)
        {
            best = Some((misfit, value));
        }
    }

    READINGS.set(readings);
    let kept = best.as_ref().map_or(0, |(misfit, _)| misfit.coercions);
    COERCIONS.set(coercions.wrapping_add(kept));
    best.map(|(_, value)| value)
}

/// The best that each admitted branch could do, the most promising first.
fn hopes<U>(json: Recorded<'_>, branches: &[&dyn AnyBranch<U>]) -> Vec<Misfit> {
    let mut hopes = Vec::new();
    for (position, branch) in branches.iter().enumerate() {
        if branch.guards().iter().all(|guard| guard.admits(json)) {
            hopes.push(Misfit {
                untyped: branch.least_untyped(json),
                position,
                ..Misfit::default()
            });
        }
    }
    hopes.sort_unstable();
    hopes
}

fn misfit(found: &Inspector, guards: &[Guard], position: usize) -> Option<Misfit> {
    // Any object reads as a struct of optional fields; that alone is no fit.
    let is_stranger = guards.iter().any(|guard| matches!(guard, Guard::IsObject))
        && found.declared == 0
        && found.untyped > 0
        && COERCIONS.get() == 0;
    (!is_stranger).then(|| Misfit {
        untyped: found.untyped,
        coercions: COERCIONS.get(),
        violations: found.violations.len(),
        position,
    })
}
