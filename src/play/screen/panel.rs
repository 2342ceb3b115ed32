//! Draws what stands beside the board: the players, the engine's thinking and the moves.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::app::App;
use super::wrap::wrap;
use crate::game::Side;
use crate::library::Game;

/// With fewer rows, the blank ones between the parts are left out.
const ROOMY: u16 = 14;

/// Returns how far the move list can be scrolled.
pub fn draw(app: &App, area: Rect, buffer: &mut Buffer) -> usize {
    let parts = [Constraint::Length(2), Constraint::Length(3), Constraint::Fill(1)];
    let [players, thinking, moves] =
        Layout::vertical(parts).spacing(u16::from(area.height >= ROOMY)).areas(area);
    Text::from_iter(Side::BOTH.map(|side| player(app, side))).render(players, buffer);
    thought(app, area.width).render(thinking, buffer);

    let rows = move_rows(app.session.game());
    let most_scroll = rows.len().saturating_sub(usize::from(moves.height.saturating_sub(1)));
    let shown = rows.into_iter().skip(most_scroll.saturating_sub(app.scroll)).map(Line::raw);
    Text::from_iter([Line::raw("Moves").bold()].into_iter().chain(shown)).render(moves, buffer);
    most_scroll
}

fn player(app: &App, side: Side) -> Line<'static> {
    let (session, game) = (&app.session, app.session.game());
    let text = Span::raw(format!(
        " {:<5} {:>2}  {}{}",
        session.name(side),
        game.count(side),
        session.clock_text(side).map_or(String::new(), |time| format!("{time:>6}  ")),
        session.player_name(side)
    ));
    let is_to_move = game.side_to_move() == side && session.game_over().is_none();
    Line::from_iter([app.theme.badge(game.kind(), side), if is_to_move { text.bold() } else { text }])
}

fn thought(app: &App, width: u16) -> Text<'static> {
    let heading = match app.thought {
        _ if app.thinker.is_busy() => "Engine: thinking...",
        Some(_) => "Engine",
        None => "",
    };
    let mut lines = vec![Line::raw(heading).bold()];
    for part in app.thought.iter().flatten() {
        lines.extend(wrap(part, width).into_iter().take(1).map(Line::raw));
    }
    lines.into()
}

fn move_rows(game: &Game) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for (number, side, text) in game.score_sheet() {
        let text = if text == "0000" { "pass" } else { &text };
        match (side, rows.last_mut()) {
            (Side::First, _) => rows.push(format!("{number:>3}. {text:<9}")),
            (Side::Second, Some(row)) => row.push_str(text),
            (Side::Second, None) => rows.push(format!("{number:>3}. {:<9}{text}", "...")),
        }
    }
    rows
}
