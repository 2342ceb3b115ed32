//! Draws the board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::app::App;
use super::theme::Mark;
use crate::game::Square;
use crate::library::{Game, Move};

/// Largest first. An odd width has a middle column, and a row is about two columns high.
const SQUARE_SIZES: [Size; 3] = [Size::new(7, 3), Size::new(5, 2), Size::new(3, 1)];
/// The room for the coordinates, to the left and below.
const LABELS: Size = Size::new(2, 1);

#[derive(Clone, Copy)]
pub struct Grid {
    squares: u8,
    square: Size,
}

impl Grid {
    /// The largest board that fits in `room`, if any does.
    pub fn fitting(squares: u8, room: Size) -> Option<Grid> {
        let mut grids = SQUARE_SIZES.into_iter().map(|square| Grid { squares, square });
        grids.find(|grid| grid.size().width <= room.width && grid.size().height <= room.height)
    }

    pub fn size(self) -> Size {
        let squares = u16::from(self.squares);
        Size::new(LABELS.width + squares * self.square.width, LABELS.height + squares * self.square.height)
    }

    /// Returns where each square is.
    pub fn draw(self, app: &App, area: Rect, buffer: &mut Buffer) -> Vec<(Rect, Square)> {
        let (game, marks) = (app.session.game(), marks(app));
        let (last, Size { width, height }) = (self.squares - 1, self.square);
        let turned = |index: u8| if app.session.is_flipped() { last - index } else { index };
        let mut places = Vec::new();
        for (row, column) in (0..=last).flat_map(|row| (0..=last).map(move |column| (row, column))) {
            let square = Square::at(turned(column), turned(last - row));
            let (x, y) =
                (area.x + LABELS.width + u16::from(column) * width, area.y + u16::from(row) * height);
            let place = Rect::new(x, y, width, height);
            let mark = marks.iter().find(|&&(marked, _)| marked == square).map(|&(_, mark)| mark);
            let is_dark = (square.file() + square.rank()).is_multiple_of(2);
            buffer.set_style(place, app.theme.square(game.kind(), is_dark, game.at(square), mark));
            let figure = app.theme.figure(game.at(square), mark, height);
            let middle = |rows: usize| y + (height - rows as u16) / 2;
            let rows = Rect::new(x, middle(figure.len()), width, figure.len() as u16);
            Text::from(figure).render(rows, buffer);

            let name = square.to_string();
            if column == 0 {
                Line::raw(&name[1..]).render(Rect::new(area.x, middle(1), 1, 1), buffer);
            }
            if row == last {
                Line::raw(&name[..1]).centered().render(Rect::new(x, y + height, width, 1), buffer);
            }
            places.push((place, square));
        }
        places
    }
}

/// The first mark of a square is the one that shows.
fn marks(app: &App) -> Vec<(Square, Mark)> {
    let game = app.session.game();
    let ends = |mv: Option<Move>| mv.into_iter().flat_map(|mv| mv.source().into_iter().chain(mv.target()));
    let mut marks = Vec::new();
    if let Some(picked) = app.picked() {
        marks.push((picked, Mark::Picked));
        marks.extend(targets(game, picked).map(|square| (square, Mark::Target)));
    }
    marks.extend(ends(app.hint).map(|square| (square, Mark::Hint)));
    marks.extend(game.checked_king().map(|square| (square, Mark::Check)));
    marks.extend(
        ends(game.moves().into_iter().rfind(|mv| !mv.is_pass())).map(|square| (square, Mark::LastMove)),
    );
    marks
}

fn targets(game: &Game, from: Square) -> impl Iterator<Item = Square> {
    // An extend has no source: any piece next to its target can make it.
    let reach = move |mv: Move| {
        mv.target().filter(|to| mv.source().map_or(to.is_adjacent(from), |source| source == from))
    };
    game.legal_moves().into_iter().filter_map(reach)
}
