//! `.pegcount-checksums`: the record of the files that pegcount wrote in a folder.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use super::checksum::Checksum;

pub(super) const FILE: &str = ".pegcount-checksums";
const HEADER: [&str; 6] = ["file", "checksum", "board", "drawing", "goal", "starts"];

/// The checksum and the subject of each file, by its name.
pub(super) type Record = BTreeMap<String, (Checksum, Subject)>;

/// What a report's file is about. Files of different subjects must not stand together in a folder, where they would
/// pass for one report. A file that is no part of a report has the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Subject {
    pub board: String,
    /// The CRC-32 of the board's drawing, which tells apart two boards of one name.
    pub drawing: String,
    pub goal: String,
    pub starts: String,
}

pub(super) fn write(record: &Record, out: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(HEADER)?;
    for (name, (Checksum(checksum), Subject { board, drawing, goal, starts })) in record {
        writer.write_record([name, checksum, board, drawing, goal, starts])?;
    }
    writer.flush()
}

/// The record in a file, unless the file is missing or is not one that pegcount wrote.
pub(super) fn read(path: &Path) -> Option<Record> {
    // Only a plain file is opened, since a pipe would never end.
    let mut reader = path.is_file().then(|| csv::Reader::from_path(path).ok())??;
    let has_header = reader.headers().ok()?.iter().eq(HEADER);
    let entry = |row: csv::Result<[String; 6]>| {
        let [name, checksum, board, drawing, goal, starts] = row.ok()?;
        // A name that leads out of the folder is none of ours.
        let is_plain = Path::new(&name).file_name().is_some_and(|last| last == name.as_str());
        is_plain.then_some((name, (Checksum(checksum), Subject { board, drawing, goal, starts })))
    };
    has_header.then(|| reader.deserialize().map(entry).collect())?
}
