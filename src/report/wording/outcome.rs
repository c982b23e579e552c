//! What the user is told once a report is written.

use crate::io::saving::kept_note;
use crate::message::Setting;
use crate::report::Written;

impl Written {
    /// A sentence for each thing that the user might not expect: what became of the folder's old files, and a workbook
    /// that was left out. `name` names the settings, as in [`Error::worded`](crate::Error::worded).
    pub fn warnings<N: Into<Option<String>>>(&self, name: impl Fn(Setting) -> N) -> Vec<String> {
        let listing = |words: &str, files: &[String]| {
            (!files.is_empty()).then(|| format!("{words}: {}", files.join(", ")))
        };
        let others = [
            self.earlier_subject.as_ref().map(|subject| format!("This replaced a report of {subject}.")),
            listing("Removed the rest of that report", &self.removed_files),
            self.workbook_left_out
                .as_ref()
                .map(|refusal| format!("Left out report.xlsx: {}.", refusal.worded(name))),
            listing("Also in the folder, and not from this run", &self.stale_files),
        ];
        self.moved_aside.iter().map(kept_note).chain(others.into_iter().flatten()).collect()
    }
}
