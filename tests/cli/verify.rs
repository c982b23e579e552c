use crate::harness::{Run, Workdir, run};

#[test]
fn the_triangles_pass_every_check_and_name_the_sources() {
    for (board, summary) in
        [("triangle4", "11 passed"), ("triangle5", "28 passed"), ("triangle6", "13 passed")]
    {
        let answer = run(&format!("verify --board {board}")).answer();
        assert!(answer.ends_with(&format!("{summary}, 0 failed, 0 skipped.\n")), "{answer}");
        assert!(answer.contains("Against OEIS A130516"), "{answer}");
    }
}

#[test]
fn published_figures_go_by_the_rules_and_not_the_name() {
    let dir = Workdir::new();
    let drawing = "lattice: triangular\no\noo\nooo\noooo\nooooo\n";
    dir.write("mine.txt", drawing);
    dir.write("triangle5.txt", format!("remove-jump: 1 2 4\n{drawing}"));
    assert!(dir.run("verify --board mine.txt").answer().contains("Bill Butler"));
    let checks = dir.run("verify --board triangle5.txt --format json").json();
    assert_eq!(checks.as_array().unwrap().len(), 8);
    assert!(
        checks
            .as_array()
            .unwrap()
            .iter()
            .all(|check| check["status"] == "passed" && check["source"].is_null())
    );
}

#[test]
fn says_what_it_skipped_and_why() {
    let answer = run("verify --board triangle6 --memory 2MB").answer();
    assert!(
        answer.contains("skipped the engines dfs and sweep agree") && answer.contains("raise --memory"),
        "{answer}"
    );
    run("verify --board triangle9 --memory 1").fails(2, "no check could be run");
}

#[test]
fn a_board_too_large_to_count_gets_the_cheap_checks() {
    let Run { status, stdout: answer, stderr } = run("verify --board french --memory 100MB");
    assert!(status == Some(0) && stderr.starts_with("warning: these checks can take a while"), "{stderr}");
    assert!(
        answer.contains("passed  late in random games, the counts up and down agree: 37 positions"),
        "{answer}"
    );
    assert!(answer.contains("passed  starts that can be won: 16"), "{answer}");
    assert!(answer.contains("Against github.com/jajir/peg-solitaire"), "{answer}");
    assert!(
        answer.contains("passed  folded positions after 0 to 9 jumps from start 19: 10 values"),
        "{answer}"
    );
    assert!(answer.contains("skipped folded positions after each jump from start 19"), "{answer}");
    assert!(answer.contains("skipped games from start 19"), "{answer}");
    assert!(answer.contains("skipped probabilities sum to 1: as above"), "{answer}");
    assert!(answer.contains("with report --wins") && !answer.contains("with --wins"), "{answer}");
}
