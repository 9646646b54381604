// NIST's signature interface, on a scheme whose signature is its one-byte key.

#include <cstring>

using length = unsigned long long;

extern "C" {

int randombytes(unsigned char* out, length count);

int toy_crypto_sign_keypair(unsigned char* pk, unsigned char* sk) {
  randombytes(sk, 1);
  *pk = *sk;
  return 0;
}

int toy_crypto_sign(unsigned char* sm, length* smlen, const unsigned char* m, length mlen,
                    const unsigned char* sk) {
  std::memmove(sm + 1, m, mlen);
  *sm = *sk;
  *smlen = mlen + 1;
  return 0;
}

int toy_crypto_sign_open(unsigned char* m, length* mlen, const unsigned char* sm, length smlen,
                         const unsigned char* pk) {
  if (smlen == 0 || *sm != *pk) return -1;
  std::memmove(m, sm + 1, *mlen = smlen - 1);
  return 0;
}
}
