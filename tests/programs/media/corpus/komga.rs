use vendor::{Auth, Client};

use crate::server::{Reply, Server};

fn client(server: &Server) -> Client {
    let client = Client::builder().base_url(server.url());
    client.auth(Auth::api_key("key")).build().unwrap()
}

#[tokio::test]
async fn a_book_and_a_page_are_downloaded() {
    let server = Server::script([
        Reply::bytes(200, "application/zip", b"PK\xff"),
        Reply::bytes(200, "image/png", b"\x89PNG"),
    ]);
    let call = client(&server).books().download_book_file("a");
    let mut book = call.download().await.unwrap();
    assert_eq!(book.bytes().await.unwrap(), b"PK\xff");
    let call = (client(&server).book_pages()).get_book_page_raw_by_number("a", 1);
    let mut page = call.download().await.unwrap();
    assert_eq!(page.bytes().await.unwrap(), b"\x89PNG");
}

#[tokio::test]
async fn a_style_sheet_is_read_as_text() {
    let server = Server::script([Reply::bytes(
        200,
        "text/css; charset=iso-8859-1",
        b"/* \xe9 */",
    )]);
    let call = client(&server).fonts().get_font_family_as_css("serif");
    let mut sheet = call.as_css().await.unwrap();
    assert_eq!(sheet.text().await.unwrap(), "/* é */");
    assert_eq!(server.only_request().header("accept"), Some("text/css"));
}
