//! How the games end after each first jump.

use super::figures::{Depth, Outcomes, Score, Survey};
use super::problem::{Origin, Problem};
use super::surveys::survey_need;
use super::winning::Winnable;
use super::{dfs, sweep};
use crate::board::Position;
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
        let is_shared = children.len() > 1 && origin.has_mirrored_children(board);
        let swept = self.with_origins(if is_shared { vec![origin] } else { distinct });
        let plans = swept.forward_plans();
        let by_sweep = || {
            let known: Vec<(Position, Outcomes)> = if is_shared {
                let child = least(&children[0]).position;
                let (survey, finishes) = sweep::survey_with_finishes(
                    &plans[0],
                    children[0].position,
                    &swept.budget,
                    self.progress,
                )?;
                let all = Outcomes::of_survey(&survey, origin.target)?;
                let first = Outcomes { score: all.score.shared_by(children.len()), finishes, ..all };
                vec![(child, first.unfolded(&symmetries, children[0].position, child))]
            } else {
                let outcomes = |from: Origin, survey: Survey, _: Winnable| {
                    Ok((from.position, Outcomes::of_survey(&survey, from.target)?))
                };
                swept.swept_surveys(&plans, Depth::Endings, &outcomes)?
            };
            let image_of = |child: &Origin| {
                let (position, outcomes) =
                    known.iter().find(|(position, _)| *position == least(child).position)?;
                Some(outcomes.unfolded(&symmetries, *position, child.position))
            };
            Ok(children.iter().filter_map(image_of).collect())
        };
        let by_search = |problem: &Self| dfs::outcomes(&problem.with_origins(children.clone()));
        swept.by_either(
            &plans.iter().collect::<Vec<_>>(),
            survey_need(&plans, Depth::Endings, 0),
            by_sweep,
            by_search,
        )
    }
}
