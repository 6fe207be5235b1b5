//! CSV, and users' text within it.

use crate::Error;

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
