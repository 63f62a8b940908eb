//! Walks over the graph of which type uses which.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use indexmap::IndexSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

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

/// Those of the `edges` that are part of a cycle.
pub fn on_cycles<T: Copy + Ord + Hash>(edges: impl Iterator<Item = (T, T)>) -> HashSet<(T, T)> {
    let graph: DiGraphMap<T, ()> = edges.collect();
    let mut component = HashMap::new();
    // Unlike Tarjan's algorithm it does not recurse, and a chain of types can be of any length.
    for nodes in kosaraju_scc(&graph) {
        component.extend(nodes.iter().map(|&node| (node, nodes[0])));
    }
    let edges = graph.all_edges().map(|(from, to, _)| (from, to));
    (edges.filter(|(from, to)| component[from] == component[to])).collect()
}

#[cfg(test)]
mod tests {
    use super::on_cycles;

    #[test]
    fn an_edge_into_or_out_of_a_cycle_is_not_on_it() {
        let edges = [(0, 1), (1, 2), (2, 1), (2, 3), (4, 4)];
        assert_eq!(
            on_cycles(edges.into_iter()),
            [(1, 2), (2, 1), (4, 4)].into()
        );
    }

    #[test]
    fn a_long_chain_needs_no_deep_stack() {
        let ring = (0..100_000).map(|node| (node, (node + 1) % 100_000));
        assert_eq!(on_cycles(ring).len(), 100_000);
    }
}
