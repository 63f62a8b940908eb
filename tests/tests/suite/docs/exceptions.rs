//! The operations whose example follows Infobip's own, where the published schema refuses that too.

/// What every fault of these operations must say, and the operations.
const EXCEPTIONS: [(&str, &[&str]); 4] = [
    // The profile makes these properties optional, since the document's examples lack them.
    (
        "is a required property",
        &[
            "PATCH /ccaas/2/conversation-forms/triggers/{id}",
            "PATCH /people/2/companies",
            "PATCH /people/2/companies/batch",
            "POST /ccaas/2/conversation-forms/fields",
            "POST /number-registration/1/campaigns/toll-free",
            "POST /omni/1/advanced",
            "PUT /ccaas/2/conversation-forms/fields/{id}",
            "PUT /zalo/2/sender/{sender}/templates",
        ],
    ),
    // A map or a list is declared as one of its keys or items.
    (
        "is not one of",
        &[
            "PATCH /ccaas/1/working-hours/{id}",
            "POST /ccaas/1/working-hours",
            "POST /settings/2/api-keys",
            "POST /subscriptions/1/profiles",
            "PUT /ccaas/1/working-hours/{id}",
            "PUT /settings/2/api-keys/{apiKeyId}",
            "PUT /subscriptions/1/profiles/{profileId}",
        ],
    ),
    // The document writes `type: object` for text, numbers and any JSON.
    (
        "is not of type \"object\"",
        &[
            "PATCH /resources/1/requests/{id}",
            "POST /bots/1/testing/{testId}/send-message",
            "POST /forms/1/forms/{id}/data",
            "POST /push/2/message/multi",
            "POST /push/2/message/single",
            "POST /whatsapp/1/conversions",
            "PUT /whatsapp/1/senders/{sender}/flows/{flowId}/json",
        ],
    ),
    // The branches overlap, include their own union, or have the fault above.
    (
        "listed in the 'oneOf' keyword",
        &[
            "POST /number-registration/1/campaign-builder",
            "POST /subscriptions/1/subscription/{channel}",
            "POST /voice/ivr/1/scenarios",
            "PUT /subscriptions/1/subscription/{channel}/{subscriptionId}",
            "PUT /voice/ivr/1/scenarios/{id}",
        ],
    ),
];

/// The faults that no exception explains. An exception that is no longer needed is one too.
pub fn unexplained(operation: &str, mut faults: Vec<String>) -> Vec<String> {
    match EXCEPTIONS.iter().find(|it| it.1.contains(&operation)) {
        Some(_) if faults.is_empty() => faults.push("it no longer needs its exception".into()),
        Some((evidence, _)) => faults.retain(|fault| !fault.contains(evidence)),
        None => {}
    }
    faults
}
