/// A walk through each game in turn, with no table and no symmetry.
struct Walk<'a> {
    board: &'a Board,
    rule: Rule,
    /// The games that end in each final position, and their chance.
    endings: BTreeMap<Position, (u64, f64)>,
    reached: BTreeSet<Position>,
    winnable: BTreeSet<Position>,
    /// By pegs: the sequences that get there, and the chance of losing the win by the jump that does.
    sequences: [u64; 65],
    losing: [f64; 65],
    /// By the hole of a winning last peg: the fewest moves, the wins of so few, and the longest move.
    shortest: BTreeMap<Hole, (usize, u64, usize)>,
    line: Vec<Jump>,
}

/// A goal as the walk reads it, apart from the library's.
#[derive(Clone, Copy, Debug)]
enum Rule {
    Leave(usize),
    To(Position),
}

impl Rule {
    fn wins(self, end: Position) -> bool {
        match self {
            Self::Leave(pegs) => end.peg_count() <= pegs,
            Self::To(target) => end == target,
        }
    }

    fn goal(self) -> Goal {
        match self {
            Self::Leave(pegs) => Goal::leave(pegs).unwrap(),
            Self::To(target) => Goal::to(target),
        }
    }
}

impl<'a> Walk<'a> {
    fn from(board: &'a Board, position: Position, rule: Rule) -> Self {
        let (endings, reached, winnable, shortest, line) = Default::default();
        let mut walk = Self { board, rule, endings, reached, winnable, sequences: [0; 65], losing: [0.0; 65], shortest, line };
        walk.visit(position, 1.0);
        walk
    }

    fn visit(&mut self, position: Position, chance: f64) -> bool {
        let is_over = matches!(self.rule, Rule::To(target) if target == position);
        let next = self.board.jumps().iter().filter_map(|&jump| Some((jump, position.after(jump).filter(|_| !is_over)?)));
        let choices = next.clone().count();
        let mut lost = 0;
        for (jump, next) in next {
            self.line.push(jump);
            lost += usize::from(!self.visit(next, chance / choices as f64));
            self.line.pop();
        }
        let wins = if choices == 0 { self.end(position, chance) } else { lost < choices };
        self.sequences[position.peg_count()] += 1;
        if wins && lost > 0 {
            self.losing[position.peg_count() - 1] += chance * lost as f64 / choices as f64;
        }
        if self.reached.insert(position) && wins {
            self.winnable.insert(position);
        }
        wins
    }

    fn end(&mut self, position: Position, chance: f64) -> bool {
        let ending = self.endings.entry(position).or_default();
        *ending = (ending.0 + 1, ending.1 + chance);
        if self.rule.wins(position) && position.peg_count() == 1 {
            let moves = self.line.chunk_by(|a, b| a.to() == b.from()).map(<[Jump]>::len);
            let (count, longest) = (moves.clone().count(), moves.max().unwrap_or(0));
            let best = self.shortest.entry(position.pegs().first().unwrap()).or_insert((count, 0, 0));
            let ways = if count < best.0 { 1 } else { best.1 + u64::from(count == best.0) };
            *best = (best.0.min(count), ways, best.2.max(longest));
        }
        self.rule.wins(position)
    }

    /// The games that end in the chosen positions, and their chance.
    fn ending(&self, chosen: impl Fn(Position) -> bool) -> (Count, f64) {
        let endings = self.endings.iter().filter(|&(&position, _)| chosen(position)).map(|(_, ending)| ending);
        let (games, chance) = endings.fold((0, 0.0), |sum, ending| (sum.0 + ending.0, sum.1 + ending.1));
        (games.into(), chance)
    }

    fn games(&self) -> Count {
        self.ending(|_| true).0
    }

    fn wins(&self) -> (Count, f64) {
        self.ending(|position| self.rule.wins(position))
    }
}
