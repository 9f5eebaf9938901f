#include <memory>

#include <sndfile.h>

#include "assets/sound_asset.h"
#include "import/asset_format.h"
#include "import/binary.h"
#include "import/files/file_type.h"
#include "reflect/codec.h"

namespace dw {
namespace {

constexpr int kMaxSoundSeconds = 1800;
constexpr int kMaxChannels = 8;
constexpr int kMinSampleRate = 8000;
constexpr int kMaxSampleRate = 192'000;

/// Loudness is measured this often in a second.
constexpr int kWindowsPerSecond = 100;
// Shares of the loudest window: a take begins above the one, after this many windows below the other.
constexpr float kLoudShare = 0.25F;
constexpr float kQuietShare = 0.08F;
constexpr size_t kMinQuietWindows = 8;

constexpr std::string_view kWanted = "an Ogg, MP3, WAV or FLAC sound";

struct Reader {
  ByteView file;
  sf_count_t at = 0;
};

constexpr SF_VIRTUAL_IO kFromMemory{
    .get_filelen = [](void* reader) { return std::ssize(static_cast<Reader*>(reader)->file); },
    .seek =
        [](sf_count_t offset, int whence, void* reader) {
          auto& [file, at] = *static_cast<Reader*>(reader);
          const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? at : std::ssize(file);
          return at = from + std::clamp(offset, -from, std::ssize(file) - from);
        },
    .read =
        [](void* into, sf_count_t count, void* reader) {
          auto& [file, at] = *static_cast<Reader*>(reader);
          count = std::min(count, std::ssize(file) - at);
          std::copy_n(file.begin() + at, count, static_cast<uint8_t*>(into));
          return at += count, count;
        },
    .tell = [](void* reader) { return static_cast<Reader*>(reader)->at; }};

/// The library reads what there is of a file that is cut short, without a word.
bool is_cut_short(ByteView file) {
  if (has_tag(file, 0, "RIFF")) {
    for (size_t at = 12; holds(file, at, 8); at += 8 + (size_t{load<uint32_t>(file, at + 4)} + 1) / 2 * 2) {
      // A recorder that writes to a pipe cannot go back to state the size.
      const auto size = load<uint32_t>(file, at + 4);
      if (has_tag(file, at, "data")) return size < INT32_MAX && !holds(file, at + 8, size);
    }
    return true;
  }
  size_t at = 0;
  while (has_tag(file, at, "OggS")) {
    const size_t segments = load<uint8_t>(file, at + 26);
    const size_t table = at + 27;
    at = table + segments;
    for (size_t i = 0; i < segments; ++i) at += load<uint8_t>(file, table + i);
  }
  return at > file.size();
}

Result<> check_playable(ByteView file, const SF_INFO& info) {
  const int container = info.format & SF_FORMAT_TYPEMASK;
  const bool is_wav = container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX;
  if (!is_wav && !std::ranges::contains(std::to_array<int>({SF_FORMAT_OGG, SF_FORMAT_MPEG, SF_FORMAT_FLAC}), container))
    return wrong_type(file, kWanted);
  constexpr int kPlain[] = {SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32, SF_FORMAT_FLOAT};
  if (is_wav && !std::ranges::contains(kPlain, info.format & SF_FORMAT_SUBMASK))
    return fail(ErrorCode::Invalid,
                "the WAV file is encoded in a way that browsers cannot play; save it as PCM, or as Ogg");
  if (info.channels > kMaxChannels || info.samplerate < kMinSampleRate || info.samplerate > kMaxSampleRate) {
    return fail(ErrorCode::Limit, "the sound has ", info.channels, " channels at ", info.samplerate,
                " Hz; it may have ", kMaxChannels, ", at ", kMinSampleRate, " to ", kMaxSampleRate, " Hz");
  }
  return {};
}

std::vector<float> find_takes(std::span<const float> peaks, float window_seconds) {
  const float loudest = std::ranges::max(peaks);
  std::vector<float> takes;
  size_t quiet = kMinQuietWindows;
  std::optional<size_t> onset;
  for (size_t window = 0; window < peaks.size(); ++window) {
    if (peaks[window] < kQuietShare * loudest) {
      ++quiet;
      continue;
    }
    if (std::exchange(quiet, 0) >= kMinQuietWindows) onset = window;
    if (!onset || peaks[window] < kLoudShare * loudest) continue;
    takes.push_back(static_cast<float>(std::max<size_t>(*std::exchange(onset, std::nullopt), 1) - 1) * window_seconds);
  }
  return takes.size() > 1 && takes.size() <= kMaxSoundTakes ? takes : std::vector<float>();
}

std::string_view extension_of(ByteView bytes) {
  if (has_tag(bytes, 0, "OggS")) return ".ogg";
  if (has_tag(bytes, 0, "RIFF")) return ".wav";
  return has_tag(bytes, 0, "fLaC") ? ".flac" : ".mp3";
}

Result<Import> import(ByteView bytes, Age) {
  const auto damaged = fail(ErrorCode::Invalid, "the sound is cut short or damaged");
  const auto too_long = fail(ErrorCode::Limit, "the sound is longer than ", kMaxSoundSeconds / 60, " minutes");
  constexpr std::string_view kTaken[] = {"an Ogg file", "an MP3 sound", "a WAV sound", "a FLAC sound"};
  const bool is_taken = std::ranges::contains(kTaken, describe_file(bytes));
  if (is_taken && is_cut_short(bytes)) return damaged;
  Reader reader{bytes};
  SF_VIRTUAL_IO calls = kFromMemory;
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> sound(sf_open_virtual(&calls, SFM_READ, &info, &reader),
                                                            sf_close);
  if (!sound) return is_taken ? damaged : wrong_type(bytes, kWanted);
  DW_TRY(check_playable(bytes, info));

  const sf_count_t most = sf_count_t{kMaxSoundSeconds} * info.samplerate;
  const sf_count_t window = info.samplerate / kWindowsPerSecond;
  std::vector<float> samples(window * info.channels);
  std::vector<float> peaks;
  sf_count_t frames = 0;
  if (info.frames > most && info.frames != SF_COUNT_MAX) return too_long;
  for (sf_count_t count = 0; (count = sf_readf_float(sound.get(), samples.data(), window)) > 0;) {
    if ((frames += count) > most) return too_long;
    float& peak = peaks.emplace_back();
    for (const float sample : std::span(samples).first(count * info.channels)) peak = std::max(peak, std::abs(sample));
  }
  // An MP3's length is a guess from its size, unless its first frame states it.
  const std::string_view text = as_text(bytes);
  const bool states_length =
      (info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG || text.contains("Xing") || text.contains("Info");
  if (frames == 0 || (states_length && info.frames != SF_COUNT_MAX && frames + info.samplerate / 10 < info.frames))
    return damaged;

  const auto rate = static_cast<float>(info.samplerate);
  CookedSound cooked{static_cast<float>(frames) / rate,
                     extension_of(bytes) == ".mp3" ? "mpeg" : std::string(extension_of(bytes).substr(1))};
  if (cooked.seconds <= kMaxHeldSoundSeconds) cooked.takes = find_takes(peaks, static_cast<float>(window) / rate);
  json::array warnings;
  if (std::ranges::max(peaks) == 0) warnings.emplace_back("it is silent");
  if (info.channels > 2) warnings.emplace_back(concat("its ", info.channels, " channels are mixed down to two"));
  const json::object facts{{"seconds", std::round(double{cooked.seconds} * 1000) / 1000},
                           {"channels", info.channels},
                           {"takes", std::max<size_t>(cooked.takes.size(), 1)},
                           {"warnings", warnings}};
  return Import{encode(cooked), canonical_json(facts)};
}

}  // namespace

AssetFormat sound_format() { return {.pack = pack_as_it_is, .import = import, .extension_of = extension_of}; }

}  // namespace dw
