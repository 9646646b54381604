#!/usr/bin/env python3
"""Checks that no test passes by running nothing: runner_test.py UNIT_TESTS"""

import os
import subprocess
import sys
import unittest

PASSED, FAILED, SKIPPED = 0, 1, 77  # as Meson reads them


def run(selection: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.argv[1], "--order", "decl", selection],
        env={**os.environ, "CROSSWISE_VECTORS": ""},
        capture_output=True,
        text=True,
        check=False,
    )


class Runner(unittest.TestCase):
    def test_statuses(self) -> None:
        for selection, status in {
            "planted pass": PASSED,
            "planted failures": FAILED,
            "planted skip,planted failures": FAILED,
            "planted silence": FAILED,
            "[no such tag]": FAILED,
            "planted pass,[no such tag]": FAILED,
        }.items():
            self.assertEqual(run(selection).returncode, status, selection)

    def test_a_skip_is_shown_and_ends_only_its_case(self) -> None:
        result = run("planted skip,planted pass")
        self.assertEqual(result.returncode, SKIPPED)
        self.assertIn('SKIPPED "planted skip": a planted reason', result.stdout)
        self.assertIn("the later case ran", result.stdout)

    def test_each_case_that_lacks_its_known_answers_is_skipped(self) -> None:
        for selection, cases in ("[vectors]", 6), ("[sqisign]", 6), ("[published_signing]", 1):
            result = run(selection)
            self.assertEqual((result.returncode, result.stdout.count("SKIPPED")), (SKIPPED, cases))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
