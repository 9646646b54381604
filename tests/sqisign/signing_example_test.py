#!/usr/bin/env python3
"""Makes keys, signs and verifies with the example: signing_example_test.py PROGRAM"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = {
    "round3-1": (83, 270, 200),
    "round3-3": (129, 417, 306),
    "round3-5": (169, 549, 406),
    "round2-1": (65, 353, 148),
    "round2-3": (97, 529, 224),
    "round2-5": (129, 701, 292),
}


def main(program):
    def expect(status, text, command, **options):
        result = subprocess.run(
            [program, *command.split()], capture_output=True, check=False, timeout=120, **options
        )
        output = (result.stdout + result.stderr).decode()
        assert result.returncode == status and text in output, (command, result.returncode, output)

    Path("message").write_bytes(b"a message\r\n\0")
    Path("empty").touch()
    os.umask(0)
    for scheme, sizes in SIZES.items():
        names = [f"{scheme}.{kind}" for kind in ("pub", "key", "sig")]
        public, secret, signature = names
        expect(0, "", f"keygen {scheme} {public} {secret}")
        expect(0, "", f"sign {scheme} {secret} message {signature}")
        expect(0, "is valid", f"verify {scheme} {public} message {signature}")
        expect(1, "does not match", f"verify {scheme} {public} empty {signature}")
        assert tuple(Path(name).stat().st_size for name in names) == sizes
        assert Path(secret).stat().st_mode & 0o777 == 0o600

    key = Path("round3-1.key").read_bytes()
    Path("text.key").write_text(key.hex().upper() + "\r\n", encoding="utf-8")
    Path("damaged.key").write_bytes(key[:-40] + bytes([key[-40] ^ 4]) + key[-39:])
    Path("link").symlink_to("nowhere")
    before = {path: path.is_symlink() or path.read_bytes() for path in Path().iterdir()}
    expect(2, "cannot create round3-1.key: File exists", "keygen round3-1 new round3-1.key")
    expect(2, "File exists", "keygen round3-1 round3-1.pub new")
    expect(2, "File exists", "keygen round3-1 new new")
    expect(2, "File exists", "keygen round3-1 new link")
    expect(2, "File exists", "sign round3-1 round3-1.key message round3-1.key")
    expect(2, "must have 270 bytes", "sign round3-1 round3-1.pub message new")
    expect(2, "matrix does not belong", "sign round3-1 damaged.key message new")
    expect(2, "cannot open absent", "sign round3-1 round3-1.key absent new")
    expect(2, "cannot read .", "sign round3-1 round3-1.key . new")
    expect(2, "no scheme is named round4", "keygen round4 new other")
    expect(2, "usage", "keygen round3-1 new other third")
    assert before == {path: path.is_symlink() or path.read_bytes() for path in Path().iterdir()}

    expect(0, "", "sign ROUND3-1 text.key /dev/stdin piped.sig", input=Path("message").read_bytes())
    expect(0, "is valid", "verify round3-1 round3-1.pub message piped.sig")

    def limit_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (32 << 20, 32 << 20))

    with Path("long").open("wb") as file:
        file.truncate(80 << 20)
    expect(0, "", "sign round3-1 round3-1.key long long.sig", preexec_fn=limit_memory)
    expect(0, "is valid", "verify round3-1 round3-1.pub long long.sig", preexec_fn=limit_memory)


if __name__ == "__main__":
    given = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(given)
