//! What the profile adds to the document for people who send messages. It runs on `generated/` and on
//! the whole API.

use infobip::common::CallbackData;
use infobip::email::MediaBinaryAttachment;
use infobip::people::{IdentityQuery, Person, PersonUniqueFieldType};
use infobip::sms::{self, Encoding, segments};
use infobip::two_fa::{PinVerdict, VerifyPinRequest};
use infobip::{Auth, Client, Error};
use serde_json::json;

use crate::server::{Reply, Server};

fn replying(reply: Reply) -> (Server, Client) {
    let server = Server::script([reply]);
    let builder = Client::builder().base_url(server.url());
    (server, builder.auth(Auth::api_key("key")).build().unwrap())
}

#[test]
fn a_text_takes_another_sms_just_past_each_boundary() {
    // A character, and how many of it fit in one SMS, and in one of several.
    for (character, alone, in_part) in [
        ("a", 160, 153),
        ("é", 160, 153),
        ("€", 80, 76),
        ("ж", 70, 67),
        ("😀", 35, 33),
    ] {
        let count = |length: usize| segments(character.repeat(length)).count();
        assert_eq!(
            [count(0), count(1), count(alone), count(alone + 1)],
            [1, 1, 1, 2],
            "{character}"
        );
        for parts in 2..6 {
            let full = parts * in_part;
            assert_eq!(
                [count(full), count(full + 1)],
                [parts, parts + 1],
                "{character}"
            );
        }
    }
    assert_eq!(segments("a".repeat(158) + "€").count(), 1);
    assert_eq!(segments("a".repeat(159) + "€").count(), 2);
    // In UCS-2 the extension table costs nothing more.
    assert_eq!(segments("€".repeat(69) + "ж").count(), 1);
}

#[test]
fn no_escape_and_no_surrogate_pair_is_split() {
    for (filler, wide, room) in [("a", "{", 153), ("ж", "😀", 67)] {
        let (fitting, tail) = (filler.repeat(room - 2) + wide, filler.repeat(room));
        assert_eq!(
            segments(fitting.clone() + &tail).parts(),
            [fitting.clone(), tail]
        );
        let head = filler.repeat(room - 1);
        let moved = wide.to_owned() + &filler.repeat(room - 2);
        assert_eq!(
            segments(format!("{head}{moved}{filler}")).parts(),
            [head, moved, filler.into()]
        );
    }
}

#[test]
fn exactly_the_characters_of_the_two_tables_are_gsm_7() {
    let ascii = (0x20..0x7f).filter(|&code| code != u32::from(b'`'));
    let latin = [
        0x0a, 0x0c, 0x0d, 0xa1, 0xa3, 0xa4, 0xa5, 0xa7, 0xbf, 0xc4, 0xc5, 0xc6, 0xc7, 0xc9, 0xd1,
        0xd6, 0xd8, 0xdc, 0xdf, 0xe0, 0xe4, 0xe5, 0xe6, 0xe8, 0xe9, 0xec, 0xf1, 0xf2, 0xf6, 0xf8,
        0xf9, 0xfc,
    ];
    let others = [
        0x393, 0x394, 0x398, 0x39b, 0x39e, 0x3a0, 0x3a3, 0x3a6, 0x3a8, 0x3a9, 0x20ac,
    ];
    let mut expected: Vec<u32> = ascii.chain(latin).chain(others).collect();
    expected.sort_unstable();
    let is_gsm = |character: &char| segments(character.to_string()).encoding() == Encoding::Gsm7;
    let found: Vec<char> = ('\0'..='\u{2fff}').filter(is_gsm).collect();
    assert_eq!(
        found
            .iter()
            .map(|&character| character.into())
            .collect::<Vec<u32>>(),
        expected
    );
    let is_escaped = |character: &&char| segments(character.to_string().repeat(81)).count() == 2;
    assert_eq!(
        found.iter().filter(is_escaped).collect::<String>(),
        "\u{c}[\\]^{|}~€"
    );

    assert_eq!(segments("5 €").forced_by(), None);
    let curly = segments("It’s ready…");
    assert_eq!(
        (curly.encoding(), curly.forced_by()),
        (Encoding::Ucs2, Some('’'))
    );
}

#[tokio::test]
async fn a_pin_is_verified_only_if_the_reply_says_so_and_nothing_else() {
    use PinVerdict::{Expired, NoAttemptsLeft, Unknown, Verified, Wrong};
    let envelope = json!({"serviceException": {"text": "Busy"}});
    for (reply, expected) in [
        (json!({"verified": true, "attemptsRemaining": 0}), Verified),
        (json!({"verified": true, "pinError": "NO_ERROR"}), Verified),
        (json!({"verified": true, "pinError": null}), Verified),
        (json!({"verified": false, "pinError": "WRONG_PIN"}), Wrong),
        (
            json!({"verified": false, "pinError": "TTL_EXPIRED"}),
            Expired,
        ),
        (json!({"pinError": "PIN_EXPIRED"}), Expired),
        (
            json!({"verified": false, "pinError": "NO_MORE_PIN_ATTEMPTS"}),
            NoAttemptsLeft,
        ),
        (json!({"verified": false, "pinError": "NEW"}), Unknown),
        (json!({"verified": false, "pinError": "NO_ERROR"}), Unknown),
        (json!({"verified": true, "pinError": "WRONG_PIN"}), Unknown),
        (
            json!({"verified": true, "pinError": {"name": "WRONG_PIN"}}),
            Unknown,
        ),
        (json!({"verified": true, "requestError": envelope}), Unknown),
        (json!({"pinId": "p", "verified": "perhaps"}), Unknown),
        (json!({"pinId": "p", "pinError": "NO_ERROR"}), Unknown),
        (json!({}), Unknown),
    ] {
        let (_server, client) = replying(Reply::json(200, &reply));
        let checked = client
            .two_fa()
            .verify_pin("p", VerifyPinRequest::new("1234"))
            .await;
        assert_eq!(checked.unwrap().verdict(), expected, "{reply}");
    }
}

async fn look_up(reply: Reply) -> Result<Option<Person>, Error> {
    let (_server, client) = replying(reply);
    client
        .people()
        .get_person(IdentityQuery::email("ann@example.com"))
        .await
}

#[tokio::test]
async fn a_person_is_found_by_the_whole_query() {
    let (server, client) = replying(Reply::json(200, json!({"id": 7, "tags": ["a", {}]})));
    let query = IdentityQuery::channel(PersonUniqueFieldType::Telegram, "9001", "bot");
    let person = client.people().get_person(query).await.unwrap();
    assert_eq!(person.unwrap().id, Some(7));
    assert_eq!(
        server.lines(),
        ["GET /people/2/persons?identifier=9001&sender=bot&type=TELEGRAM"]
    );

    for query in [
        IdentityQuery::email(" "),
        IdentityQuery::new().with_identifier("7"),
    ] {
        let error = client.people().get_person(query).await.unwrap_err();
        assert!(error.is_invalid_request(), "{error}");
    }
    assert_eq!(server.count(), 1);
}

#[tokio::test]
async fn a_person_who_was_looked_up_goes_back_as_it_came() {
    let came = r#"{"id":7,"externalId":123,"customAttributes":{"iccid":89441000301234567890123}}"#;
    let person = look_up(Reply::json(200, came)).await.unwrap().unwrap();
    let (server, client) = replying(Reply::json(200, came));
    let kind = PersonUniqueFieldType::Id;
    let people = client.people();
    people.replace_person("7", kind, person).await.unwrap();
    let sent = String::from_utf8(server.requests()[0].body.clone()).unwrap();
    for member in [r#""externalId":123"#, r#""iccid":89441000301234567890123"#] {
        assert!(sent.contains(member), "{sent}");
    }
}

#[tokio::test]
async fn only_a_404_with_an_error_of_infobips_shows_that_there_is_nobody() {
    let envelope =
        json!({"requestError": {"serviceException": {"messageId": "NOT_FOUND", "text": "Nobody"}}});
    for body in [
        &envelope,
        &json!({"errorCode": 40401, "errorMessage": "Nobody"}),
    ] {
        assert_eq!(look_up(Reply::json(404, body)).await.unwrap(), None);
    }
    for (status, reply) in [
        (404, Reply::empty(404)),
        (404, Reply::bytes(404, "text/html", "<h1>Not Found</h1>")),
        (404, Reply::json(404, json!({}))),
        (404, Reply::json(404, json!({"requestError": {}}))),
        (404, Reply::json(404, json!({"message": "No route"}))),
        (400, Reply::json(400, &envelope)),
        (200, Reply::json(200, &envelope)),
        (200, Reply::empty(200)),
        (200, Reply::json(200, json!(null))),
        (200, Reply::json(200, json!({}))),
        (200, Reply::json(200, json!({"id": null}))),
        (200, Reply::json(200, json!({"other": 1}))),
        (200, Reply::json(200, json!({"persons": []}))),
        (200, Reply::json(200, json!({"persons": [{"id": 8}]}))),
    ] {
        let error = look_up(reply).await.unwrap_err();
        assert_eq!(error.status().unwrap(), status, "{error}");
    }
}

#[tokio::test]
async fn a_call_about_one_person_takes_who_that_is() {
    let (server, client) = replying(Reply::json(200, json!({"id": 7})));
    let (people, id) = (client.people(), PersonUniqueFieldType::Id);
    people
        .replace_person("7", id.clone(), Person::new())
        .await
        .unwrap();
    people
        .patch_person("7", id.clone(), Person::new())
        .await
        .unwrap();
    people.delete_person("7", id).await.unwrap();
    let expected = ["PUT", "PATCH", "DELETE"]
        .map(|method| format!("{method} /people/2/persons?identifier=7&type=ID"));
    assert_eq!(server.lines(), expected);
}

#[tokio::test]
async fn a_send_whose_reply_is_lost_is_found_in_the_log_by_its_own_id() {
    let entry =
        json!({"messageId": "order-17", "content": {}, "status": {"groupName": "DELIVERED"}});
    let server = Server::script([
        Reply::reset(),
        Reply::json(200, json!({"results": [entry]})),
    ]);
    let builder = Client::builder().base_url(server.url());
    let client = builder.auth(Auth::api_key("key")).build().unwrap();

    let to = sms::Recipient::new("447700900123").with_message_id("order-17");
    let message = sms::Message::new([to], sms::TextMessageContent::new("Ready"));
    let sent = client
        .sms()
        .send_messages(sms::SendRequest::new([message]))
        .await;
    assert!(sent.unwrap_err().may_have_been_carried_out());
    let logs: sms::LogPage = client
        .sms()
        .get_logs()
        .with_message_id(["order-17"])
        .await
        .unwrap()
        .into_inner();
    let entries: Vec<sms::LogEntry> = logs.results.unwrap();
    assert_eq!(json!(entries), json!([entry]));
    assert_eq!(
        server.lines(),
        ["POST /sms/3/messages", "GET /sms/3/logs?messageId=order-17"]
    );
}

#[test]
fn callback_data_is_in_common() {
    let report: sms::DeliveryReport = serde_json::from_value(json!({"callbackData": "a"})).unwrap();
    assert_eq!(report.callback_data, Some(CallbackData::from("a")));
}

#[test]
fn an_attachment_is_made_from_bytes_or_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bill.pdf");
    let missing = MediaBinaryAttachment::from_path(&path).unwrap_err();
    assert_eq!(missing.kind(), std::io::ErrorKind::NotFound);
    assert!(missing.to_string().contains("bill.pdf"), "{missing}");

    std::fs::write(&path, b"%PDF\xff").unwrap();
    assert_eq!(
        json!(MediaBinaryAttachment::from_path(&path).unwrap()),
        json!({"type": "binary", "content": "JVBERv8=", "contentType": "application/pdf", "fileName": "bill.pdf"})
    );
    let note = MediaBinaryAttachment::from_bytes("note", "Hi");
    assert_eq!(
        (note.content.as_str(), &*note.content_type),
        ("SGk=", "application/octet-stream")
    );
}
