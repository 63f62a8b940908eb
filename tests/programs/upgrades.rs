//! A program written against the first crate of the shop's document.

use serde_json::json;
use shop::common::Problem;
use shop::orders::calls::{DropLine, PlaceOrder};
use shop::orders::{
    Address, Card, Delivery, ListOrdersResponse, ListOrdersState, NewOrder, NewOrderGift,
    NewOrderWrapping, Order, OrderReference, OrderStage, Parcel, Payment, Size, Voucher,
};
use shop::stock::Shelf;
use shop::{Auth, Client, Items, Response, Timestamp};

use crate::server::{Reply, Server};

fn client(server: &Server) -> Client {
    let builder = Client::builder().base_url(server.url());
    builder.auth(Auth::api_key("key")).build().unwrap()
}

#[tokio::test]
async fn an_order_is_placed() {
    let reply = json!({"id": "o1", "total": 2.5, "stage": "placed", "reference": 7, "replaces": {"id": "o0"}});
    let server = Server::script([Reply::json(201, reply)]);
    let order = NewOrder::new("Ada", "tea")
        .with_count(2)
        .with_notes(["ring"])
        .with_size(Size::Small)
        .with_address(Address::new("High Street", "Bath").with_floor(1))
        .with_payment(Card::new("Ada", "4000"))
        .with_gift(NewOrderGift::new().with_wrapping(NewOrderWrapping::Paper));
    let call: PlaceOrder = client(&server).orders().place_order(order);
    let placed: Response<Order> = call.await.unwrap();

    let sent = json!({
        "buyer": "Ada", "product": "tea", "count": 2, "notes": ["ring"], "size": "small",
        "address": {"street": "High Street", "town": "Bath", "floor": 1},
        "payment": {"kind": "card", "holder": "Ada", "number": "4000"},
        "gift": {"wrapping": "paper"},
    });
    assert_eq!(server.requests()[0].json(), sent);
    assert_eq!((placed.id.as_str(), placed.total), ("o1", Some(2.5)));
    assert_eq!(placed.stage, Some(OrderStage::Placed));
    assert_eq!(placed.reference, Some(OrderReference::Integer(7)));
    assert_eq!(placed.replaces, Some(Box::new(Order::new("o0"))));
}

#[tokio::test]
async fn four_strings_stay_in_their_places() {
    let server = Server::script([Reply::empty(204)]);
    let call: DropLine = client(&server).orders().drop_line("o1", "l2", "torn", "Bo");
    call.await.unwrap();
    let request = &server.requests()[0];
    assert_eq!(request.path(), "/orders/o1/lines/l2");
    assert_eq!(request.query("reason").as_deref(), Some("torn"));
    assert_eq!(request.query("clerk").as_deref(), Some("Bo"));
}

#[tokio::test]
async fn the_other_operations_keep_their_types() {
    let reply = json!({"size": "large", "address": {"street": "Quay", "town": "Hull"}, "results": [], "label": "A"});
    let server = Server::script([Reply::json(200, reply)]);
    let (orders, stock) = (client(&server).orders(), client(&server).stock());

    let parcel: Response<Parcel> = orders.get_parcels_by_id(5).await.unwrap();
    assert_eq!(parcel.size, Some(Size::Large));
    // An address that was received can be sent.
    let address = parcel.address.clone().unwrap();
    let order = NewOrder::new("Ada", "tea")
        .with_address(address)
        .with_payment(Voucher::new().with_code("v"));
    assert!(matches!(order.payment, Some(Payment::Voucher(_))));

    let list = orders
        .list_orders()
        .with_page(1)
        .with_state(ListOrdersState::Open)
        .with_x_trace("t");
    let page: Response<ListOrdersResponse> = list.await.unwrap();
    assert_eq!(page.results, Some(Vec::new()));
    let _: Items<Order> = orders.list_orders().items();

    let shelf: Response<Shelf> = stock.count(Shelf::new().with_items(["tea"])).await.unwrap();
    assert_eq!(shelf.label.as_deref(), Some("A"));
    assert_eq!(shelf.counted_at, None::<Timestamp>);
    assert_eq!(Delivery::new(Parcel::new()).signed, None::<bool>);
    assert_eq!(Problem::new().text, None::<String>);
}
