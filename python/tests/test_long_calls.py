"""Each call here would run for days, so a test ends only if Ctrl-C is answered."""

import signal
import subprocess
import sys

import pytest

SCRIPT = """
import os, signal, sys, threading, time
from cellwright import life, maze

def interrupt():
    # This runs only if the call has let go of the GIL.
    time.sleep(0.3)
    os.kill(os.getpid(), signal.SIGINT)

busy = life.Universe.random(0.25, seed=1, size=64, boundary="torus", rule="3D4..7/6..8")
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt).start()
try:
    {}
except KeyboardInterrupt:
    sys.exit(0 if busy.step().population > 0 else 1)
sys.exit(2)
"""


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
@pytest.mark.parametrize(
    "call",
    [
        "busy.step(10**15)",
        "life.run(busy.to_array(), busy.rule, 10**15)",
        "life.census(4555, 10**12)",
        "life.scan([4555], 10**12)",
        "busy.save('film.gif', steps=90_000)",
        "[maze.solve(maze.generate(6001, 'wilson')) for _ in range(10**6)]",
    ],
)
def test_a_long_call_frees_the_gil_and_answers_ctrl_c(call, tmp_path):
    subprocess.run([sys.executable, "-c", SCRIPT.format(call)], check=True, timeout=120)
    assert list(tmp_path.iterdir()) == []
