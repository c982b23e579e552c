//! A puzzle: its tiles, its grid and its rules.

use std::path::Path;

use super::file::{self, MOST_TILES, TileEntry};
use super::grid::Grid;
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
    /// `-sun` matches `+sun` or `sun`. A file whose letter case seems to mark halves is refused.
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
                return Err(Error::input(format!(
                    "no puzzle or file is named {given}; use a path or {known}"
                )));
            }
            None => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                Self::from_csv(&stem, &read_text(path)?, rules)
            }
        };
        puzzle.map_err(|error| error.within(if given == "-" { "standard input" } else { &given }))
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
            let fault = "the tile has no face; fill in a column \"face\", or leave out ";
            return Err(Error::at_line(entry.line, message![fault, Setting::Latin]));
        }
        let faces = names::numbered(entries.iter().map(|entry| entry.face.as_deref().unwrap_or_default()));
        let edges = edges_of(&entries, rules.halves)?;
        let tile = |((entry, face), &edges)| Tile { face, edges, entry };
        let tiles = entries.into_iter().zip(faces).zip(edges.as_chunks().0).map(tile).collect();
        Ok(Self { name: name.to_owned(), tiles, grid, rules })
    }

    /// Makes each edge whose name ends in one of two words match only the other half of its picture.
    /// A word of letters follows a space, `/`, `-` or `_`. It fails unless some name ends in each.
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
        let words = [one, other].map(names::folded);
        if words[0] == words[1] || words.iter().any(String::is_empty) {
            return Err(Error::input(message![
                "a picture has two halves; give two different words as ",
                Setting::Halves
            ]));
        }
        for (word, given) in words.iter().zip([one, other]) {
            if !self.edge_names().any(|name| names::picture_before(&names::folded(name), word).is_some()) {
                let fault = format!("no edge's name ends in {} as a word of its own; check ", quoted(given));
                return Err(Error::input(message![fault, Setting::Halves]));
            }
        }
        let edges = names::edges(self.edge_names(), Some([one, other]));
        self.tiles.iter_mut().zip(edges.as_chunks().0).for_each(|(tile, &edges)| tile.edges = edges);
        Ok(self)
    }

    /// The two words that seem to name the halves of the pictures, where no edge is read as a half.
    pub fn likely_halves(&self) -> Option<[&str; 2]> {
        let are_whole = self.tiles.iter().flat_map(|tile| tile.edges).all(|edge| edge.sign() == 0);
        names::likely_halves(self.edge_names()).filter(|_| are_whole)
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

    fn edge_names(&self) -> impl Iterator<Item = &str> {
        self.tiles.iter().flat_map(|tile| &tile.entry.edges).map(String::as_str)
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
        (Halves::Signs, None) => Ok(names::edges(names.into_iter(), None)),
        (Halves::Signs, Some([upper, lower])) => {
            let line = entries
                .iter()
                .find(|entry| entry.edges.iter().any(|edge| edge == upper))
                .map_or(1, |entry| entry.line);
            let doubt =
                format!("{} and {} could be the two halves of a picture; use ", quoted(upper), quoted(lower));
            let fix = message![
                doubt,
                Setting::Halves,
                " case if they are, or ",
                Setting::Halves,
                " none if they are the same"
            ];
            Err(Error::at_line(line, fix))
        }
    }
}

fn grid_for(entries: &[TileEntry], size: Option<(usize, usize)>) -> Result<Grid> {
    let count = entries.len();
    let (rows, columns) = size.unwrap_or((count.isqrt(), count.isqrt()));
    let cells = rows.saturating_mul(columns);
    if cells == count {
        return Ok(Grid { rows, columns });
    }
    if !(1..=MOST_TILES).contains(&cells) {
        let fault = format!("a grid has 1 to {MOST_TILES} cells, unlike {rows}x{columns}; change ");
        return Err(Error::input(message![fault, Setting::Size]));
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
    let fix = message![
        "check the tiles, or use ",
        Setting::Size,
        format!(" {fitting_rows}x{}", count / fitting_rows)
    ];
    Err(Error::at_line(entries[at_fault].line, fault).advise(fix))
}
