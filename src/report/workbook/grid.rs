//! A typed table as the cells of a worksheet.

use rust_xlsxwriter::{
    ColNum, Format, FormatAlign, IgnoreError, RowNum, Table, TableColumn, TableStyle, Worksheet, XlsxError,
};

use super::is_long;
use crate::io::table::{Cell, SHARE_DIGITS, rounded};
use crate::report::columns::{Column, Kind};

pub(super) const DARK: u32 = 0x6a1b5e;

/// The widest that a column is made, in characters. A board's name can be longer.
const MOST_WIDTH: usize = 130;

/// The shape of a table, found by reading it once.
pub(super) struct Grid {
    fields: Vec<Field>,
    rows: usize,
}

/// A column of the worksheet.
struct Field {
    column: Column,
    /// Which cell of a row it shows.
    source: usize,
    /// Whether it repeats the counts on its left as text, with every digit.
    is_exact: bool,
    /// Of the longest value, in characters.
    width: usize,
}

impl Field {
    fn name(&self) -> String {
        format!("{}{}", self.column.name, if self.is_exact { "_exact" } else { "" })
    }
}

impl Grid {
    pub fn measure(columns: &[Column], rows: impl Iterator<Item = Vec<Cell>>) -> Self {
        let (mut widths, mut long_digits, mut count) = (vec![0; columns.len()], vec![0; columns.len()], 0);
        for row in rows {
            for (source, cell) in row.iter().enumerate() {
                widths[source] = widths[source].max(shown_width(cell));
                if matches!(cell, &Cell::Count(count) if is_long(count)) {
                    long_digits[source] = long_digits[source].max(cell.to_string().len());
                }
            }
            count += 1;
        }
        let mut fields = Vec::new();
        for (source, &column) in columns.iter().enumerate() {
            fields.push(Field { column, source, is_exact: false, width: widths[source] });
            if long_digits[source] > 0 {
                fields.push(Field { column, source, is_exact: true, width: long_digits[source] });
            }
        }
        Self { fields, rows: count }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Where a column of the table stands in the worksheet.
    pub fn place(&self, column: Column) -> ColNum {
        self.fields.iter().take_while(|field| field.column.name != column.name).count() as ColNum
    }

    /// A row for each column: the worksheet, the column's name and its meaning.
    pub fn meanings(&self, worksheet: &str) -> impl Iterator<Item = Vec<Cell>> {
        self.fields.iter().map(move |field| {
            let Column { name, meaning, .. } = field.column;
            let exact =
                || format!("Every digit of {name}, as text. The number beside it keeps only 15.").into();
            vec![worksheet.into(), field.name().into(), if field.is_exact { exact() } else { meaning.into() }]
        })
    }

    /// Writes the rows under a header in row `top`, as a table with a filter.
    pub fn write(
        &self,
        worksheet: &mut Worksheet,
        name: &str,
        top: RowNum,
        rows: impl Iterator<Item = Vec<Cell>>,
    ) -> Result<(), XlsxError> {
        let formats = Formats::new();
        let mut bottom = top;
        for cells in rows {
            bottom += 1;
            for (place, field) in (0..).zip(&self.fields) {
                formats.write(worksheet, (bottom, place), &cells[field.source], field.is_exact)?;
            }
        }
        // A table must have a row, if only a blank one.
        let bottom = bottom.max(top + 1);
        let heading = |field: &Field| {
            let format = Format::new().set_bold().set_font_color(0xffffff).set_background_color(DARK);
            // The indent keeps a name clear of the filter's button.
            let format = match field.column.kind {
                Kind::Text => format.set_align(FormatAlign::Left).set_indent(1),
                _ => format.set_align(FormatAlign::Right).set_indent(2),
            };
            TableColumn::new().set_header(field.name()).set_header_format(format)
        };
        let headings: Vec<TableColumn> = self.fields.iter().map(heading).collect();
        let table = Table::new().set_name(name).set_style(TableStyle::Light1).set_columns(&headings);
        let right = self.fields.len() as ColNum - 1;
        worksheet.add_table(top, 0, bottom, right, &table)?;
        // Excel would offer to turn exact counts into numbers, and so lose their digits.
        worksheet.ignore_error_range(top + 1, 0, bottom, right, IgnoreError::NumberStoredAsText).map(drop)
    }
}

/// Makes each column wide enough for all the grids of a worksheet.
pub(super) fn fit_widths(worksheet: &mut Worksheet, grids: &[&Grid]) -> Result<(), XlsxError> {
    for place in 0..grids.iter().map(|grid| grid.fields.len()).max().unwrap_or(0) {
        let fields = grids.iter().filter_map(|grid| grid.fields.get(place));
        let widest = fields.map(|field| (field.width + 3).max(field.name().len() + 5)).max().unwrap_or(0);
        worksheet.set_column_width(place as ColNum, widest.min(MOST_WIDTH) as f64)?;
    }
    Ok(())
}

/// The characters that a cell takes in its format.
fn shown_width(cell: &Cell) -> usize {
    match cell {
        Cell::Text(text) => text.chars().count(),
        &Cell::Count(count) if !is_long(count) => format!("{count:#}").len(),
        Cell::Count(_) | Cell::Share(_) => "1.23456E+20".len(),
        Cell::Empty | Cell::Number(_) | Cell::Flag(_) => "FALSE".len(),
    }
}

struct Formats {
    text: Format,
    exact: Format,
    whole: Format,
    long: Format,
    share: Format,
    flag: Format,
}

impl Formats {
    fn new() -> Self {
        let number = |code| Format::new().set_num_format(code).set_align(FormatAlign::Right);
        Self {
            // In the format "@", text stays text even after an edit.
            text: Format::new().set_num_format("@").set_align(FormatAlign::Left).set_indent(1),
            exact: number("@"),
            whole: number("#,##0"),
            // Written out, a long count would end in zeros that look like its digits.
            long: number("0.00000E+00"),
            share: number("[=0]0;[<0.0001]0.00000E+00;0.00000000"),
            // Without a format of its own, LibreOffice shows a flag as 1 or 0.
            flag: number(r#""TRUE";"TRUE";"FALSE""#),
        }
    }

    fn write(
        &self,
        worksheet: &mut Worksheet,
        (row, place): (RowNum, ColNum),
        cell: &Cell,
        is_exact: bool,
    ) -> Result<(), XlsxError> {
        match *cell {
            Cell::Empty => Ok(worksheet),
            _ if is_exact => worksheet.write_string_with_format(row, place, cell.to_string(), &self.exact),
            Cell::Text(ref text) => worksheet.write_string_with_format(row, place, text, &self.text),
            Cell::Number(number) => {
                worksheet.write_number_with_format(row, place, number as f64, &self.whole)
            }
            Cell::Count(count) => {
                let format = if is_long(count) { &self.long } else { &self.whole };
                worksheet.write_number_with_format(row, place, count.to_f64(), format)
            }
            Cell::Share(share) => {
                // The digits of the CSV file and no more, since the rest are rounding errors.
                worksheet.write_number_with_format(row, place, rounded(share, SHARE_DIGITS), &self.share)
            }
            Cell::Flag(flag) => worksheet.write_boolean_with_format(row, place, flag, &self.flag),
        }
        .map(drop)
    }
}
