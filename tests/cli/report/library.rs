//! What a front end other than the program needs of a report.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pegcount::report::{ColumnKind, FileKind, Report, TableKind};
use pegcount::{Board, Cell, Census, Detail, ErrorKind, Progress, Resources};

use crate::harness::Workdir;

fn census(side: usize) -> Census {
    let details = TableKind::ALL.iter().filter_map(|kind| kind.detail());
    Census::of(&Board::triangle(side).unwrap()).details(details).run().unwrap()
}

#[test]
fn memory_and_a_folder_get_the_same_files() {
    let (census, dir) = (census(4), Workdir::new());
    let names = Report::of(&census).write(dir.path("")).unwrap().files;
    let on_disk: Vec<_> =
        names.iter().map(|name| (name.clone(), fs::read(dir.path(name)).unwrap())).collect();
    assert_eq!(names.len(), TableKind::ALL.len() + 4);
    assert!(Report::of(&census).write_to_memory().unwrap().files == on_disk);
}

#[test]
fn a_write_that_is_cancelled_leaves_the_old_files_whole() {
    struct CancelsOnceBegun(AtomicBool);
    impl Progress for CancelsOnceBegun {
        fn begin(&self, _: &str, _: Option<u64>) {
            self.0.store(true, Relaxed);
        }
    }
    let (dir, census, listener) = (Workdir::new(), census(4), CancelsOnceBegun(false.into()));
    dir.write("survival.csv", "old");
    let report =
        Report::of(&census).resources(Resources::default().progress(&listener).cancel_flag(&listener.0));
    assert_eq!(report.write(dir.path("")).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!((dir.path("").read_dir().unwrap().count(), dir.read("survival.csv")), (1, "old".into()));
    listener.0.store(false, Relaxed);
    assert_eq!(report.write_to_memory().unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn every_cell_has_the_type_of_its_column() {
    let census = census(4);
    let report = Report::of(&census).dead_ends(1);
    assert_eq!(report.table_kinds().unwrap(), TableKind::ALL);
    for &kind in TableKind::ALL {
        let (table, columns) = (report.table(kind).unwrap(), kind.columns());
        assert!(columns.iter().map(|column| &column.name).eq(table.columns()));
        for (cell, column) in table.rows().flat_map(|row| row.into_iter().zip(&columns)) {
            let found = match cell {
                Cell::Text(_) => ColumnKind::Text,
                Cell::Number(_) => ColumnKind::Number,
                Cell::Count(_) => ColumnKind::Count,
                Cell::Share(_) => ColumnKind::Share,
                Cell::Flag(_) => ColumnKind::Flag,
                _ => continue,
            };
            assert_eq!(found, column.kind, "{kind:?}, {}", column.name);
        }
    }
}

#[test]
fn files_in_memory_stop_at_the_budget() {
    let board = Board::triangle(6).unwrap();
    let job = Census::of(&board).starts([board.hole(1).unwrap()]).details([Detail::Positions]);
    let census = job.run().unwrap();
    let report =
        Report::of(&census).files([FileKind::Csv]).resources(Resources::default().memory(20_000_000));
    let refusal = report.write_to_memory().unwrap_err();
    assert!(
        refusal.kind() == ErrorKind::Memory && refusal.to_string().contains("memory budget of 20"),
        "{refusal}"
    );
}
