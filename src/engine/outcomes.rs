//! How the games end after each first jump.

use super::dfs;
use super::figures::{Depth, Outcomes, Score, Survey};
use super::problem::{Origin, Problem};
use super::surveys::survey_need;
use super::winning::Winnable;
use crate::board::{Position, Target};
use crate::error::Result;

impl Problem<'_> {
    /// The score of the problem's one origin, by the depth-first search.
    pub fn searched_score(&self) -> Result<Score> {
        Ok(dfs::outcomes(self)?[0].score)
    }

    /// The outcomes of the children of the problem's one origin, in order.
    pub fn outcomes_of_children(&self) -> Result<Vec<Outcomes>> {
        let (board, origin) = (self.board, self.origins[0]);
        let (children, symmetries) = (origin.children(board), origin.target.symmetries(board));
        let least = |child: &Origin| Origin { position: symmetries.fold(child.position), ..*child };
        let mut distinct: Vec<Origin> = children.iter().map(least).collect();
        distinct.sort_unstable_by_key(|child| child.position);
        distinct.dedup();

        // The origin has more symmetries than its children, so one sweep from it is the smaller job.
        let is_shared =
            children.len() > 1 && origin.has_mirrored_children(board) && origin.target.most_pegs() == 1;
        let (swept, depth) = if is_shared {
            (self.with_origins(vec![origin]), Depth::WinnablePositions)
        } else {
            (self.with_origins(distinct), Depth::Endings)
        };
        let mut plans = swept.forward_plans();
        let need = survey_need(&plans, depth, 0);
        if is_shared {
            // A last peg ends the game anywhere, so this changes no game. It makes every finish winnable.
            plans[0].origin.target = Target::AtMost(1);
        }
        let sum_up = |from: Origin, survey: Survey, winnable: Winnable| {
            let outcomes = Outcomes::of_survey(&survey, origin.target)?;
            let Some(child) = children.first().filter(|_| is_shared).map(least) else {
                return Ok((from.position, outcomes));
            };
            let turned_back =
                |outcomes: Outcomes| outcomes.unfolded(&symmetries, children[0].position, child.position);
            let finishes = winnable.finishes(children[0].position, outcomes.finishes)?;
            Ok((
                child.position,
                turned_back(Outcomes {
                    score: outcomes.score.shared_by(children.len()),
                    finishes,
                    ..outcomes
                }),
            ))
        };
        let by_sweep = || {
            let known: Vec<(Position, Outcomes)> = swept.swept_surveys(&plans, depth, &sum_up)?;
            let image_of = |child: &Origin| {
                let (position, outcomes) =
                    known.iter().find(|(position, _)| *position == least(child).position)?;
                Some(outcomes.unfolded(&symmetries, *position, child.position))
            };
            Ok(children.iter().filter_map(image_of).collect())
        };
        let by_search = |problem: &Self| dfs::outcomes(&problem.with_origins(children.clone()));
        swept.by_either(&plans.iter().collect::<Vec<_>>(), need, by_sweep, by_search)
    }
}
