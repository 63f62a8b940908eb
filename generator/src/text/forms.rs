//! Checking the strings in a file's data against a table of the forms that they must have.

use serde_json::Value;
use serde_json_path::JsonPath;

/// A JSONPath, a test of the strings there, and what such a string is.
pub type Form = (&'static str, fn(&str) -> bool, &'static str);

/// The keys that lead to each string of the wrong form, and a message about it.
pub fn malformed(data: &Value, forms: &[Form]) -> Vec<(Vec<String>, String)> {
    let mut faults = Vec::new();
    for (path, is_valid, expected) in forms {
        let path = JsonPath::parse(path).expect("the tables have valid paths");
        for node in path.query_located(data) {
            if let Some(text) = node.node().as_str().filter(|text| !is_valid(text)) {
                let keys = node.location().iter().filter_map(|step| step.as_name());
                let message = format!("{text:?} is not {expected}");
                faults.push((keys.map(String::from).collect(), message));
            }
        }
    }
    faults
}
