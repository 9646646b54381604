#!/usr/bin/env python3
"""Three examples against OpenSSL and published values: schemes_test.py ECDSA RSA PAIRING"""

import hashlib
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ECDSA, RSA, PAIRING = sys.argv[1:4]
DIGEST = hashlib.sha256(b"sample").hexdigest()
P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
EC_KEY_TYPE = bytes.fromhex("301306072a8648ce3d020106082a8648ce3d030107")
RSA_KEY_TYPE = bytes.fromhex("300d06092a864886f70d0101010500")


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False)


def der(tag, body):
    size = bytes([len(body)]) if len(body) < 128 else b"\x82" + len(body).to_bytes(2, "big")
    return bytes([tag]) + size + body


def der_integers(*numbers):
    return der(0x30, b"".join(der(2, n.to_bytes(n.bit_length() // 8 + 1, "big")) for n in numbers))


class WithOpenssl(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.message = self.file("message", b"sample")

    def file(self, name, content=b""):
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def openssl(self, *arguments):
        return subprocess.run(["openssl", *arguments], capture_output=True, check=True).stdout

    def accepts(self, key_type, key, signature):
        public = self.file("public", der(0x30, key_type + der(3, b"\0" + key)))
        signed = self.file("signature", signature)
        options = ["-keyform", "DER", "-verify", public, "-signature", signed]
        return run("openssl", "dgst", "-sha256", *options, self.message).returncode == 0


class Ecdsa(WithOpenssl):
    # RFC 6979, section A.2.5.
    X = 0x60FED4BA255A9D31C961EB74C6356D68C049B8923B61FA6CE669622E60F29FB6
    Y = 0x7903FE1008B8BC99A41AE9E95628BC64F2F1B20C2D7E9F5177A3C294D4462299
    R = 0xEFD48B2AACB6A8FD1140DD9CD45E81D69D2C877B56AAF991C34D0EA84EAF3716
    S = 0xF7CB1C942D657C41D436C7A1B6E29F65F3E900DBB9AFF4064DC4AB2F843ACDA8

    def status(self, *numbers, digest=DIGEST):
        return run(ECDSA, "verify", digest, *(f"{n:x}" for n in numbers)).returncode

    def test_published_signature(self):
        x, y, r, s = self.X, self.Y, self.R, self.S
        self.assertEqual(self.status(x, y, r, s), 0)
        self.assertEqual(self.status(x, y, r, s, digest="1"), 1)
        for wrong in (x, y ^ 1, r, s), (x, y, r ^ 1, s), (x, y, 0, 0), (x, y, r, P256_ORDER):
            self.assertEqual(self.status(*wrong), 1)

    def test_openssl_verifies_ours(self):
        for _ in range(5):
            x, y, r, s = (int(word, 16) for word in run(ECDSA, "sign", DIGEST).stdout.split())
            key = b"\4" + x.to_bytes(32, "big") + y.to_bytes(32, "big")
            self.assertTrue(self.accepts(EC_KEY_TYPE, key, der_integers(r, s)))
        self.assertFalse(self.accepts(EC_KEY_TYPE, key, der_integers(r, s ^ 1)))

    def test_we_verify_openssl(self):
        key = self.file("key", self.openssl("ecparam", "-name", "prime256v1", "-genkey", "-noout"))
        point = self.openssl("pkey", "-in", key, "-pubout", "-outform", "DER")[-64:]
        signature = self.openssl("dgst", "-sha256", "-sign", key, self.message)
        end = 4 + signature[3]
        parts = point[:32], point[32:], signature[4:end], signature[end + 2 :]
        self.assertEqual(self.status(*(int.from_bytes(part, "big") for part in parts)), 0)

    def test_bad_arguments(self):
        for arguments, cause in {"": "usage", "sign": "usage", "sign 12z": "position"}.items():
            result = run(ECDSA, *arguments.split())
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(cause, result.stderr)


class Rsa(WithOpenssl):
    def test_openssl_verifies_ours(self):
        n, signature = (int(word, 16) for word in run(RSA, DIGEST).stdout.split())
        self.assertEqual(n.bit_length(), 2048)
        key = der_integers(n, 65537)
        self.assertTrue(self.accepts(RSA_KEY_TYPE, key, signature.to_bytes(256, "big")))
        self.assertFalse(self.accepts(RSA_KEY_TYPE, key, (signature ^ 1).to_bytes(256, "big")))


class Pairing(unittest.TestCase):
    def test_published_value(self):
        """e_0 and e_7 of draft-irtf-cfrg-pairing-friendly-curves-11, Appendix B."""
        result = run(PAIRING)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        value = re.findall(r"\w+", result.stdout.splitlines()[0])
        self.assertEqual(len(value), 12)
        self.assertEqual(
            value[0],
            "11619b45f61edfe3b47a15fac19442526ff489dcda25e591"
            "21d9931438907dfd448299a87dde3a649bdba96e84d54558",
        )
        self.assertEqual(
            value[7],
            "8890726743a1f94a8193a166800b7787744a8ad8e2f9365"
            "db76863e894b7a11d83f90d873567e9d645ccf725b32d26f",
        )


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
