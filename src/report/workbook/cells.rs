//! How a worksheet shows each type of value.

use rust_xlsxwriter::{ColNum, Format, FormatAlign, RowNum, Worksheet, XlsxError};

use crate::io::table::{Cell, SHARE_DIGITS, rounded};
use crate::report::wording::formats::is_long;

pub(super) const DARK: u32 = 0x6a1b5e;
pub(super) const LIGHT: u32 = 0xf5a95c;

/// One step of a fold that finds the smallest share above zero.
pub(super) fn least_share(so_far: f64, cell: &Cell) -> f64 {
    match *cell {
        Cell::Share(share) if share > 0.0 => so_far.min(share),
        _ => so_far,
    }
}

/// A percentage format with enough decimals to show three digits of the smallest share.
///
/// A far smaller share is a plain number with an exponent, since LibreOffice takes no format that has both.
pub(super) fn percent_format(least_share: f64) -> String {
    let decimals = "0".repeat((-least_share.log10().floor() as usize).clamp(1, 8));
    format!("[=0]0%;[<0.00000001]0.00E+00;0.{decimals}%")
}

/// The characters that a cell takes in its format.
pub(super) fn shown_width(cell: &Cell) -> usize {
    match cell {
        Cell::Text(text) => text.chars().count(),
        &Cell::Count(count) if !is_long(count) => format!("{count:#}").len(),
        Cell::Count(_) => "1.23456E+20".len(),
        Cell::Share(_) => "100.00000000%".len(),
        Cell::Empty | Cell::Number(_) | Cell::Flag(_) => "FALSE".len(),
    }
}

pub(super) struct Formats {
    text: Format,
    exact: Format,
    whole: Format,
    long: Format,
    share: Format,
    flag: Format,
}

impl Formats {
    /// Formats for cells whose least share above zero is this one.
    pub fn new(least_share: f64) -> Self {
        let number = |code: &str| Format::new().set_num_format(code).set_align(FormatAlign::Right);
        Self {
            // In the format "@", text stays text even after an edit.
            text: Format::new().set_num_format("@").set_align(FormatAlign::Left).set_indent(1),
            exact: number("@"),
            whole: number("#,##0"),
            // Written out, a long count would end in zeros that look like its digits.
            long: number("0.00000E+00"),
            share: number(&percent_format(least_share)),
            // Without a format of its own, LibreOffice shows a flag as 1 or 0.
            flag: number(r#""TRUE";"TRUE";"FALSE""#),
        }
    }

    pub fn write(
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
