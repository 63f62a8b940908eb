//! Walks over the graph of which type uses which.

use std::collections::HashSet;
use std::hash::Hash;

use indexmap::IndexSet;

/// The `roots`, and all that `next` leads to from them, in the order of their visits.
pub fn reachable<T: Copy + Eq + Hash, I: IntoIterator<Item = T>>(
    roots: impl IntoIterator<Item = T>,
    next: impl Fn(T) -> I,
) -> IndexSet<T> {
    let mut pending: Vec<_> = roots.into_iter().collect();
    let mut seen: HashSet<T> = pending.iter().copied().collect();
    let mut visited = IndexSet::new();
    while let Some(node) = pending.pop() {
        visited.insert(node);
        pending.extend(next(node).into_iter().filter(|&next| seen.insert(next)));
    }
    visited
}

/// Gives each node a number that it shares with just the nodes on a cycle through it.
///
/// Kosaraju's algorithm, without recursion, since a chain of types can be of any length.
pub fn strong_components(edges: &[Vec<usize>]) -> Vec<usize> {
    let mut finished = Vec::with_capacity(edges.len());
    let mut seen = vec![false; edges.len()];
    for start in 0..edges.len() {
        if std::mem::replace(&mut seen[start], true) {
            continue;
        }
        let mut stack = vec![(start, edges[start].iter())];
        while let Some((node, rest)) = stack.last_mut() {
            if let Some(&next) = rest.find(|&&next| !seen[next]) {
                seen[next] = true;
                stack.push((next, edges[next].iter()));
            } else {
                finished.push(*node);
                stack.pop();
            }
        }
    }

    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        for &to in targets {
            reversed[to].push(from);
        }
    }
    let mut components = vec![None; edges.len()];
    for &start in finished.iter().rev() {
        let mut stack = vec![start];
        while let Some(node) = stack.pop() {
            if components[node].is_none() {
                components[node] = Some(start);
                stack.extend(&reversed[node]);
            }
        }
    }
    components.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::strong_components;

    #[test]
    fn only_nodes_on_one_cycle_share_a_number() {
        let components = strong_components(&[vec![1], vec![2], vec![1, 3], vec![]]);
        assert_eq!(components[1], components[2]);
        assert_ne!(components[0], components[1]);
        assert_ne!(components[3], components[1]);
        assert_ne!(components[0], components[3]);
    }
}
