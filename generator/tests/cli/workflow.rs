//! The script of the scheduled workflow, with a loopback server, a local remote and a stand-in for `gh`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::fetch::{serve, whole};
use crate::{BINARY, Desk, LIBRARY, assert_has, finish};

/// Keeps each call but `list` in `calls`, with the text of the request.
const GH: &str = r#"#!/bin/sh
if [ "$2" = list ]; then grep -c '^pr create' ../calls; exit 0; fi
echo "$@" >>../calls
for last; do :; done
cat "$last" >>../calls
"#;

#[test]
fn a_new_document_becomes_one_pull_request_with_the_report() {
    let desk = Desk::new();
    desk.write("work/api.yaml", LIBRARY);
    desk.write("calls", "");
    desk.write("bin/gh", GH);
    fs::set_permissions(desk.path("bin/gh"), fs::Permissions::from_mode(0o755)).unwrap();
    let shell = |script: &str, status| {
        let mut command = desk.command("bash");
        let path = format!(
            "{}:{}",
            desk.path("bin").display(),
            std::env::var("PATH").unwrap()
        );
        command.env("PATH", path).env("GENERATOR", BINARY);
        command.env("GIT_CONFIG_GLOBAL", "/dev/null");
        finish(command.args(["-ec", script]), status)
    };
    shell(
        "git init -q --bare remote; cd work; git init -q -b main; git remote add origin ../remote
         git config user.name test; git config user.email test@example.com
         $GENERATOR codegen --spec api.yaml --out sdk; git add .; git commit -qm start",
        0,
    );
    let upgrade = |document: &str, tests: &str, status| {
        let (url, _) = serve(whole(document));
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/upgrade");
        let run = format!("DOCUMENT_URL={url} TEST_COMMAND='{tests}' '{script}' api.yaml sdk");
        shell(&format!("cd work; git switch -q main; {run}"), status)
    };

    assert_has(&upgrade(LIBRARY, "true", 0), &["has not changed"]);
    upgrade("<html>Down for repairs</html>", "true", 2);
    assert_eq!(desk.read("calls"), "");

    let newer = LIBRARY.replace("{title: {type", "{isbn: {type: string}, title: {type");
    upgrade(&newer, "grep -rq isbn $1/src", 0);
    assert_has(
        &desk.read("calls"),
        &["pr create", "The tests pass", "`books::Book.isbn` added"],
    );
    shell("git -C remote grep -q isbn upgrade-document -- sdk/src", 0);

    upgrade(
        &LIBRARY.replace("{title: {type", "{name: {type"),
        "false",
        1,
    );
    let calls = desk.read("calls");
    assert_has(
        &calls,
        &[
            "pr edit",
            "(breaking)",
            "The tests fail",
            "`books::Book.title` removed",
        ],
    );
    assert_eq!(calls.matches("pr create").count(), 1);
}
