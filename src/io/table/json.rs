//! Tables and answers as JSON.

use std::fmt::{self, Display};
use std::io::{self, Write};

use super::{Cell, Table};

impl Cell {
    /// The value as JSON text.
    pub fn to_json(&self) -> String {
        match self {
            Self::Text(_) | Self::Count(_) => string(&self.to_string()),
            Self::Share(share) if share.is_finite() => self.to_string(),
            Self::Number(_) | Self::Flag(_) => self.to_string(),
            Self::Empty | Self::Share(_) => "null".to_owned(),
        }
    }
}

impl Table<'_> {
    /// The table as JSON text: an array of objects, one a line.
    pub fn to_json(&self) -> String {
        Json::list(self.rows().map(|row| Json::row(&self.columns, &row))).0
    }
}

/// A JSON value, laid out. A cell or a table converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Json(String);

impl Json {
    /// An object with a member a line.
    pub fn object<'a>(members: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::block(['{', '}'], members.into_iter().map(|(name, value)| member(name, value)))
    }

    /// An array with an item a line.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::block(['[', ']'], items.into_iter().map(|item| item.0))
    }

    /// An object on one line.
    pub(super) fn row(columns: &[&str], row: &[Cell]) -> Self {
        let members: Vec<_> =
            columns.iter().zip(row).map(|(name, cell)| member(name, cell.to_json())).collect();
        Self(format!("{{{}}}", members.join(", ")))
    }

    fn block([open, close]: [char; 2], entries: impl Iterator<Item = String>) -> Self {
        let entries: Vec<String> = entries.map(|entry| on_new_line(&entry)).collect();
        let end = if entries.is_empty() { "" } else { "\n" };
        Self(format!("{open}{}{end}{close}", entries.join(",")))
    }
}

impl<T: Into<Cell>> From<T> for Json {
    fn from(cell: T) -> Self {
        Self(cell.into().to_json())
    }
}

impl From<&Table<'_>> for Json {
    fn from(table: &Table) -> Self {
        Self(table.to_json())
    }
}

impl Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Writes an object whose first member may be a list too long to hold.
#[derive(Debug)]
pub struct JsonWriter<W> {
    out: W,
    list: Option<&'static str>,
    has_items: bool,
}

impl<W: Write> JsonWriter<W> {
    /// Writes nothing yet.
    pub fn new(out: W) -> Self {
        Self { out, list: None, has_items: false }
    }

    /// Names the list, which is then written even if it stays empty.
    #[must_use]
    pub fn with_list(self, name: &'static str) -> Self {
        Self { list: Some(name), ..self }
    }

    /// Writes the next item of the list.
    pub fn item(&mut self, item: &Json) -> io::Result<()> {
        let before = if std::mem::replace(&mut self.has_items, true) {
            ",".to_owned()
        } else {
            format!("{{{}", on_new_line(&member(self.list.unwrap_or_default(), '[')))
        };
        let item = on_new_line(&item.0).replace('\n', "\n  ");
        self.out.write_all((before + &item).as_bytes())
    }

    /// Writes the other members, and ends the object.
    pub fn finish<'a>(mut self, members: impl IntoIterator<Item = (&'a str, Json)>) -> io::Result<()> {
        let text = if self.has_items {
            let after_comma = |(name, value)| format!(",{}", on_new_line(&member(name, value)));
            format!("\n  ]{}\n}}\n", members.into_iter().map(after_comma).collect::<String>())
        } else {
            let empty_list = self.list.map(|name| (name, Json::list([])));
            format!("{}\n", Json::object(empty_list.into_iter().chain(members)))
        };
        self.out.write_all(text.as_bytes())?;
        self.out.flush()
    }
}

fn member(name: &str, value: impl Display) -> String {
    format!("{}: {value}", string(name))
}

/// An entry of an object or an array, indented one level.
fn on_new_line(entry: &str) -> String {
    format!("\n{entry}").replace('\n', "\n  ")
}

fn string(text: &str) -> String {
    let mut escaped = String::new();
    // JSON lets the control characters from DEL on stand bare, and a terminal obeys some of them.
    for c in serde_json::Value::from(text).to_string().chars() {
        if c.is_control() { escaped += &format!("\\u{:04x}", u32::from(c)) } else { escaped.push(c) }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streamed_object_is_the_same_as_a_whole_one() {
        let item = Json::from(&Table::new(&["a"], vec![vec!["x\u{9b}\n".into()]]));
        assert_eq!(item.to_string(), "[\n  {\"a\": \"x\\u009b\\n\"}\n]");
        for items in [vec![], vec![item.clone(), item]] {
            let mut bytes = Vec::new();
            let mut writer = JsonWriter::new(&mut bytes).with_list("all");
            items.iter().for_each(|item| writer.item(item).unwrap());
            writer.finish([("done", true.into())]).unwrap();
            let whole = Json::object([("all", Json::list(items)), ("done", true.into())]);
            assert_eq!(String::from_utf8(bytes).unwrap(), format!("{whole}\n"));
        }
    }
}
