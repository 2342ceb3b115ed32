//! Lays the screen out: a title with buttons, the board and its panel, the status, notices and the prompt.

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::Paragraph;

use super::app::App;
use super::board::Grid;
use super::panel;
use super::targets::{Target, Targets};
use super::wrap::wrap;
use crate::play::session::Notice;

const BUTTONS: [&str; 5] = ["undo", "redo", "hint", "flip", "help"];
const PANEL_WIDTH: u16 = 30;
const GUTTER: u16 = 3;
/// Beside the board's rows: the title, the status, two of notices, the prompt and the buttons.
const OTHER_ROWS: u16 = 6;
const MOST_NOTICE_ROWS: u16 = 4;
const LEAST_WIDTH: u16 = 78;

pub fn draw(frame: &mut Frame, app: &App) -> Targets {
    let screen = frame.area().inner(Margin::new(1, 0));
    let mut targets = Targets::default();
    let Some(grid) = choose_grid(app, screen) else {
        let [text, prompt] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
        frame
            .render_widget(Text::from_iter(wrap("The window is too small for the board.", text.width)), text);
        draw_prompt(frame, app, prompt);
        return targets;
    };
    let spare_rows = screen.height - OTHER_ROWS - grid.size().height;
    let (title_rows, notice_rows) = (1 + spare_rows.min(1), (1 + spare_rows).clamp(2, MOST_NOTICE_ROWS));
    let width = LEAST_WIDTH.max(grid.size().width + GUTTER + PANEL_WIDTH);
    let [column] = Layout::horizontal([width]).flex(Flex::Center).areas(screen);
    let rows = [title_rows, grid.size().height, 1, notice_rows, 1, 1];
    let [title, middle, status, notices, prompt, buttons] =
        Layout::vertical(rows).flex(Flex::Center).areas(column);

    frame.render_widget(Line::raw(app.session.title()).bold(), title);
    let is_long = |notice: &Notice| notice_lines(app, notice, column.width).len() > usize::from(notice_rows);
    let mut lines: Vec<Line> =
        app.notices.iter().flat_map(|notice| notice_lines(app, notice, column.width)).collect();
    if app.notices.iter().any(is_long) {
        let page = middle.union(notices);
        (targets.is_page, targets.most_scroll) = (true, (lines.len() + 2).saturating_sub(page.height.into()));
        lines.extend([Line::default(), Line::raw("Press any key to see the board.").bold()]);
        frame.render_widget(
            Text::from_iter(lines.into_iter().skip(app.scroll.min(targets.most_scroll))),
            page,
        );
    } else {
        let [board, beside] =
            Layout::horizontal([Constraint::Length(grid.size().width), Constraint::Fill(1)])
                .spacing(GUTTER)
                .areas(middle);
        let squares = grid.draw(app, board, frame.buffer_mut());
        targets.places.extend(squares.into_iter().map(|(place, square)| (place, Target::Square(square))));
        targets.most_scroll = panel::draw(app, beside, frame.buffer_mut());
        frame.render_widget(Line::raw(status_text(app, status.width)).bold(), status);
        frame.render_widget(
            Text::from(lines.split_off(lines.len().saturating_sub(notice_rows.into()))),
            notices,
        );
    }
    draw_prompt(frame, app, prompt);
    targets.places.extend(draw_buttons(frame, app, buttons));
    targets
}

/// The largest board that leaves room for the panel, or else the smallest.
fn choose_grid(app: &App, screen: Rect) -> Option<Grid> {
    let (squares, height) = (app.session.game().size(), screen.height.checked_sub(OTHER_ROWS)?);
    let beside_panel = Size::new(screen.width.saturating_sub(GUTTER + PANEL_WIDTH), height);
    Grid::fitting(squares, beside_panel)
        .or_else(|| Grid::fitting(squares, Size::new(screen.width, height.min(u16::from(squares) + 1))))
}

fn status_text(app: &App, width: u16) -> String {
    let text = match (app.session.question(), app.session.game_over()) {
        (Some(question), _) => question.text(),
        (None, Some(result)) => result.to_string().replace('\n', " "),
        (None, None) => return app.session.turn(),
    };
    // The result, or the answers, come last and matter most.
    text.chars().skip(text.chars().count().saturating_sub(width.into())).collect()
}

fn notice_lines(app: &App, notice: &Notice, width: u16) -> Vec<Line<'static>> {
    let (text, style) = match notice {
        Notice::Text(text) => (text, Style::new()),
        Notice::Refusal(text) => (text, app.theme.refusal()),
    };
    wrap(text, width).into_iter().map(|row| Line::styled(row, style)).collect()
}

fn draw_prompt(frame: &mut Frame, app: &App, area: Rect) {
    let [sign, field] = Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]).areas(area);
    let input = &app.prompt.input;
    let scroll = input.visual_scroll(field.width.saturating_sub(1).into());
    frame.render_widget(">".bold(), sign);
    frame.render_widget(Paragraph::new(input.value()).scroll((0, scroll.try_into().unwrap_or(0))), field);
    frame.set_cursor_position((field.x + input.visual_cursor().saturating_sub(scroll) as u16, field.y));
}

fn draw_buttons(frame: &mut Frame, app: &App, area: Rect) -> Vec<(Rect, Target)> {
    let words = app.session.question().map_or(&BUTTONS[..], |question| question.answers());
    let (mut places, mut x) = (Vec::new(), area.x);
    for &word in words {
        let place = Rect::new(x, area.y, word.len() as u16 + 2, 1).intersection(area);
        frame.render_widget(format!(" {word} ").reversed(), place);
        places.push((place, Target::Button(word)));
        x = place.right() + 1;
    }
    places
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;
    use crate::game::{GameKind, Rules};
    use crate::library::{Game, Lettering};
    use crate::play::screen::theme::Theme;
    use crate::play::{Player, Session, Strength};

    #[test]
    fn at_any_size_the_board_is_whole_or_absent() {
        let strength = Strength { level: 0, rating: None, seed: 0, move_time: None };
        for kind in [GameKind::Chess, GameKind::Ataxx] {
            let session = Session::new(
                Game::new(kind, Rules::Standard),
                [Player::Human; 2],
                strength,
                Default::default(),
            );
            let squares = usize::from(session.game().size()).pow(2);
            let app = App::new(session, Theme { lettering: Lettering::Unicode, has_colour: true });
            for (width, height) in
                (0..100).step_by(3).flat_map(|width| (0..36).map(move |height| (width, height)))
            {
                let mut targets = Targets::default();
                Terminal::new(TestBackend::new(width, height))
                    .unwrap()
                    .draw(|frame| targets = draw(frame, &app))
                    .unwrap();
                let is_seen = |(place, target): &&(Rect, Target)| {
                    matches!(target, Target::Square(_)) && place.right() <= width && place.bottom() <= height
                };
                let expected: &[usize] = if width >= 30 && height >= 15 { &[squares] } else { &[0, squares] };
                assert!(
                    expected.contains(&targets.places.iter().filter(is_seen).count()),
                    "{width}x{height}"
                );
            }
        }
    }
}
