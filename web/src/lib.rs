//! The library as a WebAssembly module, for the browser app. Results cross to JavaScript as JSON, with counts and
//! positions as decimal strings, and so does an error.

mod counting;
mod playing;
mod progress;

use pegcount::report::TableKind;
use pegcount::setup::{GoalOptions, OptionReader};
use pegcount::{Board, ErrorKind, Goal, Labelling, Query, Resources};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::progress::WorkerProgress;

/// An error of the library, on its way to be thrown.
pub struct Failure(pegcount::Error);

type Answer<T> = Result<T, Failure>;

impl From<pegcount::Error> for Failure {
    fn from(error: pegcount::Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        // The app has none of the library's settings under their names, so it gives its own advice on them.
        let advice = error.advice().iter().filter(|advice| advice.settings().next().is_none());
        let facts = json!({
            "message": error.worded(|_| None),
            "fact": error.fault().worded(|_| None),
            "advice": Vec::from_iter(advice.map(|advice| advice.worded(|_| None))),
            "isMemory": error.kind() == ErrorKind::Memory,
            "bytes": error.memory_needed(),
        });
        facts.to_string().into()
    }
}

/// Gives a panic its message, which tells it from the abort of a failed allocation.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&format!("pegcount has a fault: {panic}"))
    }));
}

/// The built-in boards.
#[wasm_bindgen(js_name = builtinBoards)]
pub fn builtin_boards() -> Answer<String> {
    let boards = Board::builtin_names().map(|name| described(&Board::builtin(&name)?));
    Ok(json!(boards.collect::<Answer<Vec<_>>>()?).to_string())
}

/// The built-in board of any name that it has.
#[wasm_bindgen(js_name = builtinBoard)]
pub fn builtin_board(name: &str) -> Answer<String> {
    Ok(described(&Board::builtin(name)?)?.to_string())
}

/// The board of a file, with notes on how it was read.
#[wasm_bindgen(js_name = readFile)]
pub fn read_file(file_name: &str, bytes: &[u8]) -> Answer<String> {
    let board = Board::from_file_bytes(file_name, bytes)?;
    let mut facts = described(&board)?;
    facts["notes"] = board.note().into_iter().chain(board.gap_note()).collect();
    Ok(facts.to_string())
}

/// The board of a drawing.
#[wasm_bindgen(js_name = readDrawing)]
pub fn read_drawing(name: &str, drawing: &str) -> Answer<String> {
    Ok(described(&Board::from_drawing(name, drawing)?)?.to_string())
}

fn described(board: &Board) -> Answer<serde_json::Value> {
    let mut lost_starts = Vec::new();
    for hole in board.holes() {
        lost_starts.extend(Goal::ONE_PEG.obstacle(board, board.start(hole))?.map(|_| hole.number()));
    }
    Ok(json!({
        "name": board.name(),
        "drawing": board.to_drawing(),
        "holes": board.hole_count(),
        "jumps": board.jumps().len(),
        "lostStarts": lost_starts,
        "hasSurvival": TableKind::usual(board).contains(&TableKind::Survival),
    }))
}

/// A board, a goal and a memory budget: what every job begins with.
#[wasm_bindgen]
pub struct Question {
    board: Board,
    goal: Goal,
    memory: u64,
}

#[wasm_bindgen]
impl Question {
    /// The goal is given as by the command's `--finish`, `--leave` and `--to`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        drawing: &str,
        memory: u64,
        finish: Option<String>,
        leave: Option<usize>,
        to: Option<String>,
    ) -> Answer<Self> {
        let board = Board::from_drawing(name, drawing)?;
        let labels = board.labels(Labelling::One)?;
        let goal = OptionReader::new(&board, &labels, None).goal(&GoalOptions { finish, leave, to }, None)?;
        Ok(Self { board, goal, memory })
    }

    fn query(&self) -> Query {
        Query::new(&self.board).goal(self.goal)
    }
}

fn resources(memory: u64) -> Resources<'static> {
    static PROGRESS: WorkerProgress = WorkerProgress::new();
    Resources::default().memory(memory).progress(&PROGRESS)
}
