//! Runs the examples of the generated docs against a loopback server, all in one program.

use std::env;

use infobip_codegen::Inputs;
use infobip_tests::reference::{PUBLISHED, shared};
use infobip_tests::scratch::{Scratch, root};
use serde_json::Value;

use super::{Files, exceptions, files, judge};
use crate::models::documents::{entries, read, save};
use crate::models::published::whole_crate;
use crate::server::{Reply, Server};

/// `ALL_EXAMPLES=1` runs those of every product.
const PRODUCTS: [&str; 3] = ["people", "sms", "whatsapp"];

/// The server refuses every request, so that no reply is needed and nothing is retried.
const MAIN: &str = r#"
#[tokio::main(flavor = "current_thread")]
async fn main() {
    let auth = infobip::Auth::api_key_for("APIKeyHeader", "key")
        .and(infobip::Auth::api_key_for("IBSSOTokenHeader", "token"))
        .and(infobip::Auth::basic("name", "password"));
    let client = infobip::Client::builder()
        .base_url(std::env::args().nth(1).unwrap())
        .auth(auth)
        .pacing(infobip::Pacing::off());
    let client = client.build().unwrap();
    for (operation, example) in EXAMPLES {
        let error = example(client.clone()).await.unwrap_err();
        let status = error.downcast_ref::<infobip::Error>().and_then(|it| it.status());
        if status.map(u16::from) != Some(400) {
            println!("{operation}\t{error:?}");
        }
    }
}

type Example = fn(infobip::Client) -> std::pin::Pin<Box<dyn Future<Output = Outcome>>>;
type Outcome = Result<(), Box<dyn std::error::Error>>;
"#;

#[derive(Debug, PartialEq)]
struct Example {
    product: String,
    /// As in `GET /sms/3/logs`.
    operation: String,
    /// With its hidden lines, which make it the function `run`.
    code: String,
}

fn examples(files: &Files) -> Vec<Example> {
    let example = |(path, text): (&String, &String)| {
        let (product, _) = path.strip_prefix("src/")?.split_once("/calls/")?;
        let docs = text.lines().filter_map(|it| it.strip_prefix("    ///"));
        let mut docs = docs.map(|it| it.strip_prefix(' ').unwrap_or(it));
        let operation = docs.find(|it| it.starts_with('`') && it.contains(" /"))?;
        let code = docs.skip_while(|it| *it != "```no_run").skip(1);
        let code = code.take_while(|it| *it != "```");
        let code = code.map(|it| it.strip_prefix("# ").unwrap_or(it));
        Some(Example {
            product: product.into(),
            operation: operation.trim_matches('`').into(),
            code: code.collect::<Vec<_>>().join("\n"),
        })
    };
    files.iter().filter_map(example).collect()
}

/// Each example must compile with no warning, and send one request that `document` accepts.
fn run(scratch: &Scratch, name: &str, examples: &[Example], document: &Value) {
    let (mut modules, mut table) = (String::new(), String::new());
    for (index, it) in examples.iter().enumerate() {
        modules += &format!("mod example_{index} {{\npub {}\n}}\n", it.code);
        let operation = &it.operation;
        table += &format!("({operation:?}, |it| Box::pin(example_{index}::run(it))),\n");
    }
    let lints = "#![deny(warnings)]\n#![allow(deprecated, unused_variables)]";
    let program = format!("{lints}{MAIN}const EXAMPLES: &[(&str, Example)] = &[\n{table}];\n");
    scratch.write(&format!("examples/{name}.rs"), &(program + &modules));
    scratch.write("path/to/file", "content");

    let server = Server::start(|_| Reply::empty(400));
    let mut command = scratch.command("run");
    command.args(["--example", name, &server.url()]);
    command.env("NO_PROXY", "127.0.0.1");
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{stderr}");

    let unsent = String::from_utf8(output.stdout).unwrap();
    let is_sent = |it: &&Example| !unsent.contains(&format!("{}\t", it.operation));
    let sent: Vec<_> = examples.iter().filter(is_sent).collect();
    assert_eq!(server.count(), sent.len(), "{unsent}");
    let mut faults: Vec<_> = unsent.lines().map(String::from).collect();
    let mut valid = 0;
    for (it, request) in sent.into_iter().zip(server.requests()) {
        let found = judge::faults(document, &it.operation, &request);
        valid += usize::from(found.is_empty());
        let found = exceptions::unexplained(&it.operation, found).into_iter();
        faults.extend(found.map(|fault| format!("{}\t{fault}", it.operation)));
    }
    println!(
        "{valid} of {} examples sent a valid request",
        examples.len()
    );
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// One crate holds the operations of `generated/`, and those with awkward shapes.
#[test]
fn every_example_sends_a_request_that_its_schema_accepts() {
    let mut document = read(&root().join("spec/openapi.yaml"));
    let awkward = read(&root().join("tests/documents/examples.yaml"));
    for part in ["/paths", "/components/schemas"] {
        for (key, value) in entries(awkward.pointer(part).unwrap()) {
            document.pointer_mut(part).unwrap()[key] = value.clone();
        }
    }
    let inputs = Inputs::new(save("examples.json", &document.to_string()));
    let inputs = inputs.manifest(root().join("generated/manifest.json"));
    let scratch = Scratch::generate("examples", &inputs);
    let examples = examples(&scratch.generated.files);
    assert_eq!(examples.len(), scratch.generated.operations);
    run(&scratch, "own_examples", &examples, &document);
    // A layer, the mock and a lenient reading work outside the workspace too.
    scratch.programs(&["seams"]).test();
}

#[test]
#[ignore = "needs Infobip's document"]
fn the_published_examples_send_requests_that_their_schemas_accept() {
    let scratch = whole_crate();
    let mut examples = examples(&scratch.generated.files);
    assert_eq!(examples.len(), scratch.generated.operations);
    assert!(examples.iter().all(|it| it.code.lines().count() > 2));
    if env::var_os("ALL_EXAMPLES").is_none() {
        examples.retain(|it| PRODUCTS.contains(&&*it.product));
        assert!(examples.len() > 100, "{}", examples.len());
    }
    let document = std::fs::read(shared(PUBLISHED)).unwrap();
    let document = serde_json::from_slice(&document).unwrap();
    run(scratch, "published_examples", &examples, &document);
}

#[test]
fn an_example_follows_the_first_of_the_documents_that_fits() {
    let yaml = "
paths:
  /orders/{day}:
    post:
      operationId: order
      tags: [shop]
      parameters:
        - {name: day, in: path, required: true, example: friday, schema: {type: string}}
        - {name: ids, in: query, explode: false, example: '1,2', description: Of the `kind` parameter., schema: {items: {type: integer}}}
        - {name: name, in: query, example: Ann, schema: {type: string}}
        - {name: kind, in: query, example: till, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: @Order@
            examples:
              command: {value: curl -X POST}
              wrong: {value: {loaves: [{flour: oat}]}}
              right: {value: {loaves: [{flour: rye, note: \"Well done,\\n```please\"}], count: 2}}
components:
  schemas:
    Order: {required: [loaves], properties: {loaves: {items: @Loaf@}, count: {type: integer}}}
    Loaf: {required: [flour], properties: {flour: {enum: [wheat, rye]}, note: {type: string}}}";
    let code = &examples(&files("followed", yaml))[0].code;
    assert_eq!(
        code.lines().skip(1).collect::<Vec<_>>(),
        [
            "use shop::shop::{Loaf, LoafFlour, Order};",
            "",
            r#"let loaf = Loaf::new(LoafFlour::Rye).with_note("Well done,\n```please");"#,
            "let request = Order::new([loaf]).with_count(2);",
            "client",
            "    .shop()",
            r#"    .order("friday", request)"#,
            "    .with_ids([1, 2])",
            r#"    .with_kind("till")"#,
            "    .await?;",
            "Ok(()) }",
        ]
    );
}
