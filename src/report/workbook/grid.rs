//! A typed table as the cells of a worksheet.

use rust_xlsxwriter::{
    ColNum, Format, FormatAlign, IgnoreError, RowNum, Table, TableColumn, TableStyle, Worksheet, XlsxError,
};

use super::cells::{DARK, Formats, least_share, shown_width};
use crate::io::table::Cell;
use crate::report::tables::columns::{Column, ColumnKind};
use crate::report::wording::formats::is_long;

/// The widest that a column is made, in characters. A board's name can be longer.
const MOST_WIDTH: usize = 130;

/// The size of a table and of its cells, found by reading it once.
pub(super) struct TableShape {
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
    /// The width of the longest value, in characters.
    width: usize,
    formats: Formats,
}

impl Field {
    fn name(&self) -> String {
        format!("{}{}", self.column.name, if self.is_exact { "_exact" } else { "" })
    }
}

impl TableShape {
    pub fn measure(columns: &[Column], rows: impl Iterator<Item = Vec<Cell>>) -> Self {
        let (mut widths, mut long_digits, mut count) = (vec![0; columns.len()], vec![0; columns.len()], 0);
        let mut least_shares = vec![1.0; columns.len()];
        for row in rows {
            for (source, cell) in row.iter().enumerate() {
                least_shares[source] = least_share(least_shares[source], cell);
                widths[source] = widths[source].max(shown_width(cell));
                if matches!(cell, &Cell::Count(count) if is_long(count)) {
                    long_digits[source] = long_digits[source].max(cell.to_string().len());
                }
            }
            count += 1;
        }
        let mut fields = Vec::new();
        for (source, &column) in columns.iter().enumerate() {
            let field = |is_exact, width| Field {
                column,
                source,
                is_exact,
                width,
                formats: Formats::new(least_shares[source]),
            };
            fields.push(field(false, widths[source]));
            if long_digits[source] > 0 {
                fields.push(field(true, long_digits[source]));
            }
        }
        Self { fields, rows: count }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> ColNum {
        self.fields.len() as ColNum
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
        let mut bottom = top;
        for cells in rows {
            bottom += 1;
            for (place, field) in (0..).zip(&self.fields) {
                field.formats.write(worksheet, (bottom, place), &cells[field.source], field.is_exact)?;
            }
        }
        // A table must have a row, if only a blank one.
        let bottom = bottom.max(top + 1);
        let heading = |field: &Field| {
            let format = Format::new().set_bold().set_font_color(0xffffff).set_background_color(DARK);
            // The indent keeps a name clear of the filter's button.
            let format = match field.column.kind {
                ColumnKind::Text => format.set_align(FormatAlign::Left).set_indent(1),
                _ => format.set_align(FormatAlign::Right).set_indent(2),
            };
            TableColumn::new().set_header(field.name()).set_header_format(format)
        };
        let headings: Vec<TableColumn> = self.fields.iter().map(heading).collect();
        let table = Table::new().set_name(name).set_style(TableStyle::Light1).set_columns(&headings);
        let right = self.columns() - 1;
        worksheet.add_table(top, 0, bottom, right, &table)?;
        // Excel would offer to turn exact counts into numbers, and so lose their digits.
        worksheet.ignore_error_range(top + 1, 0, bottom, right, IgnoreError::NumberStoredAsText).map(drop)
    }

    /// Makes each column wide enough for its name and its values.
    pub fn fit_widths(&self, worksheet: &mut Worksheet) -> Result<(), XlsxError> {
        for (place, field) in (0..).zip(&self.fields) {
            let width = (field.width + 3).max(field.name().len() + 5);
            worksheet.set_column_width(place, width.min(MOST_WIDTH) as f64)?;
        }
        Ok(())
    }
}
