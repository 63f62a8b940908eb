//! A product's page, and what a superseded call says.

use infobip_codegen::generate;

use super::inputs;
use crate::models::documents::save;

const SHOP: &str = "
tags:
  - {name: till, x-displayName: 'Paying [cash]'}
  - {name: oven}
paths:
  /1/bake: {post: {operationId: bakeOne, tags: [shop, oven], deprecated: true}}
  /2/bake: {post: {operationId: bakeMany, tags: [shop, oven], summary: Bakes <b>loaves}}
  /a/pay:
    post:
      operationId: payOnce
      tags: [shop, till]
      x-versions: &versions [{operationId: payAll, latest: true}, {operationId: payOnce}]
  /b/pay: {post: {operationId: payAll, tags: [shop, till], x-versions: *versions}}
  /a/tip: {post: {operationId: tip, tags: [shop, till]}}
  /gone: {post: {operationId: leave, tags: [shop], deprecated: true}}";

const CONFIG: &str = r#"
version = 1
document.versions_key = "x-versions"
operations.tip.successor = "payAll"
operations.leave.successor = "payAl"
"#;

#[test]
fn operations_are_listed_by_section_and_name_their_successors() {
    let inputs = inputs("pages", SHOP).config(save("docs-pages.toml", CONFIG));
    let generated = generate(&inputs).unwrap();
    let target = regress::Regex::new(r"\(crate::[\w:]+\(\)\)").unwrap();
    let page = target.replace_all(&generated.files["src/shop/mod.rs"], "");
    let lines = page.lines().filter_map(|it| it.strip_prefix("//! "));
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            "shop",
            "# Operations",
            "- [`leave`]: `POST /gone` (deprecated)",
            r"## Paying \[cash\]",
            "- [`pay_all`]: `POST /b/pay`",
            "- [`pay_once`]: `POST /a/pay` (superseded by [`pay_all`])",
            "- [`tip`]: `POST /a/tip` (superseded by [`pay_all`])",
            "## oven",
            r"- [`bake_many`]: Bakes \<b>loaves",
            "- [`bake_one`]: `POST /1/bake` (superseded by [`bake_many`])",
        ]
    );

    let call = |name: &str| &generated.files[&format!("src/shop/calls/{name}.rs")];
    assert!(call("bake_one").contains("#[deprecated(note = \"use `shop().bake_many`\")]"));
    assert!(call("pay_once").contains("#[deprecated(note = \"use `shop().pay_all`"));
    assert!(call("pay_once").contains("**Superseded** by [`pay_all`]"));

    assert!(!call("pay_all").contains("deprecated"));
    let warnings = format!("{:?}", generated.warnings);
    assert!(
        warnings.contains("there is no operation `payAl`"),
        "{warnings}"
    );
}
