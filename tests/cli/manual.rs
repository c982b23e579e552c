use crate::harness::{Workdir, run};

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}")).answer().contains("dead-ends"), "{shell}");
    }
}

#[test]
fn there_is_a_manual_page_for_each_command() {
    // The fields are the name, the section, the date and the source.
    let title = |name: &str| format!(".TH {name} 1 \"\" \"pegcount {}\"", env!("CARGO_PKG_VERSION"));
    let dir = Workdir::new();
    assert!(dir.run("man").answer().contains(&title("pegcount")));
    dir.run("man --out man1 --quiet").answer();
    assert!(dir.read("man1/pegcount-report.1").contains(&title("pegcount-report")));
    assert!(dir.read("man1/pegcount-report.1").contains(r"\-\-dead\-ends"));
}
