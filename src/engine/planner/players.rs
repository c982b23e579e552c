//! The plan for a player's chance of a win, from starts: the origins that have one empty hole.

use super::plan::{Method, MethodKind, Plan};
use super::search::hole_limit;
use super::{Engine, Planner};
use crate::board::{Board, Jump};
use crate::engine::common::costs::{self, Cost};
use crate::engine::common::origin::Origin;
use crate::engine::common::player::{Player, Rule};
use crate::engine::common::probe;
use crate::engine::sweep::passes::StartGroup;
use crate::engine::{dfs, sweep};

impl<'a> Planner<'a> {
    /// The player's chance from each start.
    pub fn chances(self, player: Player, starts: &[Origin]) -> Plan<'a, Vec<f64>> {
        let Self { board, context, .. } = self;
        // The starts that parity rules out have a chance of 0, and need no count.
        let may_be_won = |start: &Origin| start.target.parity_allows(board, start.position);
        let counted: Vec<Origin> = starts.iter().copied().filter(may_be_won).collect();
        let (mut methods, mut limit) = (Vec::new(), Ok(()));
        let search_cost = match player.rule() {
            _ if counted.is_empty() => Some(Cost::default()),
            Rule::Prefers(is_preferred) => {
                if self.engine.allows(Engine::Sweep) {
                    let groups = StartGroup::covering(board, &counted);
                    limit = hole_limit(groups.iter().map(|group| &group.shape));
                    methods.push(self.preferring_sweep(is_preferred, groups, counted.clone()));
                }
                // Such a player reaches almost as many positions as random play.
                self.reach(&counted, &methods).map(|reach| self.shared_search_cost(&counted, reach))
            }
            // A sweep cannot follow such a rule, so it is searched under any choice of engine.
            Rule::Maximises(_) => Some(self.maximising_cost(&counted)),
        };
        let (starts, searched) = (starts.to_vec(), counted.clone());
        methods.extend(search_cost.map(|cost| {
            Method::new(MethodKind::Dfs, cost, move |_| {
                dfs::chances(board, player.rule(), &searched, context)
            })
        }));
        let subject = format!("counting the chances of the player {player} on {}", board.name());
        Plan::new(self, methods, limit).named(subject).map(move |chances| {
            let chance =
                |start: &Origin| counted.iter().position(|it| it == start).map_or(0.0, |it| chances[it]);
            Ok(starts.iter().map(chance).collect())
        })
    }

    /// One backward pass for each start group.
    fn preferring_sweep(
        self,
        is_preferred: fn(&Board, Jump) -> bool,
        groups: Vec<StartGroup<'a>>,
        starts: Vec<Origin>,
    ) -> Method<'a, Vec<f64>> {
        let cost = |StartGroup { shape, .. }: &StartGroup| {
            shape.setup_cost().then(shape.pass_cost(costs::PREFERRING_NANOS, size_of::<f64>()))
        };
        Method::new(MethodKind::BackwardSweep, Cost::in_turn(groups.iter().map(cost)), move |workspace| {
            let (store, mut chances) = (workspace.store(self.context)?, vec![0.0; starts.len()]);
            for group in &groups {
                let image = |(number, &start): (usize, &Origin)| {
                    Some((number, group.symmetry_from(start)?.position(start.position)))
                };
                let (numbers, images): (Vec<_>, Vec<_>) = starts.iter().enumerate().filter_map(image).unzip();
                let found = sweep::preferring_chances(&group.shape, is_preferred, &images, store)?;
                numbers.into_iter().zip(found).for_each(|(number, chance)| chances[number] = chance);
            }
            Ok(chances)
        })
    }

    /// The cost of searching the games of a player who keeps only the best-scoring jumps, and so reaches few positions.
    fn maximising_cost(self, starts: &[Origin]) -> Cost {
        let (board, first) = (self.board, starts[0]);
        let class = probe::class_size(board, first.position.peg_count());
        let proven = (class > costs::SMALL_CLASS)
            .then(|| probe::least_positions(board, first.position, costs::DENSE_POSITIONS));
        let is_dense = proven.is_none_or(|proven| proven > costs::DENSE_POSITIONS);
        let at_random =
            proven.filter(|_| !is_dense).map_or(class, |it| class.min(it * costs::PROBE_SHORTFALL));
        // The starts of one target share a table, which is freed before that of the next.
        let tables = starts.chunk_by(|a, b| a.target == b.target).map(|starts| {
            let folded = (starts.len() as f64 / starts[0].target.symmetries(board).len() as f64).max(1.0);
            let positions = folded * at_random.powf(costs::MAXIMISING_REACH);
            let bytes = positions * costs::MAXIMISING_BYTES + costs::SEARCH_SETUP_BYTES;
            let least_bytes = if is_dense { (positions * costs::LEAST_SEARCH_BYTES) as u64 } else { 0 };
            Cost { least_bytes, ..Cost::guessed(positions * costs::MAXIMISING_NANOS as f64, bytes) }
        });
        Cost::in_turn(tables)
    }
}
