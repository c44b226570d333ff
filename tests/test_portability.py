"""Windows and macOS are not here to test on, so this looks for what would fail there. CI adds `mypy --platform`."""

import ast
import os
import subprocess
import sys
from pathlib import Path

from tests.regions.worlds import ROVERS, scene

ROOT = Path(__file__).parent.parent
POSIX_MODULES = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"}
POSIX_NAMES = {
    "os": "chown fchmod fork getuid killpg mkfifo nice sched_getaffinity setsid uname wait O_NONBLOCK O_NOFOLLOW",
    "signal": "alarm pause pthread_kill pthread_sigmask setitimer SIGALRM SIGCHLD SIGHUP SIGKILL SIGPIPE SIGUSR1",
    "mmap": "MAP_ANONYMOUS MAP_PRIVATE MAP_SHARED PROT_EXEC PROT_READ PROT_WRITE",
}


def unguarded(node):
    """Uses of what only POSIX has, other than under an `if` that asks for the platform or for the name."""
    if isinstance(node, ast.If | ast.IfExp) and any(
        word in ast.unparse(node.test) for word in ("sys.platform", "hasattr")
    ):
        return
    match node:
        case ast.Attribute(ast.Name(module), name) if name in POSIX_NAMES.get(module, "").split():
            yield f"{module}.{name}"
        case ast.Import(names):
            yield from POSIX_MODULES & {alias.name for alias in names}
        case ast.ImportFrom(module, names):
            only = POSIX_NAMES.get(module, "").split()
            yield from (f"{module}.{alias.name}" for alias in names if module in POSIX_MODULES or alias.name in only)
    for child in ast.iter_child_nodes(node):
        yield from unguarded(child)


def test_nothing_needs_a_call_that_only_posix_has():
    sample = "import fcntl\nfrom os import fork\nsignal.SIGHUP\nif sys.platform == 'linux': os.nice(1)"
    assert list(unguarded(ast.parse(sample))) == ["fcntl", "os.fork", "signal.SIGHUP"]
    sources = [*ROOT.glob("rulebots/**/*.py"), *ROOT.glob("scenes/**/*.py")]
    assert [(path, use) for path in sources for use in unguarded(ast.parse(path.read_bytes()))] == []


def test_a_run_needs_no_default_encoding_and_no_utf_8_terminal(tmp_path):
    (folder := tmp_path / "Zoë's game").mkdir()
    path = scene(folder, 'grid = 2\nmap = ["plains"]', ROVERS)
    path.write_bytes(path.read_bytes().replace(b"Blue", "青".encode()).replace(b"\n", b"\r\n"))
    strict = "-X", "warn_default_encoding", "-W", "always::EncodingWarning"
    command = [sys.executable, *strict, "-m", "rulebots", "run", path, "--no-compile", "--ticks", "3"]
    done = subprocess.run(
        [*command, "--save", "a.save", "--counts", "a.csv"],
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        encoding="cp1252",
    )
    assert (done.returncode, str(ROOT / "rulebots") in done.stderr) == (0, False), done.stderr
    assert "alive: 青" in (folder / "a.csv").read_text("utf-8")
