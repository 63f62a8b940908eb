//! What the profile adds to products that only the published document has.

use infobip::messages_api::{TemplateTextBody, TemplateTextHeader};
use serde_json::json;

#[test]
fn a_templates_variables_stand_beside_its_type() {
    let body = TemplateTextBody::new()
        .with_variable("1", "Ann")
        .with_variable("item", "loaf");
    assert_eq!(
        json!(body),
        json!({"type": "TEXT", "1": "Ann", "item": "loaf"})
    );
    let header = TemplateTextHeader::new().with_variable("1", "Bakery");
    assert_eq!(json!(header), json!({"type": "TEXT", "1": "Bakery"}));
}

#[test]
fn a_variable_named_type_is_refused_and_not_dropped() {
    use infobip::runtime::wire::check;

    let body = TemplateTextBody::new().with_variable("size", "large");
    assert_eq!(check(&body, None, "$"), []);
    let body = body.with_variable("type", "rye");
    assert_eq!(check(&body, None, "$")[0].path(), "$.type");
    let header = TemplateTextHeader::new().with_variable("type", "rye");
    assert_eq!(check(&header, None, "$")[0].path(), "$.type");
}
