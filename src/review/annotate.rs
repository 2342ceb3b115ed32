//! Writes a review into a game's PGN, and takes an earlier one out.

use super::fault::Fault;
use super::finding::Evaluation;
use super::judgement::Mark;
use super::reviewed::{Reviewed, ReviewedMove};
use crate::game::GameKind;
use crate::record::pgn::{Record, Token, glyph};

/// Stands in all that we add but evaluations, so that a later review can tell it from people's notes.
const SIGNATURE: &str = "Ambidex";
const ADVICE_END: &str = " was better.";
const REASON_START: &str = " Why: ";

pub fn record_of(game: &Reviewed) -> Record {
    let (mut record, kind) = (game.record.clone(), game.start.kind());
    for played in &game.moves {
        record.tokens.push(Token::Move { text: played.step.text.clone(), line: 0 });
        record.tokens.extend(annotated_notes(played, kind));
    }
    record
}

/// The glyphs, then one comment with our remarks and the first of the user's, then the rest and the better line.
fn annotated_notes(played: &ReviewedMove, kind: GameKind) -> Vec<Token> {
    let (mut notes, mut rest): (Vec<_>, Vec<_>) =
        played.notes.iter().cloned().partition(|token| matches!(token, Token::Glyph(_)));
    let mut remarks = Vec::new();
    if !played.after.is_of_finished_game() {
        remarks.push(eval_command(played.after));
    }
    if let Some(fault) = &played.fault {
        // The user's own judgement stands, and python-ataxx refuses a game with a glyph.
        let adds_glyph = kind == GameKind::Chess && judgement_in(&notes).is_none();
        if adds_glyph {
            notes.splice(..0, glyph_token(fault.mark));
        }
        remarks.push(format!(
            "{}{}{ADVICE_END}{REASON_START}{}.",
            advice_start(fault.mark, adds_glyph),
            fault.better_move(),
            fault.reason
        ));
        if !rest.iter().any(|token| is_line_from(token, fault.better_move())) {
            rest.push(better_line(fault, played.before));
        }
    }
    if let Some(Token::Comment(text)) = rest.first() {
        remarks.push(text.clone());
        rest.remove(0);
    }
    notes.extend((!remarks.is_empty()).then(|| Token::Comment(remarks.join(" "))));
    [notes, rest].concat()
}

/// The sign, such as `!?`, that a move has been given.
pub fn judgement_in(notes: &[Token]) -> Option<&'static str> {
    notes
        .iter()
        .find_map(|token| if let Token::Glyph(number) = token { glyph::judgement(*number) } else { None })
}

fn eval_command(evaluation: Evaluation) -> String {
    format!("[%eval {evaluation}]")
}

fn glyph_token(mark: Mark) -> Option<Token> {
    glyph::read(mark.sign()).map(Token::Glyph)
}

/// It shows the sign only if the move's glyph is ours.
fn advice_start(mark: Mark, adds_glyph: bool) -> String {
    let sign = if adds_glyph { format!(" ({})", mark.sign()) } else { String::new() };
    format!("{SIGNATURE}: {}{sign}, ", mark.name())
}

fn is_line_from(token: &Token, first_move: &str) -> bool {
    let Token::Variation(line) = token else { return false };
    line.iter()
        .find_map(|token| if let Token::Move { text, .. } = token { Some(text) } else { None })
        .is_some_and(|text| text == first_move)
}

fn better_line(fault: &Fault, evaluation: Evaluation) -> Token {
    let moves = fault.better.iter().map(|step| Token::Move { text: step.text.clone(), line: 0 });
    Token::Variation(moves.chain([Token::Comment(format!("{SIGNATURE}: {evaluation:+}"))]).collect())
}

/// Removes the evaluations of the main line, and all else that a review of ours has added to it.
pub fn remove_review(record: &mut Record) {
    let mut kept: Vec<Token> = Vec::new();
    let mut last_move = None;
    for token in std::mem::take(&mut record.tokens) {
        match (token, last_move) {
            (Token::Comment(text), Some(last_move)) => {
                let (text, our_glyph) = without_advice(&without_commands(&text, "[%eval "));
                if let Some(at) = kept[last_move..].iter().position(|token| Some(token) == our_glyph.as_ref())
                {
                    kept.remove(last_move + at);
                }
                kept.extend((!text.is_empty()).then_some(Token::Comment(text)));
            }
            (Token::Variation(line), _) if is_our_line(&line) => {}
            (token, _) => {
                if matches!(token, Token::Move { .. }) {
                    last_move = Some(kept.len());
                }
                kept.push(token);
            }
        }
    }
    record.tokens = kept;
}

/// A line that the user has added to is no longer ours.
pub fn is_our_line(line: &[Token]) -> bool {
    let [moves @ .., Token::Comment(last)] = line else { return false };
    let evaluation = last.strip_prefix(SIGNATURE).and_then(|rest| rest.strip_prefix(": "));
    evaluation.is_some_and(|text| text.trim_start_matches('#').parse::<f64>().is_ok())
        && moves.iter().all(Token::is_move)
}

/// A comment without the commands that start with `opening`, such as `[%clk `.
pub fn without_commands(mut text: &str, opening: &str) -> String {
    let mut kept = String::new();
    while let Some((before, command)) = text.split_once(opening)
        && let Some((_, after)) = command.split_once(']')
    {
        kept.push_str(before);
        text = after.trim_start();
    }
    (kept + text).trim().to_owned()
}

/// A comment without our advice, and the glyph that came with that.
pub fn without_advice(text: &str) -> (String, Option<Token>) {
    let forms = Mark::ALL.into_iter().flat_map(|mark| [(mark, true), (mark, false)]);
    let mut readings = forms.filter_map(|(mark, has_glyph)| {
        let (before, advice) = text.split_once(&advice_start(mark, has_glyph))?;
        let (_, after) = advice.split_once(ADVICE_END).filter(|(mv, _)| !mv.contains(' '))?;
        let reason = after.strip_prefix(REASON_START).filter(|reason| reason.starts_with("it "));
        let after = reason.and_then(|reason| reason.split_once('.')).map_or(after, |(_, after)| after);
        Some((
            [before, after.trim_start()].concat().trim().to_owned(),
            glyph_token(mark).filter(|_| has_glyph),
        ))
    });
    readings.next().unwrap_or_else(|| (text.to_owned(), None))
}
