//! Reading a union without a tag, as the branch that fits best.

use std::cell::Cell;

use serde_json::Value;

use super::{Inspector, Wire};

/// Nested unions multiply the readings of one value. Past this many, the first branch that
/// passes its guards is taken, so that no reply takes exponential time.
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
    fn admits(self, json: &Value) -> bool {
        match self {
            Self::IsScalar => !json.is_array() && !json.is_object(),
            Self::IsList => json.is_array(),
            Self::IsMap | Self::IsObject => json.is_object(),
            Self::Has(key) => json.get(key).is_some(),
            Self::Fixed(key, value) => match json.get(key) {
                None | Some(Value::Null) => true,
                Some(Value::String(text)) => text == value,
                Some(other) => value.parse().is_ok_and(|fixed: Value| fixed == *other),
            },
        }
    }
}

#[derive(Debug)]
pub struct Branch<T> {
    pub guards: &'static [Guard],
    pub read: fn(&Value) -> Option<T>,
}

/// How badly a branch fits. Limits only break a tie, since replies are not held to them.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Misfit {
    untyped: usize,
    coercions: usize,
    violations: usize,
}

/// Reads `json` as the branch that leaves the least of it untyped, the earliest among equals.
pub fn best_fit<T: Wire>(json: &Value, branches: &[Branch<T>]) -> Option<T> {
    let admitted = |branch: &&Branch<T>| branch.guards.iter().all(|guard| guard.admits(json));
    let (readings, coercions) = (READINGS.get(), COERCIONS.get());
    let mut tries = branches.iter().filter(admitted).count();
    if readings > MOST_READINGS {
        tries = 1;
    }
    READINGS.set(readings * tries.max(1));

    let mut best: Option<(Misfit, T)> = None;
    for branch in branches.iter().filter(admitted).take(tries) {
        COERCIONS.set(0);
        let Some(value) = (branch.read)(json) else {
            continue;
        };
        let mut inspector = Inspector::default();
        // A branch without a rival, whose required properties are there, needs no judging.
        if tries > 1 || !branch.guards.iter().any(|it| matches!(it, Guard::Has(_))) {
            value.inspect(&mut inspector, &[]);
        }
        let Some(misfit) = misfit(&inspector, branch.guards) else {
            continue;
        };
        let is_perfect = misfit == Misfit::default();
        if best.as_ref().is_none_or(|(least, _)| misfit < *least) {
            best = Some((misfit, value));
        }
        if is_perfect {
            break;
        }
    }

    READINGS.set(readings);
    let kept = best.as_ref().map_or(0, |(misfit, _)| misfit.coercions);
    COERCIONS.set(coercions.wrapping_add(kept));
    best.map(|(_, value)| value)
}

fn misfit(found: &Inspector, guards: &[Guard]) -> Option<Misfit> {
    // Any object reads as a struct of optional fields; that alone is no fit.
    let is_stranger = guards.iter().any(|guard| matches!(guard, Guard::IsObject))
        && found.declared == 0
        && found.untyped > 0
        && COERCIONS.get() == 0;
    (!is_stranger).then(|| Misfit {
        untyped: found.untyped,
        coercions: COERCIONS.get(),
        violations: found.violations.len(),
    })
}
