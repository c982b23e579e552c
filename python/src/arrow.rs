//! Cells as the plain buffers of Arrow's columnar format, which pyarrow takes without another conversion.

use pegcount::report::ColumnKind;
use pegcount::{Cell, Count};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;

use crate::table::as_printed;

/// `decimal128(38, 0)` holds the counts below this.
const DECIMAL_LIMIT: u128 = 10_u128.pow(38);

/// One column of a record batch.
pub struct Array {
    kind: ColumnKind,
    is_exact: bool,
    length: usize,
    /// A bit for each cell that is not empty.
    validity: Vec<u8>,
    /// Numbers, the bits of flags, or where each text ends.
    values: Vec<u8>,
    text: Vec<u8>,
}

impl Array {
    /// Counts are decimals if `is_exact`, and floats if not.
    pub fn new(kind: ColumnKind, is_exact: bool) -> Self {
        let values = if kind == ColumnKind::Text { 0_i32.to_ne_bytes().to_vec() } else { Vec::new() };
        Self { kind, is_exact, length: 0, validity: Vec::new(), values, text: Vec::new() }
    }

    pub fn push(&mut self, cell: &Cell) -> PyResult<()> {
        push_bit(&mut self.validity, self.length, *cell != Cell::Empty);
        let values = &mut self.values;
        match (self.kind, cell) {
            (ColumnKind::Text, Cell::Text(_) | Cell::Empty) => {
                if let Cell::Text(text) = cell {
                    self.text.extend(text.as_bytes());
                }
                values.extend(i32::try_from(self.text.len())?.to_ne_bytes());
            }
            (ColumnKind::Flag, Cell::Flag(_) | Cell::Empty) => {
                push_bit(values, self.length, *cell == Cell::Flag(true))
            }
            (ColumnKind::Number, &Cell::Number(number)) => {
                values.extend(i64::try_from(number)?.to_ne_bytes())
            }
            (ColumnKind::Share, &Cell::Share(share)) => values.extend(as_printed(share).to_ne_bytes()),
            (ColumnKind::Count, &Cell::Count(count)) if self.is_exact => values.extend(decimal(count)?),
            (ColumnKind::Count, &Cell::Count(count)) => values.extend(count.to_f64().to_ne_bytes()),
            (ColumnKind::Count, Cell::Empty) if self.is_exact => values.extend([0; 16]),
            (_, Cell::Empty) => values.extend([0; 8]),
            (kind, cell) => unreachable!("a column of the kind {kind:?} holds {cell:?}"),
        }
        self.length += 1;
        Ok(())
    }

    /// The length and the buffers, as `pyarrow.Array.from_buffers` takes them.
    pub fn finish(self) -> (usize, Vec<Vec<u8>>) {
        let text = (self.kind == ColumnKind::Text).then_some(self.text);
        (self.length, [self.validity, self.values].into_iter().chain(text).collect())
    }
}

fn push_bit(bits: &mut Vec<u8>, index: usize, bit: bool) {
    bits.resize(index / 8 + 1, 0);
    bits[index / 8] |= u8::from(bit) << (index % 8);
}

fn decimal(count: Count) -> PyResult<[u8; 16]> {
    count.to_u128().filter(|&count| count < DECIMAL_LIMIT).map(u128::to_ne_bytes).ok_or_else(|| {
        PyOverflowError::new_err(format!("{count} has over 38 digits; use `rows()`, or `exact=False`"))
    })
}
