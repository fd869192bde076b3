#include <algorithm>
#include <memory>
#include <system_error>
#include <tuple>
#include <vector>

#include <fmt/core.h>
#include <zip.h>

#include "ai/brain/package/layout.hpp"
#include "ai/brain/package/storage.hpp"
#include "ai/brain/package/text.hpp"

namespace muster::ai::brain {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

// Beyond the files themselves, for their headers.
constexpr std::uint64_t zip_overhead = most_package_entries * 512;
constexpr zip_uint32_t unix_type_bits = 0170000U << 16U;
constexpr zip_uint32_t unix_plain_file = 0100000U << 16U;

// Text shrinks by 5 or 10 times. This is asked only of what is large enough to matter.
bool is_bomb(std::uint64_t unpacked, std::uint64_t packed) {
  return unpacked > most_package_bytes / 8 && unpacked / 200 > packed;
}

std::string zip_error_text(int code) {
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  std::string text = zip_error_strerror(&error);
  zip_error_fini(&error);
  return text;
}

struct ZipListing {
  Archive archive{nullptr, zip_discard};
  std::uint64_t packed = 0;
  std::vector<zip_stat_t> entries;  // Neither folders nor clutter.
  std::string top;                  // The folder that holds the manifest, with its `/`.
};

tl::expected<ZipListing, std::string> list_zip(const std::filesystem::path& path) {
  ZipListing listing;
  std::error_code error;
  listing.packed = std::filesystem::file_size(path, error);
  if (error) return tl::unexpected{error.message()};
  if (listing.packed > most_package_bytes + zip_overhead)
    return tl::unexpected<std::string>{"it is larger than 128 MiB"};
  int code = 0;
  listing.archive.reset(zip_open(path.c_str(), ZIP_RDONLY, &code));
  if (!listing.archive)
    return tl::unexpected<std::string>{
        fmt::format("neither a package's folder nor a sound zip: {}", zip_error_text(code))};
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(listing.archive.get(), 0));
  if (count > most_package_entries) {
    return tl::unexpected{fmt::format("it has over {} files and folders", most_package_entries)};
  }

  std::optional<std::string> top;
  for (zip_uint64_t index = 0; index < count; ++index) {
    zip_stat_t entry;
    if (zip_stat_index(listing.archive.get(), index, 0, &entry) != 0)
      return tl::unexpected<std::string>{"it is damaged"};
    const std::string_view name = entry.name;
    if (name.ends_with('/') || is_clutter(name)) continue;
    listing.entries.push_back(entry);
    // People zip the folder as often as its contents.
    const std::size_t start = name.find('/') + 1;
    if (is_safe(name) && fold_case(name.substr(start)) == manifest_path && (!top || start == 0))
      top = name.substr(0, start);
  }
  if (!top) return tl::unexpected{fmt::format("not a brain package: it has no {}", manifest_path)};
  listing.top = *top;
  return listing;
}

bool is_plain_entry(zip_t* archive, const zip_stat_t& entry) {
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  zip_file_get_external_attributes(archive, entry.index, 0, &system, &attributes);
  const zip_uint32_t type = attributes & unix_type_bits;
  return type == 0 || type == unix_plain_file;
}

// The size that an entry declares may be a lie, so this reads no more than one byte past it.
tl::expected<std::string, std::string> unpack(zip_t* archive, const zip_stat_t& entry) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file{zip_fopen_index(archive, entry.index, 0),
                                                               zip_fclose};
  if (!file) return tl::unexpected{fmt::format("it cannot be unpacked: {}", zip_strerror(archive))};
  std::string bytes(entry.size, '\0');
  char extra = 0;
  // The checksum is compared on reading at the end.
  if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
      zip_fread(file.get(), &extra, 1) != 0) {
    return tl::unexpected<std::string>{"it is damaged: its size or checksum is not what the zip says"};
  }
  return bytes;
}

bool add_entry(zip_t* archive, const std::string& path, const std::string& bytes, zip_int32_t method) {
  constexpr zip_uint16_t first_day_of_1980 = 0x21;
  zip_source_t* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
  const zip_int64_t added = source ? zip_file_add(archive, path.c_str(), source, ZIP_FL_ENC_UTF_8) : -1;
  if (added < 0) {
    zip_source_free(source);
    return false;
  }
  const auto index = static_cast<zip_uint64_t>(added);
  return zip_set_file_compression(archive, index, method, 0) == 0 &&
         zip_file_set_dostime(archive, index, 0, first_day_of_1980, 0) == 0 &&
         zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX,
                                          unix_plain_file | 0644U << 16U) == 0;
}

tl::expected<std::string, std::string> zip_with(const Files& files, zip_int32_t method) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer{
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free};
  Archive archive{buffer ? zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr) : nullptr, zip_discard};
  if (!archive) return tl::unexpected<std::string>{"out of memory"};
  zip_source_keep(buffer.get());
  const bool added = std::ranges::all_of(
      files, [&](const auto& file) { return add_entry(archive.get(), file.first, file.second, method); });
  if (!added || zip_close(archive.get()) != 0)
    return tl::unexpected<std::string>{zip_strerror(archive.get())};
  std::ignore = archive.release();  // Closing has freed it.

  zip_stat_t written;
  if (zip_source_stat(buffer.get(), &written) != 0 || zip_source_open(buffer.get()) != 0)
    return tl::unexpected<std::string>{"out of memory"};
  std::string bytes(written.size, '\0');
  zip_source_read(buffer.get(), bytes.data(), bytes.size());
  zip_source_close(buffer.get());
  return bytes;
}

}  // namespace

std::optional<Files> read_zip(const std::filesystem::path& path, Faults& faults) {
  Admission admission{faults};
  auto listing = list_zip(path);
  if (!listing) {
    admission.refuse(path.string(), listing.error());
    return std::nullopt;
  }

  zip_t* archive = listing->archive.get();
  std::vector<zip_stat_t> admitted;
  std::uint64_t unpacked = 0;
  for (zip_stat_t entry : listing->entries) {
    if (!std::string_view{entry.name}.starts_with(listing->top)) {
      admission.refuse(entry.name, fmt::format("it lies outside {}, the package's folder", listing->top));
      continue;
    }
    entry.name += listing->top.size();
    if (!is_plain_entry(archive, entry)) {
      admission.refuse(entry.name, "a link or a special file; a package holds only plain files");
    } else if (entry.encryption_method != ZIP_EM_NONE) {
      admission.refuse(entry.name, "it is encrypted");
    } else if (admission.admit(entry.name, entry.size)) {
      admitted.push_back(entry);
      unpacked += entry.size;
    }
  }
  if (is_bomb(unpacked, listing->packed)) {
    admission.refuse(path.string(), fmt::format("{} bytes that unpack to {} are taken for a zip bomb",
                                                listing->packed, unpacked));
    return std::nullopt;
  }

  Files files;
  for (const zip_stat_t& entry : admitted) {
    if (auto bytes = unpack(archive, entry)) {
      files.emplace(entry.name, std::move(*bytes));
    } else {
      admission.refuse(entry.name, bytes.error());
    }
  }
  return files;
}

tl::expected<std::string, std::string> write_zip(const Files& files) {
  std::uint64_t unpacked = 0;
  for (const auto& file : files) unpacked += file.second.size();
  auto zip = zip_with(files, ZIP_CM_DEFLATE);
  // Whatever we pack, we must be willing to read.
  return zip && is_bomb(unpacked, zip->size()) ? zip_with(files, ZIP_CM_STORE) : zip;
}

}  // namespace muster::ai::brain
