#include "ai/brain/package/manifest.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "ai/brain/package/document.hpp"
#include "ai/brain/package/options.hpp"
#include "ai/brain/package/text.hpp"
#include "ai/brain/package/versions.hpp"

namespace muster::ai::brain {
namespace {

constexpr std::array<std::string_view, 3> difficulty_names{"easy", "medium", "hard"};
constexpr std::array<std::string_view, 9> known_tags{
    "air", "classic", "economy", "experimental", "learned", "naval", "rush", "teaching", "turtle"};
// The format's name for its own game, which is no kebab word.
constexpr std::string_view base_game = "ta-3.1c";

template <class Item>
const Item* with_id(const std::vector<Item>& items, std::string_view id) {
  const auto found = std::ranges::find(items, id, &Item::id);
  return found == items.end() ? nullptr : &*found;
}

template <class Item>
std::string ids_of(const std::vector<Item>& items) {
  std::string ids;
  for (const Item& item : items) ids += (ids.empty() ? "" : ", ") + item.id;
  return ids.empty() ? "none" : ids;
}

void read_identity(const Field& root, Manifest& manifest) {
  if (const Field* format = root.need("oabrain");
      format && (format->kind != Field::Kind::plain || format->scalar != "1")) {
    format->complain("must be 1, the only version of the format");
  }
  if (const Field* id = root.need("id")) manifest.id = id->kebab(64);
  if (const Field* name = root.need("name")) manifest.name = name->text(64);
  if (const Field* description = root.need("description")) manifest.description = description->paragraphs();
  if (const Field* version = root.need("version")) {
    manifest.version = version->scalar;
    if (version->kind != Field::Kind::quoted || !parse_version(version->scalar)) {
      version->complain("must be one to three numbers in quotes, such as \"1.0\"");
    }
  }
  if (const Field* homepage = root.find("homepage")) {
    manifest.homepage = homepage->text(256);
    const std::string address = fold_case(manifest.homepage);
    const bool web = address.starts_with("http://") || address.starts_with("https://");
    if (!address.empty() && (!web || address.ends_with("://") || address.find(' ') != std::string::npos)) {
      homepage->complain("must be an http or https address");
    }
  }
}

void read_author(const Field& author, Manifest& manifest) {
  if (!author.has_only({"name", "email"})) return;
  if (const Field* name = author.need("name")) manifest.author = name->text(128);
  const Field* email = author.find("email");
  if (!email) return;
  manifest.email = email->text(254);
  const auto halves = split(manifest.email, '@');
  const bool sound = halves.size() == 2 && !halves[0].empty() &&
                     halves[1].find('.') != std::string_view::npos && !halves[1].starts_with('.') &&
                     !halves[1].ends_with('.') && manifest.email.find(' ') == std::string::npos;
  if (!manifest.email.empty() && !sound) email->complain("must be an address such as name@example.org");
}

void read_tags(const Field& tags, Manifest& manifest) {
  for (const Field& field : tags.list(1, 4)) {
    const std::string tag = fold_case(field.scalar);
    if (std::ranges::count(known_tags, tag) == 0) {
      field.complain(fmt::format("must be one of {}", fmt::join(known_tags, ", ")));
    } else if (std::ranges::count(manifest.tags, tag) > 0) {
      field.complain("is given twice");
    }
    manifest.tags.push_back(tag);
  }
}

void read_works_with(const Field& rulesets, Manifest& manifest) {
  for (const Field& field : rulesets.is_scalar() ? std::span{&rulesets, 1} : rulesets.list(1, 32)) {
    const std::string_view condition = field.scalar;
    const std::string_view id = condition.substr(0, condition.find(' '));
    const std::string_view range = condition.substr(id.size());
    const bool named = id.size() <= 64 && is_kebab(id) && (range.empty() || in_range({}, range).has_value());
    if (condition == "*" ? rulesets.children.size() > 1 : !named && condition != base_game) {
      field.complain("must be a ruleset's name, or \"*\" alone");
    } else if (std::ranges::count(manifest.works_with, condition) > 0) {
      field.complain("is given twice");
    }
    manifest.works_with.push_back(field.scalar);
  }
}

void check_requirements(const Field& needs) {
  if (!needs.has_only({"engine", "expansions"})) return;
  if (const Field* expansions = needs.find("expansions")) expansions->complain("this game has no expansions");
  const Field* engine = needs.find("engine");
  if (!engine) return;
  const auto met =
      engine->scalar.size() <= 64 ? in_range(*parse_version(engine_version), engine->scalar) : std::nullopt;
  if (!met) {
    engine->complain("must be one to four comparisons in quotes, such as \">= 0.8.5, < 1.0.0\"");
  } else if (!*met) {
    engine->complain(fmt::format("the brain needs {}, and Muster implements {} of the format", engine->scalar,
                                 engine_version));
  }
}

void read_levels(const Field& levels, Manifest& manifest) {
  for (const Field& field : levels.list(1, 6)) {
    if (!field.has_only({"id", "name", "difficulty"})) continue;
    Level level;
    if (const Field* id = field.need("id")) {
      level.id = id->kebab(32);
      if (!level.id.empty() && with_id(manifest.levels, level.id)) id->complain("another level has this id");
    }
    if (const Field* name = field.need("name")) level.name = name->text(64);
    if (const Field* difficulty = field.need("difficulty")) {
      const auto* const found = std::ranges::find(difficulty_names, fold_case(difficulty->scalar));
      if (found == difficulty_names.end()) difficulty->complain("must be easy, medium or hard");
      level.difficulty = static_cast<Difficulty>(found - difficulty_names.begin());
    }
    manifest.levels.push_back(std::move(level));
  }
}

void read_file_names(const Field& root, Manifest& manifest) {
  if (const Field* icon = root.find("icon")) {
    manifest.icon = fold_case(icon->scalar);
    if (manifest.icon != "icon.png") icon->complain("must be icon.png");
  }
  if (const Field* entry = root.find("entry")) {
    manifest.entry = fold_case(entry->scalar);
    if (!manifest.entry.ends_with(".lua") ||
        !made_of(manifest.entry.substr(0, manifest.entry.size() - 4), lower_case_and_digits, "_")) {
      entry->complain("must be a .lua file at the package's top, named with letters, digits and _");
    }
  }
}

template <class Item>
std::map<std::string, std::string> read_names(const Field* names, const std::vector<Item>& items) {
  std::map<std::string, std::string> read;
  if (!names) return read;
  for (const Field& name : names->entries(16)) {
    if (!with_id(items, name.name))
      name.complain(fmt::format("translates nothing; the brain has {}", ids_of(items)));
    read[name.name] = name.text(64);
  }
  return read;
}

Translation read_translation(const Field& language, const Manifest& manifest) {
  Translation translation;
  if (language.name.size() < 2 || language.name.size() > 35 || !is_kebab(fold_case(language.name))) {
    language.complain("is not a language tag, such as de or pt-BR");
  }
  if (!language.has_only({"name", "description", "options", "labels", "levels"})) return translation;
  if (const Field* name = language.find("name")) translation.name = name->text(64);
  if (const Field* description = language.find("description"))
    translation.description = description->paragraphs();
  translation.options = read_names(language.find("options"), manifest.options);
  translation.levels = read_names(language.find("levels"), manifest.levels);
  const Field* labels = language.find("labels");
  if (!labels) return translation;
  for (const Field& list : labels->entries(16)) {
    const Option* option = with_id(manifest.options, list.name);
    if (!option || option->type != Option::Type::choice) {
      list.complain("is not an option of type choice");
      continue;
    }
    for (const Field& label : list.list(option->values.size(), option->values.size())) {
      translation.labels[list.name].push_back(label.text(64));
    }
  }
  return translation;
}

Manifest read_root(const Field& root) {
  Manifest manifest;
  if (!root.has_only({"oabrain", "id", "name", "version", "author", "description", "homepage", "icon", "tags",
                      "works-with", "requires", "levels", "fullAwareness", "options", "strings", "entry"})) {
    return manifest;
  }
  read_identity(root, manifest);
  read_file_names(root, manifest);
  if (const Field* author = root.need("author")) read_author(*author, manifest);
  if (const Field* tags = root.need("tags")) read_tags(*tags, manifest);
  if (const Field* rulesets = root.need("works-with")) read_works_with(*rulesets, manifest);
  if (const Field* needs = root.find("requires")) check_requirements(*needs);
  if (const Field* levels = root.need("levels")) read_levels(*levels, manifest);
  if (const Field* awareness = root.find("fullAwareness")) manifest.full_awareness = awareness->flag();
  if (const Field* options = root.find("options")) manifest.options = read_options(*options);
  if (const Field* strings = root.find("strings")) {
    for (const Field& language : strings->entries(16))
      manifest.strings[language.name] = read_translation(language, manifest);
  }
  return manifest;
}

const Level* find_level(const std::vector<Level>& levels, std::string_view name) {
  if (name.empty()) return &*std::ranges::max_element(levels, {}, &Level::difficulty);
  if (const Level* level = with_id(levels, name)) return level;
  const auto found =
      std::ranges::find(levels, name, [](const Level& level) { return name_of(level.difficulty); });
  return found == levels.end() ? nullptr : &*found;
}

}  // namespace

std::string_view name_of(Difficulty difficulty) {
  return difficulty_names.at(static_cast<std::size_t>(difficulty));
}

bool Manifest::suits(std::string_view ruleset) const {
  return std::ranges::count(works_with, "*") > 0 || std::ranges::count(works_with, ruleset) > 0;
}

tl::expected<Settings, std::string> Manifest::settings(
    std::string_view level, const std::map<std::string, std::string>& given) const {
  const Level* chosen = find_level(levels, fold_case(level));
  if (!chosen)
    return tl::unexpected{
        fmt::format("the brain {} has no level '{}'; it has {}", id, one_line(level, 64), ids_of(levels))};
  Settings settings{*chosen, {}};
  for (const Option& option : options) settings.options[option.id] = option.default_value;
  for (const auto& [key, text] : given) {
    const Option* option = with_id(options, fold_case(key));
    if (!option)
      return tl::unexpected{
          fmt::format("the brain {} has no option '{}'; it has {}", id, one_line(key, 64), ids_of(options))};
    const auto value = value_for(*option, text);
    if (!value) {
      return tl::unexpected{fmt::format("the option {} of the brain {} must be {}, not '{}'", option->id, id,
                                        value.error(), one_line(text, 64))};
    }
    settings.options[option->id] = *value;
  }
  return settings;
}

tl::expected<Manifest, Faults> read_manifest(std::string_view yaml) {
  Faults faults;
  const std::optional<Field> root = parse_document(yaml, faults);
  Manifest manifest = root ? read_root(*root) : Manifest{};
  if (faults.empty()) return manifest;
  std::ranges::stable_sort(faults, {}, &Fault::line);
  return tl::unexpected{std::move(faults)};
}

}  // namespace muster::ai::brain
