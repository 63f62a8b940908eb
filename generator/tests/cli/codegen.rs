use std::fs::{self, File};
use std::time::SystemTime;

use crate::{BINARY, Desk, LIBRARY, assert_has, finish};

const NO_LOANS: &str = "overlay: 1.0.0\nactions: [{target: \"$.paths['/loans']\", remove: true}]";

fn has_loans(desk: &Desk) -> bool {
    desk.files("generated")
        .keys()
        .any(|path| path.to_string_lossy().contains("loans"))
}

#[test]
fn a_run_ends_with_a_summary_and_writes_only_what_changed() {
    let desk = Desk::new();
    assert_has(
        &desk.run("codegen", 0),
        &["2 operations, 0 webhooks, 1 type, 0 warnings in "],
    );
    let files = desk.files("generated");
    for name in files.keys() {
        let file = File::options()
            .write(true)
            .open(desk.path("generated").join(name))
            .unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    assert_has(&desk.run("codegen", 0), &["generated is up to date"]);

    let modified = |name: &&std::path::PathBuf| {
        fs::metadata(desk.path("generated").join(name))
            .unwrap()
            .modified()
            .unwrap()
            != SystemTime::UNIX_EPOCH
    };
    desk.write("generated/src/lib.rs", "edited");
    assert_has(&desk.run("codegen", 0), &["1 file written, 0 removed"]);
    assert_eq!(
        files.keys().filter(modified).collect::<Vec<_>>(),
        ["src/lib.rs"]
    );
    assert_eq!(desk.files("generated"), files);
}

#[test]
fn check_lists_every_stale_file_and_the_command_that_mends_them() {
    let desk = Desk::new();
    desk.run("codegen --check", 1);
    assert!(!desk.path("generated").exists());
    desk.run("codegen", 0);
    desk.run("codegen --check", 0);

    desk.write("no loans.yaml", NO_LOANS);
    fs::remove_file(desk.path("generated/README.md")).unwrap();
    let before = desk.files("generated");
    let arguments = ["codegen", "--check", "--overlay", "no loans.yaml"];
    assert_has(
        &finish(desk.command(BINARY).args(arguments), 1),
        &[
            "\n-pub mod loans;",
            "differs: generated/Cargo.toml",
            "differs: generated/src/lib.rs",
            "missing: generated/README.md",
            "no longer needed: generated/src/loans",
            "run: infobip-codegen codegen --overlay 'no loans.yaml'\n",
        ],
    );
    assert_eq!(desk.files("generated"), before);
}

#[test]
fn files_that_are_no_longer_needed_go_and_others_stay() {
    let desk = Desk::new();
    desk.write("generated/notes.txt", "mine");
    desk.run("codegen", 0);
    assert!(has_loans(&desk));
    desk.write("generated/src/mine.rs", "// Mine.");
    desk.write("fix.yaml", NO_LOANS);
    desk.run("codegen --overlay fix.yaml", 0);
    assert!(!has_loans(&desk));
    assert_eq!(
        [
            desk.read("generated/notes.txt"),
            desk.read("generated/src/mine.rs")
        ],
        ["mine", "// Mine."]
    );
}

#[test]
fn a_deleted_manifest_is_written_again() {
    let desk = Desk::new();
    desk.run("codegen", 0);
    fs::remove_file(desk.path("generated/manifest.json")).unwrap();
    desk.run("codegen --name renamed", 0);
    assert_has(
        &desk.read("generated/manifest.json"),
        &["renamed::books::Book"],
    );
}

#[test]
fn the_configuration_chooses_products_and_names() {
    let desk = Desk::new();
    desk.write(
        "sdk.toml",
        "products = ['books']\ncrate.name = 'shelf'\nnames.types.Book = 'Volume'",
    );
    desk.run("codegen --config sdk.toml", 0);
    assert!(!has_loans(&desk));
    assert_has(
        &desk.read("generated/manifest.json"),
        &["shelf::books::Volume"],
    );
}

#[test]
fn warnings_give_their_place_and_are_counted() {
    let desk = Desk::new();
    desk.write(
        "api",
        &LIBRARY.replace("{type: string}", "{not: {type: string}}"),
    );
    assert_has(
        &desk.run("codegen --spec api --out a/b", 0),
        &[
            "warning: api: /components/schemas/Book/properties/title/not: ",
            "1 warning in",
        ],
    );
    assert!(desk.path("a/b/Cargo.toml").exists());
}

#[test]
fn a_run_that_fails_shows_its_warnings() {
    let desk = Desk::new();
    desk.write(
        "api",
        &LIBRARY.replace("#/components", "gone.yaml#/components"),
    );
    desk.write("fix.yaml", &NO_LOANS.replace("/loans", "/book"));
    for command in ["codegen --spec api", "diff api api"] {
        assert_has(
            &desk.run(&format!("{command} --overlay fix.yaml"), 2),
            &[
                "warning: fix.yaml: /actions/0: the target",
                "error: api: /paths/~1books",
            ],
        );
    }
}

#[test]
fn bad_input_exits_with_2_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("page.json", "<html>");
    desk.write(
        "dangling.yaml",
        &LIBRARY
            .replace("Book: ", "Tome: ")
            .replace("{type: string}", "{$ref: a.yaml}"),
    );
    desk.write("sdk.toml", "product = []");
    desk.write("theirs/Cargo.toml", "[package]\nname = 'theirs'");
    desk.write("future/manifest.json", r#"{"version": 99, "files": []}"#);
    let before = desk.files("");
    let cases: [(&str, &[&str]); 10] = [
        ("--spec none.yaml", &["error: none.yaml: cannot be read"]),
        ("--spec spec", &["error: spec: cannot be read"]),
        ("--spec page.json", &["error: page.json: this is HTML"]),
        (
            "--spec dangling.yaml",
            &[
                "a.yaml: cannot be read",
                "`#/components/schemas/Book` is dangling",
            ],
        ),
        ("--overlay spec/openapi.yaml", &["not an overlay"]),
        ("--config sdk.toml", &["did you mean `products`?"]),
        ("--name a/b", &["a/b"]),
        (
            "--out theirs",
            &["holds a crate that the generator did not write"],
        ),
        ("--out future", &["manifest.json", "99"]),
        ("--out sdk.toml", &["must be a folder"]),
    ];
    for (arguments, parts) in cases {
        assert_has(&desk.run(&format!("codegen {arguments}"), 2), parts);
        assert_eq!(desk.files(""), before, "{arguments}");
    }
}

#[test]
fn a_small_document_that_multiplies_into_many_types_is_refused_early() {
    let choice =
        |n| format!("{{oneOf: [{{properties: {{a{n}: {{}}}}}}, {{properties: {{b{n}: {{}}}}}}]}}");
    let choices: Vec<_> = (0..20).map(choice).collect();
    let desk = Desk::new();
    desk.write(
        "api",
        &format!("{LIBRARY}    Many: {{allOf: [{}]}}", choices.join(", ")),
    );
    assert_has(
        &desk.run("codegen --spec api", 2),
        &["/components/schemas/Many", "expand to more than 10"],
    );
}

/// A limit on the size of files stands in for a full disk, or with its signal for a kill.
#[cfg(unix)]
#[test]
fn a_run_that_cannot_write_leaves_no_half_of_a_file_and_the_next_recovers() {
    let clean = Desk::new();
    clean.run("codegen", 0);
    let expected = clean.files("generated");
    for (prelude, status) in [("trap '' XFSZ", Some(2)), ("ulimit -c 0", None)] {
        let desk = Desk::new();
        let script = format!("{prelude}; ulimit -f 2; exec \"$0\" codegen");
        let output = desk
            .command("sh")
            .args(["-c", &script, BINARY])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), status);
        assert!(
            expected
                .keys()
                .all(|name| !desk.path("generated").join(name).exists())
        );

        desk.run("codegen", 0);
        assert_eq!(desk.files("generated"), expected);
    }
}
