//! The `diff` command. `fixtures/shop/changes.txt` has a case for each kind of change.

use fastrand::Rng;
use serde_json::{Value, json};

use super::Shop;
use super::document::{self, replace, shuffle, shuffle_all, with_other_hashes};
use crate::assert_has;

const COMMAND: &str = "diff old.json new.json --config config.toml";

/// A desk with the shop's document and an edited one.
pub fn edited(script: &str) -> Shop {
    let mut shop = Shop::new();
    shop.desk.write("old.json", &shop.document.to_string());
    shop.edit(script).save();
    shop
}

impl Shop {
    pub fn save(&self) {
        self.desk.write("new.json", &self.document.to_string());
    }

    #[track_caller]
    pub fn diff(&self, options: &str, status: i32) -> String {
        self.desk.run(&format!("{COMMAND} {options}"), status)
    }

    pub fn changes(&self) -> Vec<String> {
        lines(&self.report())
    }

    fn report(&self) -> Value {
        let mut command = self.desk.command(crate::BINARY);
        let output = command
            .args(COMMAND.split(' '))
            .arg("--format=json")
            .output()
            .unwrap();
        let report: Value = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
        assert_eq!(output.status.code(), Some((report["breaking"] != 0).into()));
        report
    }
}

pub fn lines(report: &Value) -> Vec<String> {
    let list = |it: &Value| {
        it.as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let changes = report["changes"].as_array().unwrap().iter();
    let lines = changes.map(|change| {
        let [subject, message] = ["subject", "message"].map(|key| change[key].as_str().unwrap());
        let (through, breaks) = (list(&change["through"]), list(&change["breaks"]));
        assert_eq!(change["breaking"], !breaks.is_empty());
        let line = format!("{subject} {message} <{through}> [{breaks}]");
        line.replace(" <>", "").replace(" []", "")
    });
    lines.collect()
}

#[test]
fn each_change_is_reported_once_with_what_it_breaks() {
    let cases: Vec<_> = include_str!("../../fixtures/shop/changes.txt")
        .split("\n\n")
        .collect();
    let wrong = cases.iter().filter_map(|case| {
        let lines = case.lines().filter(|line| !line.starts_with('#'));
        let (expected, script): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("> "));
        let found = edited(&script.join("\n")).changes();
        let found: Vec<_> = found.iter().map(|line| format!("> {line}")).collect();
        (found != expected).then(|| format!("{case}\nbut found:\n{}\n", found.join("\n")))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn wording_ids_hashes_and_the_order_of_tables_are_no_changes() {
    let mut shop = edited(
        "/info = {title: Shop, version: '2', description: Reworded.}
         placeOrder/summary = Reworded.
         /paths/~1orders/get/operationId = findOrders
         @A.Order/description = Reworded.
         @A.Order/properties/id/example = A-1",
    );
    for seed in 0..4 {
        for table in ["/paths", "/components/schemas"] {
            shuffle(
                shop.document.pointer_mut(table).unwrap(),
                &mut Rng::with_seed(seed),
            );
        }
        shop.document = with_other_hashes(&shop.document.to_string(), seed)
            .parse()
            .unwrap();
        shop.save();
        assert_eq!(
            shop.diff("", 0),
            "No changes. Operations and webhooks on both sides: 6.\n"
        );
    }
}

#[test]
fn what_only_rearranges_the_code_is_compatible() {
    let mut shop =
        edited("listOrders/parameters/2/name = x-trace\ndropLine/parameters/1/name = number");
    replace(&mut shop.document, "{line}", "{number}");
    shuffle_all(&mut shop.document, &mut Rng::with_seed(1));
    shop.save();
    assert_has(
        &shop.diff("", 0),
        &[
            "`orders().drop_line` changed the order or the spelling of its parameters",
            "changed the order of its members",
        ],
    );
}

#[test]
fn the_next_version_follows_cargo_s_rules() {
    let edits = [
        "",
        "@A.NewOrder/properties/buyer/maxLength = 30",
        "@A.Size/enum/- = huge",
        "- @A.Order/properties/total",
    ];
    let shops = edits.map(edited);
    for expected in [
        ["1.4.2", "1.4.3", "1.5.0", "2.0.0"],
        ["0.4.2", "0.4.3", "0.4.3", "0.5.0"],
        ["0.0.2", "0.0.3", "0.0.3", "0.0.3"],
        ["2.0.0-rc.1", "2.0.0", "2.0.0", "3.0.0"],
    ] {
        let found = shops.each_ref().map(|shop| {
            shop.desk.write(
                "config.toml",
                &format!("[crate]\nversion = '{}'", expected[0]),
            );
            shop.report()["next_version"].clone()
        });
        assert_eq!(found, expected);
    }
    assert_has(
        &shops[3].diff("--format markdown", 1),
        &["Next version: 3.0.0, after 2.0.0-rc.1."],
    );
}

#[test]
fn a_renamed_schema_is_one_compatible_change_however_many_use_it() {
    let mut shop = edited("");
    replace(&mut shop.document, "Problem", "Fault");
    shop.save();
    assert_eq!(
        shop.changes(),
        ["common::Problem keeps its name; the document's `Problem` is now `Fault`"]
    );
}

const MIXED: &str = "
    @C.Shelf/properties/aisle = {type: integer}
    @A.Size/enum/- = \"<b>`\\e[2J\"
    - @A.Order/properties/total";

#[test]
fn the_verdict_comes_first_and_then_the_breaks_with_what_to_do() {
    let expected = "\
3 changes, 1 breaking. Operations and webhooks on both sides: 6.
Next version: 0.2.0, after 0.1.0.

Breaking

- `orders::Order.total` removed [code, replies]
  Stop using it.

Compatible

- `orders::Size::B2j` added (`` <b>` [2J ``), as used by `orders().place_order`
- `stock::Shelf.aisle` added (optional, `i64`)
";
    assert_eq!(edited(MIXED).diff("", 1), expected);
}

#[test]
fn markdown_keeps_a_document_s_text_as_text() {
    let markdown = edited(MIXED).diff("--format markdown", 1);
    assert_has(
        &markdown,
        &["## Breaking\n\n- `orders::Order.total` removed [code, replies]\n"],
    );
    let mut events = pulldown_cmark::Parser::new(&markdown);
    assert!(!events.any(|event| matches!(event, pulldown_cmark::Event::InlineHtml(_))));
}

/// The fixture is what release 584671c prints for these edits.
#[test]
fn json_only_gains_keys() {
    let released: Value = include_str!("../../fixtures/shop/report.json")
        .parse()
        .unwrap();
    let mut report = edited(MIXED).report();
    let versions = ["current_version", "next_version"]
        .map(|key| report.as_object_mut().unwrap().remove(key).unwrap());
    assert_eq!(versions, ["0.1.0", "0.2.0"]);
    for change in report["changes"].as_array_mut().unwrap() {
        let action = change.as_object_mut().unwrap().remove("action").unwrap();
        assert_eq!(change["breaking"], action.is_string());
    }
    assert_eq!(report, released);
}

#[test]
fn only_the_chosen_kinds_of_break_give_status_1() {
    let shop = edited("- @A.Order/properties/total");
    for (kinds, status) in [
        ("code", 1),
        ("requests,replies", 1),
        ("requests,safeguards", 0),
        ("all", 2),
    ] {
        shop.diff(&format!("--fail-on {kinds}"), status);
    }
}

#[test]
fn a_cause_stands_once_and_a_long_report_is_cut_unless_it_is_verbose() {
    let (shop, mut document) = (Shop::new(), document::shop());
    for (file, members) in [("old.json", 2), ("new.json", 0)] {
        for at in 0..200 {
            let keys = ["lid".to_owned(), format!("seal{at}")]
                .into_iter()
                .take(members);
            let properties: Value = keys
                .chain([format!("id{at}")])
                .map(|key| (key, json!({"type": "string"})))
                .collect();
            document["components"]["schemas"][format!("Jar{at}")] =
                json!({"properties": properties});
        }
        shop.desk.write(file, &document.to_string());
    }
    let short = shop.diff("", 1);
    assert_has(
        &short,
        &[
            "400 changes, 400 breaking",
            "`common::Jar0.lid` removed; the same in 399 more: ",
        ],
    );
    assert!(short.lines().count() < 10, "{short}");
    let verbose = shop.diff("--verbose", 1);
    assert_eq!(verbose.matches("` removed [code]").count(), 400);
}

#[test]
fn a_warning_that_the_old_document_had_is_only_counted() {
    let unchecked =
        |name| format!("@A.NewOrder/properties/{name} = {{type: string, pattern: '(a)\\1'}}");
    let mut shop = edited(&unchecked("first"));
    shop.desk.write("old.json", &shop.document.to_string());
    shop.edit(&unchecked("second")).save();
    let printed = shop.diff("", 0);
    assert_has(
        &printed,
        &[
            "properties/second",
            "1 more warning that both documents have",
        ],
    );
    assert!(!printed.contains("properties/first"), "{printed}");
    assert_has(&shop.diff("--verbose", 0), &["properties/first"]);
}

#[test]
fn overlays_apply_to_both_sides_or_to_one() {
    let shop = edited("");
    let overlay = "{overlay: 1.0.0, info: {title: T, version: '1'}, actions: [{target: \"$.paths['/stock']\", remove: true}]}";
    shop.desk.write("less.yaml", overlay);
    assert_has(
        &shop.diff("--overlay less.yaml", 0),
        &["No changes", "sides: 5"],
    );
    assert_has(
        &shop.diff("--old-overlay less.yaml", 0),
        &["`stock().count` added"],
    );
    assert_has(
        &shop.diff("--new-overlay less.yaml", 1),
        &["`stock().count` removed"],
    );
    assert_has(
        &shop.diff("--new-overlay less.yaml --shared-only", 0),
        &["No changes", "sides: 5"],
    );
}

#[test]
fn a_crate_of_models_alone_has_no_methods_to_break() {
    let changes = |script| {
        let shop = edited(script);
        shop.desk.write("config.toml", "[crate]\nclient = false");
        shop.changes()
    };
    assert_eq!(
        changes("listOrders/parameters/0/required = true"),
        ["operation GET /orders parameter `page`: is now required [requests]"]
    );
    assert_eq!(
        changes("- dropLine"),
        ["operation DELETE /orders/{order}/lines/{line} removed [requests]"]
    );
    assert_eq!(
        changes("- @A.Order/properties/total"),
        ["orders::Order.total removed [code, replies]"]
    );
}

#[test]
fn a_chosen_operation_is_followed_to_a_new_path() {
    let mut shop = edited("");
    replace(&mut shop.document, "/lines/", "/items/");
    shop.save();
    shop.desk
        .write("config.toml", "only_operations = ['dropLine']");
    let addresses =
        ["lines", "items"].map(|it| format!("`DELETE /orders/{{order}}/{it}/{{line}}`"));
    let [old, new] = addresses;
    assert_eq!(
        shop.changes(),
        [format!(
            "orders().drop_line address changed from {old} to {new} [requests]"
        )]
    );
}

#[test]
fn a_manifest_gives_the_names() {
    let shop = edited("placeOrder/deprecated = true");
    shop.desk.write(
        "manifest.json",
        include_str!("../../fixtures/shop/manifest.json"),
    );
    assert_has(
        &shop.diff("", 0),
        &["`orders().place_order` is now deprecated"],
    );
    assert_has(
        &shop.diff("--manifest manifest.json", 0),
        &["`orders().create_order` is now deprecated"],
    );
}

#[test]
fn bad_input_is_not_a_breaking_change() {
    let shop = edited("");
    assert_has(&shop.diff("--manifest none.json", 2), &["none.json"]);
    assert_has(&shop.desk.run("diff old.json none.json", 2), &["none.json"]);
    shop.desk.write("new.json", "<html>");
    assert_has(&shop.diff("", 2), &["new.json"]);
}

#[test]
fn a_long_chain_of_types_is_followed_to_its_end() {
    let (shop, mut document) = (Shop::new(), document::shop());
    for link in 0..3000 {
        let next = format!("#/components/schemas/Link{}", link + 1);
        document["components"]["schemas"][format!("Link{link}")] =
            json!({"type": "object", "properties": {"next": {"$ref": next}}});
    }
    document::edit(
        &mut document,
        "Problem/properties/chain = {$ref: '#/components/schemas/Link0'}",
    );
    for (file, values) in [("old.json", "[a, b]"), ("new.json", "[a, b, c]")] {
        document::edit(
            &mut document,
            &format!("Link3000 = {{type: string, enum: {values}}}"),
        );
        shop.desk.write(file, &document.to_string());
    }
    assert_eq!(shop.changes(), ["common::Link3000::C added (`c`)"]);
}
