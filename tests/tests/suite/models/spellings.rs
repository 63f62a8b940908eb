//! Real documents that say simple things in long ways. Nothing is compiled.

use infobip_codegen::{Inputs, generate};
use infobip_tests::reference::shared;

#[test]
#[ignore = "needs ../shared"]
fn qdrant_has_no_union_that_only_says_or_null() {
    for revision in ["enum/1", "enum/2", "tags/1", "tags/2"] {
        let inputs = Inputs::new(shared(&format!("history/qdrant-{revision}.json")));
        let files = generate(&inputs).unwrap().files;
        let models = files.iter().filter(|(path, _)| path.contains("/models/"));
        let enums = models.flat_map(|(_, text)| text.split("\npub enum ").skip(1));
        let bodies = enums.filter_map(|rest| Some(rest.split_once("\n}")?.0));
        let unions: Vec<_> = bodies
            .filter(|body| body.contains("Unrecognized(serde_json::Value)"))
            .collect();
        assert!(unions.len() > 20, "{revision} has its real unions");
        for union in unions {
            // The branch for null became a variant for any JSON, beside `Unrecognized`.
            let for_any_json = union.matches("(serde_json::Value),").count();
            let variants = union.matches("),").count();
            assert!(variants > 3 || for_any_json == 1, "{revision}: {union}");
        }
    }
}
