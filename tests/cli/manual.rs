use crate::harness::{Workdir, run};

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}")).answer().contains("dead-ends"), "{shell}");
    }
}

#[test]
fn there_is_a_manual_page_for_each_command() {
    let dir = Workdir::new();
    assert!(dir.run("man").answer().contains(".TH pegcount 1"));
    dir.run("man --out man1 --quiet").answer();
    assert!(dir.read("man1/pegcount-report.1").contains(r"\-\-dead\-ends"));
}
