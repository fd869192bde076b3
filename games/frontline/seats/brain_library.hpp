#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ai/brain/package/package.hpp"
#include "ai/brain/sandbox/limits.hpp"
#include "games/frontline/brain_source.hpp"
#include "games/frontline/player_spec.hpp"

namespace muster::frontline {

// The packages that a match may name. A name is only ever looked up here, never on the disk. Fill it before
// sharing it.
class BrainLibrary final : public BrainSource {
 public:
  static constexpr std::size_t max_installed = 256;

  struct Entry {
    ai::brain::SharedPackage package;
    // Empty for one that is built into the program.
    std::filesystem::path origin{};
  };
  struct Choice {
    ai::brain::SharedPackage package;
    ai::brain::Settings settings;
  };

  // Holds those that are built into the program.
  BrainLibrary();

  // Each folder and .oabrain file in it, in the place of a built-in one with its id. Returns why some were
  // left out: one broken package must not keep the others from playing.
  std::vector<Error> add_directory(const std::filesystem::path& directory);
  // These return the name that it goes by: its id, or ID@DIGEST if other files have that.
  Result<std::string> add_path(const std::filesystem::path& path);
  std::string add(Entry entry);

  // By name.
  const std::map<std::string, Entry>& entries() const { return entries_; }
  Result<ai::brain::SharedPackage> find(std::string_view name) const;
  Result<Choice> choose(const BrainSpec& spec, std::string_view rules) const;

  // The brain that next sits there adds to the profile, which must outlive it.
  void profile(sim::SeatId seat, ai::brain::Profile* profile) { profiles_[seat] = profile; }
  void set_limits(const ai::brain::Limits& limits) { limits_ = limits; }

  Result<> complete(muster::v1::SeatSettings& seat, std::string_view rules) const override;
  void list_in(muster::v1::Catalog& catalog) const override;
  std::unique_ptr<protocol::ComputerPlayer> seat(const muster::v1::SeatSettings& chosen,
                                                 Chair chair) const override;

 private:
  Result<Choice> choose_again(const muster::v1::SeatSettings& chosen) const;

  std::map<std::string, Entry> entries_;
  std::map<sim::SeatId, ai::brain::Profile*> profiles_;
  ai::brain::Limits limits_;
};

}  // namespace muster::frontline
