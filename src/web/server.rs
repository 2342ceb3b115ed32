//! Serves the page on loopback, and carries its messages over a WebSocket.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, anyhow};
use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Request as HttpRequest, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc};

use super::{Conversation, LARGEST_TEXT, page};
use crate::resources::STACK_BYTES;

/// The browser keeps the games for each port apart, so the same one is tried each time.
const USUAL_PORT: u16 = 26_239;
const MOST_TABS: usize = 16;
/// With so many messages unsent, an engine waits for its tab.
const MOST_UNSENT: usize = 64;
const REFUSAL: &str =
    "Open the address that `ambidex web` has printed. It changes with each start, and your games are kept.";

pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    port: u16,
    secret: String,
    file: Value,
    tabs: Arc<Semaphore>,
}

impl Server {
    /// `file` is as `desk::answer` takes it.
    pub fn bind(port: Option<u16>, file: Value) -> Result<Server> {
        let bind = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .with_context(|| format!("cannot listen on port {port}"))
        };
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot get random numbers: {error}"))?;
        let (port, secret) = (listener.local_addr()?.port(), format!("{:032x}", u128::from_le_bytes(secret)));
        Ok(Server {
            listener,
            site: Arc::new(Site { port, secret, file, tabs: Arc::new(Semaphore::new(MOST_TABS)) }),
        })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.site.port, self.site.secret)
    }

    pub fn has_usual_port(&self) -> bool {
        self.site.port == USUAL_PORT
    }

    /// Until the program is ended.
    pub fn run(self) -> io::Result<()> {
        let headers = [
            (header::CACHE_CONTROL, "no-store"),
            (header::REFERRER_POLICY, "no-referrer"),
            (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
        ];
        let routes = Router::new()
            .route("/{secret}/", get((headers, Html(page(include_str!("page/carriers/socket.js"))))))
            .route("/{secret}/socket", get(open_socket))
            .layer(from_fn_with_state(self.site.clone(), admit))
            .with_state(self.site);
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // A small message must not wait for the next.
            axum::serve(
                axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true))),
                routes,
            )
            .await
        })
    }
}

/// Any page that the browser shows can send it here, and any name can be made to stand for this machine.
async fn admit(State(site): State<Arc<Site>>, request: HttpRequest, next: Next) -> Response {
    if is_from_own_page(&request, &site) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, REFUSAL).into_response()
    }
}

fn is_from_own_page(request: &HttpRequest, site: &Site) -> bool {
    let field = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
    let host = field(header::HOST).unwrap_or_default();
    let is_own_host = ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", site.port));
    let is_own_origin = match field(header::ORIGIN) {
        Some(origin) => origin == format!("http://{host}"),
        None => field(header::UPGRADE).is_none(),
    };
    // Each byte is compared, so that the time taken tells nothing.
    let given = request.uri().path().split('/').nth(1).unwrap_or_default();
    let difference = given.bytes().zip(site.secret.bytes()).fold(0, |all, (one, other)| all | (one ^ other));
    is_own_host && is_own_origin && given.len() == site.secret.len() && difference == 0
}

async fn open_socket(State(site): State<Arc<Site>>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(seat) = site.tabs.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, format!("The limit of {MOST_TABS} tabs is reached."))
            .into_response();
    };
    upgrade.max_message_size(LARGEST_TEXT).max_frame_size(LARGEST_TEXT).on_upgrade(move |socket| async move {
        converse(socket, &site.file).await;
        drop(seat);
    })
}

async fn converse(mut socket: WebSocket, file: &Value) {
    let (conversation, (outbox, mut news)) = (Arc::new(Conversation::default()), mpsc::channel(MOST_UNSENT));
    let engine = conversation.clone();
    let work = move || engine.work(&|text| drop(outbox.blocking_send(text)));
    if thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_err() {
        return;
    }
    loop {
        let reply = tokio::select! {
            Some(text) = news.recv() => Some(text),
            received = socket.recv() => match received {
                Some(Ok(Message::Text(text))) => conversation.receive(&text, file),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => None,
                _ => break,
            },
        };
        if let Some(reply) = reply
            && socket.send(reply.into()).await.is_err()
        {
            break;
        }
    }
    conversation.end();
}
