//! Obeys what the player types, and asks back where it must.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::{DRAW_AGREED, Notice, Player, Session};
use crate::chess::Role;
use crate::game::{MoveError, Side, Square, Variant};
use crate::library::{Move, Occupant};
use crate::play::command::{self, Command};
use crate::play::rules;
use crate::play::thinking::{Purpose, spell};

/// How much of a refused line is repeated.
const LONGEST_ECHO: usize = 60;

/// What the next line may answer. A command or a move instead withdraws the question.
pub enum Question {
    /// The text of a pawn's move that lacks the piece.
    Promotion(String),
    Overwrite(PathBuf),
    Draw,
}

impl Question {
    pub fn text(&self) -> String {
        match self {
            Question::Promotion(_) => "Promote to queen, rook, bishop or knight (q, r, b, n)?".to_owned(),
            Question::Draw => "Does the other side take the draw (yes, no)?".to_owned(),
            Question::Overwrite(path) => {
                format!("{} exists. Replace it (yes, no)?", with_codes_marked(&path.display().to_string()))
            }
        }
    }

    pub fn answers(&self) -> &'static [&'static str] {
        match self {
            Question::Promotion(_) => &["queen", "rook", "bishop", "knight"],
            Question::Overwrite(_) | Question::Draw => &["yes", "no"],
        }
    }
}

impl Session {
    pub fn submit(&mut self, line: &str) {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return;
        }
        self.wish = None;
        self.watch_flag();
        let result = match self.question.take() {
            Some(Question::Promotion(pawn_move)) => self.answer_promotion(pawn_move, line),
            Some(Question::Overwrite(path)) => self.answer_overwrite(path, line),
            Some(Question::Draw) => self.answer_draw(line),
            None => self.obey(line),
        };
        if let Err(error) = result {
            let cut = if line.chars().count() > LONGEST_ECHO { "..." } else { "" };
            let text = format!("Refused \"{line:.LONGEST_ECHO$}{cut}\": {error:#}.");
            self.notices.push(Notice::Refusal(with_codes_marked(&text)));
        }
    }

    /// Drops the question, if there is one.
    pub fn withdraw_question(&mut self) {
        if let Some(Question::Overwrite(_)) = self.question.take() {
            self.tell("Not saved.");
        }
    }

    fn answer_promotion(&mut self, pawn_move: String, line: &str) -> Result<()> {
        let is_named = |role: &Role| {
            [role.name(), &role.letter().to_string()].iter().any(|name| name.eq_ignore_ascii_case(line))
        };
        if let Some(role) = Role::PROMOTIONS.into_iter().find(is_named) {
            return self.try_move(&format!("{pawn_move}={}", role.letter().to_ascii_uppercase()));
        }
        self.obey(line).or_else(|_| {
            self.question = Some(Question::Promotion(pawn_move));
            bail!("a pawn becomes a queen, rook, bishop or knight")
        })
    }

    fn answer_overwrite(&mut self, path: PathBuf, line: &str) -> Result<()> {
        if assent(line) == Some(true) {
            return self.write(path);
        }
        self.tell("Not saved.");
        assent(line).map_or_else(|| self.obey(line), |_| Ok(()))
    }

    fn answer_draw(&mut self, line: &str) -> Result<()> {
        match assent(line) {
            Some(true) => self.declare(None, DRAW_AGREED),
            Some(false) => self.tell("The game goes on."),
            None => self.obey(line)?,
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        match Command::parse(line, self.game.kind())? {
            Command::Move(text) => self.try_move(&text)?,
            Command::Help => self.tell(command::help(self.game.kind())),
            Command::New => self.replace_game(self.start.clone()),
            Command::Undo(turns) => self.undo(turns)?,
            Command::Redo(turns) => self.redo(turns)?,
            Command::Hint => {
                self.ensure_humans_turn()?;
                self.wish = Some(Purpose::Hint);
            }
            Command::Draw => self.ensure_humans_turn().map(|()| self.offer_draw())?,
            Command::Review => {
                ensure!(self.game.plies() > 0, "no move has been played");
                self.wish = Some(Purpose::Review(self.record()));
            }
            Command::Level(level) => {
                (self.strength.level, self.strength.rating) = (level, None);
                self.tell(format!("The engine now plays at level {level}."));
            }
            Command::Scores(are_shown) => self.hides_scores = !are_shown,
            Command::Moves(square) => self.list_moves(square)?,
            Command::History => self.tell(self.history()),
            Command::Rules => self.tell(rules::text(self.game.kind(), self.game.rules())),
            Command::SetUp(fen) => {
                self.start = rules::start_from(
                    self.game.kind(),
                    Variant { rules: self.game.rules(), chess960: self.game.is_chess960() },
                    &fen,
                )?;
                self.replace_game(self.start.clone());
            }
            Command::Board => self.revision += 1,
            Command::Fen => self.tell(self.game.fen()),
            Command::Flip => (self.is_flipped, self.revision) = (!self.is_flipped, self.revision + 1),
            Command::Assign(side, player) => {
                self.players[side.index()] = player;
                let who = if player == Player::Human { "a person" } else { "the engine" };
                self.tell(format!("{} is now played by {who}.", self.name(side)));
            }
            Command::Block(square) => self.change_blocks(|game| Ok(game.block(square)?))?,
            Command::Unblock(square) => self.change_blocks(|game| {
                ensure!(game.unblock(square)?, "there is no block on {square}");
                Ok(())
            })?,
            Command::Save(path) => self.save(path)?,
            Command::Load(path) => self.load(&path)?,
            Command::Resign => self.resign()?,
            Command::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn try_move(&mut self, text: &str) -> Result<()> {
        let read = self.game.parse_move(text);
        let cause = read.as_ref().err().map(|refusal| refusal.cause());
        let is_stray_word =
            cause == Some(&MoveError::Malformed) && !text.contains(|symbol: char| symbol.is_ascii_digit());
        ensure!(!is_stray_word, "it is neither a move nor a command; help lists them");
        self.ensure_humans_turn()?;
        // Only a move that names no piece at all is completed by an answer.
        if cause == Some(&MoveError::PromotionMissing) && self.game.parse_move(&format!("{text}=Q")).is_ok() {
            self.question = Some(Question::Promotion(text.to_owned()));
        } else {
            self.play(read?, None);
        }
        Ok(())
    }

    /// Those from a square, or to it if that has no piece of the mover's.
    fn list_moves(&mut self, square: Option<Square>) -> Result<()> {
        self.ensure_playing()?;
        let (game, mut moves) = (&self.game, self.game.legal_moves());
        let mut which = String::new();
        if let Some(square) = square {
            ensure!(square.file().max(square.rank()) < game.size(), "{square} is not on the board");
            let is_own = game.at(square).and_then(Occupant::side) == Some(game.side_to_move());
            let starts_there = |mv: &Move| {
                mv.source()
                    .map_or(mv.target().is_some_and(|to| to.is_adjacent(square)), |from| from == square)
            };
            moves.retain(|mv| if is_own { starts_there(mv) } else { mv.target() == Some(square) });
            which = format!(" {} {square}", if is_own { "from" } else { "to" });
        }
        let mut texts = Vec::from_iter(moves.into_iter().map(|mv| spell(game, mv)));
        texts.sort();
        self.tell(format!(
            "Legal moves{which}: {}",
            if texts.is_empty() { "none".to_owned() } else { texts.join(" ") }
        ));
        Ok(())
    }

    fn history(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for (number, side, text) in self.game.score_sheet() {
            match lines.last_mut().filter(|_| side == Side::Second) {
                Some(line) => line.extend([" ", &text]),
                None => {
                    lines.push(format!("{number}{} {text}", if side == Side::First { "." } else { "..." }))
                }
            }
        }
        if lines.is_empty() { "No move has been played.".to_owned() } else { lines.join("\n") }
    }

    fn ensure_humans_turn(&self) -> Result<()> {
        self.ensure_playing()?;
        ensure!(self.is_humans_turn(), "it is the engine's turn");
        Ok(())
    }
}

/// `None` for a line that is neither yes nor no.
fn assent(line: &str) -> Option<bool> {
    match line.to_ascii_lowercase().as_str() {
        "yes" | "y" => Some(true),
        "no" | "n" => Some(false),
        _ => None,
    }
}

/// Text from a player or a file must not steer the terminal.
pub(super) fn with_codes_marked(text: &str) -> String {
    text.replace('\t', " ").replace(char::is_control, "?")
}
