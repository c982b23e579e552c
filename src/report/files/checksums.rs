//! The record of the files that pegcount wrote in a folder. Only those may be replaced or removed, while unchanged.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use serde_json::Value;

use super::subject::Subject;
use crate::report::TableKind;
use crate::report::tables::datapackage;
use crate::resources::Context;

pub(crate) const FILE: &str = ".pegcount-checksums";
const HEADER: [&str; 6] = ["file", "checksum", "board", "drawing", "goal", "starts"];

/// The checksum and the subject of each file, by its name.
pub(crate) type Records = BTreeMap<String, (String, Subject)>;

/// Runs `fill` on `out`, and returns the length and the CRC-32 of what it wrote. Cancelling fails the next write.
pub(crate) fn checksum_while(
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    out: &mut dyn Write,
    context: &Context,
) -> io::Result<String> {
    let mut summing = Summing { out, context, length: 0, crc: crc32fast::Hasher::new() };
    fill(&mut summing)?;
    Ok(format!("{}-{:08x}", summing.length, summing.crc.finalize()))
}

struct Summing<'a> {
    out: &'a mut dyn Write,
    context: &'a Context<'a>,
    length: u64,
    crc: crc32fast::Hasher,
}

impl Write for Summing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.context.check_cancelled().map_err(io::Error::other)?;
        let written = self.out.write(bytes)?;
        self.crc.update(&bytes[..written]);
        self.length += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The checksum of a file, if it can be read.
pub(crate) fn of_file(path: &Path, context: &Context) -> Option<String> {
    let mut file = open(path)?;
    checksum_while(|out| io::copy(&mut file, out).map(drop), &mut io::sink(), context).ok()
}

/// Only a plain file is opened, since a pipe would never end.
fn open(path: &Path) -> Option<BufReader<File>> {
    path.is_file()
        .then(|| File::open(path).ok())
        .flatten()
        .map(|file| BufReader::with_capacity(1 << 16, file))
}

pub(crate) fn write(records: &Records, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(HEADER)?;
    for (name, (checksum, Subject { board, drawing, goal, starts })) in records {
        writer.write_record([name, checksum, board, drawing, goal, starts])?;
    }
    writer.flush()
}

/// The folder's records, unless their file is missing or is not one that pegcount wrote.
pub(crate) fn read(folder: &Path) -> Option<Records> {
    let mut reader = csv::Reader::from_reader(open(&folder.join(FILE))?);
    let has_header = reader.headers().ok()?.iter().eq(HEADER);
    let record = |row: csv::Result<[String; 6]>| {
        let [name, checksum, board, drawing, goal, starts] = row.ok()?;
        Some((name, (checksum, Subject { board, drawing, goal, starts })))
    };
    has_header.then(|| reader.deserialize().map(record).collect())?
}

/// Records for a report of format 1, which kept no checksums: its data package, and each table that the package
/// lists and whose header is intact.
pub(crate) fn of_format_1(folder: &Path, context: &Context) -> Option<Records> {
    const MEMBERS: [&str; 5] = ["profile", "name", "title", "pegcount", "resources"];
    let package: Value = serde_json::from_reader(open(&folder.join(datapackage::FILE))?).ok()?;
    let resources = package["resources"].as_array().filter(|_| package["pegcount"]["format_version"] == 1)?;
    let intact_table = |resource: &Value| {
        let name = TableKind::EVERY.iter().map(|kind| kind.file()).find(|name| resource["path"] == *name)?;
        let delimiter = resource["dialect"]["delimiter"].as_str()?.bytes().next()?;
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).from_reader(open(&folder.join(&name))?);
        let columns =
            resource["schema"]["fields"].as_array()?.iter().filter_map(|field| field["name"].as_str());
        columns.eq(reader.headers().ok()?.iter()).then_some((name, reader))
    };
    let subject = Subject::of_package(&package, || {
        let (_, first_table) = intact_table(resources.first()?)?;
        first_table.into_records().map(|row| row.ok()?.get(1)?.parse().ok()).collect()
    })?;
    let tables: Vec<String> = resources.iter().filter_map(intact_table).map(|(name, _)| name).collect();
    let lists_ours = |resource: &Value| TableKind::EVERY.iter().any(|kind| resource["path"] == kind.file());
    let is_unedited = package.as_object()?.keys().eq(MEMBERS) && resources.iter().all(lists_ours);
    let names = tables.into_iter().chain(is_unedited.then(|| datapackage::FILE.to_owned()));
    let record =
        |name: String| Some((name.clone(), (of_file(&folder.join(name), context)?, subject.clone())));
    Some(names.filter_map(record).collect())
}
