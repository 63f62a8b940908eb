//! Pairing the things of two documents by a clue, such as a name or an address.

use std::hash::Hash;

use indexmap::IndexMap;

/// The old things and the new ones, each as its position and its clue.
pub type Clues<Clue> = [Vec<(usize, Clue)>; 2];

/// For each clue that some old thing has, the positions of the old and of the new things that have it.
pub fn agreeing([old, new]: Clues<impl Hash + Eq>) -> Vec<(Vec<usize>, Vec<usize>)> {
    let mut groups = IndexMap::<_, (Vec<_>, Vec<_>)>::new();
    for (at, clue) in old {
        groups.entry(clue).or_default().0.push(at);
    }
    for (at, clue) in new {
        groups.entry(clue).and_modify(|(_, later)| later.push(at));
    }
    groups.into_values().collect()
}

/// The same for the clues that fit just one thing on each side.
pub fn only_pairs(clues: Clues<impl Hash + Eq>) -> Vec<(usize, usize)> {
    let groups = agreeing(clues).into_iter();
    let single = groups.filter(|(old, new)| old.len() == 1 && new.len() == 1);
    single.map(|(old, new)| (old[0], new[0])).collect()
}
