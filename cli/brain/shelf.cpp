#include <filesystem>
#include <system_error>

#include <fmt/format.h>

#include "cli/brain/options.hpp"
#include "cli/brain/workpiece.hpp"
#include "cli/output_file.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/seats/brain_library.hpp"
#include "protocol/files.hpp"
#include "protocol/text.hpp"

// Packing, installing and listing.
namespace muster::cli {
namespace {

namespace fs = std::filesystem;
namespace brain = ai::brain;

Json option_json(const brain::OptionValue& value) {
  return std::visit([](const auto& held) { return Json(held); }, value);
}

Json shelf_json(const frontline::BrainLibrary::Entry& entry) {
  const brain::Manifest& manifest = entry.package->manifest();
  Json levels = Json::array();
  for (const brain::Level& level : manifest.levels) levels.push_back(level.id);
  Json options = Json::object();
  for (const brain::Option& option : manifest.options) options[option.id] = option_json(option.default_value);
  return {{"id", manifest.id},
          {"name", manifest.name},
          {"version", manifest.version},
          {"author", manifest.author},
          {"description", manifest.description},
          {"digest", entry.package->digest()},
          {"full_awareness", manifest.full_awareness},
          {"levels", std::move(levels)},
          {"options", std::move(options)},
          {"path", text_or_null(entry.origin.string())}};
}

std::string shelf_line(const frontline::BrainLibrary::Entry& entry) {
  const brain::Manifest& manifest = entry.package->manifest();
  std::vector<std::string> levels;
  levels.reserve(manifest.levels.size());
  for (const brain::Level& level : manifest.levels) levels.push_back(level.id);
  return fmt::format("{:<8}{:.12}  {:<11}{:<10}{}", manifest.version + ' ', entry.package->digest(),
                     entry.origin.empty() ? "built in" : "installed",
                     manifest.full_awareness ? "sees all" : "under fog", fmt::join(levels, ", "));
}

}  // namespace

Result<Report> run(const BrainPackOptions& options) {
  const auto workpiece = open_workpiece(options.package, options.data_dir);
  if (!workpiece) return workpiece.error();
  const auto zip = workpiece->package->pack();
  if (!zip) return report_faults(zip.error());
  const brain::Manifest& manifest = workpiece->package->manifest();
  const std::string path = options.output.value_or(
      fmt::format("{}-{}{}", manifest.id, manifest.version, brain::archive_extension));
  if (const auto written = write_output(path, {"a zip", "PK\x03\x04"}, *zip); !written)
    return pass_on(written);

  Report report = workpiece->report();
  report.facts["path"] = path;
  report.facts["files"] = workpiece->package->files().size();
  report.facts["bytes"] = zip->size();
  return report;
}

Result<Report> run(const BrainInstallOptions& options) {
  const auto workpiece = open_workpiece(options.package, options.data_dir);
  if (!workpiece) return workpiece.error();
  const auto zip = workpiece->package->pack();
  if (!zip) return report_faults(zip.error());

  const std::string& id = workpiece->package->manifest().id;
  const fs::path directory = fs::path(options.data_dir) / "brains";
  const fs::path path = directory / (id + std::string(brain::archive_extension));
  frontline::BrainLibrary library;
  library.add_directory(directory);
  const auto before = library.entries().find(id);
  const bool replaces = before != library.entries().end();
  if (replaces && !before->second.origin.empty() && before->second.origin != path) {
    return fail("{} is installed already, as {}; remove that first", id,
                printable(before->second.origin.string()));
  }
  const auto written =
      make_directories(directory).and_then([&] { return write_private_file(path, *zip, IfExists::replace); });
  if (!written) return pass_on(written);
  // The server may run as another user than its operator.
  std::error_code ignored;
  fs::permissions(path, fs::perms::group_read | fs::perms::others_read, fs::perm_options::add, ignored);

  Report report = workpiece->report();
  report.facts["path"] = path.string();
  report.facts["replaced"] = replaces ? Json(before->second.package->manifest().version) : Json();
  return report;
}

Result<Report> run(const BrainListOptions& options) {
  frontline::BrainLibrary library;
  Report report;
  report.details["left_out"] = Json::array();
  for (const Error& error : library.add_directory(fs::path(options.data_dir) / "brains")) {
    tell(error.message);
    report.details["left_out"].push_back(error.message);
  }
  for (const auto& [name, entry] : library.entries()) {
    print(fmt::format("{:<22}{}\n", name + ' ', shelf_line(entry)));
    report.details["brains"].push_back(shelf_json(entry));
  }
  return report;
}

}  // namespace muster::cli
