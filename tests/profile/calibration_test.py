#!/usr/bin/env python3
"""Tests the profiler on operations whose answers are known: calibration_test.py BUILD_DIR"""

import csv
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

REPORT = Path(__file__).resolve().parents[2] / "benchmarks/profile/report.py"
BUILD = Path(sys.argv.pop()).resolve()
KNOWN = ["--plugin", str(BUILD / "known.so")]
TOY = ["--library", str(BUILD / "toy_scheme.so")]


def table(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


class Profiler(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def command(self, *flags, out="out"):
        return [BUILD / "bare_profile", "--seconds=0.02", "--out", self.folder / out, *flags]

    def profile(self, *flags, out="out"):
        subprocess.run(self.command(*flags, out=out), check=True, stdout=subprocess.DEVNULL)
        return table(self.folder / out / "summary.csv")

    def by_contestant(self, *flags, out="out"):
        return {row["contestant"]: row for row in self.profile(*flags, out=out)}

    def refuses(self, words, *flags):
        result = subprocess.run(self.command(*flags), capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 2)
        self.assertIn(words, result.stderr)

    def report(self, *arguments):
        subprocess.run(
            [sys.executable, REPORT, self.folder / "out", *arguments],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        return (self.folder / "out/report.html").read_text(encoding="utf-8")

    def test_stack_is_read_to_256_bytes_and_the_run_outlives_overflows(self):
        rows = self.by_contestant(*KNOWN, "--filter", "STACK")
        for depth in 1000, 40000:
            self.assertAlmostEqual(int(rows[str(depth)]["stack_bytes"]), depth, delta=256)
        findings = [rows[name]["finding"] for name in ("too much", "a leap", "a crash")]
        self.assertEqual(findings, ["stack overflow", "stack overflow", "crashed"])
        rows = self.by_contestant(*KNOWN, "--filter=stack", "--stack-limit=39000", out="low")
        self.assertEqual(
            [rows[name]["finding"] for name in ("1000", "40000")], ["", "stack overflow"]
        )

    def test_a_crash_on_a_later_input_costs_one_contestant(self):
        rows = self.profile(*KNOWN, "--filter=late")
        self.assertEqual(
            [(row["finding"], bool(row["median"])) for row in rows],
            [("crashed", False), ("", True), ("crashed", False)],
        )

    def test_a_hang_can_be_interrupted(self):
        with subprocess.Popen(
            self.command(*KNOWN, "--filter=hang"), stdout=subprocess.DEVNULL
        ) as run:
            self.assertRaises(subprocess.TimeoutExpired, run.wait, 1)
            run.terminate()
            self.assertEqual(run.wait(20), 130)

    def test_threads_are_timed_only_by_a_clock_that_sees_them(self):
        flags = [*KNOWN, "--filter=threads"]
        self.assertEqual(list(self.by_contestant(*flags, "--clock=timer")), ["one", "many"])
        try:
            rows = self.by_contestant(*flags, "--clock=task-clock", out="task")
        except subprocess.CalledProcessError:
            self.skipTest("the kernel grants no task clock")
        self.assertEqual(list(rows), ["one"])

    def test_heap_and_resident_memory(self):
        (row,) = self.profile(*KNOWN, "--filter=heap")
        self.assertAlmostEqual(int(row["heap_bytes"]), 3e6, delta=8192)
        self.assertAlmostEqual(int(row["resident_bytes"]), 3e6, delta=6e5)

    def test_a_planted_leak_is_caught_and_nothing_passes(self):
        rows = self.by_contestant(*KNOWN, "--filter=leak", "--seconds=0.1")
        self.assertEqual(rows["planted"]["finding"], "leak")
        nothing = [rows["nothing"][name] for name in ("finding", "stack_bytes", "heap_bytes")]
        self.assertEqual(nothing, ["no leak found", "0", "0"])
        self.assertGreaterEqual(int(rows["nothing"]["leak_samples"]), 256)

    def test_the_summary_is_of_the_samples(self):
        (row,) = self.profile(*KNOWN, "--filter=heap")
        ticks = sorted(float(sample["ticks"]) for sample in table(self.folder / "out/latency.csv"))
        self.assertAlmostEqual(float(row["minimum"]), ticks[0], delta=1)
        self.assertAlmostEqual(
            float(row["median"]), (ticks[len(ticks) // 2] + ticks[~(len(ticks) // 2)]) / 2, delta=1
        )

    def test_a_seed_is_whole_hexadecimal_and_drives_the_inputs(self):
        seeds = ["0557cd43", "0X557CD43", "557"]
        depths = [
            self.profile(*KNOWN, "--filter=seeded", "--seed", seed, out=seed)[0]["stack_bytes"]
            for seed in seeds
        ]
        self.assertEqual(depths[0], depths[1])
        self.assertNotEqual(depths[0], depths[2])
        facts = {row["fact"]: row["value"] for row in table(self.folder / "0557cd43/run.csv")}
        self.assertEqual(facts["seed"], "0x557cd43")
        self.assertTrue(
            all(facts[name] for name in ("CPU", "compiler", "flags", "commit", "clock"))
        )
        for seed in "", "0x", "12g", "-1", " 1", "1" * 17:
            self.refuses("--seed takes", *KNOWN, "--seed", seed)

    def test_bad_options_are_refused_and_destroy_nothing(self):
        self.refuses("no operation matches", *KNOWN, "--filter=absent")
        self.refuses("no option", "--sed=1")
        self.refuses("needs a value", "--filter")
        self.refuses("--seconds takes", "--seconds=nan")
        self.refuses("grants no clock", *KNOWN, "--clock=sundial")
        self.refuses("must follow a --library", "--as=x")
        self.refuses("see --prefix", *TOY)
        self.refuses("no function to open", *TOY, "--prefix=toy_", "--open=typo")
        self.refuses("needs --records", *TOY, "--open=toy_crypto_sign_open")
        self.refuses("does not define add_subjects", "--plugin", TOY[1])
        self.assertFalse((self.folder / "out").exists())
        before = self.profile(*KNOWN, "--filter=heap")
        self.refuses("already has", *KNOWN)
        self.assertEqual(table(self.folder / "out/summary.csv"), before)

    def test_a_library_joins_with_what_it_has(self):
        rows = self.profile(*TOY, "--prefix=toy_", "--as=toy")
        self.assertEqual(
            [(row["operation"], row["finding"]) for row in rows],
            [(f"toy {name}", "") for name in ("keypair", "sign", "verify")],
        )
        for key, finding in ("07", ""), ("08", "crashed"):
            records = self.folder / f"{key}.rsp"
            records.write_text(f"pk = {key}\nsm = 0761\n", encoding="utf-8")
            (row,) = self.profile(
                *TOY, "--open=toy_crypto_sign_open", "--records", records, out=key
            )
            self.assertEqual(row["finding"], finding)

    def test_an_interrupted_run_keeps_what_it_has(self):
        command = self.command(*KNOWN, "--filter=heap", "--filter=leak", "--seconds=0.5")
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as run:
            assert run.stdout
            next(line for line in run.stdout if "3000000" in line)
            run.send_signal(signal.SIGINT)
            self.assertEqual(run.wait(), 130)
        self.assertEqual(
            [row["operation"] for row in table(self.folder / "out/summary.csv")], ["heap"]
        )
        self.assertIn("3000000", self.report())

    def test_a_resaved_run_reads_alike(self):
        self.profile(*KNOWN, "--filter=leak")
        page = self.report()
        summary = self.folder / "out/summary.csv"
        titles, *rows = summary.read_text(encoding="utf-8").splitlines()
        summary.write_bytes("\r\n \r\n".join(["\ufeff" + titles.upper(), *rows]).encode())
        self.assertEqual(self.report(), page)

    def test_names_stay_text(self):
        for out in "out", "other":
            (row,) = self.profile(*KNOWN, "--filter=1+1", out=out)
        self.assertEqual(
            (row["operation"], row["contestant"]), ("'=1+1 <b>$x^$", '\'@a,"b"\n</table><script>')
        )
        page = self.report("--against", self.folder / "other")
        self.assertIn("<td>=1+1 &lt;b&gt;$x^$</td>", page)
        self.assertIn("Against another run", page)
        for foreign in "<script", "<b>", 'src="http':
            self.assertNotIn(foreign, page)


if __name__ == "__main__":
    unittest.main()
