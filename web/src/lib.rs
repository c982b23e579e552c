//! The library as a WebAssembly module, for the browser app. Results cross to JavaScript as JSON, with counts and
//! positions as decimal strings, and so does an error.

mod counting;
mod playing;
mod progress;

use pegcount::{Board, ErrorKind, Goal, Position, Query, Resources, Setting};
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
        let message = error.worded(|setting| match setting {
            Setting::PegCount => "the number of pegs".to_owned(),
            other => other.phrase().to_owned(),
        });
        let is_memory = error.kind() == ErrorKind::Memory;
        json!({ "message": message, "isMemory": is_memory, "bytes": error.memory_needed() })
            .to_string()
            .into()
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
    let boards = Board::builtin_names().map(|name| Ok(described(&Board::load(name)?)));
    Ok(json!(boards.collect::<Answer<Vec<_>>>()?).to_string())
}

/// The board of a file.
#[wasm_bindgen(js_name = readFile)]
pub fn read_file(file_name: &str, bytes: &[u8]) -> Answer<String> {
    Ok(described(&Board::from_file_bytes(file_name, bytes)?).to_string())
}

/// The board of a drawing.
#[wasm_bindgen(js_name = readDrawing)]
pub fn read_drawing(name: &str, drawing: &str) -> Answer<String> {
    Ok(described(&Board::from_drawing(name, drawing)?).to_string())
}

fn described(board: &Board) -> serde_json::Value {
    json!({
        "name": board.name(),
        "drawing": board.to_drawing(),
        "holes": board.hole_count(),
        "jumps": board.jumps().len(),
        "note": board.note(),
        "tables": Vec::from_iter(pegcount::report::TableKind::usual(board).iter().map(|table| table.name())),
    })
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
    /// The goal is to reach `target` if there is one, else to leave `pegs`, else to finish in the start hole.
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        drawing: &str,
        memory: u64,
        target: Option<u64>,
        pegs: Option<usize>,
    ) -> Answer<Self> {
        let goal = match (target, pegs) {
            (Some(target), _) => Goal::to(Position::from_bits(target)),
            (None, Some(pegs)) => Goal::leave(pegs)?,
            (None, None) => Goal::FINISH_AT_START,
        };
        Ok(Self { board: Board::from_drawing(name, drawing)?, goal, memory })
    }

    fn query(&self) -> Query {
        Query::new(&self.board).goal(self.goal)
    }
}

fn resources(memory: u64) -> Resources<'static> {
    static PROGRESS: WorkerProgress = WorkerProgress::new();
    Resources::default().memory(memory).progress(&PROGRESS)
}
