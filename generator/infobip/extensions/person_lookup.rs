//! Looks up one person, by the operation that also lists them.

use std::pin::Pin;
use std::time::Duration;

use serde_json::Value;

use super::calls::ListPeople;
use super::{IdentityQuery, PeopleClient, Person, PersonOrList};
use crate::{Error, Lenient, Response};

impl PeopleClient {
    /// Reads one person, or gives `None` if the service says that there is no such person.
    ///
    /// This is [`list_people`](Self::list_people) with an identifier, so a mock answers it as `ListPeople`.
    ///
    /// # Errors
    ///
    /// As for that call. A query with no identifier or no type is not sent. A 404 without an error of
    /// Infobip's in it may come from a proxy, so it is an error, as is a success that is not one person.
    #[inline]
    pub fn get_person(&self, query: IdentityQuery) -> GetPerson {
        let identifier = query.identifier.filter(|text| !text.trim().is_empty());
        let (Some(identifier), Some(kind)) = (identifier, query.r#type) else {
            let why = "the query needs an identifier and its type";
            return GetPerson(Err(Error::invalid(why)));
        };
        let call = self.list_people();
        let call = call.with_identifier(identifier).with_type(kind);
        GetPerson(Ok(match query.sender {
            Some(sender) => call.with_sender(sender),
            None => call,
        }))
    }
}

/// A call of [`get_person`](PeopleClient::get_person).
#[derive(Debug)]
#[must_use = "nothing is sent until the call is awaited"]
pub struct GetPerson(Result<ListPeople, Error>);

impl GetPerson {
    /// Sends the call. Awaiting the call itself does the same.
    pub async fn send(self) -> Result<Option<Person>, Error> {
        person(self.0?.await)
    }

    /// Sends the call and blocks the thread until it is over.
    #[cfg(feature = "blocking")]
    #[inline]
    pub fn send_blocking(self) -> Result<Option<Person>, Error> {
        person(self.0?.send_blocking())
    }

    /// Sets the time for each attempt.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self(self.0.map(|call| call.timeout(timeout)))
    }

    /// Sets the time for the whole call, with its waits and retries.
    pub fn deadline(self, deadline: Duration) -> Self {
        Self(self.0.map(|call| call.deadline(deadline)))
    }

    /// Sets a header, in place of any that has this name.
    pub fn header(self, name: &str, value: &str) -> Self {
        Self(self.0.map(|call| call.header(name, value)))
    }
}

impl IntoFuture for GetPerson {
    type Output = Result<Option<Person>, Error>;
    type IntoFuture = Pin<Box<dyn Future<Output = Self::Output> + Send>>;

    #[inline]
    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.send())
    }
}

#[inline]
fn person(reply: Result<Response<PersonOrList>, Error>) -> Result<Option<Person>, Error> {
    let reply = match reply {
        Err(error) if shows_nobody(&error) => return Ok(None),
        other => other?,
    };
    // The body is read again, since the union's variant is renamed with `Person`.
    let body = reply.body_bytes().to_vec().into();
    let json = crate::runtime::charset::json(reply.headers(), &body);
    let person = Lenient::<Person>::from_slice(&json).map(Lenient::into_inner);
    // A page means that the identifier was ignored, so it says nothing of this person.
    let is_one = |person: &Person| {
        *person != Person::new() && !person.additional_properties.contains_key("persons")
    };
    person.ok().filter(is_one).map(Some).ok_or_else(|| {
        let error = Error::unexpected("the reply is not one person", b"", &[]);
        error.with_reply(reply.status(), reply.headers().clone(), body)
    })
}

/// Gateways answer 404 too, some of them in JSON, but not with the members of Infobip's errors.
fn shows_nobody(error: &Error) -> bool {
    let body: Value = error.body_as().unwrap_or_default();
    let keys = ["requestError", "errorCode", "errorMessage"];
    let is_infobips = keys.iter().any(|key| !body[key].is_null());
    error.is_not_found() && is_infobips && error.code().or(error.message()).is_some()
}
