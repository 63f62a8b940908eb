//! The methods for an operation's stream and its other media types.

use proc_macro2::TokenStream;
use quote::quote;

use super::call_docs::{link, link_target};
use super::calls::{self, Emitter};
use super::doc::Doc;
use super::source::ident;
use super::{aliases, describe};
use crate::model::{BodyFormat, Input, OtherReply, Payload, Stream};
use crate::sdk::Method;
use crate::text::{code, escaped, is_any_file};

impl Emitter<'_, '_> {
    /// For each other media type of the body, a method like the operation's own.
    pub(super) fn other_bodies(&mut self) -> TokenStream {
        let operation = self.operation;
        let (plain, call) = (
            escaped(&operation.names.method),
            ident(&operation.names.call),
        );
        let mut inputs = operation.plan.arguments.clone();
        inputs.extend((!inputs.contains(&Input::Body)).then_some(Input::Body));
        let bodies = (operation.alternatives.bodies.iter()).zip(&operation.names.other_bodies);
        let methods = bodies.map(|(body, (name, former))| {
            let mut emitter = Emitter {
                operation,
                body: Some(body),
                scope: self.scope,
            };
            let (signature, conversions, start) = emitter.start(name, inputs.iter().copied());
            let doc = Doc::of(format!(
                "[`{plain}`](Self::{}) with a body of {}.",
                link_target(&plain),
                code(&body.media_type)
            ));
            let (signature, body) = (
                quote!(#signature -> #call),
                quote!(#conversions #call(#start)),
            );
            aliases::method(name, former, doc, signature, body)
        });
        methods.collect()
    }

    /// The methods of the call that ask for another reply than the plain one.
    pub(super) fn other_replies(&mut self) -> TokenStream {
        let (alternatives, names) = (&self.operation.alternatives, &self.operation.names);
        let events = alternatives.stream.as_ref().map(|it| self.events(it));
        let replies = alternatives.replies.iter().zip(&names.other_replies);
        let replies = replies.map(|(reply, name)| self.other_reply(reply, name));
        events.into_iter().chain(replies).collect()
    }

    pub(super) fn has_switch_in_body(&self) -> bool {
        let stream = self.operation.alternatives.stream.as_ref();
        (stream.and_then(|it| it.switch.as_ref())).is_some_and(|it| it.parameter.is_none())
    }

    fn other_reply(&mut self, reply: &OtherReply, name: &str) -> TokenStream {
        let OtherReply {
            media_type,
            payload,
        } = reply;
        let send = match payload {
            Payload::Text => quote!(send_for(|reply| reply.other_text())),
            // Such a file may itself be JSON.
            Payload::Download if is_any_file(media_type) || media_type.contains("json") => {
                quote!(send_for_download(|reply| reply.download()))
            }
            Payload::Download => quote!(send_for_download(|reply| reply.other_file())),
            _ => quote!(send_for(|reply| reply.json())),
        };
        let doc = Doc::of(format!(
            "Sends the call, and asks for {}.",
            code(media_type)
        ));
        let (name, output) = (ident(name), calls::payload(self.scope, payload));
        quote! {
            #doc
            #[inline]
            pub fn #name(self) -> crate::Sending<#output> { self.0.accept(#media_type).#send }
        }
    }

    fn events(&mut self, stream: &Stream) -> TokenStream {
        let (media_type, framing) = (&stream.media_type, ident(&format!("{:?}", stream.framing)));
        let read = match stream.event {
            Payload::Text => quote!(text_events(#media_type)),
            _ => quote!(json_events(#media_type, crate::runtime::events::Framing::#framing)),
        };
        let data = (stream.event.ty()).map_or("text".into(), |ty| link(self.scope.sdk, ty));
        let mut doc = Doc::of(format!(
            "Sends the call, and gives the events of {} as they arrive.\nThe data of each is {data}.",
            code(media_type)
        ));
        if let Some(switch) = &stream.switch {
            doc.own(format!("It sets {} to `true`.", code(&switch.key)));
        }
        let (event, switch) = (
            calls::payload(self.scope, &stream.event),
            switch(self.operation, true),
        );
        let output = quote!(Result<crate::Events<#event>, crate::Error>);
        quote! {
            #doc
            pub async fn events(self) -> #output { self.0 #switch.#read.await }

            #[doc = " [`events`](Self::events), blocking the thread until the stream begins."]
            #[cfg(feature = "blocking")]
            pub fn events_blocking(self) -> #output { crate::runtime::blocking::block_on(self.events())? }
        }
    }
}

/// The step that sets the switch of an operation's stream, if it has one that needs setting.
pub fn switch(operation: &Method, is_on: bool) -> Option<TokenStream> {
    let switch = operation.alternatives.stream.as_ref()?.switch.as_ref()?;
    if !is_on && !switch.needs_turning_off {
        return None;
    }
    if let Some(index) = switch.parameter {
        let is_argument = operation.plan.arguments.contains(&Input::Parameter(index));
        let param = describe::parameter(&operation.parameters[index], index);
        return (is_on || !is_argument).then(|| quote!(.param(#param, &#is_on, &[])));
    }
    let (body, key) = (operation.body.as_ref()?, &switch.key);
    let media_type = &body.media_type;
    let may_be_absent = !body.required && body.format == BodyFormat::Json;
    let fill = may_be_absent.then(|| quote!(.or_empty_object(#media_type)));
    Some(if is_on {
        quote!(#fill.switch_on(#key))
    } else {
        quote!(#fill.switch_off(#key))
    })
}

/// For the docs of the operation's own method.
pub fn facts(operation: &Method) -> Vec<String> {
    let (alternatives, names) = (&operation.alternatives, &operation.names);
    let on_call = |name: &str| format!("[`{name}`]({}::{name})", names.call);
    let stream = (alternatives.stream.iter())
        .map(|_| format!("{} reads the reply as a stream.", on_call("events")));
    let replies = (alternatives.replies.iter().zip(&names.other_replies))
        .map(|(it, name)| format!("{} asks for {}.", on_call(name), code(&it.media_type)));
    let bodies = (alternatives.bodies.iter().zip(&names.other_bodies))
        .map(|(it, (name, _))| format!("[`{name}`](Self::{name}) sends {}.", code(&it.media_type)));
    stream.chain(replies).chain(bodies).collect()
}
