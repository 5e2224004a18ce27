#include "puzzles/picture/bitmap.hpp"

#include <png.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <stdexcept>

namespace leaper::puzzles {

std::string encode_png(const Bitmap& bitmap) {
  static_assert(sizeof(Colour) == 3);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = bitmap.width;
  image.height = bitmap.height;
  image.format = PNG_FORMAT_RGB;

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, bitmap.pixels.data(), 0,
                                 nullptr)) {
    throw std::runtime_error(std::string("cannot make a PNG: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

std::string encode_base64(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string text(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()));
  text.resize((text.size() + 3) / 4 * 4, '=');
  return text;
}

}  // namespace leaper::puzzles
