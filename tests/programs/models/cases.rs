//! What the comment on top of each file in `tests/cases` says. Their examples are in `samples`.

use infobip::Nullable;
use serde_json::{Value, from_value, json};

use crate::server::Reply;
use crate::support::start;

#[tokio::test]
async fn a_default_is_not_sent() {
    use infobip::defaults::Oven;
    let (server, client) = start([Reply::json(200, "{}")]);
    let reply = client.defaults().put_oven(Oven::new()).await.unwrap();
    assert_eq!(server.only_request().text(), "{}");
    assert_eq!((reply.steam, reply.celsius), (None, None));
}

#[test]
fn a_tag_picks_the_child() {
    use infobip::discriminator::{Item, Pick};
    let book = |kind| json!({"title": "Tides", "pages": 120, "kind": kind});
    let atlas = json!({"kind": "Atlas", "title": "Coasts", "maps": 40});
    assert!(matches!(from_value(book("book")), Ok(Item::Book(it)) if it.pages == 120));
    assert!(matches!(from_value(book("e-book")), Ok(Item::EBook(it)) if it.title == "Tides"));
    assert!(matches!(from_value(atlas.clone()), Ok(Item::Atlas(it)) if it.maps == 40));
    assert!(matches!(from_value(book("book")), Ok(Pick::Book(_))));
    assert!(matches!(from_value(atlas), Ok(Pick::Atlas(_))));
}

#[test]
fn a_tag_is_written_once_and_is_that_of_the_variant() {
    use infobip::discriminator::{Atlas, Book, Item, Pick};
    assert_eq!(
        serde_json::to_string(&Item::EBook(Box::new(Book::new("Tides", 1)))).unwrap(),
        r#"{"kind":"e-book","title":"Tides","pages":1}"#
    );
    let mut atlas = Atlas::new("Coasts", 4);
    atlas
        .additional_properties
        .insert("kind".into(), json!("x"));
    let expected = r#"{"kind":"Atlas","title":"Coasts","maps":4}"#;
    assert_eq!(serde_json::to_string(&atlas).unwrap(), expected);
    assert_eq!(serde_json::to_string(&Pick::from(atlas)).unwrap(), expected);
}

#[test]
fn every_property_has_a_field_of_its_own() {
    use infobip::field_names::Label;
    let label = (Label::new().with_type("a").with_self("e").with_at_type("i"))
        .with_bake_time(2)
        .with_plus_1(6)
        .with_minus_1(7);
    let expected =
        json!({"type": "a", "self": "e", "@type": "i", "bake_time": 2, "+1": 6, "-1": 7});
    assert_eq!(json!(label), expected);

    let others = "ref async gen Self crate super type_"
        .split(' ')
        .map(|key| (key, json!("")));
    let numbers = "bakeTime bake-time g G 2ndRise _ größe"
        .split(' ')
        .map(|key| (key, json!(0)));
    let label: Label = from_value(Value::from_iter(others.chain(numbers))).unwrap();
    assert!(label.additional_properties.is_empty(), "{label:?}");
}

#[test]
fn integers_are_wide_enough() {
    use infobip::integer_ranges::Counters;
    let counters = (Counters::new().with_plain(i64::MIN).with_unsigned(u64::MAX))
        .with_bounded(u64::MAX)
        .with_quoted("1");
    assert_eq!(
        serde_json::to_string(&counters).unwrap(),
        r#"{"plain":-9223372036854775808,"unsigned":18446744073709551615,"bounded":18446744073709551615,"quoted":"1"}"#
    );
}

#[test]
fn absent_null_and_a_value_differ() {
    use infobip::null_versus_absent::{Loan, LoanState};
    assert_eq!(json!(Loan::new(None)), json!({"due": null}));
    let loan = Loan::new(None).clear_state().with_note("renewed");
    assert_eq!(
        json!(loan),
        json!({"due": null, "state": null, "note": "renewed"})
    );
    assert_eq!((loan.state, loan.desk), (Nullable::Null, Nullable::Absent));
    assert!(matches!("null".into(), LoanState::Unrecognized(_)));
    assert!(from_value::<Loan>(json!({})).is_err());
}

#[tokio::test]
async fn every_operation_has_a_method_of_its_own() {
    let bodies = ["", "{}", "{}", "{}", "[]", "", "", "[]"];
    let (server, client) = start(bodies.map(|body| Reply::json(200, body)));
    let rolls = client.operation_ids();
    rolls.get_root().await.unwrap();
    rolls.get_rolls_by_id(7).await.unwrap();
    rolls.get_rolls_id().await.unwrap();
    rolls.get_rolls_id_get().await.unwrap();
    rolls.list_rolls_get().await.unwrap();
    rolls.r#move().await.unwrap();
    rolls.two_for_1().await.unwrap();
    rolls.list_rolls().await.unwrap();
    assert_eq!(
        server.lines().join(", "),
        "GET /, GET /rolls/7, GET /rolls-id, GET /rolls/id, GET /rolls, PUT /rolls, POST /rolls, GET /old/rolls"
    );
}

#[test]
fn a_union_picks_the_branch_that_fits_best() {
    use infobip::overlapping_oneof::{Order, OrderItem::*};
    let order: Order = from_value(json!([
        {"item": "rye"},
        {"item": "rye", "slices": 12},
        {"item": 7},
        {"unit": "gram", "amount": 500},
        {"unit": "litre", "amount": 2},
        ["rye", "spelt"],
        [7, 8],
    ]))
    .unwrap();
    let is_right = matches!(
        order[..],
        [
            Whole(_),
            Sliced(_),
            ByNumber(_),
            ByWeight(_),
            ByVolume(_),
            TextList(_),
            IntegerList(_)
        ]
    );
    assert!(is_right, "{order:#?}");
}

#[tokio::test]
async fn parameters_of_one_name_stay_apart() {
    use infobip::parameter_name_collisions::NoteCopyRequest;
    let (server, client) = start([Reply::json(200, "[]")]);
    let body = NoteCopyRequest::new().with_id("in-body");
    (client.parameter_name_collisions().note_copy(7, "u", body))
        .with_id_query("q")
        .with_id_header("h")
        .with_query("w")
        .with_client("c")
        .with_request("r")
        .with_body("b")
        .with_self("s")
        .with_type("t")
        .with_page_size_camel(1)
        .with_page_size(2)
        .await
        .unwrap();
    let request = server.only_request();
    assert_eq!(
        request.line(),
        "POST /copies/7?id=q&url=u&query=w&client=c&request=r&body=b&self=s&type=t&pageSize=1&page_size=2"
    );
    assert_eq!(request.header("id"), Some("h"));
    assert_eq!(request.text(), r#"{"id":"in-body"}"#);
}

#[tokio::test]
async fn the_parameters_of_a_path_are_inherited_and_overridden() {
    let (server, client) = start([Reply::json(200, "[]"), Reply::empty(204)]);
    let lists = client.path_level_parameters();
    lists
        .get_list("east wing/2", 7, "csv", "all")
        .await
        .unwrap();
    let delete = lists.delete_list("east wing/2", 7, "csv");
    delete.with_limit(5).await.unwrap();
    assert_eq!(
        server.lines(),
        [
            "GET /branches/east%20wing%2F2/lists/7.csv?limit=all",
            "DELETE /branches/east%20wing%2F2/lists/7.csv?limit=5"
        ]
    );
}

#[tokio::test]
async fn each_style_of_query_is_spelled_as_specified() {
    use infobip::query_styles::{ListLoavesBox, ListLoavesPaging, ListLoavesPrice};
    let (server, client) = start([Reply::json(200, "[]")]);
    client.query_styles().list_loaves().await.unwrap();
    (client.query_styles().list_loaves())
        .with_box(ListLoavesBox::new().with_h(5).with_w(4))
        .with_tag(["rye", "a&b"])
        .with_ids([1, 2])
        .with_days(["mon", "tue"])
        .with_tins(["s", "m"])
        .with_price(ListLoavesPrice::new().with_min(2).with_max(9))
        .with_paging(ListLoavesPaging::new().with_page(3).with_size(20))
        .await
        .unwrap();
    assert_eq!(
        server.lines(),
        [
            "GET /loaves",
            "GET /loaves?tag=rye&tag=a%26b&ids=1,2&days=mon%7Ctue&tins=s%20m&price%5Bmin%5D=2&price%5Bmax%5D=9&page=3&size=20&box=w,4,h,5"
        ]
    );
}

#[tokio::test]
async fn read_only_and_write_only_bind_one_direction_each() {
    use infobip::readonly_required::Reservation;
    let (server, client) = start([Reply::json(201, json!({"id": 41, "title": "Tides"}))]);
    let api = client.readonly_required();
    let reply = api.create_reservation(Reservation::new("Tides", "side door"));
    let stored = reply.await.unwrap().into_inner();
    assert_eq!((stored.id, &stored.pickup_note), (Some(41), &None));

    let error = api.create_reservation(stored).await.unwrap_err();
    assert_eq!(
        error.violations()[0].to_string(),
        "$.pickupNote: is required"
    );
    let sent = server.only_request().json();
    assert_eq!(sent, json!({"title": "Tides", "pickupNote": "side door"}));
}

#[tokio::test]
async fn the_status_picks_the_type() {
    use infobip::several_responses::calls::StartBatchReply;
    use infobip::several_responses::{StartBatchClientError, StartBatchConflict};
    let (_server, client) = start([
        Reply::json(200, json!({"loaves": 24})),
        Reply::json(202, json!({"ticket": "t-9"})),
        Reply::empty(204),
        Reply::json(409, json!({"freeInMinutes": 15})),
        Reply::json(422, json!({"field": "flour"})),
        Reply::empty(500),
    ]);
    let api = client.several_responses();
    let next = async || api.start_batch().await.map(infobip::Response::into_inner);
    assert!(matches!(next().await, Ok(StartBatchReply::Ok(it)) if it.loaves == 24));
    assert!(matches!(next().await, Ok(StartBatchReply::Accepted(it)) if it.ticket == "t-9"));
    assert!(matches!(next().await, Ok(StartBatchReply::NoContent)));
    let conflict: StartBatchConflict = next().await.unwrap_err().body_as().unwrap();
    assert_eq!(conflict.free_in_minutes, 15);
    let refusal: StartBatchClientError = next().await.unwrap_err().body_as().unwrap();
    assert_eq!(refusal.field, "flour");
    assert_eq!(api.get_batch().await.unwrap_err().status().unwrap(), 500);
}

#[test]
fn yaml_scalars_and_merges_follow_their_rules() {
    use infobip::yaml_features::*;
    let mut hours = GetHoursResponse::new("local key wins", GetHoursCountry::No);
    hours.note = Some("merged".into());
    hours.lights = Some(GetHoursLights::Off);
    hours.opens = Some(GetHoursOpens::Value10_30);
    assert_eq!(
        json!(hours),
        json!({"code": "local key wins", "note": "merged", "country": "NO", "lights": "off", "opens": "10:30"})
    );
    assert_eq!(json!(GetHoursNotFound::new(4)), json!({"code": 4}));
}
