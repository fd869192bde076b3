#include "games/frontline/seats/brain_library.hpp"

#include <iterator>
#include <set>
#include <system_error>
#include <utility>

#include "ai/brain/sandbox/sandbox.hpp"
#include "games/frontline/brains/classic.hpp"
#include "games/frontline/seats/brain_player.hpp"
#include "games/frontline/seats/embedded_brains.hpp"
#include "games/frontline/seats/seating.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/lobby.pb.h"

namespace muster::frontline {
namespace {

using ai::brain::Manifest;
using ai::brain::Package;
using ai::brain::SharedPackage;
using muster::v1::SeatSettings;

constexpr std::size_t short_digest_digits = 8;

std::vector<SharedPackage> read_embedded_packages() {
  std::vector<SharedPackage> packages;
  for (const auto& [path, bytes] : embedded_brain_files()) {
    const std::string folder = path.substr(0, path.find('/'));
    if (path != fmt::format("{}/{}", folder, ai::brain::manifest_path)) continue;
    if (auto package = Package::from_files(embedded_brain_files(folder))) packages.push_back(*package);
  }
  return packages;
}

Result<SharedPackage> open_package(const std::filesystem::path& path) {
  auto package = Package::open(path, ai::brain::compile_faults);
  if (!package)
    return fail("{} is not a sound brain:\n{}", printable(path.string()), describe(package.error()));
  return std::move(*package);
}

bool may_be_a_package(const std::filesystem::directory_entry& entry) {
  std::error_code ignored;
  if (entry.path().filename().string().starts_with('.')) return false;
  return entry.is_directory(ignored) ||
         lower_case(entry.path().extension().string()) == ai::brain::archive_extension;
}

Result<BrainSpec> spec_of(const SeatSettings& seat) {
  auto spec = parse_brain(seat.player());
  if (!spec) return spec;
  for (const muster::v1::Option& option : seat.options()) {
    if (const auto added = spec->add_option(option.name(), option.value()); !added) return pass_on(added);
  }
  return spec;
}

}  // namespace

BrainLibrary::BrainLibrary() {
  static const std::vector<SharedPackage> embedded = read_embedded_packages();
  for (const SharedPackage& package : embedded) add({package});
}

std::vector<Error> BrainLibrary::add_directory(const std::filesystem::path& directory) {
  std::vector<Error> left_out;
  std::set<std::filesystem::path> paths;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(directory, error)) {
    if (may_be_a_package(entry)) paths.insert(entry.path());
  }
  if (error && error != std::errc::no_such_file_or_directory)
    left_out.push_back({fmt::format("cannot list {}: {}", printable(directory.string()), error.message())});
  if (paths.size() > max_installed) {
    left_out.push_back({fmt::format("{} holds {} brains, and only the first {} are read",
                                    printable(directory.string()), paths.size(), max_installed)});
    paths.erase(std::next(paths.begin(), max_installed), paths.end());
  }
  for (const std::filesystem::path& path : paths) {
    const auto package = open_package(path);
    if (!package) {
      left_out.push_back(package.error());
      continue;
    }
    Entry& entry = entries_[lower_case((*package)->manifest().id)];
    if (entry.origin.empty()) {
      entry = {*package, path};
    } else {
      left_out.push_back({fmt::format("{} has the same id as {}; remove one", printable(path.string()),
                                      printable(entry.origin.string()))});
    }
  }
  return left_out;
}

Result<std::string> BrainLibrary::add_path(const std::filesystem::path& path) {
  return open_package(path).map([&](const SharedPackage& package) { return add({package, path}); });
}

std::string BrainLibrary::add(Entry entry) {
  const std::string& digest = entry.package->digest();
  std::string name = lower_case(entry.package->manifest().id);
  if (const auto taken = entries_.find(name);
      taken != entries_.end() && taken->second.package->digest() != digest)
    name += '@' + digest.substr(0, short_digest_digits);
  entries_.emplace(name, std::move(entry));
  return name;
}

Result<SharedPackage> BrainLibrary::find(std::string_view name) const {
  if (const auto found = entries_.find(lower_case(name)); found != entries_.end())
    return found->second.package;
  std::string known;
  for (const auto& [other, entry] : entries_) known.append(known.empty() ? "" : ", ").append(other);
  return fail("no brain named '{}' is installed; choose from: {}", printable(name, protocol::max_name_bytes),
              printable(known));
}

Result<BrainLibrary::Choice> BrainLibrary::choose(const BrainSpec& spec, std::string_view rules) const {
  const auto package = find(spec.name);
  if (!package) return pass_on(package);
  const Manifest& manifest = (*package)->manifest();
  if (!rules.empty() && !manifest.suits(rules)) {
    return fail("the brain '{}' does not work with the ruleset '{}', by its works-with", manifest.id,
                printable(rules, protocol::max_name_bytes));
  }
  auto settings = manifest.settings(spec.level, spec.options);
  if (!settings) return fail("{}", settings.error());
  return Choice{*package, std::move(*settings)};
}

Result<> BrainLibrary::complete(SeatSettings& seat, std::string_view rules) const {
  auto spec = spec_of(seat);
  if (!spec) return pass_on(spec);
  const auto choice = choose(*spec, rules);
  if (!choice) return pass_on(choice);
  const Manifest& manifest = choice->package->manifest();
  spec->name = lower_case(spec->name);
  seat.set_player(spec->player());
  seat.clear_options();
  for (const auto& [name, value] : choice->settings.options) {
    if (!spec->options.contains(name)) continue;
    muster::v1::Option& option = *seat.add_options();
    option.set_name(name);
    option.set_value(ai::brain::text_of(value));
  }
  muster::v1::Package& package = *seat.mutable_package();
  package.set_id(manifest.id);
  package.set_name(manifest.name);
  package.set_version(manifest.version);
  package.set_digest(choice->package->digest());
  package.set_level(choice->settings.level.id);
  package.set_difficulty(std::string(name_of(choice->settings.level.difficulty)));
  seat.set_full_awareness(manifest.full_awareness);
  return {};
}

void BrainLibrary::list_in(muster::v1::Catalog& catalog) const {
  for (const auto& [name, entry] : entries_) {
    const Manifest& manifest = entry.package->manifest();
    for (const ai::brain::Level& level : manifest.levels) {
      muster::v1::Catalog::Computer& computer = *catalog.add_computers();
      computer.set_player(BrainSpec{name, level.id}.player());
      computer.set_name(manifest.name);
      computer.set_level(level.id);
      computer.set_version(manifest.version);
      computer.set_digest(entry.package->digest());
      computer.set_full_awareness(manifest.full_awareness);
    }
  }
}

Result<BrainLibrary::Choice> BrainLibrary::choose_again(const SeatSettings& chosen) const {
  const auto spec = spec_of(chosen);
  if (!spec) return pass_on(spec);
  const auto package = find(spec->name);
  if (!package) return fail("its package is no longer installed");
  if ((*package)->digest() != chosen.package().digest())
    return fail("its package has changed since the match was set up");
  return choose(*spec, {});
}

std::unique_ptr<protocol::ComputerPlayer> BrainLibrary::seat(const SeatSettings& chosen, Chair chair) const {
  auto seating = choose_again(chosen).map([&](Choice choice) {
    ai::brain::Seating made = seating_for(std::move(choice), chair.settings, chair.seat);
    made.privileged = chair.shared != nullptr && is_classic(*made.package);
    if (const auto profile = profiles_.find(chair.seat); profile != profiles_.end())
      made.profile = profile->second;
    made.limits = limits_;
    return made;
  });
  const sim::Level fallback =
      parse_computer("builtin:" + chosen.package().difficulty()).value_or(sim::Level::medium);
  return std::make_unique<BrainPlayer>(std::move(seating), fallback, std::move(chair));
}

}  // namespace muster::frontline
