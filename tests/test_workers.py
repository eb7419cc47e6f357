"""Workers are forked only where that is safe. Either kind gives the same results."""

import subprocess
import sys

import pytest

SCRIPT = """
import os, sys, threading
from drill.workers import shared_map

def work(number):
    return number**2, __name__

if __name__ == "__main__":
    os.cpu_count = lambda: 2
    if sys.argv[1] == "threaded":
        threading.Thread(target=threading.Event().wait, daemon=True).start()
    with shared_map(1000) as shared:
        squares, modules = zip(*shared(work, range(5)))
    print(*squares, *set(modules))
"""


@pytest.mark.parametrize("program", ["alone", "threaded"])
def test_a_program_with_another_thread_is_never_forked(tmp_path, program):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    printed = subprocess.check_output([sys.executable, script, program], text=True, timeout=60)
    is_forked = program == "alone" and sys.platform == "linux"
    assert printed.strip() == "0 1 4 9 16 " + ("__main__" if is_forked else "__mp_main__")
