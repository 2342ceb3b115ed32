//! The engine for JavaScript. `run` is its thread, and whenever that has paused, `package/driver.js` brings it the messages.

#![allow(unsafe_code)]

use std::io::Write;
use std::panic;
use std::sync::OnceLock;

use serde_json::Value;

use crate::host::{self, Output};
use crate::protocol::client::Client;
use crate::protocol::{input, no_log, session};
use crate::web::Conversation;

/// The first message tells who is speaking.
static PEER: OnceLock<Peer> = OnceLock::new();

enum Peer {
    Client(Box<Client>),
    Page(Box<Conversation>),
}

fn peer(message: &[u8]) -> &'static Peer {
    PEER.get_or_init(|| {
        panic::set_hook(Box::new(|cause| host::throw(&cause.to_string())));
        if message.starts_with(b"{") {
            Peer::Page(Box::default())
        } else {
            Peer::Client(Client::new(Box::new(Output), no_log).into())
        }
    })
}

fn send(message: String) {
    let _ = Output.write(message.as_bytes());
}

// SAFETY: nothing else in the module has this name, or those below.
#[unsafe(no_mangle)]
extern "C" fn run() {
    match peer(&[]) {
        Peer::Client(client) => session::run(client),
        Peer::Page(conversation) => conversation.work(&send),
    }
}

#[unsafe(no_mangle)]
extern "C" fn receive(length: usize) {
    let message = host::take_bytes(length);
    match peer(&message) {
        Peer::Client(client) => _ = input::deliver_lines(&message[..], client),
        Peer::Page(conversation) => {
            conversation.receive(&String::from_utf8_lossy(&message), &Value::Null).into_iter().for_each(send)
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn end_input() {
    match peer(&[]) {
        Peer::Client(client) => client.inbox.end_input(),
        Peer::Page(conversation) => conversation.end(),
    }
}
