// An X25519 key exchange.

#include <unistd.h>

#include <sys/random.h>
#include <crosswise/rfc7748.hpp>
#include <cstdio>

namespace cw = crosswise;

namespace {

using key = std::array<std::uint8_t, 32>;

void print(const char* name, const key& bytes) {
  std::printf("%-14s", name);
  for (const std::uint8_t byte : bytes) std::printf("%02x", byte);
  std::printf("\n");
}

}  // namespace

int main() {
  key client;
  key server;
  if (getentropy(client.data(), client.size()) != 0 ||
      getentropy(server.data(), server.size()) != 0) {
    std::perror("exchange: no random bytes");
    return 1;
  }
  const key client_public = cw::x25519_public_key(client);
  const key server_public = cw::x25519_public_key(server);
  print("client sends", client_public);
  print("server sends", server_public);

  // Empty if the other side sent a point of small order. A protocol would hash these into keys.
  const std::optional<key> at_client = cw::x25519_checked(client, server_public);
  const std::optional<key> at_server = cw::x25519_checked(server, client_public);
  cw::wipe(client);
  cw::wipe(server);
  if (!at_client || at_client != at_server) return 1;
  print("both have", *at_client);
  return 0;
}
