#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

// File calls that say why they failed.
namespace muster {

struct FileCloser {
  void operator()(std::FILE* file) const;
};
using File = std::unique_ptr<std::FILE, FileCloser>;

// What errno means, in words.
std::string last_system_error();

// `mode` is fopen's.
Result<File> open_file(const std::filesystem::path& path, const char* mode);
Result<> make_directories(const std::filesystem::path& path);

// Fewer bytes than asked for means the end of the file.
Result<Bytes> read_up_to(std::FILE& file, std::size_t count);
Result<Bytes> read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Hands the bytes to the operating system, where they survive the death of this process.
Result<> write_all(std::FILE& file, BytesView bytes);
// Waits until they would survive the death of the machine.
Result<> sync_to_disk(std::FILE& file);

// Held until the file is closed or the process dies. Empty if another process holds it.
Result<File> try_lock_file(const std::filesystem::path& path);

enum class IfExists { keep, replace };
// Readable by its owner only. Others see the whole file or none of it, even when two processes race.
Result<> write_private_file(const std::filesystem::path& path, BytesView bytes, IfExists if_exists);

}  // namespace muster
