//! One run after another, and beside another, on one folder.

use std::process::Stdio;

use crate::{BINARY, Desk, LIBRARY, assert_has, finish};

#[test]
fn a_run_without_the_files_of_the_last_gives_the_earlier_command() {
    let desk = Desk::new();
    desk.write("my sdk.toml", "crate.version = '0.4.0'");
    desk.write("fixes/a.yaml", "overlay: 1.0.0\nactions: []");
    let whole = || {
        let arguments = [
            "codegen",
            "--config",
            "my sdk.toml",
            "--overlay",
            "./fixes/a.yaml",
        ];
        assert_has(
            &finish(desk.command(BINARY).args(arguments), 0),
            &["0 warnings"],
        );
    };
    for forgetful in ["codegen", "codegen --overlay fixes/a.yaml"] {
        whole();
        whole();
        let run = &desk.manifest()["lock"]["run"];
        assert_eq!(run["config"], "../my sdk.toml");
        assert_eq!(run["overlays"][0], "../fixes/a.yaml");
        let command = "infobip-codegen codegen --spec spec/openapi.yaml --out generated \
                       --config 'my sdk.toml' --overlay fixes/a.yaml";
        let diff = "diff spec/openapi.yaml spec/openapi.yaml --manifest generated/manifest.json";
        assert_has(
            &desk.run(diff, 0),
            &["give --config 'my sdk.toml' --overlay fixes/a.yaml"],
        );
        let denied = desk.run(&format!("{forgetful} --deny-warnings"), 1);
        assert_has(&denied, &[command, "1 warning, and --deny-warnings is set"]);
        assert_has(&desk.read("generated/Cargo.toml"), &["0.4.0"]);
        assert_has(&desk.run(forgetful, 0), &[command, "1 warning"]);
    }
}

#[test]
fn runs_at_once_leave_the_crate_of_one_of_them() {
    let desk = Desk::new();
    let names = ["books", "maps", "films", "songs"];
    let runs = names.map(|name| {
        let own_ids = LIBRARY.replace("operationId: ", &format!("operationId: {name}_"));
        desk.write(name, &own_ids.replace("books", name));
        let mut command = desk.command(BINARY);
        command
            .args(["codegen", "--spec", name])
            .stdout(Stdio::null());
        command
    });
    for mut run in runs.map(|mut it| it.spawn().unwrap()) {
        assert!(run.wait().unwrap().success());
    }
    // Each saw the names of those before it, and removed their files.
    assert_eq!(
        desk.manifest()["lock"]["modules"]
            .as_object()
            .unwrap()
            .len(),
        5
    );
    let present: Vec<_> = names
        .iter()
        .filter(|it| desk.path(&format!("generated/src/{it}")).exists())
        .collect();
    assert_eq!(present.len(), 1);
    desk.run(&format!("codegen --check --spec {}", present[0]), 0);
}

#[test]
fn someone_else_s_manifest_is_refused() {
    for manifest in [
        r#"{"version":1,"files":["README.md"]}"#,
        r#"{"version":1,"schemas":{},"files":["README.md"]}"#,
        r#"{"name":"A web app"}"#,
        r#"{"manifest_version":3,"version":"1.0"}"#,
    ] {
        let desk = Desk::new();
        desk.write("generated/manifest.json", manifest);
        desk.write("generated/README.md", "Mine.");
        let before = desk.files("generated");
        assert_has(
            &desk.run("codegen", 2),
            &["manifest.json: the generator did not write this"],
        );
        assert_eq!(desk.files("generated"), before);
    }
}

#[test]
fn chosen_operations_bring_only_their_types_under_the_names_of_the_whole_crate() {
    let desk = Desk::new();
    let spec = include_str!("../fixtures/shop/openapi.yaml");
    desk.write("spec/openapi.yaml", spec);
    desk.run("codegen", 0);
    let whole = desk.manifest();

    let config = "only_operations = ['PUT /stock', 'GET /parcels/{parcel}']\n\
                  crate.publish = false\noperations.placeOrder.repeatable = false";
    desk.write("config.toml", config);
    let printed = desk.run("codegen --config config.toml --out part", 0);
    assert_has(&printed, &["2 operations, 0 webhooks, 5 types, 0 warnings"]);
    let part: serde_json::Value = desk.read("part/manifest.json").parse().unwrap();
    for (key, name) in part["schemas"].as_object().unwrap() {
        assert_eq!(whole["schemas"][key], *name);
    }
    assert_has(&desk.read("part/Cargo.toml"), &["publish = false"]);
    desk.run("codegen --config config.toml --out part --check", 0);

    // `Problem` is shared in the whole API, and stays so with one product.
    let config = "only_operations = ['placeOrder']\ndocument.scopes_key = 'x-scopes'";
    desk.write("config.toml", config);
    desk.run("codegen --config config.toml --out one", 0);
    assert_has(&desk.read("one/manifest.json"), &["shop::common::Problem"]);
    assert_has(
        &desk.read("one/README.md"),
        &["- `orders`\n  for `orders().place_order`"],
    );
    assert!(!desk.path("one/src/stock").exists());

    desk.write("config.toml", "only_operations = ['placeOrdr']");
    assert_has(
        &desk.run("codegen --config config.toml", 2),
        &["did you mean `placeOrder`"],
    );
}
