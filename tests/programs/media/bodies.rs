use ferry::Upload;
use ferry::api::{AddPhotoMultipartRequest, AddPhotoRequest, Edit, Image, ImageMultipart, Vessel};
use serde_json::json;

use crate::server::{Reply, Server};
use crate::support::api;

/// The `Content-Type` and the body of each request.
fn sent(server: &Server) -> Vec<String> {
    let describe = |it: &crate::server::Request| {
        format!("{} {}", it.header("content-type").unwrap(), it.text())
    };
    server.requests().iter().map(describe).collect()
}

#[tokio::test]
async fn each_media_type_of_a_request_has_a_method() {
    let server = Server::script([Reply::empty(204)]);
    let api = api(&server);
    for call in [
        api.patch_vessel(vec![Edit::new("remove", "/name")]),
        api.patch_vessel_as_merge_patch(Vessel::new().with_name("Tern")),
        api.patch_vessel_as_csv(Upload::from_bytes("name\nTern")),
    ] {
        call.await.unwrap();
    }
    assert_eq!(
        sent(&server),
        [
            r#"application/json-patch+json [{"op":"remove","path":"/name"}]"#,
            r#"application/merge-patch+json {"name":"Tern"}"#,
            "text/csv name\nTern",
        ]
    );
}

#[tokio::test]
async fn a_map_never_goes_out_as_a_json_patch() {
    let server = Server::script([Reply::empty(204)]);
    let api = api(&server);
    let open = || [("open".into(), json!(true))].into();
    for call in [
        api.patch_pier("north", open()),
        api.patch_pier_as_apply_patch("north", open()),
        api.patch_pier_as_json_patch("north", vec![json!({"op": "test"})]),
    ] {
        call.await.unwrap();
    }
    assert_eq!(server.lines(), ["PATCH /piers/north"; 3]);
    assert_eq!(
        sent(&server),
        [
            r#"application/merge-patch+json {"open":true}"#,
            r#"application/apply-patch+yaml {"open":true}"#,
            r#"application/json-patch+json [{"op":"test"}]"#,
        ]
    );
}

#[tokio::test]
async fn a_file_is_sent_beside_json() {
    let server = Server::script([Reply::empty(204)]);
    let api = api(&server);
    let file = || Upload::from_bytes("pixels").with_name("tern.png");
    api.add_photo(AddPhotoRequest::new("a")).await.unwrap();
    api.add_image(Image::new("b")).await.unwrap();
    api.add_photo_as_image(file()).await.unwrap();
    let photo = AddPhotoMultipartRequest::new(file());
    api.add_photo_as_multipart(photo).await.unwrap();
    let image = ImageMultipart::new(file());
    api.add_image_as_multipart(image).await.unwrap();

    let sent = sent(&server);
    assert_eq!(
        sent[..3],
        [
            r#"application/json {"link":"a"}"#,
            r#"application/json {"image":"b"}"#,
            "image/png pixels",
        ]
    );
    for (form, name) in sent[3..].iter().zip(["photo", "image"]) {
        assert!(form.starts_with("multipart/form-data; boundary="), "{form}");
        let part = format!(
            "name=\"{name}\"; filename=\"tern.png\"\r\nContent-Type: image/png\r\n\r\npixels\r\n"
        );
        assert!(form.contains(&part), "{form}");
    }
}
