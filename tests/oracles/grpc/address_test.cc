#include "querist/oracles/grpc/address.h"

#include <gmock/gmock.h>

#include "querist/logic/error.h"
#include "querist/oracles/grpc/security.h"

// Nothing here opens a connection.
namespace querist {
namespace {

TEST(Address, ReadsBackWhatItPrints) {
  for (const char* text :
       {"grpc://localhost:1", "grpcs://a.example:443,[::1]:65535", "unix:some where/a@b"}) {
    EXPECT_EQ(Address::parse(text).text(), text);
  }
  EXPECT_EQ(Address::parse("unix:///run/oracle").socket_path, "/run/oracle");
  EXPECT_EQ(Address::parse_for_listening("7700").text(), "grpc://127.0.0.1:7700");
  EXPECT_EQ(Address::parse_for_listening("[::1]:0").text(), "grpc://[::1]:0");
}

TEST(Address, RefusesWhatIsMalformed) {
  for (const char* text :
       {"localhost:1", "grpc://", "grpc://host", "grpc://host:0", "grpc://:1", "grpc://host:65536",
        "grpc://host:1,", "grpc://::1:1", "grpc://[::1]", "grpc://host:1/path", "unix:"}) {
    EXPECT_THROW(Address::parse(text), InputError) << text;
  }
  EXPECT_THROW(Address::parse("unix:" + std::string(kLongestSocketPath + 1, 'x')), InputError);
  EXPECT_THROW(Address::parse_for_listening("localhost:1,localhost:2"), InputError);
  EXPECT_THAT([] { Address::parse("grpc://me:hunter2@host:1"); },
              testing::ThrowsMessage<InputError>(testing::Not(testing::HasSubstr("hunter2"))));
}

TEST(Address, GivesGrpcAListInOneFamily) {
  const auto target = [](const char* text) { return Address::parse(text).grpc_target(); };
  EXPECT_EQ(target("grpc://localhost:1"), "dns:///localhost:1");
  EXPECT_EQ(target("grpc://localhost:1,127.0.0.2:2"), "ipv4:127.0.0.1:1,127.0.0.2:2");
  EXPECT_EQ(target("grpc://[::1]:1,127.0.0.1:2"), "ipv6:[::1]:1,[::ffff:127.0.0.1]:2");
}

TEST(Security, ListensBeyondLoopbackOnlyWithTlsAndATokenOrIfTold) {
  const Security tls{.certificate = "c", .key = "k"};
  for (const char* text : {"0.0.0.0:1", "[::]:1", "192.0.2.1:1", "127.0.0.1.example:1"}) {
    const Address open = Address::parse_for_listening(text);
    EXPECT_THROW(require_safe_to_listen(open, {}), InputError) << text;
    EXPECT_THROW(require_safe_to_listen(open, tls), InputError);
    EXPECT_THROW(require_safe_to_listen(open, {.token = "t"}), InputError);
    EXPECT_NO_THROW(require_safe_to_listen(open, {.certificate = "c", .key = "k", .token = "t"}));
    EXPECT_NO_THROW(require_safe_to_listen(open, {.insecure = true}));
  }
  for (const char* text : {"127.0.0.2:1", "[::1]:1", "localhost:1", "unix:oracle"}) {
    EXPECT_NO_THROW(require_safe_to_listen(Address::parse_for_listening(text), {})) << text;
  }
}

TEST(Security, SendsNoTokenOverANetworkInTheClear) {
  const Address plain = Address::parse("grpc://localhost:1,a.example:1");
  EXPECT_THROW(require_safe_to_connect(plain, {.token = "t"}), InputError);
  EXPECT_NO_THROW(require_safe_to_connect(plain, {.token = "t", .insecure = true}));
  EXPECT_NO_THROW(require_safe_to_connect(plain, {}));
  EXPECT_NO_THROW(require_safe_to_connect(Address::parse("grpcs://a.example:1"), {.token = "t"}));
}

}  // namespace
}  // namespace querist
