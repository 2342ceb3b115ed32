//! A review as text for the terminal.

use super::counted;
use super::judgement::Mark;
use super::reviewed::Reviewed;
use crate::game::Side;
use crate::text::printable;

/// `number` counts the games of the file from 1.
pub fn text_of(game: &Reviewed, number: u64) -> String {
    let names = Side::BOTH.map(|side| format!("{:.60}", game.player(side)));
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut lines = vec![format!("Game {number}: {} - {}  {}", names[0], names[1], game.record.result())];
    lines.extend(
        Some(game.occasion()).filter(|occasion| !occasion.is_empty()).map(|occasion| format!("  {occasion}")),
    );
    for (side, name) in Side::BOTH.into_iter().zip(&names) {
        let accuracy = game.accuracy(side).map_or("-".to_owned(), |percent| format!("{percent:.0} %"));
        let marks = Mark::ALL.map(|mark| counted(game.count(side, mark), mark.name(), mark.plural()));
        lines.push(format!("  {name:width$}  accuracy {accuracy:>5}  {}", marks.join(", ")));
    }
    for played in &game.moves {
        let Some(fault) = &played.fault else { continue };
        lines.push(format!(
            "  {:>7} {:10} {:10} {:>6} to {:>6}  {} was better",
            played.step.number,
            played.step.text.clone() + fault.mark.sign(),
            fault.mark.name(),
            format!("{:+}", played.before),
            format!("{:+}", played.after),
            fault.better_move(),
        ));
    }
    lines.iter().map(|line| printable(line) + "\n").collect::<String>() + "\n"
}
