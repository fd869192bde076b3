#include <csignal>
#include <thread>

#include <gtest/gtest.h>
#include <unistd.h>

#include "cli/terminal.hpp"

namespace muster::cli {
namespace {

[[noreturn]] void interrupt_twice(Duration pause) {
  catch_interrupts();
  std::raise(SIGINT);
  std::this_thread::sleep_for(pause);
  std::raise(SIGINT);
  ::_exit(interrupted() ? 0 : 1);
}

TEST(InterruptDeathTest, OneThatArrivesTwiceStillAllowsATidyEnd) {
  EXPECT_EXIT(interrupt_twice({}), testing::ExitedWithCode(0), "");
}

TEST(InterruptDeathTest, ALaterOneEndsTheProcess) {
  EXPECT_EXIT(interrupt_twice(std::chrono::milliseconds(600)), testing::KilledBySignal(SIGINT), "");
}

}  // namespace
}  // namespace muster::cli
