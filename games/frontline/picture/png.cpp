#include "games/frontline/picture/png.hpp"

#include <png.h>

namespace muster::frontline {

Result<Bytes> encode_png(const Canvas& canvas) {
  static_assert(sizeof(Colour) == 3);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(canvas.width());
  image.height = static_cast<png_uint_32>(canvas.height());
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  Bytes bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, canvas.pixels().data(), 0, nullptr) == 0) {
    return fail("cannot make the picture: {}", static_cast<const char*>(image.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace muster::frontline
