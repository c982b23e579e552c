//! The flag for each setting that the library's messages refer to.

use pegcount::{Error, Message, Setting};

/// A message as the program's users read it.
pub fn worded(message: &Message) -> String {
    message.naming(flag)
}

/// An error as the program's users read it. Its `Display` names no flag.
pub fn explained(error: &Error) -> String {
    worded(error.message())
}

/// A message for another command than `report`, in which the flags of `report` come with its name.
pub fn worded_outside_report(message: &Message) -> String {
    message.naming(|setting| match setting {
        Setting::Tables => "report --tables",
        Setting::Totals => "report --totals",
        Setting::Wins => "report --wins",
        _ => flag(setting),
    })
}

fn flag(setting: Setting) -> &'static str {
    match setting {
        Setting::Board => "--board",
        Setting::Boards => "`pegcount boards`",
        Setting::DeadEnds => "--dead-ends",
        Setting::Empty => "--empty",
        Setting::Engine => "--engine",
        Setting::First => "--first",
        Setting::Halves => "--halves",
        Setting::Labels => "--labels",
        Setting::Latin => "--latin",
        Setting::Memory => "--memory",
        Setting::Peg => "--peg",
        Setting::Pegs => "--pegs",
        Setting::Size => "--size",
        Setting::Start => "--start",
        Setting::Tables => "--tables",
        Setting::Timeout => "--timeout",
        Setting::Totals => "--totals",
        Setting::Wins => "--wins",
        Setting::Work => "--work",
    }
}
