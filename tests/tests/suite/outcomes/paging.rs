//! The styles of paging in other vendors' documents. Our own are in the crate of `media`.

use std::fs;

use infobip_codegen::{Generated, Inputs};
use infobip_tests::reference::shared;
use infobip_tests::scratch::Scratch;
use serde_json::Value;

#[test]
#[ignore = "needs ../shared"]
fn other_vendors_page_on_the_wire() {
    for (document, routes, program) in [
        ("box.json", &["GET /webhooks"][..], "markers"),
        ("komga.json", &["GET /api/v1/history"], "numbered"),
        ("kratos.json", &["GET /schemas"], "link_header"),
        (
            "kubernetes.json",
            &["GET /apis/batch/v1/jobs"],
            "continuation",
        ),
        ("openai.yaml", &["GET /organization/invites"], "last_id"),
        (
            "prefect.json",
            &["POST /events/filter", "POST /variables/filter"],
            "posted",
        ),
    ] {
        let config = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
        fs::write(&config, format!("only_operations = {routes:?}")).unwrap();
        let inputs = Inputs::new(shared(&format!("corpus/{document}")));
        Scratch::generate(
            &format!("paging-{program}"),
            &inputs.config(config.path()).name("vendor"),
        )
        .programs(&[&format!("paging/corpus/{program}")])
        .test();
    }
}

/// What the corpus calls the position of a page, found by reading it.
const POSITIONS: [&str; 11] = [
    "after",
    "before",
    "continue",
    "cursor",
    "marker",
    "offset",
    "page",
    "page-token",
    "page_token",
    "pagetoken",
    "stream_position",
];

#[test]
#[ignore = "needs ../shared"]
fn every_paging_parameter_of_the_corpus_is_typed_or_warned_of() {
    let corpus = fs::read_dir(shared("corpus"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let documents: Vec<_> = corpus
        .filter(|it| it.extension().unwrap() != "tsv")
        .collect();
    assert_eq!(documents.len(), 12);
    let (mut typed, mut warned) = (0, 0);
    for path in documents {
        // One document has a bound that serde_yaml cannot hold.
        let text = fs::read_to_string(&path)
            .unwrap()
            .replace("9223372036854776000", "0");
        let document: Value = serde_json::from_str(&text).unwrap_or_else(|_| {
            serde_json::to_value(serde_yaml::from_str::<serde_yaml::Value>(&text).unwrap()).unwrap()
        });
        let generated = infobip_codegen::generate(&Inputs::new(&path)).unwrap();
        for (method, route) in operations_with_a_position(&document) {
            let is_warning = |message: &str| {
                message.contains(&format!("`{method} {route}`")) && message.contains("`paging.")
            };
            let is_warned = generated.warnings.iter().any(|it| is_warning(it.message()));
            let has_pages = has_pages(&generated, &method, route);
            assert_ne!(has_pages, is_warned, "{}: {method} {route}", path.display());
            *if has_pages { &mut typed } else { &mut warned } += 1;
        }
    }
    assert_eq!((typed, warned), (220, 27));
}

#[test]
#[ignore = "needs ../shared"]
fn the_faulty_documents_page_without_a_warning() {
    for (name, route) in [
        ("cursor-is-url", "/a"),
        ("lost-by-304", "/b"),
        ("no-first-page", "/a"),
    ] {
        let inputs = Inputs::new(shared(&format!("faults/paging-{name}.yaml")));
        let generated = infobip_codegen::generate(&inputs).unwrap();
        assert!(has_pages(&generated, "GET", route), "{name}");
        assert_eq!(generated.warnings, []);
    }
}

#[test]
#[ignore = "needs Infobip's document"]
fn infobip_s_searches_page_and_no_first_page_is_guessed() {
    let generated = &crate::models::published::whole_crate().generated;
    assert_eq!(generated.warnings, []);
    assert!(has_pages(generated, "POST", "/resources/1/resources"));
    assert!(has_pages(generated, "POST", "/knowledge-base/1/search"));
    assert!(has_pages(generated, "GET", "/ccaas/1/templates"));
    assert!(code_of(generated, "GET", "/voice/ivr/1/files").contains("first: None"));
}

/// The method and path of each operation with a position in its query, or in the body that it posts.
fn operations_with_a_position(document: &Value) -> Vec<(String, &str)> {
    let follow = |json: &Value| match json["$ref"].as_str() {
        Some(reference) => document.pointer(&reference[1..]).unwrap().clone(),
        None => json.clone(),
    };
    let mut found = Vec::new();
    for (route, item) in document["paths"].as_object().unwrap() {
        for method in ["get", "post", "put", "patch", "delete"] {
            let Some(operation) = item.get(method) else {
                continue;
            };
            let lists = [&item["parameters"], &operation["parameters"]];
            let parameters = lists.into_iter().filter_map(Value::as_array).flatten();
            let in_query = parameters.map(follow).filter(|it| it["in"] == "query");
            let mut names = in_query
                .map(|it| it["name"].as_str().unwrap().to_lowercase())
                .collect::<Vec<_>>();
            let body =
                follow(&follow(&operation["requestBody"])["content"]["application/json"]["schema"]);
            if let (Some(properties), "post") = (body["properties"].as_object(), method) {
                names.extend(properties.keys().cloned());
            }
            if names.iter().any(|it| POSITIONS.contains(&it.as_str())) {
                found.push((method.to_uppercase(), route.as_str()));
            }
        }
    }
    found
}

fn has_pages(generated: &Generated, method: &str, route: &str) -> bool {
    code_of(generated, method, route).contains("pub fn pages(")
}

/// The `impl` block of an operation's call.
fn code_of<'a>(generated: &'a Generated, method: &str, route: &str) -> &'a str {
    let (method, route) = (format!("method: {method:?},"), format!("path: {route:?},"));
    let mut blocks = generated
        .files
        .values()
        .flat_map(|text| text.split("\nimpl "));
    let block = blocks.find(|it| it.contains(&route) && it.contains(&method));
    block.unwrap()
}
