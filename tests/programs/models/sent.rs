//! What a server gets, by the comments on top of four documents.

use infobip::DeviationKind;
use infobip::many_tags_one_schema::{Loose, Produce};
use infobip::pattern_dialects::AddMemberRequest;
use infobip::readonly_sent_back::Bike;
use serde_json::{Value, from_value, json};

use crate::server::Reply;
use crate::support::start;

fn loose(sort: &str) -> Loose {
    let mut loose = Loose::new(5);
    loose.sort = sort.into();
    loose
}

#[tokio::test]
async fn a_pear_that_is_read_or_made_is_sent_as_a_pear() {
    let pear = json!({"sort": "pear", "grams": 5});
    for produce in [
        from_value(pear.clone()).unwrap(),
        from_value::<Loose>(pear.clone()).unwrap().into(),
        loose("pear").into(),
        Produce::Pear(Box::new(Loose::new(5))),
    ] {
        let (server, client) = start([Reply::json(200, &pear)]);
        client
            .many_tags_one_schema()
            .add_produce(produce)
            .await
            .unwrap();
        assert_eq!(server.only_request().body, br#"{"sort":"pear","grams":5}"#);
    }
}

#[tokio::test]
async fn a_value_with_another_tag_than_its_variant_is_not_sent() {
    let (server, client) = start([]);
    for produce in [
        Produce::Apple(Box::new(loose("pear"))),
        loose("plum").into(),
    ] {
        let error = client
            .many_tags_one_schema()
            .add_produce(produce)
            .await
            .unwrap_err();
        assert_eq!(error.violations()[0].path(), "$.sort");
    }
    assert_eq!(server.count(), 0);
}

#[tokio::test]
async fn no_read_only_member_is_sent_in_any_media_type_and_serde_keeps_them() {
    let stored = json!({
        "serial": "longer than its limit", "builtAt": "2026-01-02T03:04:05Z", "colour": "red",
        "wheels": [{"wear": 3, "inches": 28}],
    });
    let saved = || Reply::json(204, "");
    let (server, client) = start([Reply::json(200, &stored), saved(), saved(), saved()]);
    let api = client.readonly_sent_back();
    let bike: Bike = api.get_bike("b").await.unwrap().into_inner();
    assert_eq!(json!(bike), stored);

    api.put_bike("b", bike.clone()).await.unwrap();
    api.trade_in_bike(bike.clone()).await.unwrap();
    api.repair_bike(bike).await.unwrap();
    let requests = server.requests();
    assert_eq!(
        requests[1].body,
        br#"{"colour":"red","wheels":[{"inches":28}]}"#
    );
    for request in &requests[2..] {
        let body = String::from_utf8_lossy(&request.body);
        assert!(
            ["red", "inches"].iter().all(|sent| body.contains(sent)),
            "{body}"
        );
        assert!(
            !["serial", "builtAt", "wear"]
                .iter()
                .any(|kept| body.contains(kept)),
            "{body}"
        );
    }
}

#[tokio::test]
async fn a_value_that_the_server_takes_is_sent_whatever_the_dialect_of_its_pattern() {
    let member = json!({
        "code": "AB12", "coupon": "sale", "login": "Zoë", "slug": "tea", "word": "abc", "town": "Pula",
    });
    let (server, client) = start([Reply::json(204, "")]);
    let add = |member: Value| {
        let member: AddMemberRequest = from_value(member).unwrap();
        client.pattern_dialects().add_member(member)
    };
    add(member.clone()).await.unwrap();
    let error = add(json!({"code": "ab"})).await.unwrap_err();
    assert_eq!(
        error.violations()[0].to_string(),
        "$.code: must match the pattern /^[A-Z0-9]+$/"
    );
    assert_eq!(server.only_request().json(), member);
}

#[tokio::test]
async fn a_text_that_is_cut_inside_a_character_costs_no_review() {
    for cut in [&br"\ud83d"[..], b"\xF0\x9F"] {
        let start_of_body =
            br#"{"reviews":[{"id":"a","preview":"fine"},{"id":"b","preview":"great "#;
        let reply = Reply::bytes(
            200,
            "application/json",
            [start_of_body, cut, br#""}]}"#].concat(),
        );
        let (_server, client) = start([reply]);
        let reply = client.lone_surrogates().list_reviews().await.unwrap();
        assert_eq!(reply.reviews[1].preview.as_deref(), Some("great \u{fffd}"));
        let [deviation] = reply.deviations() else {
            panic!("{reply:?}")
        };
        assert_eq!(
            (deviation.path(), deviation.kind()),
            ("$.reviews[1].preview", DeviationKind::BrokenText)
        );
    }
}
