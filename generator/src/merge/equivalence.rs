//! Which schemas have the same shape, through all that they use.

use std::hash::Hash;

use indexmap::IndexSet;

use crate::model::Shape;

/// Gives two schemas the same number if their labels and shapes are equal, and so are those of the
/// schemas that they use. It starts by assuming the latter and then splits (partition refinement),
/// which makes it right for cycles too. A schema without a shape goes by its label alone.
pub fn equivalence<'a, L: Eq + Hash>(
    labels: impl IntoIterator<Item = L>,
    shapes: impl Iterator<Item = Option<&'a Shape>>,
) -> Vec<usize> {
    let shapes: Vec<_> = shapes.collect();
    let bytes = shapes.iter().map(|shape| shape.map(|shape| &shape.bytes));
    let (mut numbers, mut count) = classes(labels.into_iter().zip(bytes));
    loop {
        let (finer, finer_count) = classes(numbers.iter().zip(&shapes).map(|(number, shape)| {
            let uses = shape.iter().flat_map(|shape| &shape.uses);
            (number, uses.map(|used| numbers[used.0]).collect::<Vec<_>>())
        }));
        if finer_count == count {
            return numbers;
        }
        (numbers, count) = (finer, finer_count);
    }
}

/// Numbers equal values alike, in the order in which they first come, and counts the numbers.
fn classes<T: Eq + Hash>(values: impl Iterator<Item = T>) -> (Vec<usize>, usize) {
    let mut distinct = IndexSet::new();
    let numbers = values.map(|value| distinct.insert_full(value).0);
    (numbers.collect(), distinct.len())
}
