"""Adds the deferred tests to a Meson build folder, and runs them.

The arguments are the folder and Meson's MESONINTROSPECT command. The folder keeps its compiler and
options, and from then on `meson test` sees each test by name.
"""

import shlex
import subprocess
import sys


def main(build: str, introspect: str) -> int:
    meson = shlex.split(introspect)[:-1]
    configured = subprocess.call([*meson, "configure", build, "-Ddefer_tests=false"])
    if configured != 0:
        return configured
    # The outer run still writes to the usual log.
    return subprocess.call([*meson, "test", "-C", build, "--print-errorlogs", "--logbase=deferred"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
