//! Cells as the plain buffers of Arrow's columnar format, which pyarrow takes without another conversion.
//! A pickled table is made of the same buffers.

use pegcount::report::ColumnKind;
use pegcount::{Cell, Count};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::cell::as_printed;

/// `decimal128(38, 0)` holds the counts below this.
const DECIMAL_LIMIT: u128 = 10_u128.pow(38);

/// The length and the buffers of an array, as `pyarrow.Array.from_buffers` takes them.
pub type Buffers = (usize, Vec<Py<PyBytes>>);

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
    /// An empty array for the [`ColumnKind`] of this name. Counts are decimals if `is_exact`, and floats if not.
    pub fn new(kind: &str, is_exact: bool) -> PyResult<Self> {
        use ColumnKind::{Count, Flag, Number, Share, Text};
        let known = [Text, Number, Count, Share, Flag].into_iter().find(|known| format!("{known:?}") == kind);
        let kind = known.ok_or_else(|| PyValueError::new_err(format!("no column is of the kind {kind}")))?;
        let values = if kind == Text { 0_i32.to_ne_bytes().to_vec() } else { Vec::new() };
        Ok(Self { kind, is_exact, length: 0, validity: Vec::new(), values, text: Vec::new() })
    }

    /// The exact array that gave these [`buffers`](Self::buffers).
    pub fn from_buffers(py: Python, kind: &str, (length, buffers): Buffers) -> PyResult<Self> {
        let [validity, values, text] =
            [0, 1, 2].map(|index| buffers.get(index).map_or(Vec::new(), |it| it.as_bytes(py).to_vec()));
        Ok(Self { length, validity, values, text, ..Self::new(kind, true)? })
    }

    pub fn len(&self) -> usize {
        self.length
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

    /// The cell that was pushed onto an exact array at this index.
    pub fn cell(&self, index: usize) -> Cell {
        match self.kind {
            _ if !bit(&self.validity, index) => Cell::Empty,
            ColumnKind::Flag => Cell::Flag(bit(&self.values, index)),
            ColumnKind::Number => Cell::Number(u64::from_ne_bytes(self.value(index))),
            ColumnKind::Share => Cell::Share(f64::from_ne_bytes(self.value(index))),
            ColumnKind::Count => Cell::Count(u128::from_ne_bytes(self.value(index)).into()),
            _ => {
                let [start, end] = [index, index + 1].map(|at| u32::from_ne_bytes(self.value(at)) as usize);
                String::from_utf8_lossy(&self.text[start..end]).into_owned().into()
            }
        }
    }

    /// Copies the buffers into Python's memory. Running out of that raises `MemoryError`, where Rust would abort.
    pub fn buffers(&self, py: Python) -> PyResult<Buffers> {
        let copy = |bytes: &Vec<u8>| {
            let fill = |copy: &mut [u8]| {
                copy.copy_from_slice(bytes);
                Ok(())
            };
            PyBytes::new_with(py, bytes.len(), fill).map(Bound::unbind)
        };
        let text = (self.kind == ColumnKind::Text).then_some(&self.text);
        let buffers = [&self.validity, &self.values].into_iter().chain(text).map(copy);
        Ok((self.length, buffers.collect::<PyResult<_>>()?))
    }

    fn value<const BYTES: usize>(&self, index: usize) -> [u8; BYTES] {
        self.values.as_chunks().0[index]
    }
}

fn bit(bits: &[u8], index: usize) -> bool {
    bits[index / 8] >> (index % 8) & 1 == 1
}

fn push_bit(bits: &mut Vec<u8>, index: usize, bit: bool) {
    bits.resize(index / 8 + 1, 0);
    bits[index / 8] |= u8::from(bit) << (index % 8);
}

fn decimal(count: Count) -> PyResult<[u8; 16]> {
    count.to_u128().filter(|&count| count < DECIMAL_LIMIT).map(u128::to_ne_bytes).ok_or_else(|| {
        PyOverflowError::new_err(format!(
            "{count} has over 38 digits, too many for Arrow; use `rows()`; or use `exact=False`"
        ))
    })
}
