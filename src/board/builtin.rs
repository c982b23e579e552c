//! Finding a board by its name or its path.

use std::ops::RangeInclusive;
use std::path::Path;

use super::Board;
use crate::error::{Error, Result, quoted};
use crate::io::input::read_text;
use crate::message::{Setting, message};

/// The next triangle would have 66 holes.
const TRIANGLE_SIDES: RangeInclusive<usize> = 2..=10;

macro_rules! drawings {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../boards/", $name, ".txt")))),*] };
}

const DRAWINGS: [(&str, &str); 11] = drawings![
    "star13",
    "hexagon19",
    "hexagon37",
    "square4",
    "square4-diagonal",
    "square5",
    "square6",
    "english",
    "french",
    "diamond41",
    "hoppers13"
];

impl Board {
    /// The triangle with this many holes on a side, from 2 to 10.
    pub fn triangle(side: usize) -> Result<Self> {
        if !TRIANGLE_SIDES.contains(&side) {
            let (least, most) = TRIANGLE_SIDES.into_inner();
            return Err(Error::input(format!(
                "there is no triangle{side}; use triangle{least} to triangle{most}"
            )));
        }
        let rows: String = (1..=side).map(|row| " ".repeat(side - row) + &"o ".repeat(row) + "\n").collect();
        Self::from_drawing(&format!("triangle{side}"), &format!("lattice: triangular\n{rows}"))
    }

    /// The names of the built-in boards.
    pub fn builtin_names() -> impl Iterator<Item = String> {
        TRIANGLE_SIDES.map(|side| format!("triangle{side}")).chain(DRAWINGS.map(|(name, _)| name.to_owned()))
    }

    /// The built-in board of this name, or else the board drawn in this file.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        let given = path.to_string_lossy();
        let name = given.trim().to_lowercase();
        if let Some((name, drawing)) = DRAWINGS.iter().find(|(known, _)| *known == name) {
            return Self::from_drawing(name, drawing);
        }
        let side = name.strip_prefix("triangle").and_then(|side| side.parse().ok());
        if let Some(side) = side.filter(|side| TRIANGLE_SIDES.contains(side) || !path.exists()) {
            return Self::triangle(side);
        }
        if !path.exists() && !given.contains(['/', '\\', '.']) && given != "-" {
            let likeness = |known: &String| (strsim::jaro_winkler(known, &name) * 1e6) as u32;
            // A tie goes to the last, so of equally near triangles the usual one is named.
            let nearest = Self::builtin_names().chain(["triangle5".to_owned()]).max_by_key(likeness);
            let (given, nearest) = (quoted(&given), nearest.unwrap_or_default());
            let fault = format!("no board or file is named {given}; did you mean {nearest}? ");
            return Err(Error::input(message![fault, Setting::Boards, " lists them all"]));
        }
        let stem =
            path.file_stem().filter(|_| given != "-").map_or("board".into(), |stem| stem.to_string_lossy());
        Self::from_drawing(&stem, &read_text(path)?)
            .map_err(|error| error.within(if given == "-" { "standard input" } else { &given }))
    }
}
