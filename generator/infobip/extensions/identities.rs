//! Short ways to say which person is meant.

use super::{IdentityQuery, PersonUniqueFieldType};

impl IdentityQuery {
    /// The person with this Infobip id.
    pub fn id(id: i64) -> Self {
        Self::of(PersonUniqueFieldType::Id, id.to_string())
    }

    /// The person with this id in your own system.
    pub fn external_id(id: impl Into<String>) -> Self {
        Self::of(PersonUniqueFieldType::ExternalId, id.into())
    }

    /// The person with this phone. It is sent as given, so write it as Infobip keeps it: the
    /// country code and the national number, in digits alone.
    pub fn phone(phone: impl Into<String>) -> Self {
        Self::of(PersonUniqueFieldType::Phone, phone.into())
    }

    /// The person with this email address.
    pub fn email(email: impl Into<String>) -> Self {
        Self::of(PersonUniqueFieldType::Email, email.into())
    }

    /// The person whom `sender` knows as `identifier` on a channel such as Telegram or LINE, where
    /// an identifier means nothing without its sender.
    pub fn channel(
        channel: PersonUniqueFieldType,
        identifier: impl Into<String>,
        sender: impl Into<String>,
    ) -> Self {
        Self::of(channel, identifier.into()).with_sender(sender.into())
    }

    fn of(kind: PersonUniqueFieldType, identifier: String) -> Self {
        Self::new().with_type(kind).with_identifier(identifier)
    }
}
