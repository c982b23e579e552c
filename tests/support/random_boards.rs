/// Boards of 2 to `most_holes` holes on any lattice: lopsided or mirrored, with the usual rules or changed ones.
fn random_board(rows: usize, columns: usize, most_holes: usize) -> impl Strategy<Value = Board> {
    /// Whether to add or remove a jump, and which.
    type Changes = Vec<(bool, [u8; 3])>;
    let lattice = prop::sample::select(&["triangular", "square", "square-diagonal"][..]);
    let cells = prop::collection::vec(prop::bool::weighted(0.85), rows * columns);
    let changes = prop::collection::vec(any::<(bool, [u8; 3])>(), 0..4);
    let board = move |(lattice, cells, mirrors, changes): (&str, Vec<bool>, (bool, bool), Option<Changes>)| {
        let mut text = format!("lattice: {lattice}\n");
        for row in 0..rows {
            let indent = usize::from(lattice == "triangular" && row % 2 == 1);
            let length = columns - indent;
            let folded = |place: usize, size: usize, mirror| if mirror { place.min(size - 1 - place) } else { place };
            let is_hole = |column| cells[folded(row, rows, mirrors.0) * columns + folded(column, length, mirrors.1)];
            let line: String = (0..length).map(|column| if is_hole(column) { "o " } else { "  " }).collect();
            text += &format!("{}{}\n", " ".repeat(indent), if line.trim().is_empty() { "-" } else { &line });
        }
        let mut board = Board::from_drawing("random", &text).ok()?;
        for (adds, numbers) in changes.into_iter().flatten() {
            let [from, over, to] = numbers.map(|number| usize::from(number) % board.hole_count() + 1);
            let change = match board.jumps().get(usize::from(numbers[0]) % board.jumps().len().max(1)) {
                Some(jump) if !adds => format!("remove-jump: {} {} {}", jump.from(), jump.over(), jump.to()),
                _ => format!("add-jump: {from} {over} {to}"),
            };
            board = Board::from_drawing("random", &format!("{change}\n{board:?}")).unwrap_or(board);
        }
        (2..=most_holes).contains(&board.hole_count()).then_some(board)
    };
    (lattice, cells, any::<(bool, bool)>(), prop::option::of(changes)).prop_filter_map("wrong size", board)
}
