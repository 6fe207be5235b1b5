//! CSV, and users' text within it.

use crate::Error;

/// A header and its rows.
pub struct Sheet(Vec<Vec<String>>);

impl Sheet {
    /// Each cell comes with its column's heading.
    pub fn new<const N: usize>(rows: impl Iterator<Item = [(&'static str, String); N]>) -> Self {
        let mut rows = rows.peekable();
        let header = rows.peek().into_iter().flatten().map(|&(heading, _)| heading.to_owned()).collect();
        Self([header].into_iter().chain(rows.map(|row| row.map(|(_, cell)| cell).into())).collect())
    }

    pub fn without_empty_columns(self) -> Self {
        let is_used = |column: usize| self.0[1..].iter().any(|row| !row[column].is_empty());
        let used = Vec::from_iter((0..self.0[0].len()).filter(|&column| is_used(column)));
        Self(self.0.iter().map(|row| used.iter().map(|&column| row[column].clone()).collect()).collect())
    }

    /// The header first.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.0
    }
}

pub fn csv(rows: &[Vec<String>]) -> Result<String, Error> {
    let write = || -> Result<String, Box<dyn std::error::Error>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        rows.iter().try_for_each(|row| writer.write_record(row))?;
        Ok(String::from_utf8(writer.into_inner()?)?)
    };
    write().map_err(|cause| Error::new(format!("cannot write CSV: {cause}")))
}

/// With the byte-order mark, without which Excel garbles names.
pub fn csv_with_names(rows: &[Vec<String>]) -> Result<String, Error> {
    csv(rows).map(|text| format!("\u{feff}{text}"))
}

/// An apostrophe keeps a spreadsheet from taking the text for a formula.
pub fn text_cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
