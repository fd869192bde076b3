#include <filesystem>
#include <system_error>

#include "ai/brain/package/document.hpp"
#include "ai/brain/package/text.hpp"
#include "cli/brain/options.hpp"
#include "cli/brain/workpiece.hpp"
#include "games/frontline/seats/embedded_brains.hpp"
#include "protocol/files.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

namespace fs = std::filesystem;
namespace brain = ai::brain;

// Hidden names are no part of a package, so these change neither its digest nor its zip.
constexpr std::string_view annotations_folder = ".annotations/";
constexpr std::string_view language_server_settings = R"({
  "runtime.version": "Lua 5.4",
  "runtime.path": ["lua/?.lua"],
  "runtime.builtin": { "coroutine": "disable", "debug": "disable", "io": "disable", "os": "disable" },
  "workspace.library": [".annotations"]
}
)";

// "My Brain" gives "my-brain".
std::string id_from_folder(const fs::path& directory) {
  std::error_code ignored;
  const fs::path folder = (fs::absolute(directory, ignored) / "").lexically_normal().parent_path();
  std::string id;
  for (const char letter : brain::fold_case(folder.filename().string())) {
    if (brain::lower_case_and_digits.find(letter) != std::string_view::npos) {
      id += letter;
    } else if (!id.empty() && !id.ends_with('-')) {
      id += '-';
    }
  }
  if (id.ends_with('-')) id.pop_back();
  return id;
}

// Line by line, so that the comments survive.
std::string renamed_manifest(std::string_view yaml, const std::string& id) {
  std::string renamed;
  for (const std::string_view line : brain::split(brain::trimmed(brain::without_bom(yaml)), '\n')) {
    const std::string_view key = line.substr(0, line.find(':'));
    renamed +=
        key == "id" || key == "name" ? fmt::format("{}: \"{}\"\n", key, id) : fmt::format("{}\n", line);
  }
  return renamed;
}

Result<> write_tree(const fs::path& root, const brain::Files& files) {
  for (const auto& file : files) {
    const fs::path path = root / file.first;
    const auto written = make_directories(path.parent_path())
                             .and_then([&] { return open_file(path, "wbx"); })
                             .and_then([&](const File& opened) { return write_all(*opened, file.second); });
    if (!written) return written;
  }
  return {};
}

}  // namespace

Result<Report> run(const BrainNewOptions& options) {
  const std::string id = options.id.value_or(id_from_folder(options.directory));
  if (id.size() > 64 || !brain::is_kebab(id)) {
    return fail("'{}' cannot be an id; give --id up to 64 bytes of lower-case words joined by hyphens",
                printable(id));
  }
  std::error_code ignored;
  if (fs::exists(options.directory, ignored) &&
      !(fs::is_directory(options.directory, ignored) && fs::is_empty(options.directory, ignored))) {
    return fail("{} exists and is not an empty folder; choose another name", printable(options.directory));
  }
  const auto model = open_workpiece(options.from, options.data_dir);
  if (!model) return model.error();

  brain::Files files = model->package->files();
  for (auto& [path, bytes] : files) {
    if (brain::fold_case(path) == brain::manifest_path) bytes = renamed_manifest(bytes, id);
  }
  const auto package = brain::Package::from_files(files);
  if (!package) return report_faults(package.error());
  files[".luarc.json"] = language_server_settings;
  for (const auto& [path, bytes] : frontline::embedded_brain_files("annotations")) {
    files[std::string(annotations_folder) + path] = bytes;
  }
  if (const auto written = write_tree(options.directory, files); !written) return pass_on(written);

  Report report = Workpiece{*package, {}}.report();
  report.facts["directory"] = options.directory;
  report.facts["entry"] = (fs::path(options.directory) / (*package)->manifest().entry).string();
  return report;
}

}  // namespace muster::cli
