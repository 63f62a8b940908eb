//! Reads examples. They only illustrate, so one that is malformed or too large is passed over.

use serde_json::Value;

use super::node::Node;
use super::pointer::Trail;

const MOST_EXAMPLES: usize = 8;
/// Counted as in `weight`. A shared example is copied for each use.
const HEAVIEST_EXAMPLE: usize = 400;

/// The `example` and `examples` of a schema, a parameter or a media type.
pub fn examples(node: &Node) -> Vec<Value> {
    let listed = node.value["examples"].as_array().into_iter().flatten();
    let named = (node.value["examples"].is_object()).then(|| node.get("examples").children());
    let named = (named.iter().flatten()).filter_map(|example| example.peek().value.get("value"));
    let single = node.value.get("example").into_iter();
    let all: Vec<_> = single.chain(listed).chain(named).collect();
    // A long list is often sorted by kind, so its start shows only one.
    let spread = all.iter().step_by(all.len().div_ceil(MOST_EXAMPLES).max(1));
    let usable = spread.filter(|value| !value.is_null() && weight(value) <= HEAVIEST_EXAMPLE);
    usable.map(|&value| value.clone()).collect()
}

/// One for each value, and one more for each line that a text would fill.
fn weight(value: &Value) -> usize {
    let lines = |value: &Value| value.as_str().map_or(0, str::len) / 80;
    let mut weight = 0;
    Trail::Root.walk(value, &mut |_, inner| weight += 1 + lines(inner));
    weight
}
