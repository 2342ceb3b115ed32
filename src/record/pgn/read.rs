//! Reads PGN a game at a time, as leniently as is safe.

use std::collections::VecDeque;
use std::io::Read;

use super::Record;
use super::draft::Draft;
use super::tags::{self, Tag};
use crate::record::RecordError;
use crate::record::lines::Lines;

/// How far to look for the end of a tag or a comment.
const LINES_AHEAD: usize = 200;
const BYTES_AHEAD: usize = 1 << 16;

/// After a broken game, it goes on with the next.
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// Lines, or the rest of one, that have been read and not used yet, with their numbers.
    pending: VecDeque<(usize, String)>,
    /// With what it has from the game before.
    next_draft: Draft,
}

impl<'a> Reader<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Reader::continuing(Lines::new(input), Vec::new())
    }

    pub(in crate::record) fn continuing(lines: Lines<'a>, pending: Vec<(usize, String)>) -> Self {
        Reader { lines, pending: pending.into(), next_draft: Draft::default() }
    }

    /// Whether the last error has made the rest of the file unreadable.
    pub fn has_failed(&self) -> bool {
        self.lines.failed
    }

    /// The line that is `ahead` lines after the next.
    fn peek(&mut self, ahead: usize) -> Result<Option<&str>, RecordError> {
        if self.pending.len() <= ahead
            && let Some(line) = self.lines.next().transpose()?
        {
            self.pending.push_back((self.lines.number, line));
        }
        Ok(self.pending.get(ahead).map(|(_, line)| line.as_str()))
    }

    fn read_game(&mut self) -> Result<Option<Record>, RecordError> {
        let mut draft = std::mem::take(&mut self.next_draft);
        while self.peek(0)?.is_some() {
            if draft.is_in_comment() && self.is_comment_left_open()? {
                break;
            }
            if !draft.is_in_comment() {
                self.complete_tag()?;
            }
            let Some((number, line)) = self.pending.pop_front() else { break };
            if let Some(rest) = draft.take_line(&line, number) {
                self.pending.push_front((number, rest.to_owned()));
                break;
            }
        }
        self.next_draft = draft.successor();
        if !self.pending.is_empty() {
            draft.hand_on_comments(&mut self.next_draft);
        }
        draft.finish()
    }

    /// Whether the next line starts a game. A comment that quotes a tag is closed before another opens.
    fn is_comment_left_open(&mut self) -> Result<bool, RecordError> {
        let is_tag = |line: &str| Tag::split(line).is_some_and(|tag| tag.is_quoted || tag.is_known());
        if !self.peek(0)?.is_some_and(is_tag) {
            return Ok(false);
        }
        let mut bytes = 0;
        for ahead in 0..LINES_AHEAD {
            let Some(line) = self.peek(ahead)?.filter(|_| bytes < BYTES_AHEAD) else { break };
            if let Some(at) = line.find(['{', '}']) {
                return Ok(line[at..].starts_with('{'));
            }
            bytes += line.len();
        }
        Ok(true)
    }

    /// If the next line ends in an open tag, joins the lines that close it, or else mends it.
    fn complete_tag(&mut self) -> Result<(), RecordError> {
        let line = &self.pending[0].1;
        if !line.starts_with('[') || line.len() > BYTES_AHEAD {
            return Ok(());
        }
        let mut open = line.as_str();
        while let Some(tag) = Tag::split(open) {
            open = tag.rest.trim_start();
        }
        if !open.starts_with('[') {
            return Ok(());
        }
        let (start, mut joined) = (line.len() - open.len(), open.to_owned());
        let mut completion = tags::mended(open).map(|whole| (whole, 0));
        for ahead in 1..LINES_AHEAD {
            let Some(next) = self.peek(ahead)?.filter(|next| !next.starts_with('[')) else { break };
            if joined.len() + next.len() > BYTES_AHEAD || completion.is_some() && next.contains('{') {
                break;
            }
            joined.extend([if next.is_empty() || next.starts_with("\"]") { "" } else { " " }, next]);
            if next.contains(']') && Tag::split(&joined).is_some_and(|tag| tag.is_quoted || ahead == 1) {
                completion = Some((joined, ahead));
                break;
            }
        }
        if let Some((whole, more_lines)) = completion {
            self.pending.drain(1..=more_lines);
            self.pending[0].1.replace_range(start.., &whole);
        }
        Ok(())
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.read_game();
        if self.has_failed() {
            self.pending.clear();
        }
        game.transpose()
    }
}
