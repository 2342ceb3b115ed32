//! The server of `ambidex web`. `tests/browser` has its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::common::{PATIENCE, command, run, wait_until};

struct Server {
    child: Child,
    host: String,
    secret: String,
}

impl Server {
    fn start() -> Server {
        let mut child =
            command(&std::env::temp_dir(), "web --no-open --port 0").stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts = Vec::from_iter(address.split('/'));
        assert!(address.starts_with("http://127.0.0.1:") && parts[3].len() == 32, "{address}");
        Server { child, host: parts[2].to_owned(), secret: parts[3].to_owned() }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// Empty if it hangs up instead.
    fn status(&self, request: &str) -> String {
        let (mut stream, mut start) = (self.connect(), [0; 12]);
        let exchanged = stream.write_all(request.as_bytes()).and_then(|()| stream.read_exact(&mut start));
        exchanged.map_or(String::new(), |()| String::from_utf8_lossy(&start[9..]).into_owned())
    }

    fn socket(&self, origin: Option<&str>) -> Option<WebSocket<TcpStream>> {
        let mut request = format!("ws://{}/{}/socket", self.host, self.secret).into_client_request().unwrap();
        request
            .headers_mut()
            .extend(origin.map(|origin| (tungstenite::http::header::ORIGIN, origin.parse().unwrap())));
        tungstenite::client(request, self.connect()).ok().map(|(socket, _)| socket)
    }

    fn own_socket(&self) -> WebSocket<TcpStream> {
        self.socket(Some(&format!("http://{}", self.host))).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn ask(socket: &mut WebSocket<TcpStream>, message: impl ToString) -> Value {
    socket.send(Message::text(message.to_string())).unwrap();
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
}

fn chess(moves: &[&str]) -> Value {
    json!({ "kind": "chess", "rules": "standard", "moves": moves })
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start();
    let Server { host, secret, .. } = &server;
    let get = |path: &str, host: &str, more: &str| {
        server.status(&format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n{more}\r\n"))
    };
    let page = format!("/{secret}/");
    for (path, host, more) in [
        ("/", host.as_str(), ""),
        (&format!("/{}/", "0".repeat(32)), host, ""),
        (&format!("/{}/", &secret[..31]), host, ""),
        (&page, &host.replace("127.0.0.1", "other.example"), ""),
        (&page, host, "Origin: http://other.example\r\n"),
        (&page, host, "Origin: null\r\n"),
    ] {
        assert_eq!(get(path, host, more), "403", "{path} {host} {more}");
    }
    assert!(server.socket(None).is_none() && server.socket(Some("http://other.example")).is_none());
    assert_eq!(get(&format!("/{secret}/../Cargo.toml"), host, ""), "404");
    assert_eq!(server.status("nonsense\r\n\r\n"), "400");
    assert_ne!(get(&page, host, &format!("X: {}\r\n", "x".repeat(1 << 20))), "200");
    assert_eq!(get(&page, host, ""), "200");
}

#[test]
fn a_bad_message_is_refused_and_the_server_lives() {
    let server = Server::start();
    let mut socket = server.own_socket();
    for (message, cause) in [
        ("{".to_owned(), "not JSON"),
        ("[".repeat(100_000), "not JSON"),
        (json!({ "ask": "dance" }).to_string(), "unknown variant"),
        (json!({ "ask": "position", "game": chess(&["e2e5"]) }).to_string(), "cannot play e2e5"),
        (json!({ "ask": "position", "game": chess(&[]), "play": "a1a5" }).to_string(), "blocked at a2"),
        (json!({ "ask": "start", "game": chess(&[]), "shuffle": 960 }).to_string(), "0 to 959"),
        (json!({ "ask": "start", "game": chess(&[]), "block": "d4" }).to_string(), "Ataxx"),
        (
            json!({ "ask": "read", "text": "1. e4 *\n".repeat(1001), "rules": "standard" }).to_string(),
            "up to 1000 games",
        ),
        (
            json!({ "ask": "search", "game": chess(&["f2f3", "e7e5", "g2g4", "d8h4"]) }).to_string(),
            "the game is over",
        ),
    ] {
        let answer = ask(&mut socket, message);
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "{answer}");
    }
    assert!(socket.send(Message::text("x".repeat(17 << 20))).is_err() || socket.read().is_err());
    let answer = ask(
        &mut server.own_socket(),
        json!({ "id": 7, "ask": "position", "game": chess(&[]), "play": "Nf3" }),
    );
    assert_eq!((&answer["id"], &answer["answer"]["step"]["squares"]), (&7.into(), &"g1f3".into()));
}

#[test]
fn a_game_comes_back_from_the_page_with_all_its_notes() {
    let server = Server::start();
    let mut socket = server.own_socket();
    let moves = "{Start} 1. e4 $1 $14 {[%clk 0:05:00] Good} ( {Or} 1. d4 d5 ( 1... Nf6 ) ) 1... e5 1-0";
    let read = ask(
        &mut socket,
        json!({ "ask": "read", "text": format!("[White \"Ann\"] {moves}"), "rules": "standard" }),
    );
    let game = &read["answer"]["games"][0];
    assert_eq!([&game["plies"][1]["clock"], &game["plies"][1]["comment"]], ["0:05:00", "+= Good"]);
    let written = ask(&mut socket, json!({ "ask": "write", "game": game }))["answer"]
        .as_str()
        .unwrap()
        .replace('\n', " ");
    assert!(written.contains("[White \"Ann\"]") && written.trim_end().ends_with(moves), "{written}");
}

#[test]
fn a_review_is_that_of_the_command() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let mut socket = server.own_socket();
    let text = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 *";
    let read = ask(&mut socket, json!({ "id": 1, "ask": "read", "text": text, "rules": "standard" }));
    let games = &read["answer"]["games"];
    let mut reply = ask(&mut socket, json!({ "id": 2, "ask": "review", "games": games, "nodes": 100_000 }));
    while reply["answer"].is_null() {
        assert!(reply["error"].is_null(), "{reply}");
        reply = serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap();
    }
    std::fs::write(folder.path().join("game.pgn"), text).unwrap();
    let output = command(folder.path(), "analyse game.pgn --nodes 100k --json -").output().unwrap();
    assert_eq!(reply["answer"], serde_json::from_slice::<Value>(&output.stdout).unwrap()["players"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_tab_that_closes_stops_its_search() {
    let server = Server::start();
    let threads = || std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap().count();
    let mut socket = server.own_socket();
    assert!(
        ask(&mut socket, json!({ "ask": "search", "game": chess(&[]), "lines": 2 }))["progress"]["lines"][1]
            .is_object()
    );
    assert_eq!(threads(), 2);
    drop(socket);
    wait_until(|| threads() == 1);
}

#[test]
fn what_cannot_be_served_is_refused() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("letter"), "Dear Ann,").unwrap();
    let port = server.host.split_once(':').unwrap().1;
    for (arguments, cause) in
        [(format!("--port {port}"), "cannot listen on port"), ("letter".to_owned(), "line 1: expected PGN")]
    {
        let finished = run(folder.path(), &format!("web --no-open {arguments}"));
        assert!(finished.status == Some(2) && finished.stderr.contains(cause), "{}", finished.stderr);
    }
}
