//! Finding a board by its name or its path.

use std::ops::RangeInclusive;
use std::path::Path;

use super::Board;
use crate::error::{Error, Result, quoted};
use crate::io::input::{decode, read_text};
use crate::message::{Setting, message};

/// The next triangle would have 66 holes.
const TRIANGLE_SIDES: RangeInclusive<usize> = 2..=10;

macro_rules! drawings {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../boards/", $name, ".txt")))),*] };
}

const DRAWINGS: [(&str, &str); 13] = drawings![
    "star13",
    "hexagon19",
    "hexagon37",
    "square4",
    "square4-diagonal",
    "square5",
    "square6",
    "english",
    "french",
    "asymmetric39",
    "diamond41",
    "wiegleb45",
    "hoppers13"
];

/// Other common names, each with the built-in board that it means.
const ALIASES: [(&str, &str); 3] =
    [("european", "french"), ("cracker-barrel", "triangle5"), ("hi-q", "english")];

/// The least Jaro-Winkler similarity at which a name is offered as a correction.
const NEAR_NAME: f64 = 0.85;

impl Board {
    /// The triangle with this many holes on a side, from 2 to 10.
    pub fn triangle(side: usize) -> Result<Self> {
        if !TRIANGLE_SIDES.contains(&side) {
            let (least, most) = TRIANGLE_SIDES.into_inner();
            return Err(Error::input(format!("there is no triangle{side}"))
                .advise(format!("use triangle{least} to triangle{most}")));
        }
        let rows: String = (1..=side).map(|row| " ".repeat(side - row) + &"o ".repeat(row) + "\n").collect();
        Self::from_drawing(&format!("triangle{side}"), &format!("lattice: triangular\n{rows}"))
    }

    /// The names of the built-in boards.
    pub fn builtin_names() -> impl Iterator<Item = String> {
        TRIANGLE_SIDES.map(|side| format!("triangle{side}")).chain(DRAWINGS.map(|(name, _)| name.to_owned()))
    }

    /// The built-in board of this name, in any letter case. It never reads a file.
    pub fn builtin(name: &str) -> Result<Self> {
        let plain = name.trim().to_lowercase();
        let plain = ALIASES.iter().find(|(alias, _)| *alias == plain).map_or(&*plain, |(_, known)| known);
        if let Some(side) = plain.strip_prefix("triangle").and_then(|side| side.parse().ok()) {
            return Self::triangle(side);
        }
        match DRAWINGS.iter().find(|(known, _)| *known == plain) {
            Some((name, drawing)) => Self::from_drawing(name, drawing),
            None => Err(unknown_name("built-in board", name)),
        }
    }

    /// The built-in board of this name, or else the board drawn in this file.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        let given = path.to_string_lossy();
        let name = given.trim().to_lowercase();
        // A file comes before an alias, such as `european`, but not before a board's own name.
        let is_alias = ALIASES.iter().any(|(alias, _)| *alias == name);
        let is_triangle = name.strip_prefix("triangle").is_some_and(|side| side.parse::<usize>().is_ok());
        match Self::builtin(&name) {
            Ok(board) if !(is_alias && path.is_file()) => return Ok(board),
            Err(error) if !path.exists() && !given.contains(['/', '\\', '.']) && given != "-" => {
                return Err(if is_triangle { error } else { unknown_name("board or file", &given) });
            }
            _ => {}
        }
        Self::from_file_text(&given, &read_text(path)?)
    }

    /// Reads a board file from its name and its bytes, just as [`load`](Self::load) would from a disk.
    ///
    /// ```
    /// let board = pegcount::Board::from_file_bytes("line.txt", b"lattice: square\no o o\n# o o")?;
    /// assert_eq!((board.name(), board.hole_count()), ("line", 3));
    /// assert!(board.note().is_some_and(|note| note.contains("comment")));
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn from_file_bytes(file_name: &str, bytes: &[u8]) -> Result<Self> {
        Self::from_file_text(file_name, &decode(bytes).map_err(|error| error.within(file_name))?)
    }

    fn from_file_text(file_name: &str, text: &str) -> Result<Self> {
        let stem = Path::new(file_name).file_stem().filter(|_| file_name != "-");
        Self::from_drawing(&stem.map_or("board".into(), |stem| stem.to_string_lossy()), text)
            .map_err(|error| error.within(if file_name == "-" { "standard input" } else { file_name }))
    }
}

fn unknown_name(kind: &str, given: &str) -> Error {
    let likeness = |known: &String| strsim::jaro_winkler(known, &given.trim().to_lowercase());
    // A tie goes to the last, so of equally near triangles the usual one is named.
    let others = ALIASES.iter().map(|(alias, _)| *alias).chain(["triangle5"]).map(String::from);
    let near = Board::builtin_names().chain(others).filter(|known| likeness(known) >= NEAR_NAME);
    let nearest = near.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let error = Error::input(format!("no {kind} is named {}", quoted(given)));
    let error = nearest.iter().fold(error, |error, name| error.advise(format!("try {name}")));
    error.advise(message!["list them all with ", Setting::Boards])
}
