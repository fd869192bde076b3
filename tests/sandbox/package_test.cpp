#include <filesystem>
#include <functional>
#include <string>

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <zip.h>

#include "ai/brain/package/layout.hpp"
#include "ai/brain/package/text.hpp"
#include "sim/math/random.hpp"
#include "tests/sandbox/script.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::ai::brain {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const std::string rich_manifest =
    std::string(plain_manifest) + R"(  - { id: calm, name: Calm, difficulty: easy }
requires: { engine: ">= 0.8.5, < 1.0.0" }
fullAwareness: true
options:
  taunt: { type: toggle, label: Taunt, default: false }
  greed: { type: number, label: Greed, min: 0, max: 2, step: 0.1, default: 0.3 }
  plan: { type: choice, label: Plan, values: [rush, turtle], labels: [Rush, Turtle], default: rush }
strings:
  de: { name: Schlicht, levels: { calm: Gemäßigt }, labels: { plan: [Sturm, Igel] } }
)";

template <class T>
std::string faults_of(const tl::expected<T, Faults>& result) {
  return result ? "" : describe(result.error());
}

Files plain_files(Files more = {}) {
  more.insert({{"oabrain.yaml", plain_manifest}, {"brain.lua", "return {}"}});
  return more;
}

TEST(BrainManifest, IsReadInFull) {
  const Manifest manifest = read_manifest(rich_manifest).value();
  EXPECT_TRUE(manifest.full_awareness);
  EXPECT_TRUE(manifest.suits("anything"));
  EXPECT_EQ(manifest.options.at(1).values.size(), 21U);
  EXPECT_EQ(manifest.strings.at("de").levels.at("calm"), "Gemäßigt");

  const Settings usual = manifest.settings().value();
  EXPECT_EQ(usual.level.id, "only");
  EXPECT_EQ(usual.options.at("greed"), OptionValue{0.3});
  const Settings chosen =
      manifest.settings("Easy", {{"greed", "2.0"}, {"taunt", "True"}, {"plan", "turtle"}}).value();
  EXPECT_EQ(chosen.level.id, "calm");
  EXPECT_EQ(chosen.options,
            (decltype(chosen.options){
                {"greed", std::int64_t{2}}, {"plan", std::string("turtle")}, {"taunt", true}}));
}

TEST(BrainManifest, WrongSettingsAreToldWhatThereIs) {
  const Manifest manifest = read_manifest(rich_manifest).value();
  EXPECT_EQ(manifest.settings("medium").error(), "the brain plain has no level 'medium'; it has only, calm");
  EXPECT_EQ(manifest.settings("", {{"speed", "1"}}).error(),
            "the brain plain has no option 'speed'; it has taunt, greed, plan");
  EXPECT_EQ(manifest.settings("", {{"greed", "0.25"}}).error(),
            "the option greed of the brain plain must be one of 0, 0.1, 0.2, ..., 2, not '0.25'");
}

TEST(BrainManifest, EveryFaultIsReportedAtOnce) {
  const auto read = read_manifest(R"(oabrain: "1"
id: Bad--Id
version: 1.0
author: { name: Muster, email: nowhere }
description: "a \a bell"
tags: [rush, rush, sneaky]
works-with: ["*", standard]
requires: { engine: ">= 0.9.3" }
levels:
  - { id: one, name: One, difficulty: brutal }
  - { id: one, difficulty: easy }
fullAwareness: "true"
networks: []
options:
  end: { type: number, label: End, min: 0, max: 1, step: 0.3, default: 0 }
  plan: { type: choice, label: Plan, values: [1, two], default: 3, min: 0 }
strings: { de: { levels: { two: Zwei } } }
entry: ../brain.lua
id: again
)");
  ASSERT_FALSE(read);
  std::string places;
  for (const Fault& fault : read.error()) places += std::to_string(fault.line) + ' ' + fault.key + ", ";
  EXPECT_EQ(
      places,
      "1 oabrain, 1 name, 2 id, 3 version, 4 author.email, 5 description, 6 tags[1], 6 tags[2], 7 "
      "works-with[0], "
      "8 requires.engine, 10 levels[0].difficulty, 11 levels[1].id, 11 levels[1].name, 12 fullAwareness, "
      "13 networks, 15 options.end, 15 options.end.step, 16 options.plan.min, 16 options.plan.values[1], "
      "16 options.plan.default, 17 strings.de.levels.two, 18 entry, 19 id, ");
  EXPECT_THAT(faults_of(read), HasSubstr("oabrain.yaml:13: networks: neural networks are not supported\n"));
  EXPECT_THAT(faults_of(read), HasSubstr("the brain needs >= 0.9.3, and Muster implements 0.8.7"));
}

TEST(BrainManifest, WhatIsNotOneSmallMappingIsRefused) {
  EXPECT_THAT(faults_of(read_manifest("")), HasSubstr("oabrain.yaml:1: must be a mapping"));
  EXPECT_THAT(faults_of(read_manifest("id: a\nname: [b\n")), HasSubstr("oabrain.yaml:3: unreadable YAML"));
  EXPECT_THAT(faults_of(read_manifest("a: &a [1]\nb: [*a, *a]")),
              HasSubstr("oabrain.yaml:2: unreadable YAML: aliases"));
  EXPECT_THAT(faults_of(read_manifest(std::string(100'000, '[') + std::string(100'000, ']'))),
              HasSubstr("nested over 16 deep"));
  EXPECT_THAT(faults_of(read_manifest(", a")), HasSubstr("one mapping and no more"));
}

TEST(BrainManifest, ALoneRulesetNeedsNoList) {
  std::string yaml = plain_manifest;
  yaml.replace(yaml.find("[\"*\"]"), 5, "rockets");
  const Manifest manifest = read_manifest(yaml).value();
  EXPECT_TRUE(manifest.suits("rockets"));
  EXPECT_FALSE(manifest.suits("standard"));
}

TEST(BrainManifest, ReadsTheSameAsWindowsSavesIt) {
  std::string saved = "\xEF\xBB\xBF";
  for (const std::string_view line : split(rich_manifest, '\n')) saved.append(line).append(" \r\n\r\n");
  EXPECT_EQ(read_manifest(saved).value().settings().value().options,
            read_manifest(rich_manifest)->settings()->options);
}

TEST(BrainManifest, DamageGivesFaultsWithLinesOrAUsableManifest) {
  sim::Random random{1};
  for (int round = 0; round < 300; ++round) {
    std::string damaged = rich_manifest;
    const std::size_t place = random.next() % damaged.size();
    const std::size_t length = random.next() % 12;
    damaged.replace(place, length, 1, "[]{}:,-\"\n #&*!|?0\xFF"[random.next() % 18]);
    if (const auto read = read_manifest(damaged)) {
      EXPECT_TRUE(read->settings()) << damaged;
    } else {
      EXPECT_GE(read.error().at(0).line, 1) << damaged;
    }
  }
}

TEST(BrainPackage, RefusesFilesByPathSizeAndContent) {
  const auto refusal = [](const char* path, const std::string& bytes = "") {
    return faults_of(Package::from_files(plain_files({{path, bytes}})));
  };
  for (const char* path : {"../x.lua", "/x.lua", "lua//x.lua", "lua/../.x", "lua\\x.lua", "c:x.lua"}) {
    EXPECT_THAT(refusal(path), HasSubstr("an unsafe path")) << path;
  }
  EXPECT_THAT(refusal("lua/x.lua", "\x1BLua"), HasSubstr("lua/x.lua: precompiled"));
  EXPECT_EQ(refusal("brain.lua", std::string((1 << 20) + 1, ' ')),
            "brain.lua: 1048577 bytes is over the limit of 1024 KiB");
  EXPECT_THAT(refusal("lua/Grid.lua"), HasSubstr("require cannot name this file"));
  EXPECT_THAT(refusal("other.lua"), HasSubstr("modules go under lua/"));
  EXPECT_THAT(refusal("BRAIN.lua"), HasSubstr("letter case aside"));
  EXPECT_THAT(refusal("run.sh"), HasSubstr("a package holds only"));
  EXPECT_THAT(refusal("icon.png", "GIF89a"), HasSubstr("not a square PNG"));
  EXPECT_EQ(refusal("icon.png", std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\xC8\0\0\0\xC8", 24)), "");
  EXPECT_EQ(refusal("data/openings.csv"), "");
  EXPECT_EQ(faults_of(Package::from_files({{"oabrain.yaml", plain_manifest}})),
            "brain.lua: the entry script is missing");
  EXPECT_EQ(
      Package::from_files({{"OABrain.yaml", plain_manifest}, {"Brain.lua", ""}}).value()->manifest().entry,
      "Brain.lua");
}

TEST(BrainPackage, CompilingNamesEachBrokenFile) {
  const Files files =
      plain_files({{"lua/a.lua", "\n\nlocal = 1"}, {"lua/b.lua", "error 'not run'"}, {"lua/c.lua", "x = ("}});
  EXPECT_EQ(describe(compile_faults(files)),
            "lua/a.lua:3: <name> expected near '='\nlua/c.lua:1: unexpected symbol near <eof>");
}

class StoredPackage : public testing::Test {
 protected:
  std::string folder_of(const Files& files) {
    for (const auto& [path, bytes] : files) {
      fs::create_directories(fs::path(scratch.path("folder/" + path)).parent_path());
      scratch.write("folder/" + path, bytes);
    }
    return scratch.path("folder");
  }

  // As another tool would make it, with no regard for our rules.
  std::string zip_of(const Files& files, const std::function<void(zip_t*)>& alter = [](zip_t*) {}) {
    std::string path = scratch.path("made.oabrain");
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : files) {
      zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    }
    alter(archive);
    EXPECT_EQ(zip_close(archive), 0);
    return path;
  }

  test::ScratchDirectory scratch;
};

TEST_F(StoredPackage, HasOneDigestInEveryForm) {
  const SharedPackage package = Package::from_files(plain_files({{"lua/util/grid.lua", ""}})).value();
  Files cluttered = package->files();
  cluttered.insert({{".git/config", "x"}, {"brain.lua~", "x"}, {"plain-1.0.oabrain", "x"}});
  Files wrapped{{"__MACOSX/plain/._brain.lua", "x"}};
  for (const auto& [path, bytes] : cluttered) wrapped["plain/" + path] = bytes;

  for (const std::string& path :
       {folder_of(cluttered), zip_of(wrapped), scratch.write("ours.oabrain", package->pack().value()),
        std::string(MUSTER_FIXTURES "/plain-1.oabrain")}) {
    const auto opened = Package::open(path);
    ASSERT_EQ(faults_of(opened), "") << path;
    EXPECT_EQ((*opened)->digest(), "8e9324a4c71305a6b0d4b243c59d7a07b79e25e8addf53605b4f37a38c56a487")
        << path;
    EXPECT_EQ((*opened)->pack().value(), package->pack().value());
  }
  EXPECT_NE(Package::from_files(plain_files({{"lua/util/grip.lua", ""}})).value()->digest(),
            package->digest());
  EXPECT_NE(Package::from_files(plain_files({{"lua/util/grid.lua", " "}})).value()->digest(),
            package->digest());
}

TEST_F(StoredPackage, AFolderHoldsOnlyPlainFilesWithinTheLimit) {
  const std::string folder = folder_of(plain_files({{"data/a.txt", ""}}));
  fs::create_directory_symlink(scratch.path(), folder + "/lua");
  ASSERT_EQ(mkfifo((folder + "/README.md").c_str(), 0600), 0);
  fs::resize_file(folder + "/data/a.txt", std::uintmax_t{1} << 32U);
  EXPECT_EQ(faults_of(Package::open(folder)),
            "README.md: a link or a special file; a package holds only plain files\n"
            "data/a.txt: 4294967296 bytes is over the limit of 4096 KiB\n"
            "lua: a link or a special file; a package holds only plain files");
  EXPECT_THAT(faults_of(Package::open(scratch.path())), HasSubstr("it has no oabrain.yaml"));
  EXPECT_THAT(faults_of(Package::open(scratch.path("absent"))), HasSubstr("No such file"));
}

TEST(BrainPackage, TheWholeIsLimitedBeforeAnythingIsRead) {
  Faults faults;
  Admission admission{faults};
  for (int file = 0; file < 40; ++file)
    EXPECT_EQ(admission.admit("data/" + std::to_string(file) + ".txt", 4 << 20), file < 32);
  EXPECT_EQ(describe(faults), "data/32.txt: with this the package is over 128 MiB unpacked");
}

TEST_F(StoredPackage, AZipMayNotEscapeLinkOrHide) {
  EXPECT_THAT(faults_of(Package::open(zip_of(plain_files({{"../evil.lua", ""}})))),
              HasSubstr("../evil.lua: an unsafe path"));
  const auto link = [](zip_t* zip) {
    zip_file_set_external_attributes(zip, 0, 0, ZIP_OPSYS_UNIX, 0120777U << 16U);
  };
  EXPECT_THAT(faults_of(Package::open(zip_of(plain_files(), link))), HasSubstr("brain.lua: a link"));
  const auto encrypt = [](zip_t* zip) { zip_file_set_encryption(zip, 0, ZIP_EM_AES_128, "word"); };
  EXPECT_EQ(faults_of(Package::open(zip_of(plain_files(), encrypt))), "brain.lua: it is encrypted");
  EXPECT_THAT(faults_of(Package::open(scratch.write("text.oabrain", "hello"))), HasSubstr("nor a sound zip"));
}

TEST_F(StoredPackage, ABombIsRefusedButOurOwnZipOfItIsNot) {
  Files files = plain_files();
  for (const char* path : {"data/a.txt", "data/b.txt", "data/c.txt", "data/d.txt"})
    files[path] = std::string(4 << 20, 'x');
  EXPECT_THAT(faults_of(Package::open(zip_of(files))), HasSubstr("zip bomb"));
  const std::string ours = Package::from_files(files).value()->pack().value();
  EXPECT_EQ(faults_of(Package::open(scratch.write("ours.oabrain", ours))), "");
}

TEST_F(StoredPackage, ADamagedZipNeverPassesForAnotherPackage) {
  const SharedPackage package = Package::from_files(plain_files()).value();
  const std::string sound = package->pack().value();
  int refused = 0;
  for (std::size_t place = 0; place < sound.size(); ++place) {
    std::string damaged = sound;
    damaged[place] = static_cast<char>(damaged[place] ^ 0x08);
    if (const auto opened = Package::open(scratch.write("damaged.oabrain", damaged))) {
      EXPECT_EQ((*opened)->digest(), package->digest()) << place;
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 150);
}

}  // namespace
}  // namespace muster::ai::brain
