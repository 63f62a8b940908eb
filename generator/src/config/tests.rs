use std::fs;

use super::{Config, Layers, Renames};
use crate::diagnostic::Error;
use crate::text::suggest;

const OVERLAY: &str = "overlay: 1.0.0\nactions: []";

fn load(path: Option<&std::path::Path>, title: &str) -> Result<Config, Error> {
    Layers::read(path, title)?.combine(&Renames::default())
}

/// Loads `text` as a file that has `fix.yaml` and `extra.rs` beside it.
fn load_text(text: &str) -> Result<Config, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("sdk.toml", text),
        ("fix.yaml", OVERLAY),
        ("extra.rs", "// Mine.\r\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    load(Some(&folder.path().join("sdk.toml")), "Infobip").map_err(|error| error.to_string())
}

#[test]
fn the_profile_applies_by_title() {
    for (title, applies) in [
        ("Infobip OpenAPI Specification", true),
        (" infobip", true),
        ("Infobipolar", false),
        ("Not Infobip", false),
        ("", false),
    ] {
        let config = load(None, title).unwrap();
        assert!(!config.is_own(&["crate", "name"]));
        assert_eq!(
            config.settings.package.name.as_deref(),
            applies.then_some("infobip")
        );
        assert_eq!(config.overlays.is_empty(), !applies);
        assert!(
            config
                .extension_sources
                .keys()
                .eq(config.settings.extensions.keys())
        );
    }
}

#[test]
fn a_file_replaces_the_profile() {
    let config =
        load_text("\u{feff}overlays = ['fix.yaml']\r\n[extensions.extra]\r\nfile = 'extra.rs'")
            .unwrap();
    assert_eq!(
        (config.overlays.len(), config.settings.package.name),
        (1, None)
    );
    assert_eq!(config.extension_sources["extra"], "// Mine.\n");
}

#[test]
fn a_file_can_extend_the_profile() {
    let profile = load(None, "Infobip").unwrap();
    let text = "extends = 'infobip'\noverlays = ['fix.yaml']\ncrate.keywords = ['mine']\nextensions.extra.file = 'extra.rs'";
    let config = load_text(text).unwrap();
    assert_eq!(config.settings.package.name.as_deref(), Some("infobip"));
    assert_eq!(config.settings.package.keywords, ["mine"]);
    assert!(config.is_own(&["crate", "keywords"]) && !config.is_own(&["crate", "name"]));
    assert_eq!(config.overlays.len(), profile.overlays.len() + 1);
    assert_eq!(
        config.extension_sources.len(),
        profile.extension_sources.len() + 1
    );
}

#[test]
fn faults_name_the_file_the_key_and_the_cure() {
    for (text, part) in [
        (
            "prodcuts = []",
            "prodcuts: unknown key `prodcuts`; did you mean `products`?",
        ),
        ("overlay = []", "did you mean `overlays`?"),
        (
            "[crate]\ndefault-features = []",
            "crate.default-features: unknown key `default-features`; did you mean `default_features`?",
        ),
        (
            "extends = 'infobip'\n[operations.a.paging]\nitem = ''",
            "operations.a.paging.item: unknown key `item`; did you mean `items`?",
        ),
        (
            "[crate]\nproducts = []",
            "it belongs at the top of the file",
        ),
        ("[names]\nzebra = 1", "the keys here are `words`, `types`"),
        ("products = 'sms'", "products: invalid type"),
        ("version = 2", "version: version 2 is unknown"),
        ("extends = 'other'", "extends: there is no profile `other`"),
        ("applies_to_title = 'A'", "unknown key `applies_to_title`"),
        (
            "operations.a.paging.stop = true",
            "the keys here are `enabled`",
        ),
        (
            "crate.version = 'one'",
            "crate.version: \"one\" is not a version",
        ),
        (
            "service.base_url = 'nope'",
            "service.base_url: \"nope\" is not a URL",
        ),
        (
            "service.timestamp_format = '%Y%'",
            "service.timestamp_format: \"%Y%\" is not",
        ),
        (
            "service.timestamp_format = '%.3K'",
            "service.timestamp_format: \"%.3K\" is not",
        ),
        (
            "service.error_message = ['message']",
            "service.error_message: \"message\" is not a JSON pointer",
        ),
        (
            "names.words = ['iPhone']",
            "names.words: \"iPhone\" is not a word",
        ),
        (
            "extensions.a.feature = 'blocking'",
            "extensions.a.feature: \"blocking\" is not free",
        ),
        (
            "extensions.a.feature = 'a b'",
            "extensions.a.feature: \"a b\" is not free",
        ),
        (
            "extensions.a.dependencies.'a b' = '1'",
            "dependencies.a b: this is not a crate's name",
        ),
        (
            "extensions.a.dependencies.url = 'new'",
            "dependencies.url: \"new\" is not a version",
        ),
        (
            "[extensions]\na.dependencies.url = '2'\nb = {feature = 'b', dependencies.url = '2'}",
            "extensions.b.dependencies.url: `a` has it too",
        ),
        ("names.types.A = 'a'", "names.types.A: \"a\" is not `Name`"),
        ("names.modules.a = 'A'", "names.modules.a: \"A\" is not"),
        ("names.better.a.b = 'B'", "names.methods.a::b: \"B\" is not"),
        ("names.better = 1", "unknown key `better`"),
        ("crate.publish = [1]", "crate.publish: [1] is not"),
        ("\n[crate", "line 2: invalid TOML"),
        ("overlays = ['gone.yaml']", "gone.yaml: cannot be read"),
        (
            "[extensions.a]",
            "extensions.a: an extension needs a `file`",
        ),
    ] {
        let error = load_text(text).unwrap_err();
        assert!(
            error.contains("sdk.toml: ") && error.contains(part),
            "{error}"
        );
    }
}

#[test]
fn only_close_words_are_suggested() {
    let products = ["sms", "mms", "whatsapp", "people"];
    for (word, meant) in [
        ("SMS", Some("sms")),
        ("watsap", Some("whatsapp")),
        ("whats", Some("whatsapp")),
        ("email", None),
        ("", None),
    ] {
        assert_eq!(suggest(word, products), meant, "{word}");
    }
}
