"""A function is audited in the user's own process, beside their threads, streams and signals."""

import signal
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from inarow import Rules, audit

TINY = Rules(1, 2, 2)
"""X is asked about one position."""


def audit_as_x(bot, **options):
    return audit(bot, TINY, style="flat", side="x", **options).sides["X"]


@pytest.fixture(params=["main thread", "main thread without a timer", "another thread"])
def run(request, monkeypatch):
    """Calls a function, under each of the clocks."""
    if request.param == "main thread without a timer":
        monkeypatch.delattr(signal, "setitimer", raising=False)
    with ThreadPoolExecutor(1) as pool:
        in_pool = request.param == "another thread"
        yield (lambda work: pool.submit(work).result()) if in_pool else (lambda work: work())


def spins(board):
    while True:
        len(board)


def naps(board):
    while True:
        time.sleep(0.01)


def swallows_one_stop(board):
    try:
        naps(board)
    except BaseException:
        naps(board)


@pytest.mark.parametrize("bot", [spins, naps, swallows_one_stop])
def test_a_function_times_out_at_its_own_line(run, bot):
    before = signal.getsignal(signal.SIGINT), sys.stdin, sys.stdout, sys.stderr
    mistake = run(lambda: audit_as_x(bot, timeout=0.05)).examples["timeout"]
    assert mistake.detail.startswith("it gave no answer in time\ntest_audit_functions.py, line ")
    assert (signal.getsignal(signal.SIGINT), sys.stdin, sys.stdout, sys.stderr) == before


def test_a_long_sleep_is_cut_short_in_the_main_thread():
    woke = []
    side = audit_as_x(lambda board: woke.append(time.sleep(20)), timeout=0.05)
    assert (side.faults["timeout"], woke) == (1, [])


def test_a_function_stays_in_its_callers_thread(run):
    def work():
        with closing(sqlite3.connect(":memory:")) as book:
            return audit_as_x(lambda board: book.execute("select 0").fetchone()[0])

    assert run(work).verdict == "perfect"


def test_ctrl_c_is_not_taken_for_a_timeout(monkeypatch):
    monkeypatch.delattr(signal, "setitimer", raising=False)
    with pytest.raises(KeyboardInterrupt):
        audit_as_x(lambda board: signal.raise_signal(signal.SIGINT))


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_audits_in_threads_hide_only_their_bots_prints(capsys, order):
    before = sys.stdin, sys.stdout, sys.stderr
    inside, may_answer = threading.Semaphore(0), [threading.Event(), threading.Event()]

    def bot_for(gate):
        def bot(board):
            inside.release()
            gate.wait(30)
            print("bot", input("bot"))
            print("bot", file=sys.stderr)
            return 0

        return bot

    with ThreadPoolExecutor(2) as pool:
        audits = []
        for gate in may_answer:
            audits.append(pool.submit(audit_as_x, bot_for(gate)))
            assert inside.acquire(timeout=30)
        kept = sys.stdout  # as a logging handler would
        for index in order:
            print("during")
            may_answer[index].set()
            assert audits[index].result().verdict == "perfect"
    print("after", file=kept)
    assert (sys.stdin, sys.stdout, sys.stderr) == before
    assert capsys.readouterr() == ("during\nduring\nafter\n", "")


def test_a_bot_cannot_close_or_replace_the_streams(capsys):
    def bot(board):
        sys.stdout.close()
        sys.stderr = None
        return 0

    assert audit_as_x(bot).verdict == "perfect"
    print("out")
    print("err", file=sys.stderr)
    assert capsys.readouterr() == ("out\n", "err\n")


def test_every_kind_of_bot_without_the_calls_that_windows_lacks(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("def move(board):\n    while True: pass\n")
    code = f"""
import os, signal, sys
for module, names in (os, ["killpg"]), (signal, ["SIGHUP", "SIGALRM", "setitimer"]):
    for name in names:
        vars(module).pop(name, None)
sys.path.insert(0, {str(tmp_path)!r})
from bot import move
from inarow import Rules, audit
from inarow.cli.main import main
found = audit(move, Rules(1, 2, 2), style="flat", side="x", timeout=0.05)
print(found.faults["timeout"])
program = f'"{{sys.executable}}" -ISc "while True: pass"'
options = "--size 1x2 -k 2 --style flat --side x --timeout 0.05 --csv".split()
sys.exit(main(["audit", {f"{bot}:move"!r}, "--program", program, *options]))
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    function, _header, *rows = ran.stdout.splitlines()
    assert (ran.returncode, "Traceback" in ran.stderr, function) == (1, False, "1")
    assert [",broken,yes,1,0,1,0," in row for row in rows] == [True, True]
