//! The full census of a board.

use std::sync::Arc;

use super::start::{Start, Summary};
use super::totals::{Starts, SymmetryClass, Totals};
use crate::board::{Board, Hole};
use crate::engine::Engine;
use crate::engine::figures::Scores;
use crate::engine::jobs;
use crate::error::Result;
use crate::resources::Resources;

/// Every game from each start of a board: how many there are, which positions they pass, and where they end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    totals: Totals,
    starts: Vec<Start>,
}

/// A [`Census`] that is yet to be counted.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct CensusJob<'a> {
    board: &'a Board,
    starts: Option<Vec<Hole>>,
    engine: Engine,
    resources: Resources<'a>,
}

impl Census {
    /// Prepares to count every start of a board.
    pub fn of(board: &Board) -> CensusJob<'_> {
        CensusJob { board, starts: None, engine: Engine::Auto, resources: Resources::default() }
    }

    /// The board that was counted.
    pub fn board(&self) -> &Board {
        self.totals.board()
    }

    /// The starts that were counted, in order.
    pub fn starts(&self) -> &[Start] {
        &self.starts
    }

    /// The start with this hole empty, if it was counted.
    pub fn start(&self, hole: Hole) -> Option<&Start> {
        self.starts.iter().find(|start| start.hole == hole)
    }

    /// The games, wins and chance of each symmetry class.
    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// The symmetry classes, as [`Totals::hardest_first`] orders them.
    pub fn hardest_first(&self) -> Vec<SymmetryClass> {
        self.totals.hardest_first()
    }
}

impl<'a> CensusJob<'a> {
    /// Counts only these starts.
    pub fn starts(self, holes: impl IntoIterator<Item = Hole>) -> Self {
        Self { starts: Some(holes.into_iter().collect()), ..self }
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the memory budget and the listener to progress.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// Counts one start of each symmetry class, and takes the others as its images.
    pub fn run(self) -> Result<Census> {
        let board = self.board;
        let chosen = Starts::new(board, self.starts.as_deref())?;
        let surveys = jobs::start_surveys(board, chosen.classes, self.engine, self.resources)?;
        let summaries: Vec<Arc<Summary>> =
            surveys.into_iter().map(|survey| Summary::new(survey).map(Arc::new)).collect::<Result<_>>()?;
        let start = |hole: Hole| {
            chosen.classes.iter().zip(&summaries).find_map(|(symmetry_class, summary)| {
                let symmetry =
                    board.symmetries().iter().find(|symmetry| symmetry.hole(symmetry_class) == hole)?;
                Some(Start { hole, symmetry_class, symmetry: symmetry.clone(), summary: summary.clone() })
            })
        };
        let starts = chosen.holes.iter().filter_map(start).collect();
        let scores = Scores::exact(summaries.iter().map(|summary| summary.score));
        Ok(Census { totals: Totals::new(board, chosen, scores), starts })
    }
}
