#include "import/files/file_type.h"

#include "import/binary.h"

namespace dw {
namespace {

struct Signature {
  std::string_view tag;
  std::string_view kind;
  size_t offset = 0;
};

constexpr Signature kSignatures[] = {
    {"glTF", "a glTF model"},
    {"Kaydara FBX", "an FBX file"},
    {"; FBX", "an FBX file"},
    {"BLENDER", "a Blender file"},
    {"PXR-USDC", "a USD file"},
    {"#usda", "a USD file"},
    {"solid", "an STL file"},
    {"ply", "a PLY file"},
    {"mtllib ", "an OBJ file"},
    {"# Blender", "an OBJ file"},
    {"v ", "an OBJ file"},
    {"o ", "an OBJ file"},
    {"<", "an XML or HTML file"},
    {"%PDF", "a PDF file"},
    {"PK\x03\x04", "a ZIP archive"},
    {"Rar!", "a RAR archive"},
    {"7z\xBC\xAF", "a 7-Zip archive"},
    {"\x1F\x8B", "a gzip archive"},
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
    {"WEBP", "a WebP image", 8},
    {"ftypavif", "an AVIF image", 4},
    {"ftyphei", "a HEIC image", 4},
    {"GIF8", "a GIF image"},
    {"BM", "a BMP image"},
    {"II*", "a TIFF image"},
    {std::string_view("MM\0*", 4), "a TIFF image"},
    {"8BPS", "a Photoshop file"},
    {"DDS ", "a DDS texture"},
    {"\xABKTX 20", "a KTX2 texture"},
    {"\xABKTX 11", "a KTX 1 texture"},
    {"#?R", "an HDR image"},
    {"v/1\x01", "an OpenEXR image"},
    {"OggS", "an Ogg file"},
    {"ID3", "an MP3 sound"},
    {"\xFF\xFB", "an MP3 sound"},
    {"\xFF\xF3", "an MP3 sound"},
    {"\xFF\xE3", "an MP3 sound"},
    {"WAVE", "a WAV sound", 8},
    {"fLaC", "a FLAC sound"},
    {"AIF", "an AIFF sound", 8},
    {"MThd", "a MIDI file"},
    {"ftyp", "an MP4 or M4A file", 4},
    {"version https://git-lfs", "a Git LFS pointer"},
};

}  // namespace

std::string_view describe_file(ByteView file) {
  for (const auto& [tag, kind, offset] : kSignatures) {
    if (has_tag(file, offset, tag)) return kind;
  }
  return file.empty() ? "an empty file" : "a file of another type";
}

}  // namespace dw
