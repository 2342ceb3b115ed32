//! The full-screen game, driven by keys and mouse in a pseudo-terminal.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use pty_process::Size;
use pty_process::blocking::Pty;
use vt100::{Cell, Color, MouseProtocolMode, Parser, Screen};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
const UP: &str = "\x1b[A";
const CTRL_C: &str = "\x03";
const CTRL_U: &str = "\x15";

struct Terminal {
    pty: Arc<Pty>,
    child: Child,
    output: Receiver<Vec<u8>>,
    parser: Parser,
}

fn size(count: u16) -> NonZeroU16 {
    NonZeroU16::new(count).unwrap()
}

impl Terminal {
    fn open(arguments: &[&str], no_color: &str) -> Terminal {
        let (pty, device) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let command =
            pty_process::blocking::Command::new(env!("CARGO_BIN_EXE_ambidex")).arg("play").args(arguments);
        let child = command.env("TERM", "xterm-256color").env("NO_COLOR", no_color).spawn(device).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let source = pty.clone();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = (&*source).read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let mut terminal = Terminal { pty, child, output, parser: Parser::new(size(24), size(80), 0) };
        terminal.expect(" undo ");
        terminal
    }

    fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    fn send(&self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    fn resize(&mut self, rows: u16, columns: u16) {
        self.parser.screen_mut().set_size(size(rows), size(columns));
        self.pty.resize(Size::new(rows, columns)).unwrap();
    }

    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&Terminal) -> bool) {
        while !holds(self) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("stuck at:\n{}", self.screen().contents())
            };
            self.parser.process(&bytes);
        }
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        self.wait_until(|terminal| terminal.find(text).is_some());
    }

    fn rows(&self) -> Vec<String> {
        self.screen()
            .rows(0, self.screen().size().1.get())
            .map(|row| row.replace('\u{fe0e}', "") + " ")
            .collect()
    }

    /// The row and column of the lowest place where `text` stands.
    fn find(&self, text: &str) -> Option<(u16, u16)> {
        let place = |(index, row): (usize, &String)| {
            Some((index as u16, row[..row.find(text)?].chars().count() as u16))
        };
        self.rows().iter().enumerate().rev().find_map(place)
    }

    /// Finds a square as a person does, by the coordinates around the board.
    fn locate(&self, square: &str) -> (u16, u16) {
        let (rows, (file, rank)) = (self.rows(), square.split_at(1));
        let files = rows
            .iter()
            .find(|row| ["abcdefg", "hgfedcb"].iter().any(|files| row.replace(' ', "").starts_with(files)));
        let row = rows.iter().position(|row| row.chars().take(4).collect::<String>().trim() == rank);
        (row.unwrap() as u16, files.unwrap().find(file).unwrap() as u16)
    }

    fn cell(&self, square: &str) -> &Cell {
        let (row, column) = self.locate(square);
        self.screen().cell(row, column).unwrap()
    }

    fn drag(&self, from: (u16, u16), to: (u16, u16)) {
        self.send(&format!("\x1b[<0;{};{}M\x1b[<0;{};{}m", from.1 + 1, from.0 + 1, to.1 + 1, to.0 + 1));
    }

    fn click(&self, square: &str) {
        self.drag(self.locate(square), self.locate(square));
    }

    fn press(&self, button: &str) {
        let place = self.find(button).unwrap();
        self.drag(place, place);
    }

    #[track_caller]
    fn expect_restored(mut self) {
        self.wait_until(|terminal| !terminal.screen().alternate_screen());
        assert!(self.child.wait().unwrap().success());
        assert!(
            self.screen().mouse_protocol_mode() == MouseProtocolMode::None && !self.screen().hide_cursor()
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn chess_is_played_by_keys_and_mouse() {
    let mut terminal = Terminal::open(&["chess", "--black", "human"], "");
    let (white, black) = (terminal.cell("a2").clone(), terminal.cell("a7").clone());
    assert_eq!([white.contents(), black.contents()], ["♟\u{fe0e}"; 2]);
    assert_eq!([white.fgcolor(), black.fgcolor()], [Color::Idx(231), Color::Idx(16)]);
    assert!(terminal.locate("a2") > terminal.locate("a7"), "White moves up");

    terminal.send("a1 a4\r");
    terminal.expect("the rook on a1 is blocked at a2");
    terminal.send("f2-f3\r");
    terminal.expect("Black to move.");
    assert_ne!(terminal.cell("f2").bgcolor(), terminal.cell("d2").bgcolor(), "the last move is marked");

    terminal.click("e7");
    terminal.wait_until(|terminal| ["e6", "e5"].iter().all(|square| terminal.cell(square).contents() == "•"));
    terminal.click("e5");
    terminal.expect("1. f3       e5");
    terminal.drag(terminal.locate("g2"), terminal.locate("g4"));
    terminal.send("Qh4\r");
    terminal.expect("White is checkmated. Black wins.");

    terminal.press(" undo ");
    terminal.expect("Black to move.");
    terminal.send(&format!("{UP}\r"));
    terminal.expect("Black wins.");
    terminal.send("quit\r");
    terminal.expect_restored();
}

#[test]
fn a_promotion_is_picked_with_the_mouse_on_a_flipped_board() {
    let mut terminal = Terminal::open(&["chess", "--black", "human", "--fen", "8/P6k/8/8/8/8/7P/K7"], "");
    terminal.send("flip\r");
    terminal.expect("h    g    f    e    d    c    b    a");
    terminal.click("a7");
    terminal.click("a8");
    terminal.expect(" bishop   knight ");
    terminal.press(" knight ");
    terminal.expect("1. a8=N");
}

#[test]
fn ataxx_is_played_against_the_engine_without_colour_or_unicode() {
    let mut terminal = Terminal::open(&["ataxx", "--ascii", "--level", "3", "--seed", "1"], "1");
    terminal.click("a7");
    terminal.wait_until(|terminal| terminal.find("[x]").is_some() && terminal.cell("c5").contents() == "*");
    terminal.click("b6");
    terminal.expect("Blue plays");
    terminal.expect("Red    3  Human");
    terminal.click("f2");
    terminal.expect("2. f2");
    assert!(terminal.screen().contents().is_ascii());
    let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let colours =
        |(row, column)| terminal.screen().cell(row, column).map(|cell| [cell.fgcolor(), cell.bgcolor()]);
    assert!(cells.all(|place| colours(place) == Some([Color::Default; 2])));
    terminal.send(CTRL_C);
    terminal.expect_restored();
}

#[test]
fn the_screen_follows_a_resize() {
    let mut terminal = Terminal::open(&["chess", "--black", "human"], "");
    terminal.send("help\r");
    terminal.expect("Press any key");
    terminal.send("x");
    terminal.expect("White to move.");
    terminal.resize(6, 50);
    terminal.expect("too small");
    terminal.resize(15, 30);
    terminal.expect("a  b  c");
    terminal.resize(40, 100);
    terminal.send(&format!("{CTRL_U}e4\r"));
    terminal.expect("a      b      c");
    terminal.expect("1. e4");
}

#[test]
fn a_long_search_is_shown_interrupted_and_left_on_a_signal() {
    let mut terminal = Terminal::open(&["chess", "--movetime", "600000"], "");
    terminal.send("e4\r");
    terminal.expect("depth ");
    terminal.send("undo\r");
    terminal.expect("White to move.");
    terminal.send("d4\r");
    terminal.expect("thinking");
    assert!(
        Command::new("sh").args(["-c", &format!("kill {}", terminal.child.id())]).status().unwrap().success()
    );
    terminal.expect_restored();
}

#[test]
fn an_unknown_key_does_not_keep_the_engines_move_from_being_drawn() {
    let mut terminal = Terminal::open(&["chess", "--movetime", "1500"], "");
    terminal.send("e4\r");
    terminal.expect("1. e4");
    terminal.send("\x1b[E");
    terminal.expect("Black plays");
}
