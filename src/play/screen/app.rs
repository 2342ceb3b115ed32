//! What the screen keeps beside the session, and what keys and clicks do to both.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::prompt::Prompt;
use super::targets::{Target, Targets};
use super::theme::Theme;
use super::thinker::{News, Thinker};
use crate::game::{GameKind, Side, Square};
use crate::library::{Analysis, Game, Move, Occupant};
use crate::play::session::{Notice, Session, Step};
use crate::play::thinking::{self, Answer, Purpose};

/// Older notices could not be seen on any screen.
const MOST_NOTICES: usize = 200;
const PAGE_ROWS: isize = 5;

pub struct App {
    pub session: Session,
    pub theme: Theme,
    pub prompt: Prompt,
    pub thinker: Thinker,
    /// The engine's latest assessment, and the play that it expects.
    pub thought: Option<[String; 2]>,
    pub hint: Option<Move>,
    /// What has been said since the player's last line.
    pub notices: Vec<Notice>,
    /// How far the move list is scrolled back, or a long notice forward.
    pub scroll: usize,
    /// From the last drawing.
    pub targets: Targets,
    pub has_quit: bool,
    clicked: Option<Square>,
    revision: u64,
    /// As they were last drawn.
    clocks: [Option<String>; 2],
}

impl App {
    pub fn new(session: Session, theme: Theme) -> App {
        let greeting = "Click or type a move. Type help for the commands.";
        App {
            revision: session.revision(),
            session,
            theme,
            prompt: Prompt::default(),
            thinker: Thinker::default(),
            thought: None,
            hint: None,
            notices: vec![Notice::Text(greeting.to_owned())],
            scroll: 0,
            targets: Targets::default(),
            has_quit: false,
            clicked: None,
            clocks: [None, None],
        }
    }

    /// The piece whose targets are shown: the one that was clicked, or whose square is being typed.
    pub fn picked(&self) -> Option<Square> {
        let typed = self.prompt.input.value().trim_start().get(..2).and_then(|name| name.parse().ok());
        typed.filter(|&square| self.is_movable(square)).or(self.clicked)
    }

    /// Takes the session's next step as far as it can without waiting, and returns whether anything changed.
    pub fn advance(&mut self) -> bool {
        self.session.watch_flag();
        let clocks = Side::BOTH.map(|side| self.session.clock_text(side));
        let has_ticked = std::mem::replace(&mut self.clocks, clocks) != self.clocks;
        let (step, was_busy) = (self.session.next_step(), self.thinker.is_busy());
        if !matches!(step, Step::Think(_)) {
            self.thinker.stop();
        }
        let mut has_news = false;
        match step {
            Step::Play(mv) => self.session.play_unasked(mv),
            Step::Think(task) => {
                let news = self.thinker.poll(&task);
                has_news = news.is_some();
                news.into_iter().for_each(|news| self.hear(&task.game, &task.purpose, news));
            }
            Step::Listen => {}
            Step::Quit => self.has_quit = true,
        }
        self.catch_up() || has_news || has_ticked || was_busy != self.thinker.is_busy()
    }

    fn hear(&mut self, game: &Game, purpose: &Purpose, news: News) {
        let is_shown = !self.session.hides_scores() && *purpose != Purpose::DrawOffer;
        let describe = |analysis: &Analysis| {
            is_shown.then(|| [thinking::assessment(game, analysis), thinking::expected_play(game, analysis)])
        };
        match news {
            News::Progress(analysis) => self.thought = describe(&analysis),
            News::Done(result) => {
                let found = if let Ok(Answer::Analysis(analysis)) = &result { Some(analysis) } else { None };
                self.thought = found.and_then(describe);
                self.hint = found.filter(|_| *purpose == Purpose::Hint).map(|found| found.best_move);
                self.session.conclude(purpose, result);
            }
        }
    }

    /// Collects the notices, forgets marks on a board that has changed, and returns whether there was either.
    fn catch_up(&mut self) -> bool {
        let notices = self.session.take_notices();
        let is_new_board = std::mem::replace(&mut self.revision, self.session.revision()) != self.revision;
        if is_new_board {
            (self.clicked, self.hint) = (None, None);
        }
        let has_changed = is_new_board || !notices.is_empty();
        self.notices.extend(notices);
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES));
        has_changed
    }

    pub fn handle(&mut self, event: &Event) {
        match *event {
            Event::Key(key) if !key.is_release() => self.press(key, event),
            Event::Mouse(mouse) => self.point(mouse),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent, event: &Event) {
        let has_control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::PageUp => return self.scroll_up(PAGE_ROWS),
            KeyCode::PageDown => return self.scroll_up(-PAGE_ROWS),
            _ => self.close_page(),
        }
        match key.code {
            KeyCode::Char('c') if has_control => self.has_quit = true,
            KeyCode::Char('d') if has_control => self.has_quit = self.prompt.input.value().is_empty(),
            // In raw mode a line feed, as in pasted text, arrives as Ctrl-J.
            KeyCode::Char('j') if has_control => self.enter(),
            KeyCode::Enter => self.enter(),
            KeyCode::Up => self.prompt.recall(1),
            KeyCode::Down => self.prompt.recall(-1),
            KeyCode::Esc => {
                self.clicked = None;
                self.prompt.clear();
                self.session.withdraw_question();
            }
            _ => self.prompt.edit(event),
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        match (mouse.kind, self.targets.at(Position::new(mouse.column, mouse.row))) {
            (MouseEventKind::ScrollUp, _) => self.scroll_up(1),
            (MouseEventKind::ScrollDown, _) => self.scroll_up(-1),
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Button(line))) => self.submit(line),
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Square(square))) => self.click(square),
            (MouseEventKind::Down(_), _) => {
                self.clicked = None;
                self.close_page();
            }
            // The end of a drag.
            (MouseEventKind::Up(MouseButton::Left), Some(Target::Square(to))) => {
                if let Some(from) = self.clicked.filter(|&from| from != to) {
                    self.submit(&format!("{from}{to}"));
                }
            }
            _ => {}
        }
    }

    fn click(&mut self, square: Square) {
        self.session.withdraw_question();
        let (picked, game) = (self.picked(), self.session.game());
        // In Chess960 a king castles by moving onto its own rook.
        let is_target = |from| {
            game.legal_moves().iter().any(|mv| (mv.source(), mv.target()) == (Some(from), Some(square)))
        };
        let may_extend = game.kind() == GameKind::Ataxx && game.at(square).is_none();
        match picked {
            Some(from) if from == square => self.clicked = None,
            Some(from) if is_target(from) || !self.is_movable(square) => {
                self.prompt.clear();
                self.submit(&format!("{from}{square}"));
            }
            _ if self.is_movable(square) => self.clicked = Some(square),
            _ if may_extend => self.submit(&square.to_string()),
            _ => {}
        }
    }

    fn is_movable(&self, square: Square) -> bool {
        let game = self.session.game();
        let is_own = game.at(square).and_then(Occupant::side) == Some(game.side_to_move());
        is_own && self.session.is_humans_turn() && self.session.game_over().is_none()
    }

    fn enter(&mut self) {
        let line = self.prompt.take_line();
        self.submit(&line);
    }

    fn submit(&mut self, line: &str) {
        self.notices.clear();
        (self.clicked, self.scroll) = (None, 0);
        self.session.submit(line);
        if self.session.revision() != self.revision || self.session.hides_scores() {
            self.thought = None;
        }
    }

    fn scroll_up(&mut self, rows: isize) {
        let rows = if self.targets.is_page { -rows } else { rows };
        self.scroll = self.scroll.saturating_add_signed(rows).min(self.targets.most_scroll);
    }

    fn close_page(&mut self) {
        if std::mem::take(&mut self.targets.is_page) {
            self.notices.clear();
            self.scroll = 0;
        }
    }
}
