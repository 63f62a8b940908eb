//! Documents at the stated limits and beyond them, in 4 GB of address space.
#![cfg(target_os = "linux")]

use super::{BINARY, Desk, assert_has, finish};

#[track_caller]
fn run_in_4_gb(text: &str, status: i32) -> String {
    let desk = Desk::new();
    desk.write("api", text);
    let script = "ulimit -v 4000000; exec \"$0\" codegen --spec api";
    let mut command = desk.command("sh");
    // The allocator reserves address space for each thread, whether or not it is used.
    command.env("RAYON_NUM_THREADS", "2");
    finish(command.args(["-c", script, BINARY]), status)
}

fn list(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(entry).collect::<Vec<_>>().join(",\n")
}

fn document(paths: &str, schemas: &str) -> String {
    format!(
        r#"{{"openapi": "3.1.0", "paths": {{{paths}}}, "components": {{"schemas": {{{schemas}}}}}}}"#
    )
}

/// Objects with one key are the values that cost the most.
fn values(count: usize) -> String {
    let ten = format!("{}1{}", r#"{"a": "#.repeat(9), "}".repeat(9));
    let tens = list(count / 10, |_| ten.clone());
    document(&format!(r#""x-data": [{tens}]"#), "")
}

fn structs(count: usize, width: usize) -> String {
    let fields = |of| {
        list(width, |at| {
            format!(r#""f{at}_{of}": {{"maxLength": 5, "type": "string"}}"#)
        })
    };
    let schema = |of| format!(r#""T{of}": {{"properties": {{{}}}}}"#, fields(of));
    document("", &list(count, schema))
}

#[test]
fn too_many_values_are_refused_before_they_are_held() {
    let zeros = "0,".repeat(18_000_000);
    let json = document(&format!(r#""x-data": [{zeros}0]"#), "");
    for text in [format!("---\n{json}"), json] {
        assert_has(&run_in_4_gb(&text, 2), &["more values than the limit"]);
    }
}

#[test]
fn a_small_document_whose_docs_are_inherited_without_end_is_refused() {
    let description = "word ".repeat(1_000_000);
    let parent = format!(r#""A": {{"properties": {{"a": {{"description": "{description}"}}}}}}"#);
    let child = r##"{"allOf": [{"$ref": "#/components/schemas/A"}], "properties": {"b": {}}}"##;
    let children = list(1000, |at| format!(r#""B{at}": {child}"#));
    assert_has(
        &run_in_4_gb(&document("", &format!("{parent}, {children}")), 2),
        &["larger than the limit of 800000 fields"],
    );
}

#[test]
#[ignore = "takes minutes"]
fn exhaustive_the_most_values_fit() {
    run_in_4_gb(&values(2_999_000), 0);
    // In YAML both `{` and `:` count.
    run_in_4_gb(&format!("---\n{}", values(1_570_000)), 0);
    let items = "- a: 1\n".repeat(1_499_000);
    run_in_4_gb(&format!("openapi: 3.1.0\npaths: {{}}\nx-data:\n{items}"), 0);
}

#[test]
#[ignore = "takes minutes"]
fn exhaustive_the_largest_crates_fit() {
    run_in_4_gb(&structs(14_800, 50), 0);
    run_in_4_gb(&structs(1, 133_000), 0);
    run_in_4_gb(&structs(159_000, 1), 0);
    let operations = list(199_000, |at| format!(r#""/p{at}": {{"get": {{}}}}"#));
    run_in_4_gb(&document(&operations, ""), 0);
    let line = "a".repeat(62) + "\\n";
    let description = line.repeat(990_000);
    let schema = format!(r#""A": {{"properties": {{"a": {{"description": "{description}"}}}}}}"#);
    run_in_4_gb(&document("", &schema), 0);
}
