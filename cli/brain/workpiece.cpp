#include "cli/brain/workpiece.hpp"

#include <filesystem>
#include <system_error>

#include "ai/brain/sandbox/sandbox.hpp"
#include "games/frontline/seats/brain_library.hpp"

namespace muster::cli {
namespace {

namespace fs = std::filesystem;
using ai::brain::Faults;

tl::expected<Workpiece, Faults> find_workpiece(const std::string& id_or_path, const std::string& data_dir) {
  std::error_code ignored;
  if (fs::exists(id_or_path, ignored) || id_or_path.find_first_of("/.") != std::string::npos) {
    return ai::brain::Package::open(id_or_path, ai::brain::compile_faults)
        .map([&](const ai::brain::SharedPackage& package) {
          return Workpiece{package, (fs::path(".") / id_or_path).string()};
        });
  }
  frontline::BrainLibrary library;
  const std::vector<Error> left_out = library.add_directory(fs::path(data_dir) / "brains");
  const auto package = library.find(id_or_path);
  if (package) {
    if (Faults faults = ai::brain::compile_faults((*package)->files()); !faults.empty())
      return tl::unexpected(std::move(faults));
    return Workpiece{*package, id_or_path};
  }
  Faults faults{
      {.file = id_or_path, .key = {}, .message = "no such file or folder, and " + package.error().message}};
  for (const Error& error : left_out)
    faults.push_back({.file = data_dir, .key = {}, .message = error.message});
  return tl::unexpected(std::move(faults));
}

}  // namespace

Report Workpiece::report() const {
  Report report;
  report.facts["id"] = package->manifest().id;
  report.facts["version"] = package->manifest().version;
  report.facts["digest"] = package->digest();
  report.details["faults"] = Json::array();
  return report;
}

tl::expected<Workpiece, Report> open_workpiece(const std::string& id_or_path, const std::string& data_dir) {
  return find_workpiece(id_or_path, data_dir).map_error(report_faults);
}

Report report_faults(const Faults& faults) {
  Report report;
  for (const ai::brain::Fault& fault : faults) report.details["faults"].push_back(fault_json(fault));
  report.failure = Error{
      fmt::format("found {} fault{}:\n{}", faults.size(), faults.size() == 1 ? "" : "s", describe(faults))};
  return report;
}

}  // namespace muster::cli
