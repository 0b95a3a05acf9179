#include "querist/oracles/grpc/request_ledger.h"

#include <gtest/gtest.h>

#include <future>
#include <latch>

namespace querist {
namespace {

bool caller_stays() { return false; }
bool caller_left() { return true; }

RequestLedger::Work replying(std::string reply) {
  return [reply = std::move(reply)](const std::stop_token& /*stop*/) { return reply; };
}

TEST(RequestLedger, KeepsTheNewestRepliesWithinItsBound) {
  RequestLedger ledger({.kept_bytes = 2500});
  const std::string large(1000, 'x');
  for (const char* id : {"a", "b", "c"}) ledger.reply({id}, caller_stays, replying(large));
  EXPECT_EQ(ledger.reply({"b"}, caller_stays, replying("anew")), large);
  EXPECT_EQ(ledger.reply({"a"}, caller_stays, replying("anew")), "anew");
}

TEST(RequestLedger, TakesNoOtherQuestionForARetry) {
  RequestLedger ledger({});
  ledger.reply({"a", 1}, caller_stays, replying("first"));
  EXPECT_EQ(ledger.reply({"a", 2}, caller_stays, replying("second")), "second");
  ledger.reply({"", 1}, caller_stays, replying("first"));
  EXPECT_EQ(ledger.reply({"", 1}, caller_stays, replying("second")), "second");
}

TEST(RequestLedger, KeepsNoFailure) {
  RequestLedger ledger({});
  const auto failing = [](const std::stop_token& /*stop*/) -> std::string { throw Error("full"); };
  EXPECT_THROW(ledger.reply({"a"}, caller_stays, failing), Error);
  EXPECT_EQ(ledger.reply({"a"}, caller_stays, replying("mended")), "mended");
}

TEST(RequestLedger, StopsAnOrphanThatKeepsAnotherQuestionWaiting) {
  RequestLedger ledger({.orphan_grace = std::chrono::milliseconds(0)});
  std::latch started(1);
  auto orphan = std::async(std::launch::async, [&] {
    return ledger.reply({"a"}, caller_left, [&](const std::stop_token& stop) -> std::string {
      std::latch stopped(1);
      const std::stop_callback on_stop(stop, [&] { stopped.count_down(); });
      started.count_down();
      stopped.wait();
      throw Error("stopped");
    });
  });
  started.wait();
  EXPECT_EQ(ledger.reply({"b"}, caller_stays, replying("served")), "served");
  EXPECT_THROW(orphan.get(), Error);
}

}  // namespace
}  // namespace querist
