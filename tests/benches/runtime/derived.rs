//! People's models with serde's derives: the same fields and types as the generated ones.

/// `$others` is what each struct has for the properties that it does not declare.
macro_rules! models {
    ($($others:tt)*) => {
        use std::collections::BTreeMap;

        use serde::{Deserialize, Serialize};

        type Map = BTreeMap<String, serde_json::Value>;

        #[derive(Clone, Serialize, Deserialize)]
        #[serde(untagged)]
        pub enum PersonOrList {
            List(Box<PersonList>),
            Person(Box<Person>),
        }

        object!(PersonList { limit: i64, page: i64, order_by: String, total_count: i64 } pub persons: Vec<Person>, $($others)*);
        object!(Person {
            address: String, birth_date: String, city: String, computed_attributes: Map,
            contact_information: Contacts, country: String, created_at: String,
            custom_attributes: Map, external_id: String, first_name: String, gender: Gender,
            id: i64, integrations: Integrations, last_name: String, middle_name: String,
            modified_at: String, modified_from: Origin, origin: Origin, preferred_language: String,
            profile_picture: String, tags: Vec<String>, r#type: PersonType
        } $($others)*);
        object!(Contacts {
            apple_business_chat: Vec<Chat>, email: Vec<Email>, facebook: Vec<Chat>,
            instagram: Vec<Chat>, instagram_dm: Vec<Chat>, kakao_sangdam: Vec<Chat>,
            line: Vec<Chat>, live_chat: Vec<Chat>, open_channel: Vec<Chat>, phone: Vec<Phone>,
            push: Vec<Push>, telegram: Vec<Chat>, tiktok_bm: Vec<Chat>, twitter: Vec<Chat>,
            viber_bots: Vec<Chat>, webpush: Vec<WebPush>, whatsapp: Vec<Chat>,
            zalo_follower: Vec<Chat>
        } $($others)*);
        object!(Chat { application_id: String, system_data: Map, user_id: String } $($others)*);
        object!(Email { address: String } $($others)*);
        object!(Phone { number: String } $($others)*);
        object!(Push {
            additional_data: Map, application_id: String, is_primary: bool,
            registration_id: String, system_data: Map
        } $($others)*);
        object!(WebPush {
            additional_data: Map, application_id: String, registration_id: String, system_data: Map
        } $($others)*);
        object!(Integrations { salesforce: Salesforce } $($others)*);
        object!(Salesforce { contact_id: String, lead_id: String } $($others)*);

        open_enum!(Gender: Male, Female);
        open_enum!(PersonType: Customer, Lead);
        open_enum!(Origin: Api, Portal, WebSdk, Integration, Push, Facebook, Line, Telegram,
            Salesforce, Dynamics, Zapier, Forms, Computed, Answers, Conversations);
    };
}

/// The fields in braces are optional.
macro_rules! object {
    ($name:ident { $($field:ident: $type:ty),* } $($rest:tt)*) => {
        #[derive(Clone, Serialize, Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)*
            $($rest)*
        }
    };
}

/// Keeps unknown properties and values, as the generated models do.
pub mod keeping {
    macro_rules! open_enum {
        ($name:ident: $($variant:ident),*) => {
            #[derive(Clone, Serialize, Deserialize)]
            #[serde(rename_all = "SCREAMING_SNAKE_CASE")]
            pub enum $name { $($variant,)* #[serde(untagged)] Unrecognized(String) }
        };
    }

    models!(#[serde(flatten)] pub others: Map);
}

/// Drops them, which is the least work that serde can do.
pub mod dropping {
    macro_rules! open_enum {
        ($name:ident: $($variant:ident),*) => {
            #[derive(Clone, Serialize, Deserialize)]
            #[serde(rename_all = "SCREAMING_SNAKE_CASE")]
            pub enum $name { $($variant,)* #[serde(other)] Unrecognized }
        };
    }

    models!();
}
