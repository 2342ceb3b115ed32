//! A review as text for the terminal.

use super::counted;
use super::judgement::{Mark, Performance};
use super::reviewed::Reviewed;
use super::totals::{Phase, Totals};
use crate::game::Side;
use crate::text::printable;

/// `number` counts the games of the file from 1. Only the marks of these `sides` are listed.
pub fn text_of(game: &Reviewed, number: u64, sides: &[Side]) -> String {
    let heading = game.heading();
    let names = Side::BOTH.map(|side| format!("{:.60}", heading.player(side)));
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut lines = vec![format!("Game {number}: {} - {}  {}", names[0], names[1], game.record.result())];
    lines.extend(
        [heading.occasion(), heading.opening()]
            .into_iter()
            .filter(|text| !text.is_empty())
            .map(|text| format!("  {text}")),
    );
    lines.extend(
        Side::BOTH
            .map(|side| format!("  {:width$}  {}", names[side.index()], figures(&game.performance(side)))),
    );
    for played in game.moves.iter().filter(|played| sides.contains(&played.step.side)) {
        let Some(fault) = &played.fault else { continue };
        lines.push(format!(
            "  {:>7} {:10} {:10} {:>6} to {:>6}  {}; {} was better",
            played.step.number,
            played.step.text.clone() + fault.mark.sign(),
            fault.mark.name(),
            format!("{:+}", played.before),
            format!("{:+}", played.after),
            fault.reason,
            fault.better_move(),
        ));
    }
    joined(&lines)
}

/// Of the players who have had more than one game.
pub fn text_of_totals(totals: &Totals) -> String {
    let of_player =
        totals.players().into_iter().filter(|(_, totals)| totals.games > 1).map(|(name, totals)| {
            let phases = Phase::ALL
                .map(Phase::name)
                .into_iter()
                .zip(&totals.phases)
                .filter(|(_, part)| part.moves > 0);
            let rows = [("all", &totals.overall)].into_iter().chain(phases);
            let rows = rows.map(|(label, performance)| format!("  {label:10}  {}", figures(performance)));
            joined(&Vec::from_iter(
                [format!("{name:.60}, in {} games", totals.games)].into_iter().chain(rows),
            ))
        });
    of_player.collect()
}

fn figures(performance: &Performance) -> String {
    let accuracy = performance.accuracy().map_or("-".to_owned(), |percent| format!("{percent:.0} %"));
    let loss = performance.average_loss().map_or("-".to_owned(), |loss| format!("{loss:.0}"));
    let marks = Mark::ALL.map(|mark| counted(performance.marks[mark as usize], mark.name(), mark.plural()));
    format!("accuracy {accuracy:>5}  average loss {loss:>3}  {}", marks.join(", "))
}

fn joined(lines: &[String]) -> String {
    lines.iter().map(|line| printable(line) + "\n").collect::<String>() + "\n"
}
