//! A puzzle: its tiles, its grid and its rules.

use std::path::Path;

use super::file::{self, MOST_TILES, TileEntry};
use super::grid::Grid;
use super::halves;
use super::names::{self, Edge};
use crate::error::{Error, Result, quoted};
use crate::io::input::read_text;
use crate::message::{Setting, message};

const BUILT_IN: [(&str, &str); 1] = [("tropical-fish", include_str!("../../puzzles/tropical-fish.csv"))];

/// How tiles may be laid. The default is a square grid, no turning and no rule on faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    size: Option<(usize, usize)>,
    pub(super) latin: bool,
    pub(super) rotate: bool,
    halves: Halves,
}

/// How the names of edges show the two halves of a picture. For two words, see [`Puzzle::halves`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halves {
    /// `-sun` matches `+sun` or `sun`. A file that seems to mark its halves in another way is refused.
    #[default]
    Signs,
    /// `SUN` matches `sun`.
    Case,
    /// No picture has halves, so only equal names match.
    None,
}

impl Rules {
    /// Sets the size of the grid, which must have a cell for each tile.
    #[must_use]
    pub fn size(self, rows: usize, columns: usize) -> Self {
        Self { size: Some((rows, columns)), ..self }
    }

    /// Sets whether a face is forbidden to repeat in a row or a column.
    #[must_use]
    pub fn latin(self, latin: bool) -> Self {
        Self { latin, ..self }
    }

    /// Sets whether tiles may turn.
    #[must_use]
    pub fn rotate(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    /// Sets how names show the halves of a picture.
    #[must_use]
    pub fn halves(self, halves: Halves) -> Self {
        Self { halves, ..self }
    }
}

/// Up to 256 square tiles, and the rules by which they fill a grid.
#[derive(Clone, Debug)]
pub struct Puzzle {
    name: String,
    pub(super) tiles: Vec<Tile>,
    pub(super) grid: Grid,
    pub(super) rules: Rules,
    /// Why it cannot be solved until its halves are named.
    doubt: Option<Error>,
}

/// A tile, with a number for each of its names.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub face: u16,
    pub edges: [Edge; 4],
    pub entry: TileEntry,
}

impl Puzzle {
    /// The built-in puzzle of this name, which is `tropical-fish`, or else the tiles in this file.
    pub fn load(name_or_path: impl AsRef<Path>, rules: Rules) -> Result<Self> {
        let path = name_or_path.as_ref();
        let given = path.to_string_lossy();
        let puzzle = match BUILT_IN.iter().find(|(name, _)| given.trim().eq_ignore_ascii_case(name)) {
            Some((name, text)) => Self::from_csv(name, text, rules),
            None if given == "-" => Self::from_csv("tiles", &read_text(path)?, rules),
            None if !path.exists() && !given.contains(['/', '\\', '.']) => {
                let (given, known) = (quoted(&given), BUILT_IN.map(|(name, _)| name).join(" or "));
                return Err(Error::input(format!("no puzzle or file is named {given}"))
                    .advise(format!("use a path or {known}")));
            }
            None => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                Self::from_csv(&stem, &read_text(path)?, rules)
            }
        };
        let named = |error: Error| error.within(if given == "-" { "standard input" } else { &given });
        puzzle.map(|puzzle| Self { doubt: puzzle.doubt.map(named), ..puzzle }).map_err(named)
    }

    /// Reads the text of a tile file: a row for each tile, under `top`, `right`, `bottom`, `left`
    /// and perhaps `face`.
    ///
    /// ```
    /// use pegcount::tiles::{Puzzle, Rules};
    ///
    /// let text = "top,right,bottom,left\nsky,-fish,sand,rock\nsky,weed,sand,+fish";
    /// let puzzle = Puzzle::from_csv("pair", text, Rules::default().size(1, 2))?;
    /// assert_eq!(puzzle.count(Default::default())?.solutions().to_string(), "1");
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn from_csv(name: &str, text: &str, rules: Rules) -> Result<Self> {
        let entries = file::entries(text)?;
        let grid = grid_for(&entries, rules.size)?;
        if let Some(entry) = entries.iter().find(|entry| rules.latin && entry.face.is_none()) {
            let error =
                Error::at_line(entry.line, "the tile has no face").advise("fill in a column \"face\"");
            return Err(error.advise(message!["leave out ", Setting::Latin]));
        }
        let faces = names::numbered(entries.iter().map(|entry| entry.face.as_deref().unwrap_or_default()));
        let edges = edges_of(&entries, rules.halves)?;
        let doubt = unnamed_halves(&entries, &edges).filter(|_| rules.halves == Halves::Signs);
        let tile = |((entry, face), &edges)| Tile { face, edges, entry };
        let tiles = entries.into_iter().zip(faces).zip(edges.as_chunks().0).map(tile).collect();
        Ok(Self { name: name.to_owned(), tiles, grid, rules, doubt })
    }

    /// Makes each edge whose name ends, or else begins, with one of two words match only the other half of its
    /// picture. An empty word stands for the picture's bare name. It fails unless some name has each.
    ///
    /// ```
    /// use pegcount::tiles::{Puzzle, Rules};
    ///
    /// let text = "top,right,bottom,left\nsky,fish head,sand,rock\nsky,weed,sand,fish tail";
    /// let puzzle = Puzzle::from_csv("pair", text, Rules::default().size(1, 2))?.halves("head", "tail")?;
    /// assert_eq!(puzzle.count(Default::default())?.solutions().to_string(), "1");
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn halves(mut self, one: &str, other: &str) -> Result<Self> {
        let words = [one, other].map(str::trim);
        if names::folded(one) == names::folded(other) {
            let advice = message!["give two different words as ", Setting::Halves];
            return Err(Error::input("both halves have the same name").advise(advice));
        }
        let names: Vec<&str> =
            self.tiles.iter().flat_map(|tile| &tile.entry.edges).map(String::as_str).collect();
        let halves = halves::split(&names, words);
        if let Some(missing) = (0..2).find(|&half| !halves.iter().flatten().any(|found| found.1 == half)) {
            let fault = format!("no edge's name has {} as the word for a half", quoted(words[missing]));
            return Err(Error::input(fault).advise(message!["check ", Setting::Halves]));
        }
        let edges = names::edges(&names, &halves);
        self.tiles.iter_mut().zip(edges.as_chunks().0).for_each(|(tile, &edges)| tile.edges = edges);
        Ok(Self { doubt: None, ..self })
    }

    /// Refuses a puzzle whose names pair off like halves, until [`halves`](Self::halves) has said that they do.
    pub(crate) fn check_halves(&self) -> Result<()> {
        self.doubt.clone().map_or(Ok(()), Err)
    }

    /// The built-in name, or the stem of the file's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of rows in the grid.
    pub fn rows(&self) -> usize {
        self.grid.rows
    }

    /// The number of columns in the grid.
    pub fn columns(&self) -> usize {
        self.grid.columns
    }

    /// The line and the name of the first edge that matches none on any other tile.
    pub(super) fn unmatched_edge(&self) -> Option<(usize, &str)> {
        self.tiles.iter().find_map(|tile| {
            let others = || self.tiles.iter().filter(|other| other.entry.line != tile.entry.line);
            let side = tile
                .edges
                .iter()
                .position(|edge| others().all(|other| !other.edges.contains(&edge.mate())))?;
            Some((tile.entry.line, tile.entry.edges[side].as_str()))
        })
    }

    /// How many tiles have this one's face, itself included.
    pub(super) fn sharing_face(&self, tile: &Tile) -> usize {
        self.tiles.iter().filter(|other| other.face == tile.face).count()
    }
}

fn edges_of(entries: &[TileEntry], halves: Halves) -> Result<Vec<Edge>> {
    let names: Vec<&str> = entries.iter().flat_map(|entry| &entry.edges).map(String::as_str).collect();
    match (halves, names::case_pair(&names)) {
        (Halves::None, _) => Ok(names::whole_edges(&names)),
        (Halves::Case, _) => Ok(names::edges_by_case(&names)),
        (Halves::Signs, None) => Ok(names::edges(&names, &[])),
        (Halves::Signs, Some([upper, lower])) => Err(doubt(entries, [upper, lower], "case")),
    }
}

/// The error for names that have no signs and pair off all the same, such as `sunH` and `sunT`.
fn unnamed_halves(entries: &[TileEntry], edges: &[Edge]) -> Option<Error> {
    let names = entries.iter().flat_map(|entry| &entry.edges).zip(edges);
    let names: Vec<&str> =
        names.filter(|(_, edge)| edge.sign() == 0).map(|(name, _)| name.as_str()).collect();
    let words = halves::likely_words(&names).filter(|_| 2 * names.len() > edges.len())?;
    let split = halves::split(&names, words);
    let example = names.iter().zip(&split).find_map(|(&name, half)| {
        let other = half.clone().map(|(picture, half)| (picture, 1 - half))?;
        Some([name, names[split.iter().position(|half| half.as_ref() == Some(&other))?]])
    })?;
    let value = words.join(",");
    // Other signs mean something to a shell.
    let is_plain = value.chars().all(|c| c.is_alphanumeric() || ",+-_".contains(c));
    Some(doubt(entries, example, &if is_plain { value } else { format!("\"{value}\"") }))
}

fn doubt(entries: &[TileEntry], [one, other]: [&str; 2], setting: &str) -> Error {
    let entry = entries.iter().find(|entry| entry.edges.iter().any(|edge| edge == one));
    let fault = format!("{} and {} could be the two halves of a picture", quoted(one), quoted(other));
    Error::at_line(entry.map_or(1, |entry| entry.line), fault)
        .advise(message!["use ", Setting::Halves, " ", setting, " if they are"])
        .advise(message![Setting::Halves, " none if only equal names match"])
}

fn grid_for(entries: &[TileEntry], size: Option<(usize, usize)>) -> Result<Grid> {
    let count = entries.len();
    let (rows, columns) = size.unwrap_or((count.isqrt(), count.isqrt()));
    let cells = rows.saturating_mul(columns);
    if cells == count {
        return Ok(Grid { rows, columns });
    }
    if !(1..=MOST_TILES).contains(&cells) {
        let fault = format!("a grid has 1 to {MOST_TILES} cells, unlike {rows}x{columns}");
        return Err(Error::input(fault).advise(message!["change ", Setting::Size]));
    }
    let (at_fault, fault) = match size {
        None => (count - 1, format!("the file ends with tile {count}, and {count} tiles make no square")),
        Some(_) if count < cells => {
            (count - 1, format!("the file ends with tile {count}, and a {rows}x{columns} grid takes {cells}"))
        }
        Some(_) => (
            cells,
            format!("this is tile {} of {count}, and a {rows}x{columns} grid takes {cells}", cells + 1),
        ),
    };
    let fitting_rows = (1..=count.isqrt()).rfind(|&rows| count.is_multiple_of(rows)).unwrap_or(1);
    let fix = message!["use ", Setting::Size, format!(" {fitting_rows}x{}", count / fitting_rows)];
    Err(Error::at_line(entries[at_fault].line, fault).advise("check the tiles").advise(fix))
}
