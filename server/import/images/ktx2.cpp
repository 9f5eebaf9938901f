#include "import/images/ktx2.h"

#include "import/binary.h"
#include "import/images/textures.h"

namespace dw {
namespace {

// Offsets in the header.
constexpr size_t kVulkanFormat = 12;
constexpr size_t kWidth = 20;
constexpr size_t kHeight = 24;
constexpr size_t kDepth = 28;
constexpr size_t kLayers = 32;
constexpr size_t kFaces = 36;
constexpr size_t kLevels = 40;
constexpr size_t kFormatRange = 48;
constexpr size_t kKeysRange = 56;
constexpr size_t kCodebooksRange = 64;
constexpr size_t kLevelIndex = 80;
constexpr size_t kLevelEntryBytes = 24;

// In the description of its format, which has 16 bytes for each sample after the first 28.
constexpr size_t kColorModel = 12;
constexpr size_t kFirstChannel = 31;
constexpr size_t kBytesWithOneSample = 44;
constexpr uint8_t kEtc1s = 163;
constexpr uint8_t kUastc = 166;
constexpr uint8_t kUastcWithAlpha = 3;

/// ETC1S's codebooks have a header and then an entry for each level, each of this size.
constexpr size_t kCodebookEntryBytes = 20;
constexpr size_t kMaxLevels = 14;

template <class Number>
void store(Bytes& file, size_t offset, Number number) {
  std::memcpy(&file[offset], &number, sizeof number);
}

/// Adds a section, and states its offset and its length at `range`.
template <class Number>
void append_section(Bytes& file, size_t range, ByteView section) {
  file.resize((file.size() + 15) / 16 * 16);
  store(file, range, static_cast<Number>(section.empty() ? 0 : file.size()));
  store(file, range + sizeof(Number), static_cast<Number>(section.size()));
  file.append_range(section);
}

}  // namespace

Result<Ktx2File> Ktx2File::open(ByteView file) {
  bool is_whole = file.size() >= kLevelIndex;
  const auto section = [&]<class Number>(size_t range, Number) {
    const auto offset = load<Number>(file, range);
    const auto length = load<Number>(file, range + sizeof(Number));
    is_whole = is_whole && holds(file, offset, length);
    return is_whole ? file.subspan(offset, length) : ByteView();
  };
  Ktx2File opened;
  opened.file_ = file;
  opened.format_ = section(kFormatRange, uint32_t{});
  opened.codebooks_ = section(kCodebooksRange, uint64_t{});
  const size_t levels = std::max(load<uint32_t>(file, kLevels), 1U);
  for (size_t level = 0; level < std::min(levels, kMaxLevels); ++level) {
    const size_t entry = kLevelIndex + level * kLevelEntryBytes;
    opened.levels_.push_back({section(entry, uint64_t{}), load<uint64_t>(file, entry + 16)});
    is_whole = is_whole && !opened.levels_.back().data.empty();
  }
  const auto model = load<uint8_t>(opened.format_, kColorModel);
  if (!is_whole || levels > kMaxLevels ||
      (model == kEtc1s && opened.codebooks_.size() < (levels + 1) * kCodebookEntryBytes))
    return fail(ErrorCode::Invalid, "the KTX2 texture is cut short or damaged");

  if (load<uint32_t>(file, kVulkanFormat) != 0 || (model != kEtc1s && model != kUastc))
    return fail(ErrorCode::Invalid, "the KTX2 texture is for one kind of graphics card; encode it as ETC1S or UASTC");
  if (load<uint32_t>(file, kDepth) > 0 || load<uint32_t>(file, kLayers) > 1 || load<uint32_t>(file, kFaces) != 1)
    return fail(ErrorCode::Invalid, "the KTX2 texture is a cube, an array or a volume, not one image");
  DW_TRY(check_sides(opened.width(), opened.height()));
  if (opened.width() % 4 != 0 || opened.height() % 4 != 0 || opened.width() == 0 || opened.height() == 0) {
    return fail(ErrorCode::Invalid, "the KTX2 texture is ", opened.width(), " × ", opened.height(),
                " px; each side must be a multiple of 4");
  }
  return opened;
}

uint32_t Ktx2File::width() const { return load<uint32_t>(file_, kWidth); }
uint32_t Ktx2File::height() const { return load<uint32_t>(file_, kHeight); }

bool Ktx2File::has_alpha() const {
  if (format_[kColorModel] == kEtc1s) return format_.size() > kBytesWithOneSample;
  return (load<uint8_t>(format_, kFirstChannel) & 0xF) == kUastcWithAlpha;
}

Bytes Ktx2File::without_levels(uint32_t count) const {
  const uint32_t kept = level_count() - count;
  Bytes file = to_bytes(file_.first(kLevelIndex));
  file.resize(kLevelIndex + kept * kLevelEntryBytes);
  store(file, kWidth, width() >> count);
  store(file, kHeight, height() >> count);
  store(file, kLevels, kept);

  Bytes codebooks = to_bytes(codebooks_);
  if (format_[kColorModel] == kEtc1s) {
    const auto entries = codebooks.begin() + kCodebookEntryBytes;
    codebooks.erase(entries, entries + static_cast<ptrdiff_t>(count * kCodebookEntryBytes));
  }
  append_section<uint32_t>(file, kFormatRange, format_);
  append_section<uint32_t>(file, kKeysRange, {});
  append_section<uint64_t>(file, kCodebooksRange, codebooks);
  // The smallest comes first in the file.
  for (uint32_t level = kept; level-- > 0;) {
    const size_t entry = kLevelIndex + level * kLevelEntryBytes;
    append_section<uint64_t>(file, entry, levels_[count + level].data);
    store(file, entry + 16, levels_[count + level].plain_bytes);
  }
  return file;
}

}  // namespace dw
