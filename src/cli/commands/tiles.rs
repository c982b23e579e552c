//! `pegcount tiles`

use clap::Args;

use crate::context::Context;
use crate::exit::{Failure, Outcome};

/// Count the solutions of an edge-matching tile puzzle
#[derive(Args)]
pub struct Tiles {}

impl Tiles {
    pub fn run(self, _context: &Context) -> Outcome {
        Err(Failure::Usage("tiles is not built yet".to_owned()))
    }
}
