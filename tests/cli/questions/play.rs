use super::assert_has;
use crate::harness::Workdir;

fn play(arguments: &str, lines: &str) -> String {
    Workdir::new().pipe(&format!("play {arguments}"), lines).answer()
}

/// What the coach said to the last line.
fn last_reply(lines: &str) -> String {
    let transcript = play("--pegs 1,7,8,10,13", lines);
    transcript.rsplit_once("\n> ").unwrap().1.split_once('\n').unwrap().1.to_owned()
}

#[test]
fn the_winning_line_wins_with_no_warning() {
    let transcript = play("--pegs 1,7,8,10,13", "\u{feff}7>9\r\n\r\n13 to 6\r\n10>3 1>6");
    assert_has(&transcript, "Winning jumps: 7>9\nLosing jumps: 13>4\n");
    assert!(
        transcript.ends_with("You win, with one peg.\n") && !transcript.contains("Warning"),
        "{transcript}"
    );
}

#[test]
fn warns_once_at_the_jump_that_throws_the_win_away() {
    assert_has(&last_reply("13>4\n"), "Warning: 13>4 throws the win away.");
    let transcript = play("--pegs 1,7,8,10,13", "13>4 7>2 1>4\nhint\n");
    assert_eq!(transcript.matches("Warning").count(), 1);
    assert_has(&transcript, "Game over: no peg can jump, with 2 pegs left.");
    assert_has(&transcript, "Undo 3 jumps to get the win back.");
}

#[test]
fn an_illegal_line_is_refused_whole() {
    assert_eq!(last_reply("7>2\n"), "Refused: 7>2 cannot be played: hole 4 has no peg to jump over.\n");
    assert_eq!(last_reply("7>9 7>9\nhistory\n"), "No jump has been played.\n");
    assert_has(&last_reply("resign\n"), "There is no such command.");
}

#[test]
fn undo_redo_and_restart_move_through_the_history() {
    assert_eq!(last_reply("7>9\nHINT\n"), "Try 13>6.\n");
    assert_eq!(last_reply("7>9 13>6\nundo\nhistory\n"), "1 jump in 1 move: 7>9\n");
    assert_eq!(last_reply("7>9 13>6\nrestart\nredo\nredo\nhistory\n"), "2 jumps in 2 moves: 7>9 13>6\n");
    assert_eq!(last_reply("7>9\nundo\n13>4\nredo\n"), "There is nothing to redo.\n");
    assert_eq!(last_reply("undo\n"), "No jump has been played.\n");
    assert_eq!(last_reply("quit\n7>9\n"), "");
    assert_has(&play("--moves '4>1 6>4'", "undo\nhistory\n"), "1 jump in 1 move: 4>1\n");
}

#[test]
fn a_finish_changes_what_wins() {
    let transcript = play("--pegs 2,4 --finish 1", "2>7\n");
    assert_has(&transcript, "Winning jumps: 4>1\nLosing jumps: 2>7\n");
    assert_has(&transcript, "the last peg is in another hole");
}

#[test]
fn a_game_goes_on_below_the_pegs_to_leave() {
    let transcript = play("--pegs 1,7,8,10,13 --leave 3", "7>9 13>6\n10>3 1>6\n");
    assert_has(&transcript, "Winning jumps: 6>15 10>3\n");
    assert_eq!(transcript.matches("You win, with at most 3 pegs.").count(), 1);
}

#[test]
fn a_game_ends_at_its_position_though_a_jump_is_legal() {
    let goal = "--pegs 1,7,8,10,13 --to x/../.../..xx/..x..";
    let transcript = play(goal, "7>9\n13>6\nhistory\n");
    assert_has(&transcript, "You win, with pegs only in holes 1, 9, 10 and 13.");
    assert_has(&transcript, "The game is won, and over, as soon as it has");
    assert!(transcript.ends_with("1 jump in 1 move: 7>9\n"), "{transcript}");
    assert_has(&play(goal, "7>9 13>6\n"), "Leave out the jumps after that.");
}

#[test]
fn the_start_to_finish_in_is_the_one_before_the_moves() {
    let moves = "4>1 6>4 1>6 7>2 10>3 12>5 14>12 11>13 13>6 3>10 15>6 6>4";
    let transcript = play(&format!("--start 1 --finish start --moves '{moves}'"), "4>1\n");
    assert_has(&transcript, "Winning jumps: 4>1\nLosing jumps: 2>7\n");
    assert_has(&transcript, "You win, with one peg in hole 1.");
}

#[test]
fn reads_jumps_that_were_saved_as_utf_16() {
    let (position, lines) = ("--pegs 1,7,8,10,13", "7>9\r\n13>6\r\nhint\r\n");
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{feff}{lines}").encode_utf16().flat_map(bytes_of).collect();
        assert_eq!(Workdir::new().pipe(&format!("play {position}"), bytes).answer(), play(position, lines));
    }
}

#[test]
fn coaches_on_a_board_too_large_to_count() {
    assert_has(&play("--board triangle10 --start 2", "hint\n"), "Winning jumps: 7>2 9>2\n");
    assert_has(&play("--board diamond41 --start 13 --memory 1MB", "hint\n"), "is not ruled out");
}

#[test]
fn csv_is_the_record_of_the_game() {
    let run = Workdir::new().pipe("play --pegs 1,7,8,10,13 --format csv", "13>4\n");
    assert_eq!(
        run.stdout,
        "step,jump,pegs,position,winnable\n0,,5,x/../.../xx.x/..x..,true\n1,13>4,4,x/../x../x..x/.....,false\n"
    );
    run.fails(0, "Warning");
}

#[test]
fn binary_input_is_refused() {
    Workdir::new().pipe("play", vec![0; 20_000]).fails(2, "not plain text");
}

#[cfg(target_os = "linux")]
#[test]
fn lines_sent_at_once_to_a_terminal_are_all_played_and_no_prompt_lands_in_the_answer() {
    use std::fs::File;
    use std::io::{Read, Write};

    use rustix::pty::{self, OpenptFlags};

    for (kind, is_redirected) in [("xterm", false), ("xterm", true), ("dumb", true)] {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let mut terminal = File::from(pty::openpt(flags).unwrap());
        pty::unlockpt(&terminal).unwrap();
        let folder = Workdir::new();
        let mut command = folder.command("play --format csv --quiet");
        command.env("TERM", kind).stdin(pty::ioctl_tiocgptpeer(&terminal, flags).unwrap());
        if !is_redirected {
            command.stdout(pty::ioctl_tiocgptpeer(&terminal, flags).unwrap());
        }
        let child = command.spawn().unwrap();
        drop(command);
        let mut shown = Vec::new();
        // The editor must be waiting at its prompt, or the terminal itself would split the lines.
        while !is_redirected && !shown.ends_with(b"> ") {
            shown.push(0);
            terminal.read_exact(shown.last_chunk_mut::<1>().unwrap()).unwrap();
        }
        terminal.write_all(b"4>1\r6>4\r1>6\rquit\r").unwrap();
        // A terminal ends with an error once the program has gone.
        let _ = terminal.read_to_end(&mut shown);
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(0));
        let record = folder.pipe("play --format csv --quiet", "4>1 6>4 1>6").answer();
        if is_redirected {
            assert_eq!(String::from_utf8(ended.stdout).unwrap(), record);
        } else {
            assert_has(&String::from_utf8_lossy(&shown).replace('\r', ""), &record);
        }
    }
}
