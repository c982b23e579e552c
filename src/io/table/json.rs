//! Tables as JSON.

use super::{Cell, Table};

impl Cell {
    /// The value as JSON text.
    pub fn to_json(&self) -> String {
        match self {
            Self::Text(_) | Self::Count(_) => serde_json::Value::from(self.to_string()).to_string(),
            Self::Share(share) if share.is_finite() => self.to_string(),
            Self::Number(_) | Self::Flag(_) => self.to_string(),
            Self::Empty | Self::Share(_) => "null".to_owned(),
        }
    }
}

impl Table<'_> {
    /// The table as JSON text: an array of objects, one a line.
    pub fn to_json(&self) -> String {
        let member =
            |(&name, cell): (&&str, Cell)| format!("{}: {}", Cell::from(name).to_json(), cell.to_json());
        let object = |row: Vec<Cell>| {
            format!("\n  {{{}}}", self.columns.iter().zip(row).map(member).collect::<Vec<_>>().join(", "))
        };
        let objects: Vec<String> = self.rows().map(object).collect();
        if objects.is_empty() { "[]".to_owned() } else { format!("[{}\n]", objects.join(",")) }
    }
}
