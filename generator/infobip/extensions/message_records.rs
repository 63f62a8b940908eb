//! What the profile's `views` read of a message, and what its status means.

/// One message of a reply or a webhook. A field has the texts of the members that the view names for it.
#[derive(Default)]
pub(crate) struct Record {
    pub from: Vec<String>,
    pub to: Vec<String>,
    pub message_id: Vec<String>,
    pub callback_data: Vec<String>,
    /// The type of an inbound message's content, or of the event that stands in its place.
    pub kind: Vec<String>,
    pub text: Vec<String>,
    pub group_id: Vec<String>,
    pub group: Vec<String>,
    /// The name of the status, which starts with that of its group.
    pub status: Vec<String>,
    pub details: Vec<String>,
    pub error: Vec<String>,
}

/// What a group of statuses says of its messages.
#[derive(Clone, Copy)]
pub(crate) enum Group {
    Pending,
    Delivered,
    Failed,
    Unknown,
}

/// The number and the name of each group of statuses.
const GROUPS: [(&str, &str, Group); 8] = [
    ("0", "ACCEPTED", Group::Pending),
    ("1", "PENDING", Group::Pending),
    ("2", "UNDELIVERABLE", Group::Failed),
    ("3", "DELIVERED", Group::Delivered),
    // Such a message may have arrived without a report.
    ("4", "EXPIRED", Group::Unknown),
    ("5", "REJECTED", Group::Failed),
    // A PIN by SMS has statuses of its own.
    ("", "MESSAGE_SENT", Group::Pending),
    ("", "MESSAGE_NOT_SENT", Group::Failed),
];

impl Record {
    pub fn group(&self) -> Group {
        self.known_group().map_or(Group::Unknown, |known| known.2)
    }

    /// `None` if the group is new, or if its number and its name disagree.
    fn known_group(&self) -> Option<(&str, &str, Group)> {
        let (id, group) = (given(&self.group_id).next(), given(&self.group).next());
        let status = given(&self.status).next();
        GROUPS
            .into_iter()
            .find(|&(number, name, _)| match (id, group) {
                // Zero alone may be a default that the server never set.
                (None | Some("0"), None) => status.is_some_and(|status| status.starts_with(name)),
                _ => {
                    id.is_none_or(|id| id == number || id == "0")
                        && group.is_none_or(|group| group == name)
                }
            })
    }

    /// The status in the server's words. `source` is what the record came in, such as a reply.
    pub fn reason(&self, source: &str) -> String {
        let name = given(&self.status).chain(given(&self.group)).next();
        let name = name.or(self.known_group().map(|known| known.1));
        let mut words: Vec<_> = name.into_iter().chain(given(&self.details)).collect();
        if !given(&self.error).any(|error| error == "NO_ERROR") {
            words.extend(given(&self.error));
        }
        if words.is_empty() {
            return format!("the {source} gives no status");
        }
        words.join("; ")
    }
}

/// An empty text stands for a member that the message lacks.
pub(crate) fn given(texts: &[String]) -> impl Iterator<Item = &str> {
    (texts.iter().map(String::as_str)).filter(|text| !text.is_empty())
}

pub(crate) fn first(texts: &[String]) -> Option<String> {
    given(texts).next().map(String::from)
}
