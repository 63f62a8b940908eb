//! The two starting operations on the wire. These tests run against the checked-in crate, and
//! against one made from the published document.

use infobip::common::{ApiError, ApiException};
use infobip::messenger::{AudienceUser, AudienceUsersRequest, AudienceUsersResponse};
use infobip::people::{
    BatchDeleteEntry, BatchDeleteRequest, BatchDeleteResponse, IdentityQuery, PeopleApiException,
    PersonUniqueFieldType,
};
use infobip::{Auth, Client, Error, Response, Retry};
use serde_json::json;

use crate::server::{Reply, Request, Server};

const PHONE_HASH: &str = "25cc2f7574420a2d46c9f2d6cf94cdbb242ef7d479afe92ed6e8eb33a7493093";

fn client(server: &Server) -> Client {
    let builder = Client::builder()
        .base_url(server.url())
        .auth(Auth::api_key("k-123"));
    builder.retry(Retry::off()).build().unwrap()
}

async fn delete_people(server: &Server) -> Result<Response<BatchDeleteResponse>, Error> {
    let query = IdentityQuery::new()
        .with_type(PersonUniqueFieldType::Phone)
        .with_identifier("15550100");
    let request =
        BatchDeleteRequest::new().with_people([BatchDeleteEntry::new().with_query(query)]);
    client(server).people().batch_people_delete(request).await
}

async fn remove_users(server: &Server) -> Result<Response<AudienceUsersResponse>, Error> {
    let users = AudienceUsersRequest::new([AudienceUser::from_phone("(+84) 091-2345678").unwrap()]);
    client(server)
        .messenger()
        .remove_audience_users("aud 1/2", users)
        .await
}

fn assert_usual_headers(request: &Request) {
    assert_eq!(request.header("authorization"), Some("App k-123"));
    assert_eq!(request.header("content-type"), Some("application/json"));
    assert_eq!(request.header("accept"), Some("application/json"));
    assert_eq!(
        request.header("content-length"),
        Some(&*request.body.len().to_string())
    );
    assert!(
        request
            .header("user-agent")
            .unwrap()
            .starts_with("infobip/")
    );
}

#[tokio::test]
async fn deleting_people() {
    let server = Server::script([Reply::json(200, r#"{"results": []}"#)]);
    let reply = delete_people(&server).await.unwrap();
    assert_eq!(
        (reply.status().as_u16(), reply.results.as_deref()),
        (200, Some(&[][..]))
    );

    let request = server.only_request();
    assert_eq!(request.line(), "DELETE /people/2/persons/batch");
    assert_usual_headers(&request);
    assert_eq!(
        request.json(),
        json!({"people": [{"query": {"type": "PHONE", "identifier": "15550100"}}]})
    );
}

#[tokio::test]
async fn deleting_people_succeeds_with_207_and_lists_the_failures() {
    let failure = json!({
        "query": {"type": "PHONE", "identifier": "15550100"},
        "status": 409,
        "errors": [{"message": "Nobody has that number."}],
    });
    let server = Server::script([Reply::json(207, json!({"results": [failure]}))]);
    let reply = delete_people(&server).await.unwrap();
    assert_eq!(reply.status(), 207);
    let [failure] = reply.results.as_deref().unwrap() else {
        panic!("{reply:?}")
    };
    assert_eq!(failure.status, Some(409));
    assert_eq!(
        failure.query.as_ref().unwrap().identifier.as_deref(),
        Some("15550100")
    );
    let message = &failure.errors.as_ref().unwrap()[0].message;
    assert_eq!(message.as_deref(), Some("Nobody has that number."));
}

#[tokio::test]
async fn each_error_of_deleting_people() {
    let details = json!({"messageId": "NO", "text": "Not so.", "validationErrors": {"people": ["too few", "too odd"]}});
    let body = json!({"requestError": {"serviceException": details}});
    for status in [400, 401, 403, 429, 500, 404, 503] {
        let server = Server::script([Reply::json(status, &body)]);
        let error = delete_people(&server).await.unwrap_err();
        assert_eq!(error.status().unwrap(), status);
        assert_eq!(error.body(), body.to_string().as_bytes());
        assert_eq!(
            (error.code(), error.message()),
            (Some("NO"), Some("Not so."))
        );
        let violations: Vec<_> = error
            .violations()
            .iter()
            .map(|it| (it.path(), it.message()))
            .collect();
        assert_eq!(violations, [("people", "too few"), ("people", "too odd")]);

        // 404 and 503 fall under the declared ranges, which have a type of their own.
        let text = if matches!(status, 404 | 503) {
            let declared = error.body_as::<PeopleApiException>().unwrap();
            declared
                .request_error
                .unwrap()
                .service_exception
                .unwrap()
                .text
        } else {
            let declared = error.body_as::<ApiException>().unwrap();
            declared
                .request_error
                .unwrap()
                .service_exception
                .unwrap()
                .text
        };
        assert_eq!(text.as_deref(), Some("Not so."));
    }
}

#[tokio::test]
async fn removing_users() {
    let counts = json!({
        "audienceId": "aud 1/2",
        "numReceived": 1,
        "numInvalidEntries": 0,
        "subscriptionInfo": {"numSubscribersReceived": 1, "numSubscribersInvalidEntries": 0},
    });
    let server = Server::script([Reply::json(200, counts)]);
    let reply = remove_users(&server).await.unwrap();
    assert_eq!(reply.audience_id.as_deref(), Some("aud 1/2"));
    assert_eq!(
        (reply.num_received, reply.num_invalid_entries),
        (Some(1), Some(0))
    );
    assert_eq!(
        reply
            .subscription_info
            .as_ref()
            .unwrap()
            .num_subscribers_received,
        Some(1)
    );

    let request = server.only_request();
    assert_eq!(
        request.line(),
        "DELETE /messenger/1/audiences/aud%201%2F2/users"
    );
    assert_usual_headers(&request);
    assert_eq!(request.json(), json!({"data": [{"phone": PHONE_HASH}]}));
}

#[tokio::test]
async fn each_error_of_removing_users() {
    let body = json!({
        "errorCode": "E1",
        "description": "Not so.",
        "action": "Try otherwise.",
        "violations": [{"property": "data", "violation": "too odd"}],
        "resources": [],
    });
    for status in [400, 401, 403, 404, 429, 500] {
        let server = Server::script([Reply::json(status, &body)]);
        let error = remove_users(&server).await.unwrap_err();
        assert_eq!(error.status().unwrap(), status);
        assert_eq!(error.body(), body.to_string().as_bytes());
        assert_eq!(
            (error.code(), error.message()),
            (Some("E1"), Some("Not so."))
        );
        let [violation] = error.violations() else {
            panic!("{error}")
        };
        assert_eq!((violation.path(), violation.message()), ("data", "too odd"));
        let declared = error.body_as::<ApiError>().unwrap();
        assert_eq!(serde_json::to_value(declared).unwrap(), body);
    }
}
