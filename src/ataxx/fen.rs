use super::{BLUE, Position, RED, SIZE};
use crate::game::fen::{bad_field, read_counters, read_placement, write_placement};
use crate::game::{Bitboard, FenError, Rules, Side};

pub fn read(text: &str, rules: Rules) -> Result<Position, FenError> {
    let mut fields = text.split_whitespace();
    let (mut stones, mut gaps) = ([Bitboard::EMPTY; 2], Bitboard::EMPTY);
    read_placement(fields.next().ok_or(FenError::Empty)?, SIZE, |square, symbol| {
        *(if symbol == '-' { &mut gaps } else { &mut stones[side_of(symbol)?.index()] }) |= square.set();
        Some(())
    })?;
    let turn = match fields.next() {
        None => RED,
        Some(field) => {
            field.parse().ok().and_then(side_of).ok_or_else(|| bad_field("side to move", field))?
        }
    };
    let (counter, move_number) = read_counters(fields)?;
    Ok(Position { stones, gaps, turn, rules, counter, move_number })
}

fn side_of(letter: char) -> Option<Side> {
    match letter.to_ascii_lowercase() {
        'x' | 'b' => Some(RED),
        'o' | 'w' => Some(BLUE),
        _ => None,
    }
}

pub fn write(position: &Position) -> String {
    let symbols = [(position.stones(RED), 'x'), (position.stones(BLUE), 'o'), (position.gaps, '-')];
    let placement = write_placement(SIZE, |square| {
        symbols.iter().find(|(squares, _)| squares.contains(square)).map(|&(_, symbol)| symbol)
    });
    format!("{placement} {} {} {}", symbols[position.turn.index()].1, position.counter, position.move_number)
}
