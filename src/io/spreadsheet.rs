//! The rows of a table, as spreadsheets save them.

use super::input::{JOINERS, too_large};
use crate::error::{Error, Result, quoted};

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

/// The fields of a row, trimmed.
pub(crate) struct FileRow {
    pub line: usize,
    pub fields: Vec<String>,
    /// The most delimiters in a field of several lines. A stray quote makes one field of whole rows.
    swallowed: Option<usize>,
}

/// The rows that hold anything.
pub(crate) fn rows(text: &str, first_line: usize, delimiter: u8) -> impl Iterator<Item = FileRow> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = move |record: &csv::StringRecord| {
        // A record's position is that of the blank lines before it.
        let start = record.position()?;
        let blanks = text.as_bytes()[start.byte() as usize..].iter().take_while(|&&byte| byte == b'\n');
        let line = first_line + start.line() as usize - 1 + blanks.count();
        let is_field = |field: &&str| delimiter != b' ' || !field.is_empty();
        let fields: Vec<String> = record.iter().filter(is_field).take(MOST_COLUMNS + 1).map(tidy).collect();
        let long_fields = record.iter().filter(|field| field.contains('\n'));
        let swallowed = long_fields.map(|field| field.matches(char::from(delimiter)).count()).max();
        let is_filled = fields.len() > MOST_COLUMNS || fields.iter().any(|field| !field.is_empty());
        is_filled.then_some(FileRow { line, fields, swallowed })
    };
    // Reading cannot fail: the text is in memory and valid, and rows may have any length.
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || reader.read_record(&mut record).ok()?.then(|| row(&record))).flatten()
}

/// A field without spare spaces or Markdown, and without the marks that keep a spreadsheet from running it.
fn tidy(field: &str) -> String {
    let field = field.trim().trim_start_matches(JOINERS);
    let in_quotes =
        field.strip_prefix("=\"").or(field.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
    let field = in_quotes.unwrap_or(field);
    let within = |mark: &str| {
        field.strip_prefix(mark)?.strip_suffix(mark).filter(|name| name.contains(char::is_alphanumeric))
    };
    let field = within("**").or(within("`")).unwrap_or(field);
    let guarded = field.strip_prefix('\'').filter(|rest| rest.starts_with(['+', '-', '=', '@']));
    let formula = field.strip_prefix('=').filter(|rest| rest.starts_with(['+', '-']));
    guarded.or(formula).unwrap_or(field).split_whitespace().collect::<Vec<_>>().join(" ")
}

impl FileRow {
    /// Whether it is the line under a table's headings, such as `| --- | :-: |`.
    pub fn is_rule(&self) -> bool {
        let is_dashes = |field: &String| field.len() > 1 && field.chars().all(|c| "-:".contains(c));
        self.fields.iter().all(|field| field.is_empty() || is_dashes(field))
    }

    /// Refuses a row that does not fit under a header of this many columns.
    pub fn check(&self, columns: usize) -> Result<()> {
        let error = if self.fields.len().max(columns) > MOST_COLUMNS {
            too_large(format!("there are more than {MOST_COLUMNS} columns"))
        } else if self.swallowed.is_some_and(|delimiters| delimiters + 1 >= columns) {
            Error::input("a quotation mark is not closed on this row").advise("close it or remove it")
        } else if let Some(extra) = self.fields.iter().skip(columns).find(|field| !field.is_empty()) {
            let error = Error::input(format!("{} is in a column with no heading", quoted(extra)));
            error.advise("remove it").advise("put quotes round a cell that has a comma in it")
        } else {
            return Ok(());
        };
        Err(error.placed(Some(self.line), None))
    }
}
