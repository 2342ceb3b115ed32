//! A game that is being read, and where it ends.

use super::result::{self, Announcement, UNFINISHED};
use super::tags::{OF_START, Tag};
use super::words::{is_prose, split_number, split_word, starts_with_move};
use super::{Record, Token, glyph};
use crate::game::{GameKind, Side};
use crate::record::RecordError;

const DEEPEST_VARIATION: usize = 100;
const LARGEST_GAME: usize = 1 << 24;
const MOST_TAGS: usize = 1000;
/// As [`split_number`] gives `1.`
const FIRST_PLY: u64 = 2;

#[derive(Default)]
pub(super) struct Draft {
    record: Record,
    /// The variations that are open, outermost first.
    variations: Vec<Vec<Token>>,
    /// A comment that is open, with the line where it started.
    comment: Option<(usize, String)>,
    main_line: MainLine,
    /// How many tokens came before the blank line after the result. The others introduce the next game.
    own_tokens: Option<usize>,
    is_after_blank: bool,
    /// Whether the last token is a comment made of words that had no braces.
    is_in_prose: bool,
    forerunner: Option<Forerunner>,
    size: usize,
    line: usize,
    /// The first thing that was wrong. Reading goes on to the game's end, but keeps no moves.
    fault: Option<RecordError>,
}

#[derive(Default)]
struct MainLine {
    plies: usize,
    /// By the move numbers, those of its first move and of its next.
    first_ply: Option<u64>,
    next_ply: Option<u64>,
    is_after_number: bool,
    /// Whether the last move is a `0-0` that would be the result of a double forfeit, if nothing followed.
    may_be_forfeit: bool,
    /// What has been said since the last move, such as `Black resigns`.
    announcement: Option<Announcement>,
    /// The line of that, whose other words are no moves.
    announced_in: usize,
    has_gone_back: bool,
}

impl MainLine {
    /// Whether a move number is lower than both the last one and the count of moves would have it.
    fn goes_back_at(&self, ply: u64) -> bool {
        let by_count = self.first_ply.unwrap_or(FIRST_PLY) + self.plies as u64;
        self.plies > 0 && ply + 1 < self.next_ply.unwrap_or(by_count).min(by_count)
    }
}

/// The game before, where moves without tags may be more of it.
struct Forerunner {
    tags_of_start: Vec<(String, String)>,
    first_ply: Option<u64>,
    has_tags: bool,
}

impl Draft {
    pub fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    /// Returns the rest of the line if the game ends in it.
    pub fn take_line<'a>(&mut self, line: &'a str, number: usize) -> Option<&'a str> {
        (self.line, self.size) = (number, self.size + line.len());
        if self.size > LARGEST_GAME {
            self.fail(format!("the game is larger than the limit of {LARGEST_GAME} bytes"));
        }
        if !self.is_in_comment() && (line.starts_with(['%', '#']) || line.starts_with("//")) {
            return None;
        }
        if line.is_empty() && self.has_ended() && !self.is_in_comment() {
            self.own_tokens.get_or_insert(self.record.tokens.len());
        }
        let mut rest = line;
        while !rest.is_empty() {
            let is_between_games = self.record.line == 0 || self.has_ended();
            match self.comment {
                None if is_between_games && rest.starts_with('(') => {
                    let (remark, after) = rest.split_at(rest.find(')').map_or(rest.len(), |at| at + 1));
                    self.push(Token::Comment(remark.to_owned()));
                    rest = after.trim_start();
                }
                None if is_between_games && is_prose(rest) => {
                    if rest.contains(char::is_alphabetic) {
                        self.push(Token::Comment(rest.to_owned()));
                    }
                    break;
                }
                None if self.ends_before(rest, rest.len() == line.len()) => {
                    self.warn_of_lone_fen(rest);
                    return Some(rest);
                }
                _ => rest = self.take_token(rest).trim_start(),
            }
            self.is_after_blank = false;
        }
        self.is_after_blank |= line.is_empty();
        None
    }

    fn has_ended(&self) -> bool {
        self.record.terminator.is_some()
    }

    /// A game keeps the comments after its result. One that lacks a result ends where the next one's tags or numbers start.
    fn ends_before(&self, text: &str, starts_line: bool) -> bool {
        if self.has_ended() {
            return !text.starts_with(['{', ';']);
        }
        let (tags, MainLine { plies, first_ply, .. }) = (&self.record.tags, &self.main_line);
        if let Some(tag) = Tag::split(text).filter(|tag| tag.is_quoted || tag.is_known()) {
            let is_repeated = self.record.tag(tag.name).is_some();
            return match tag.name {
                _ if *plies > 0 => {
                    is_repeated
                        || self.is_after_blank
                        || first_ply.is_some()
                        || tags.is_empty()
                        || tag.name == "Event"
                }
                "Event" => is_repeated || self.is_after_blank && !tags.is_empty(),
                "FEN" if self.record.tag("FEN").is_some_and(|fen| fen != tag.value) => true,
                _ => is_repeated && self.is_after_blank,
            };
        }
        let Some((ply, _)) =
            split_number(text).filter(|_| self.variations.is_empty() && result::split(text).is_none())
        else {
            return false;
        };
        // Some number the second player's first move `1.` too, and within a line of a tagged game it is likelier a slip.
        let is_first =
            ply == first_ply.unwrap_or(FIRST_PLY) && *plies > usize::from(!starts_line) && tags.is_empty();
        is_first || starts_line && self.main_line.goes_back_at(ply)
    }

    /// It may have been meant for the game that starts with `next`.
    fn warn_of_lone_fen(&mut self, next: &str) {
        let is_lone = self.record.tag("FEN").is_some()
            && self.record.tags.iter().all(|(name, _)| OF_START.contains(&name.as_str()));
        if is_lone
            && self.main_line.plies == 0
            && !self.has_ended()
            && Tag::split(next).is_some_and(|tag| tag.name == "Event")
        {
            let cause = "this FEN stands apart from the tags after it, and is read as a game of its own";
            self.record.warnings.push(RecordError::new(self.record.line, cause));
        }
    }

    fn take_token<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some((line, mut comment)) = self.comment.take() {
            let (inside, after) =
                text.split_once('}').map_or((text, None), |(inside, after)| (inside, Some(after)));
            if self.fault.is_none() {
                comment.extend([if comment.is_empty() { "" } else { "\n" }, inside]);
            }
            match after {
                Some(_) => self.push(Token::Comment(comment.trim().replace('\n', " "))),
                None => self.comment = Some((line, comment)),
            }
            return after.unwrap_or_default();
        }
        match text.as_bytes()[0] {
            b'[' => return self.take_tag(text),
            b';' => {
                self.push(Token::Comment(text[1..].trim().to_owned()));
                return "";
            }
            b'{' => self.comment = Some((self.line, String::new())),
            b'(' if self.variations.len() == DEEPEST_VARIATION => {
                self.fail(format!("variations nest deeper than the limit of {DEEPEST_VARIATION}"));
            }
            b'(' => self.variations.push(Vec::new()),
            b')' => match self.variations.pop() {
                Some(tokens) => self.push(Token::Variation(tokens)),
                None => self.fail("a ) closes no variation"),
            },
            b',' | b'.' => {}
            _ => return self.take_movetext(text),
        }
        &text[1..]
    }

    fn take_tag<'a>(&mut self, text: &'a str) -> &'a str {
        let Some(tag) = Tag::split(text) else {
            self.begin();
            self.fail("expected a tag such as [White \"name\"]");
            // No later bracket of this line can open a tag either, and trying each would take very long.
            return text.rsplit_once(']').map_or("", |(_, rest)| rest);
        };
        let is_among_tags = !self.record.tags.is_empty() && self.main_line.plies == 0;
        let is_named = tag.name.starts_with(char::is_alphabetic) && !tag.value.is_empty();
        if !(tag.is_quoted || tag.is_known() || is_among_tags && is_named) {
            self.push(Token::Comment(text[..text.len() - tag.rest.len()].to_owned()));
            return tag.rest;
        }
        self.begin();
        if self.main_line.plies > 0 {
            self.fail("a tag stands among the moves");
        }
        if self.record.tags.len() < MOST_TAGS && self.size <= LARGEST_GAME {
            self.record.tags.push((tag.name.to_owned(), tag.value));
        } else {
            self.fail(format!("the game has more than the limit of {MOST_TAGS} tags"));
        }
        tag.rest
    }

    fn take_movetext<'a>(&mut self, text: &'a str) -> &'a str {
        self.begin();
        let is_main = self.variations.is_empty();
        if let Some((result, rest)) = result::split(text) {
            self.record.terminator = is_main.then_some(result);
            return rest;
        }
        let (word, rest) = split_word(text);
        if self.main_line.announced_in == self.line {
            self.add_prose(word);
            return rest;
        }
        if let Some((ply, rest)) =
            split_number(text).filter(|&(_, rest)| !self.is_in_prose || starts_with_move(rest))
        {
            if is_main {
                self.take_number(ply);
            }
            return rest;
        }
        let (announcement, line) = (Announcement::read(text), &mut self.main_line);
        if is_main && line.plies > 0 && announcement.is_some() {
            (line.announcement, line.announced_in) = (announcement, self.line);
        }
        let is_beside_moves =
            is_main && (line.announcement.is_some() || line.plies == 0 && !line.is_after_number);
        let is_prose = !starts_with_move(word)
            && (self.is_in_prose || is_beside_moves && word.contains(char::is_alphabetic));
        let is_remark = ["draw", "mate"].iter().any(|start| word.eq_ignore_ascii_case(start));
        if announcement.is_some() || is_prose || is_remark {
            self.add_prose(word);
        } else if !["e.p.", "e.p", "ep"].contains(&word) {
            let (mv, signs) = glyph::detach(word.trim_start_matches('…'));
            if !mv.is_empty() {
                self.add_move(mv);
            }
            signs.into_iter().for_each(|sign| self.push(sign));
        }
        rest
    }

    fn take_number(&mut self, ply: u64) {
        let line = &mut self.main_line;
        if line.goes_back_at(ply) && !std::mem::replace(&mut line.has_gone_back, true) {
            let cause = format!("the numbers go back to {}; the moves are read as if they went on", ply / 2);
            self.record.warnings.push(RecordError::new(self.line, cause));
        }
        (line.next_ply, line.is_after_number) = (Some(ply), true);
    }

    fn add_move(&mut self, text: String) {
        if self.variations.is_empty() {
            let is_tagged_as_forfeit =
                text == "0-0" && self.record.tag("Result").map(str::trim) == Some("0-0");
            let line = &mut self.main_line;
            let lacks_its_number = text == "0-0" && line.next_ply.is_some_and(|ply| ply % 2 == 0);
            line.may_be_forfeit = !line.is_after_number && (is_tagged_as_forfeit || lacks_its_number);
            if line.plies == 0 {
                line.first_ply = line.next_ply;
            }
            (line.plies, line.next_ply) = (line.plies + 1, line.next_ply.map(|ply| ply + 1));
            (line.is_after_number, line.announcement) = (false, None);
        }
        self.push(Token::Move { text, line: self.line });
    }

    fn add_prose(&mut self, word: &str) {
        match self.variations.last_mut().unwrap_or(&mut self.record.tokens).last_mut() {
            Some(Token::Comment(text)) if self.is_in_prose && self.fault.is_none() => {
                text.extend([" ", word])
            }
            _ => self.push(Token::Comment(word.to_owned())),
        }
        self.is_in_prose = true;
    }

    fn begin(&mut self) {
        if self.record.line == 0 {
            self.record.line = self.line;
        }
    }

    fn push(&mut self, token: Token) {
        self.is_in_prose = false;
        if self.fault.is_none() {
            self.variations.last_mut().unwrap_or(&mut self.record.tokens).push(token);
        }
    }

    fn fail(&mut self, cause: impl ToString) {
        self.fault.get_or_insert_with(|| RecordError::new(self.line, cause));
    }

    /// The draft of the next game.
    pub fn successor(&self) -> Draft {
        let is_apart = self.is_after_blank && self.main_line.plies > 0;
        let is_of_start = |(name, _): &&(String, String)| OF_START.contains(&name.as_str());
        let tags = &self.record.tags;
        let forerunner = (!is_apart).then(|| Forerunner {
            tags_of_start: match &self.forerunner {
                Some(earlier) if tags.is_empty() => earlier.tags_of_start.clone(),
                _ => tags.iter().filter(is_of_start).cloned().collect(),
            },
            first_ply: self.main_line.first_ply,
            has_tags: !tags.is_empty(),
        });
        Draft { forerunner, ..Draft::default() }
    }

    /// The comments after the blank line that follows its result.
    pub fn hand_on_comments(&mut self, next: &mut Draft) {
        next.record.tokens = self.own_tokens.map(|own| self.record.tokens.split_off(own)).unwrap_or_default();
    }

    pub fn finish(mut self) -> Result<Option<Record>, RecordError> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        if let Some((line, text)) = self.comment.take() {
            let fault = |cause| RecordError::new(line, format!("a comment is never closed{cause}"));
            if !self.has_ended() {
                return Err(fault(""));
            }
            self.record
                .warnings
                .extend(text.contains('\n').then(|| fault(", and takes in the lines after it")));
            self.push(Token::Comment(text.trim().replace('\n', " ")));
        }
        if !self.variations.is_empty() {
            return Err(RecordError::new(self.record.line, "a variation of this game is never closed"));
        }
        if self.record.tags.is_empty() {
            self.adopt_start()?;
        }
        self.settle_result();
        Ok((self.record.line > 0).then_some(self.record))
    }

    /// Moves without tags must not be the rest of the game before, and start where that one did.
    fn adopt_start(&mut self) -> Result<(), RecordError> {
        let forerunner = self.forerunner.take();
        let is_rest = match self.main_line.first_ply {
            Some(ply) => {
                ply != FIRST_PLY && forerunner.as_ref().is_none_or(|game| game.first_ply != Some(ply))
            }
            None => self.main_line.plies > 0 && forerunner.as_ref().is_some_and(|game| game.has_tags),
        };
        self.record.tags = forerunner.map(|game| game.tags_of_start).unwrap_or_default();
        let cause = "these moves have no tags, and do not start with move 1";
        if is_rest { Err(RecordError::new(self.record.line, cause)) } else { Ok(()) }
    }

    fn settle_result(&mut self) {
        let (record, line) = (&mut self.record, &self.main_line);
        if record.terminator.is_none()
            && line.may_be_forfeit
            && let Some(last) = record.tokens.iter_mut().rfind(|token| token.is_move())
        {
            *last = Token::Comment("0-0".to_owned());
        }
        if let Some(announcement) = line.announcement.filter(|_| record.result() == UNFINISHED) {
            let white = record.game().unwrap_or(GameKind::Chess).white_then_black()[0];
            let mover = Side::BOTH[line.next_ply.map_or(line.plies, |ply| ply as usize) % 2];
            record.terminator = Some(announcement.result(white, mover));
        }
        if let Some(other) =
            record.terminator.filter(|&other| ![UNFINISHED, record.result()].contains(&other))
        {
            let cause = format!("the moves end with {other}, but the tag's {} counts", record.result());
            record.warnings.push(RecordError::new(record.line, cause));
        }
    }
}
