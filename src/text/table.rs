//! Tables for people to read. In each, the first `left` columns align left and the rest right.

use comfy_table::{CellAlignment, ContentLineStyle, Table, TableStyle};

fn aligned(rows: impl IntoIterator<Item = Vec<String>>, left: usize) -> Table {
    let mut table = Table::new();
    table.add_rows(rows);
    table.column_iter_mut().skip(left).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table
}

/// Columns two spaces apart, with no final newline.
pub fn columns(rows: impl IntoIterator<Item = Vec<String>>, left: usize) -> String {
    let mut table = aligned(rows, left);
    table.load_style(TableStyle::new());
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table.trim_fmt()
}

/// The first row is the header. No cell may hold a `|`.
pub fn markdown_table(rows: &[Vec<String>], left: usize) -> String {
    let rule = |(column, &width): (usize, &u16)| {
        "-".repeat(usize::from(width.max(2)) - 1) + if column < left { "-" } else { ":" }
    };
    let widths = aligned(rows.to_vec(), left).column_max_content_widths();
    let mut rows = rows.to_vec();
    rows.insert(1, widths.iter().enumerate().map(rule).collect());
    let bars = TableStyle::new().content_lines(ContentLineStyle::new('|', '|', '|'));
    aligned(rows, left).load_style(bars).to_string()
}
