"""What the two package checks share: running commands, and running checks side by side."""

import os
import shlex
import subprocess
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
JOBS = int(os.environ.get("JOBS", os.cpu_count() or 1))

Check = Callable[[], object]


class Failure(Exception):
    """A check did not hold."""


def expect(condition: bool, message: str) -> None:
    if not condition:
        raise Failure(message)


def run(
    *command: str | Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
) -> str:
    """The output of a command that must succeed, and then its messages."""
    words = [str(word) for word in command]
    environment = {**os.environ, **(env or {})}
    result = subprocess.run(
        words, cwd=cwd, env=environment, input=stdin, capture_output=True, text=True, check=False
    )
    output = result.stdout + result.stderr
    expect(result.returncode == 0, f"{shlex.join(words)}\n{output}")
    return output


def failure_of(check: Check) -> str:
    """Why it fails, or nothing."""
    try:
        check()
    except Failure as failure:
        return str(failure)
    return ""


def expect_failure(check: Check, symptom: str) -> None:
    failure = failure_of(check)
    expect(symptom in failure, f"it should fail with '{symptom}', but: {failure or 'it passes'}")


def run_checks(checks: Mapping[str, Check]) -> int:
    """The number that fail. They start in order, so the slow ones should come first."""

    def fails(name: str) -> bool:
        start = time.monotonic()
        failure = failure_of(checks[name])
        verdict = f"{'FAILED' if failure else 'ok'} {time.monotonic() - start:5.1f} s  {name}"
        print(f"{verdict}\n{failure}".rstrip(), flush=True)
        return bool(failure)

    with ThreadPoolExecutor(JOBS) as pool:
        return sum(pool.map(fails, checks))
