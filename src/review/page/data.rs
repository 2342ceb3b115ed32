//! A game as the page takes it, and as the page gives it back. `data.d.ts` has the fields.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::Side;
use crate::library::Game;
use crate::page::{Step, board_of};
use crate::record::pgn::{Record, Token, glyph, prose};
use crate::review::annotate::{self, is_our_line, judgement_in, without_advice, without_commands};
use crate::review::heading::Heading;
use crate::review::reviewed::Reviewed;
use crate::review::{Effort, Evaluation, json};

/// The `record` has been respelled.
pub fn of_game(record: &Record, start: &Game) -> Value {
    let heading = Heading { record, kind: start.kind() };
    let player = |side| json!({ "name": heading.name(side), "side": start.kind().side_name(side), "rating": heading.rating(side) });
    let (mut first, notes) =
        (json!({ "board": board_of(start) }), record.tokens.split(Token::is_move).next());
    annotate(&mut first, notes.unwrap_or_default());
    json!({
        "kind": start.kind().to_string().to_lowercase(),
        "rules": start.rules().name(),
        "isChess960": start.is_chess960(),
        "fen": start.fen(),
        "tags": record.tags,
        "occasion": heading.occasion(),
        "opening": heading.opening(),
        "result": record.result(),
        "players": Side::BOTH.map(player),
        "plies": Vec::from_iter([first].into_iter().chain(of_line(&record.tokens, start.now()))),
    })
}

pub fn of_review(game: &Reviewed, effort: Effort) -> Value {
    let mut data = of_game(&annotate::record_of(game), &game.start);
    data["limit"] = effort.to_string().into();
    for side in Side::BOTH {
        data["players"][side.index()]["figures"] = json::of_player(game, side);
    }
    evaluate(&mut data["plies"][0], game.at_start);
    for (ply, played) in (1..).zip(&game.moves) {
        let step = &mut data["plies"][ply];
        evaluate(step, played.after);
        let Some(fault) = &played.fault else { continue };
        (step["mark"], step["sign"]) = (fault.mark.name().into(), fault.mark.sign().into());
        step["reason"] = fault.reason.as_str().into();
        let mut lines =
            step["variations"].as_array_mut().into_iter().flatten().filter_map(Value::as_array_mut);
        if let Some(line) = lines.find(|line| line[0]["move"] == fault.better_move()) {
            line[0]["isBetter"] = true.into();
            // The game's own variation may go another way after its first move.
            let shared =
                line.iter_mut().zip(&fault.better).take_while(|(step, better)| step["move"] == better.text);
            shared.for_each(|(step, _)| evaluate(step, played.before));
        }
    }
    data
}

/// For the side that moves first.
pub fn evaluate(step: &mut Value, evaluation: Evaluation) {
    step["value"] = format!("{evaluation:+}").into();
    step["chances"] = ((1000.0 * evaluation.chances).round() / 10.0).into();
}

/// From a null move on, a variation is a comment.
fn of_line(tokens: &[Token], mut game: Game) -> Vec<Value> {
    let places = Vec::from_iter((0..tokens.len()).filter(|&at| tokens[at].is_move()).chain([tokens.len()]));
    let read = |game: &Game, at| match tokens.get(at) {
        Some(Token::Move { text, .. }) => game.parse_recorded(text).ok(),
        _ => None,
    };
    let mut steps = Vec::new();
    for (&at, &next) in places.iter().zip(&places[1..]) {
        let (Some(mv), before) = (read(&game, at), game.now()) else { break };
        let (mut step, mut notes) = (Step::play(&mut game, mv).json(), tokens[at + 1..next].to_vec());
        if next < tokens.len() && read(&game, next).is_none() {
            notes.push(Token::Comment(prose(&tokens[next..])));
        }
        let mut variations = Vec::new();
        for note in &mut notes {
            let Token::Variation(line) = note else { continue };
            match of_variation(line, &before) {
                steps if steps.is_empty() => *note = Token::Comment(format!("({})", prose(line))),
                steps => variations.push(steps),
            }
        }
        annotate(&mut step, &notes);
        put(&mut step, "variations", variations);
        steps.push(step);
    }
    steps
}

fn of_variation(line: &[Token], before: &Game) -> Vec<Value> {
    let mut steps = of_line(line, before.clone());
    if let Some(first) = steps.first_mut() {
        put(first, "intro", comments_in(line.split(Token::is_move).next().unwrap_or_default()));
    }
    if let Some(Value::Object(last)) = steps.last_mut().filter(|_| is_our_line(line)) {
        last.remove("comment");
    }
    steps
}

/// With the notes as they are written, to give back, and as people should see them.
fn annotate(step: &mut Value, notes: &[Token]) {
    let glyphs = Vec::from_iter(
        notes.iter().filter_map(|note| if let Token::Glyph(glyph) = note { Some(*glyph) } else { None }),
    );
    let comments = comments_in(notes);
    let others = glyphs
        .iter()
        .filter(|&&number| glyph::judgement(number).is_none())
        .filter_map(|&number| glyph::sign(number));
    let texts = comments.iter().map(|text| readable(&without_advice(&without_commands(text, "[%")).0));
    let shown =
        Vec::from_iter(others.map(str::to_owned).chain(texts).filter(|text| !text.is_empty())).join(" ");
    let clock = comments.iter().find_map(|text| Some(text.split_once("[%clk ")?.1.split_once(']')?.0.trim()));
    for (field, text) in [("comment", Some(shown.as_str())), ("clock", clock), ("sign", judgement_in(notes))]
    {
        text.filter(|text| !text.is_empty()).into_iter().for_each(|text| step[field] = text.into());
    }
    put(step, "glyphs", glyphs);
    put(step, "notes", comments);
}

fn comments_in(notes: &[Token]) -> Vec<&str> {
    notes
        .iter()
        .filter_map(|note| if let Token::Comment(text) = note { Some(text.as_str()) } else { None })
        .collect()
}

fn put<T: Into<Value>>(step: &mut Value, field: &str, list: Vec<T>) {
    if !list.is_empty() {
        step[field] = list.into();
    }
}

/// Puts a match runner's `-2.53/5 0.120s` into words.
fn readable(comment: &str) -> String {
    let read = || {
        let (score, rest) = comment.split_once('/')?;
        let (depth, rest) = rest.split_once(' ').unwrap_or((rest, ""));
        score
            .trim_start_matches(['+', '-', 'M'])
            .parse::<f64>()
            .ok()
            .filter(|_| score.contains(['.', 'M']))?;
        let (time, rest) = match rest.split_once('s').filter(|(seconds, _)| seconds.parse::<f64>().is_ok()) {
            Some((seconds, rest)) => (format!(", after {seconds} s"), rest),
            None => (String::new(), rest),
        };
        let (score, rest) = (score.replace('M', "#"), rest.trim_start_matches([',', ' ']));
        Some(format!(
            "Its player saw {score} for itself at depth {}{time}. {rest}",
            depth.parse::<u32>().ok()?
        ))
    };
    read().map_or(comment.to_owned(), |text| text.trim_end().to_owned())
}

/// What the page sends of a step.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Written {
    #[serde(rename = "move")]
    text: Option<String>,
    intro: Vec<String>,
    glyphs: Vec<u8>,
    notes: Vec<String>,
    variations: Vec<Vec<Written>>,
}

pub fn tokens_of(steps: Vec<Written>) -> Vec<Token> {
    let mut tokens = Vec::new();
    for Written { text, intro, glyphs, notes, variations } in steps {
        tokens.extend(intro.into_iter().map(Token::Comment));
        tokens.extend(text.map(|text| Token::Move { text, line: 1 }));
        tokens.extend(glyphs.into_iter().map(Token::Glyph).chain(notes.into_iter().map(Token::Comment)));
        tokens.extend(variations.into_iter().map(tokens_of).map(Token::Variation));
    }
    tokens
}
