//! A crate has the parts of the runtime that its document needs, and no others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use toml::Table;

use super::{BINARY, Desk, assert_has};

const MODELS_ALONE: &str = "[crate]\nclient = false";

/// A crate, as the text of its files.
struct Crate {
    files: BTreeMap<PathBuf, String>,
    manifest: Table,
}

impl Crate {
    fn of(document: &str, configuration: &str) -> Self {
        let desk = Desk::new();
        desk.describe(document);
        desk.write("own.toml", configuration);
        desk.run("codegen --config own.toml", 0);
        Self {
            files: desk.files("generated"),
            manifest: desk.read("generated/Cargo.toml").parse().unwrap(),
        }
    }

    fn has(&self, path: &str) -> bool {
        let path = Path::new("src/runtime").join(path);
        self.files.keys().any(|file| file.starts_with(&path))
    }

    fn dependencies(&self) -> &Table {
        self.manifest["dependencies"].as_table().unwrap()
    }

    /// The dependencies that are built with this feature alone.
    fn builds(&self, feature: &str) -> BTreeSet<&str> {
        let all = self.dependencies().iter();
        let always = all.filter(|(_, entry)| entry.get("optional").is_none());
        let mut built: BTreeSet<_> = always.map(|(name, _)| name.as_str()).collect();
        for entry in self.manifest["features"][feature].as_array().unwrap() {
            let entry = entry.as_str().unwrap();
            match entry.strip_prefix("dep:") {
                Some(name) => drop(built.insert(name)),
                None => built.extend(self.builds(entry)),
            }
        }
        built
    }

    /// Every file is Rust, every `mod` has its file and the reverse, and every feature is declared.
    fn assert_is_whole(&self) {
        let is_rust = |path: &&PathBuf| path.extension().is_some_and(|ending| ending == "rs");
        let mut declared = BTreeSet::from([PathBuf::from("src/lib.rs")]);
        for path in self.files.keys().filter(is_rust) {
            let text = &self.files[path];
            let file = syn::parse_file(text).unwrap_or_else(|cause| panic!("{path:?}: {cause}"));
            for item in file.items {
                if let syn::Item::Mod(module @ syn::ItemMod { content: None, .. }) = item {
                    let folder = path.with_file_name(module.ident.to_string());
                    let flat = Some(folder.with_extension("rs"));
                    let flat = flat.filter(|path| self.files.contains_key(path));
                    declared.insert(flat.unwrap_or(folder.join("mod.rs")));
                }
            }
            for rest in text.split("#[cfg(feature = \"").skip(1) {
                let (feature, _) = rest.split_once('"').unwrap();
                let features = &self.manifest["features"];
                assert!(features.get(feature).is_some(), "{path:?}: {feature}");
            }
        }
        let written = self.files.keys().filter(is_rust).cloned().collect();
        assert_eq!(declared, written);
    }
}

/// A document whose product `plain` needs no part, and whose product `other` has these keys in a POST.
fn beside_a_plain_get(keys: &str) -> String {
    format!(
        "paths:
  /book: {{get: {{tags: [plain], responses: {{'200': {{description: A., content: {}}}}}}}}}
  /other: {{post: {{tags: [other], {keys}}}}}",
        json("{type: object, properties: {title: {type: string}}}")
    )
}

fn json(schema: &str) -> String {
    format!("{{application/json: {{schema: {schema}}}}}")
}

fn sending(content: &str) -> String {
    let reply = "responses: {'204': {description: A.}}";
    beside_a_plain_get(&format!("requestBody: {{content: {content}}}, {reply}"))
}

fn with_property(schema: &str) -> String {
    sending(&json(&format!(
        "{{type: object, properties: {{a: {schema}}}}}"
    )))
}

fn with_webhook() -> String {
    let payload = json("{type: object, properties: {id: {type: string}}}");
    let webhook = format!("{{post: {{tags: [other], requestBody: {{content: {payload}}}}}}}");
    format!(
        "{}\nwebhooks: {{ping: {webhook}}}",
        with_property("{type: string}")
    )
}

/// A document, with a file and perhaps a dependency that only it needs.
fn cases() -> Vec<(String, &'static str, Option<&'static str>)> {
    let file = "{type: object, properties: {a: {type: string, format: binary}}}";
    let stream = "responses: {'200': {description: A., content: {text/event-stream: {}}}}";
    let list = "{type: array, items: {type: string}}";
    let page = json(&format!(
        "{{type: object, properties: {{items: {list}, next_cursor: {{type: string}}}}}}"
    ));
    let paged = format!(
        "parameters: [{{name: cursor, in: query, schema: {{type: string}}}}], \
         responses: {{'200': {{description: A., content: {page}}}}}"
    );
    let pattern = "{type: array, items: {type: string, pattern: '^a'}}";
    let entries =
        "{type: array, maxItems: 100, items: {type: object, properties: {a: {type: string}}}}";
    vec![
        (
            with_property("{type: string, format: date}"),
            "wire/values/time.rs",
            Some("jiff"),
        ),
        (
            with_property(pattern),
            "wire/schema/pattern.rs",
            Some("regex-lite"),
        ),
        (
            with_property(&format!("{{oneOf: [{{type: integer}}, {list}]}}")),
            "wire/unions",
            None,
        ),
        (
            sending(&format!("{{multipart/form-data: {{schema: {file}}}}}")),
            "request/multipart.rs",
            Some("mime_guess"),
        ),
        (
            beside_a_plain_get(&paged).replace("post", "get"),
            "paging",
            None,
        ),
        (
            sending(&json(entries)).replace("/other", "/other/batch"),
            "batch",
            None,
        ),
        (beside_a_plain_get(stream), "events", None),
        (with_webhook(), "webhook", Some("multer")),
        (with_webhook(), "classifier/payloads.rs", None),
    ]
}

#[test]
fn a_plain_document_gets_no_part_that_it_does_not_need() {
    let plain = Crate::of(&with_property("{type: string}"), "");
    plain.assert_is_whole();
    for (_, file, _) in cases() {
        assert!(!plain.has(file), "{file}");
    }
    for name in [
        "hmac",
        "md-5",
        "sha1",
        "sha2",
        "jiff",
        "mime_guess",
        "multer",
        "regex-lite",
    ] {
        assert!(!plain.dependencies().contains_key(name), "{name}");
    }
    // This feature of reqwest would build mime_guess.
    assert!(
        !plain.dependencies()["reqwest"]
            .to_string()
            .contains("multipart")
    );
}

#[test]
fn the_code_of_enums_comes_with_the_first_enum() {
    for (schema, has_it) in [("{type: string}", false), ("{enum: [a, b]}", true)] {
        let made = Crate::of(&with_property(schema), "");
        made.assert_is_whole();
        assert_eq!(made.has("wire/enums.rs"), has_it, "{schema}");
    }
}

#[test]
fn a_part_comes_with_the_product_that_needs_it() {
    for (document, file, dependency) in cases() {
        let made = Crate::of(&document, "");
        made.assert_is_whole();
        assert!(made.has(file), "{file}");
        let features = &made.manifest["features"];
        assert_eq!(features["plain"].to_string(), "[]", "{file}");
        assert_has(&features["other"].to_string(), &["\"_"]);
        if let Some(name) = dependency {
            assert!(made.builds("other").contains(name), "{name}");
            assert!(!made.builds("plain").contains(name), "{name}");
        }
    }
}

#[test]
fn signatures_are_a_feature_that_axum_and_the_default_turn_on() {
    let made = Crate::of(&with_webhook(), "");
    for name in ["hmac", "md-5", "sha1"] {
        let features = ["full", "signatures", "axum", "default"];
        let is_built = features.map(|feature| made.builds(feature).contains(name));
        assert_eq!(is_built, [false, true, true, true], "{name}");
    }
}

#[test]
fn a_crate_of_models_alone_has_nothing_that_sends() {
    for (document, ..) in cases() {
        let made = Crate::of(&document, &format!("{MODELS_ALONE}\ntls = 'rustls-ring'"));
        made.assert_is_whole();
        for name in ["tokio", "reqwest", "h2", "rustls"] {
            assert!(!made.dependencies().contains_key(name), "{name}");
        }
        assert!(!made.has("transport") && !made.has("mock"));
        let mut sources = made
            .files
            .iter()
            .filter(|(path, _)| path.starts_with("src"));
        assert!(
            sources.all(|(_, text)| !text.contains("crate::Client") && !text.contains("rustls"))
        );
    }
}

#[test]
fn an_extension_turns_on_a_shared_dependency_by_either_spelling() {
    let desk = Desk::new();
    desk.describe(&with_property("{type: string, pattern: '^a'}"));
    desk.write("finder.rs", "");
    let extension = "file = 'finder.rs'\nfeature = 'finding'\ndependencies.regex_lite = '0.1'";
    desk.write("own.toml", &format!("[extensions.finder]\n{extension}"));
    desk.run("codegen --config own.toml", 0);
    let manifest = desk.read("generated/Cargo.toml");
    assert_has(&manifest, &["finding = [\"dep:regex-lite\"]"]);
}

#[test]
fn a_need_that_names_no_client_leaves_its_extension_out() {
    let desk = Desk::new();
    let limit = "{name: limit, in: query, schema: {type: integer}}";
    let list = format!("{{operationId: list, tags: [pets], parameters: [{limit}]}}");
    desk.describe(&format!("paths: {{/pets: {{get: {list}}}}}"));
    desk.write("more.rs", "");
    for (client, is_kept) in [("PetsClient", true), ("Pets client", false)] {
        let needs = format!("needs = ['{client}::list().with_limit']");
        let extension = format!("[extensions.more]\nfile = 'more.rs'\nproduct = 'pets'\n{needs}");
        desk.write("own.toml", &extension);
        let output = desk.run("codegen --config own.toml", 0);
        assert_eq!(output.contains("is left out"), !is_kept, "{output}");
    }
}

#[test]
fn a_part_can_be_asked_for() {
    let made = Crate::of(
        &with_property("{type: string}"),
        "[crate]\nparts = ['time']",
    );
    assert!(made.has("wire/values/time.rs") && made.builds("plain").contains("jiff"));

    let desk = Desk::new();
    for (configuration, error) in [
        ("[crate]\nparts = ['webhook']", "`webhooks`"),
        (
            "[crate]\nparts = ['paging']\nclient = false",
            "needs the client",
        ),
    ] {
        desk.write("own.toml", configuration);
        let printed = desk.run("codegen --config own.toml", 2);
        assert_has(&printed, &["own.toml", "crate.parts", error]);
    }
}

#[test]
fn diff_reports_a_public_part_that_goes() {
    let report = |old: &str, new: &str| {
        let desk = Desk::new();
        desk.describe(old);
        desk.write("old.yaml", &desk.read("spec/openapi.yaml"));
        desk.describe(new);
        let mut command = desk.command(BINARY);
        let output = command
            .args(["diff", "old.yaml", "spec/openapi.yaml"])
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let (date, text) = ("{type: string, format: date}", "{type: string}");
    let gone = "no longer has `Date`, `ParseTimeError`, `Timestamp`, `jiff`";
    assert_has(&report(&with_property(date), &with_property(text)), &[gone]);

    let in_both = with_property(date).replace(text, date);
    let alone = format!("{gone} with the feature `plain` alone");
    assert_has(&report(&in_both, &with_property(date)), &[&alone]);

    // Patterns are checked by a part that no program can name.
    let pattern = with_property("{type: string, pattern: '^a'}");
    let printed = report(&pattern, &with_property(text));
    assert!(
        printed.contains("pattern") && !printed.contains("no longer has"),
        "{printed}"
    );
}

#[test]
fn a_part_needs_only_those_above_it() {
    let table: Table = include_str!("../../runtime/parts.toml").parse().unwrap();
    let (mut above, mut used) = (Vec::new(), BTreeSet::new());
    for part in table["parts"].as_array().unwrap() {
        let list = |key| {
            part.get(key)
                .and_then(|list| list.as_array())
                .into_iter()
                .flatten()
        };
        for need in list("needs").chain(part.get("with")) {
            assert!(above.contains(&need), "{} needs {need}", part["name"]);
        }
        for file in list("files") {
            let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("runtime");
            assert!(runtime.join(file.as_str().unwrap()).exists(), "{file}");
        }
        used.extend(list("dependencies").map(|name| name.as_str().unwrap()));
        above.push(&part["name"]);
    }
    let listed = table["dependencies"].as_table().unwrap().keys();
    assert_eq!(used, listed.map(String::as_str).collect());
}
