"""Long jobs: progress, Ctrl-C and other threads. The command, and forked processes."""

import io
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import pegcount

pty = pytest.importorskip("pty")
COMMAND = Path(sys.executable).with_name("pegcount")
# Each would run far longer than a test waits.
ENDLESS_SEARCH = "import pegcount; pegcount.solve('wiegleb45', start='centre', shortest=True, timeout=600)"
ENDLESS_COMMAND = [COMMAND, "solve", "--board", "english", "--start", "17", "--all", "--timeout", "600"]


def interrupted_at_first_output(arguments):
    """Presses Ctrl-C once a program has written to its terminal. Gives its exit status and that first output."""
    screen, terminal = pty.openpty()
    with subprocess.Popen(arguments, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        try:
            shown = os.read(screen, 1000).decode()
            process.send_signal(signal.SIGINT)
            return process.wait(timeout=20), shown
        finally:
            process.kill()
            os.close(screen)


def test_a_long_job_shows_progress_in_a_terminal_and_stops_on_ctrl_c():
    status, shown = interrupted_at_first_output([sys.executable, "-c", ENDLESS_SEARCH])
    assert shown.startswith("\r0:00:0")
    assert status == -signal.SIGINT


def test_the_command_stops_on_ctrl_c():
    assert interrupted_at_first_output(ENDLESS_COMMAND)[0] == -signal.SIGINT


def test_the_command_has_the_version_and_the_exit_statuses():
    version = subprocess.run([COMMAND, "--version"], capture_output=True, text=True, check=True)
    assert version.stdout == f"pegcount {pegcount.__version__}\n"
    statuses = [
        subprocess.run([COMMAND, "solve", "--finish", hole], check=False).returncode for hole in ["1", "5", "0"]
    ]
    assert statuses == [0, 1, 2]


def search_for_a_second(**options):
    with pytest.raises(TimeoutError):
        pegcount.solve("english", start=17, shortest=True, timeout=1, **options)


def test_other_threads_run_during_a_job_and_a_pipe_gets_no_progress(capsys):
    job, turns = threading.Thread(target=search_for_a_second), 0
    job.start()
    while job.is_alive():
        job.join(0.001)
        turns += 1
    # With the GIL held, this thread would get a turn or two.
    assert turns > 20
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("quiet", [False, True])
def test_a_notebook_shows_progress_and_erases_it(monkeypatch, quiet):
    stream = type("OutStream", (io.StringIO,), {"__module__": "ipykernel.iostream"})()
    monkeypatch.setattr(sys, "stdout", stream)
    search_for_a_second(quiet=quiet)
    assert ("searching" in stream.getvalue(), stream.getvalue().endswith("  \r")) == (not quiet, not quiet)


def test_a_forked_process_can_count():
    wins = pegcount.count().wins
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(pegcount.count).get(timeout=20).wins == wins
