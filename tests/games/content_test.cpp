#include <algorithm>
#include <string>
#include <string_view>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "games/frontline/content/yaml_section.hpp"

namespace muster::frontline {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

// The reader is tested through a schema of its own, so that these tests outlive changes to the game's.
struct Depot {
  Decimal size;
  std::vector<std::string> crates;
  std::vector<std::size_t> route;
  std::string faults;
};

void read_into(Depot& depot, const Section& top) {
  depot.size = top.decimal("size", {-100, 100}, Decimal::whole(7));
  if (top.has("crates")) {
    const Section crates = top.named("crates", 3);
    depot.crates = crates.keys();
    for (const std::string& name : crates.keys()) crates.child(name, {"weight"}).integer("weight", {1, 10});
  }
  if (!top.has("route")) return;
  const Section route = top.list("route", {1, 2});
  for (const std::string& stop : route.keys()) {
    depot.route.push_back(route.child(stop, {"crate"}).choice("crate", depot.crates).value_or(0));
  }
}

Depot read_depot(const std::string& text) {
  Depot depot;
  Faults faults;
  if (const auto document = Document::parse({"depot.yaml", text}, faults)) {
    read_into(depot, Section({&*document, 1}, {"format", "size", "crates", "route"}, faults));
  }
  const auto verdict = faults.verdict();
  if (!verdict) depot.faults = verdict.error().message;
  return depot;
}

// The text starts on line 2.
std::string faults_of(const std::string& text) {
  return read_depot("format: 1\n" + text).faults;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

const std::string sample = R"(# A comment.
format: 1
size: 2.5
crates:
  tea: { weight: 3 }
  salt:
    weight: 4
route:
  - crate: salt
)";

void expect_sample(const std::string& text) {
  const Depot depot = read_depot(text);
  EXPECT_EQ(depot.faults, "");
  EXPECT_EQ(depot.size.raw, Decimal::one * 5 / 2);
  EXPECT_THAT(depot.crates, testing::ElementsAre("tea", "salt"));
  EXPECT_THAT(depot.route, testing::ElementsAre(1));
}

TEST(ContentFile, KeepsTheOrderOfItsNames) {
  expect_sample(sample);
}

TEST(ContentFile, ReadsTheSameHoweverItWasSaved) {
  expect_sample("\xEF\xBB\xBF" + sample);
  expect_sample(replaced(sample, "\n", "\r\n"));
  expect_sample(replaced(sample, "\n", "\r"));
  expect_sample("---\n" + sample + "---\n");
  std::string utf16 = "\xFF\xFE";
  for (const char character : replaced(sample, "\n", "\r\n")) utf16 += {character, '\0'};
  expect_sample(utf16);
}

TEST(ContentFile, MatchesKeysAndNamesInAnyLetterCase) {
  expect_sample(replaced(replaced(replaced(sample, "size", "SIZE"), "salt:", "Salt:"), ": salt", ": SALT"));
}

TEST(ContentFile, CountsLinesAlikeWithEveryLineEnding) {
  for (const char* ending : {"\n", "\r\n", "\r"}) {
    EXPECT_THAT(read_depot(replaced(replaced(sample, "4", "0"), "\n", ending)).faults,
                StartsWith("depot.yaml:7: crates.salt.weight: "));
  }
}

TEST(ContentFile, ReadsDecimalsToTheNearestStep) {
  const auto size = [](const std::string& text) { return read_depot("format: 1\n" + text).size.raw; };
  EXPECT_EQ(size(""), 7 * Decimal::one);
  EXPECT_EQ(size("size: 0.1"), 6554);
  EXPECT_EQ(size("size: -.1"), -6554);
  EXPECT_EQ(size("size: +010"), 10 * Decimal::one);
  EXPECT_EQ(size("size: '100.'"), 100 * Decimal::one);
  EXPECT_EQ(size("size: 0.99999999999999999999999"), Decimal::one);
}

TEST(ContentFile, GuessesAtNoOtherKindOfNumber) {
  for (const std::string text :
       {"1,5", "1e1", "0x10", "1 0", "5 u", ".", "--1", ".nan", "true", "100.001", "-101", "4294967297"}) {
    EXPECT_EQ(faults_of("size: " + text),
              "depot.yaml:2: size: expected a number from -100 to 100, found '" + text + "'");
  }
}

TEST(ContentFile, ReportsEveryFaultWithItsLineAndKeyInTheFilesOrder) {
  EXPECT_EQ(faults_of(R"(route:
  - crate: rum
crates:
  tea: { weight: 1.5 }
  salt: { wieght: 1 }
size:
Size: 1
)"),
            R"(depot.yaml:3: route[0].crate: 'rum' is not defined; choose from: tea, salt
depot.yaml:5: crates.tea.weight: expected a whole number
depot.yaml:6: crates.salt.weight: is missing
depot.yaml:6: crates.salt.wieght: unknown key; did you mean 'weight'?
depot.yaml:7: size: expected a number from -100 to 100, found nothing
depot.yaml:8: size: is given twice)");
}

TEST(ContentFile, NamesAValueOfTheWrongShapeOnce) {
  EXPECT_EQ(faults_of("crates: { tea: 3 }"),
            "depot.yaml:2: crates.tea: expected lines of 'key: value', found '3'");
  EXPECT_EQ(faults_of("route: tea"), "depot.yaml:2: route: expected a list of 1 to 2 entries");
  EXPECT_EQ(read_depot("").faults, "depot.yaml:1: expected lines of 'key: value', found nothing");
}

TEST(ContentFile, NamesTheInvisibleCauseOfASyntaxError) {
  EXPECT_THAT(faults_of("crates:\n\ttea:\n\t\tweight: 1\n"),
              AllOf(StartsWith("depot.yaml:3: "), HasSubstr("tab")));
  EXPECT_THAT(faults_of("size:\u00A02\ncrates: {}\n"),
              AllOf(StartsWith("depot.yaml:2: "), HasSubstr("no-break space")));
  EXPECT_THAT(faults_of("crates: {\u00A0tea: { weight: 1 } }"), HasSubstr("no-break space"));
  EXPECT_THAT(faults_of("size: ]\n"), StartsWith("depot.yaml:2: is not valid YAML"));
}

TEST(ContentFile, NamesTheLineOfABracketThatIsNeverClosed) {
  EXPECT_THAT(faults_of("crates:\n  tea: { weight: 1  # }\n  salt: { weight: 2 }\nsize: 2\n"),
              HasSubstr("depot.yaml:3: opens a '{' or '[' that is never closed"));
}

TEST(ContentFile, DoesNotPassOverASecondDocument) {
  EXPECT_THAT(faults_of("---\nsize: 1\n"), AllOf(StartsWith("depot.yaml:3: "), HasSubstr("'---'")));
}

TEST(ContentFile, SaysOnlyThatALaterFormatIsLater) {
  EXPECT_EQ(read_depot("format: 2\nterrain: hills\n").faults,
            "depot.yaml:1: format: is '2', and this release reads format 1; mend it or upgrade Muster");
}

TEST(ContentFile, HoldsToItsLimits) {
  std::string largest = sample + "#";
  largest.resize(max_content_file_bytes, '-');
  expect_sample(largest);
  EXPECT_EQ(read_depot(largest + "-").faults, "depot.yaml: is over the limit of 1048576 bytes");

  EXPECT_THAT(faults_of("route: [{}, {}, {}]"), EndsWith("expected a list of 1 to 2 entries"));
  EXPECT_THAT(faults_of("crates: {a: , b: , c: , d: }"), HasSubstr("has 4 entries; the limit is 3"));
  EXPECT_THAT(faults_of("size: " + std::string(10'000, '[')), EndsWith("is nested too deeply"));
}

TEST(ContentFile, StopsAfterTwoHundredFaults) {
  std::string text;
  for (int key = 0; key < 1000; ++key) text += "key" + std::to_string(key) + ": 1\n";
  const std::string faults = faults_of(text);
  EXPECT_EQ(std::ranges::count(faults, '\n'), 200);
  EXPECT_THAT(faults, EndsWith("stopped after 200 faults"));
}

RC_GTEST_PROP(ContentFile, ReportsAnyDamageInPrintableLines, (const std::string& noise)) {
  std::string text = sample;
  text.insert(*rc::gen::inRange<std::size_t>(0, text.size()), noise);
  const std::string faults = read_depot(text).faults;
  RC_ASSERT(faults.empty() || faults.starts_with("depot.yaml"));
  RC_ASSERT(std::ranges::none_of(faults, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }));
}

TEST(ContentLibrary, ListsItsNamesAndNeverTakesOneForAPath) {
  const auto found = ContentLibrary{}.find(ContentKind::map, "../rules/standard");
  ASSERT_FALSE(found);
  EXPECT_THAT(found.error().message, AllOf(StartsWith("there is no map named"), HasSubstr("duel")));
}

}  // namespace
}  // namespace muster::frontline
