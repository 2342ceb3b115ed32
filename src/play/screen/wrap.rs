use ratatui::text::Span;

/// Breaks lines at spaces, and a word that is longer than a line wherever it must.
pub fn wrap(text: &str, width: u16) -> Vec<String> {
    let overflows =
        |row: &str, more: &str| Span::raw(row).width() + Span::raw(more.trim_end()).width() > width.into();
    let mut rows = Vec::new();
    for line in text.lines() {
        let mut row = String::new();
        for word in line.split_inclusive(' ') {
            let pieces =
                if overflows("", word) { word.split_inclusive(|_| true).collect() } else { vec![word] };
            for piece in pieces {
                if !row.is_empty() && overflows(&row, piece) {
                    rows.push(std::mem::take(&mut row));
                }
                row += piece;
            }
        }
        rows.push(row);
    }
    rows
}
