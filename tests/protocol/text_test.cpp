#include "protocol/text.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "protocol/v1/match.pb.h"
#include "protocol/wire.hpp"
#include "tests/support/results.hpp"

namespace muster {
namespace {

using testing::HasSubstr;

TEST(Text, PrintableKeepsEveryScriptAndMasksWhatATerminalWouldObey) {
  EXPECT_EQ(printable("Zoë 戦車 🙂"), "Zoë 戦車 🙂");
  EXPECT_EQ(printable("a\x1B[2J\n\x7F"), "a?[2J??");
  const std::string right_to_left_override{'\xE2', '\x80', '\xAE'};
  EXPECT_EQ(printable(right_to_left_override), "???");
  // A C1 control, an overlong form, a surrogate, a code past Unicode and a cut character.
  for (const std::string_view bad :
       {"\xC2\x9B", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE6\x88"}) {
    EXPECT_EQ(printable(bad), std::string(bad.size(), '?'));
  }
}

TEST(Text, PrintableCutsAtACharactersEdge) {
  EXPECT_EQ(printable("戦車", 5), "戦...");
  EXPECT_EQ(printable("戦車", 6), "戦車");
}

RC_GTEST_PROP(Text, WhatIsPrintableStaysSoAndPassesAsAProtobufString, (const std::string& bytes)) {
  v1::SeatSettings seat;
  seat.set_name(printable(bytes, 40));
  RC_ASSERT(printable(seat.name()) == seat.name());
  RC_ASSERT(protocol::parse<v1::SeatSettings>(seat.SerializeAsString()).has_value());
}

TEST(Text, NamesAreCheckedWithAReason) {
  const auto error = [](const std::string& name) { return test::error_of(check_name("name", name)); };
  EXPECT_TRUE(check_name("name", "Zoë the 2nd"));
  EXPECT_TRUE(check_name("name", std::string(64, 'x')));
  EXPECT_THAT(error(std::string(65, 'x')), HasSubstr("the limit is 64"));
  EXPECT_THAT(error("  "), HasSubstr("empty"));
  EXPECT_THAT(error("a\tb"), HasSubstr("control character"));
  EXPECT_THAT(error("ann "), HasSubstr("ends with a space"));
}

TEST(Text, NumbersAreDecimalDigitsThatFit) {
  EXPECT_EQ(parse_number<std::uint8_t>("010"), 10);
  for (const char* text : {"", "256", "-1", "+1", " 1", "1 ", "0x1", "1.0"}) {
    EXPECT_FALSE(parse_number<std::uint8_t>(text)) << text;
  }
}

TEST(Text, ASafeFileNameCannotLeaveItsDirectoryOrHide) {
  EXPECT_EQ(safe_file_name("../My Room/é"), "_._my_room___");
}

TEST(Text, SmallHelpers) {
  EXPECT_EQ(trim(" \t a b \r\n"), "a b");
  EXPECT_EQ(trim("  "), "");
  EXPECT_EQ(lower_case("ÄBc@["), "Äbc@[");
  EXPECT_EQ(to_hex(Checksum{0xAB}), "00000000000000ab");
}

}  // namespace
}  // namespace muster
