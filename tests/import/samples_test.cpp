#include <boost/json/parse.hpp>

#include "animation/clips/clip_sampler.h"
#include "cli/commands/inspect.h"
#include "core/hash.h"
#include "core/random.h"
#include "import/asset_format.h"
#include "import/models/import.h"
#include "reflect/json.h"
#include "support/results.h"
#include "support/sample_models.h"

namespace dw {
namespace {

constexpr float kPoseTolerance = 0.005F;  // Of the model's size.

struct Sample {
  std::filesystem::path file;
  json::object expected;
};

template <class Check>
void for_each_sample(Check check) {
  const json::value all = json::parse(as_text(must(read_asset_file(sample_model("expected.json"), "expected"))));
  ASSERT_GT(all.as_object().size(), 1U);
  for (const auto& entry : all.as_object()) {
    if (entry.key() == "_method") continue;
    SCOPED_TRACE(entry.key());
    check(Sample{sample_model(entry.key()), entry.value().as_object()});
  }
}

Model load(const std::filesystem::path& file) {
  return must(decode_model(encode_model(must(import_model(must(pack_file(AssetKind::Model, file)))))));
}

json::value inspect(const Sample& sample, std::optional<size_t> clip = {}, double at = 0) {
  return json::parse(must(inspect_model(sample.file, {.json = true, .clip = clip, .at = at})));
}

Vec3 vector(const json::value& numbers, size_t first = 0) {
  const auto at = [&](size_t i) { return static_cast<float>(numbers.at(first + i).to_number<double>()); };
  return {at(0), at(1), at(2)};
}

float distance(Vec3 from, Vec3 to) { return (from - to).Length(); }

/// Its `poses`, `walkPoses` and `nodePoses`.
json::array all_poses(const Sample& sample) {
  json::array poses;
  for (const char* kind : {"poses", "walkPoses", "nodePoses"}) {
    const json::value* list = sample.expected.if_contains(kind);
    if (list) poses.insert(poses.end(), list->as_array().begin(), list->as_array().end());
  }
  return poses;
}

json::object members(const json::value& owner, std::string_view key) {
  return owner.as_object().contains(key) ? owner.at(key).as_object() : json::object();
}

TEST(Samples, InspectReportsWhatOtherReadersFound) {
  DW_NEEDS_SAMPLE_MODELS();
  for_each_sample([](const Sample& sample) {
    const json::value report = inspect(sample);
    for (const char* key : {"triangles", "jointCount", "skinned"}) EXPECT_EQ(report.at(key), sample.expected.at(key));

    const json::value& bounds = sample.expected.at("bounds");
    ASSERT_EQ(report.at("bounds").is_null(), bounds.is_null());
    for (const char* end : {"min", "max"}) {
      if (bounds.is_null()) break;
      EXPECT_LT(distance(vector(report.at("bounds").at(end)), vector(bounds.at(end))), 1e-5F);
    }

    const json::array& clips = sample.expected.at("clips").as_array();
    ASSERT_EQ(report.at("clips").as_array().size(), clips.size());
    for (size_t i = 0; i < clips.size(); ++i) {
      const json::value& clip = report.at("clips").at(i);
      EXPECT_EQ(clip.at("name"), clips[i].at("name"));
      EXPECT_NEAR(clip.at("duration").to_number<double>(), clips[i].at("duration").to_number<double>(), 1e-5);
    }
  });
}

TEST(Samples, InspectPosesExactlyTheJointsOrTheAnimatedNodes) {
  DW_NEEDS_SAMPLE_MODELS();
  for_each_sample([](const Sample& sample) {
    const float tolerance = kPoseTolerance * load(sample.file).bounds.GetSize().ReduceMax();
    const bool skinned = sample.expected.at("skinned").as_bool();
    for (const json::value& pose : all_poses(sample)) {
      const json::value report =
          inspect(sample, pose.at("clipIndex").to_number<size_t>(), pose.at("fraction").to_number<double>());
      const json::object expected = members(pose, skinned ? "joints" : "worldMatrices");
      EXPECT_EQ(report.at("joints").as_object().size(), expected.size());
      for (const auto& [name, numbers] : expected) {
        EXPECT_LT(distance(vector(report.at("joints").at(name)), vector(numbers, skinned ? 0 : 12)), tolerance) << name;
      }
    }
  });
}

TEST(Samples, CookedModelsPoseAsThreeJsDoes) {
  DW_NEEDS_SAMPLE_MODELS();
  size_t compared = 0;
  for_each_sample([&](const Sample& sample) {
    const Model model = load(sample.file);
    const float tolerance = kPoseTolerance * model.bounds.GetSize().ReduceMax();
    std::vector<Mat44> world;
    const auto world_of = [&](std::string_view name) {
      return world.at(std::ranges::find(model.nodes, name, &ModelNode::name) - model.nodes.begin());
    };

    for (const json::value& pose : all_poses(sample)) {
      const Clip& clip = model.clips.at(pose.at("clipIndex").to_number<size_t>());
      world = clip_pose(model, clip, static_cast<float>(pose.at("time").to_number<double>()));
      for (const auto& [name, position] : members(pose, "joints")) {
        EXPECT_LT(distance(world_of(name).GetTranslation(), vector(position)), tolerance) << name;
        ++compared;
      }
      for (const auto& [name, matrix] : members(pose, "worldMatrices")) {
        for (uint32_t column = 0; column < 4; ++column) {
          const float error = distance(world_of(name).GetColumn3(column), vector(matrix, 4 * column));
          EXPECT_LT(error, column == 3 ? tolerance : kPoseTolerance) << name;
        }
        ++compared;
      }
    }
  });
  EXPECT_GT(compared, 0U);
}

TEST(Samples, PackingAndCookingAreRepeatable) {
  DW_NEEDS_SAMPLE_MODELS();
  for_each_sample([](const Sample& sample) {
    const Bytes packed = must(pack_file(AssetKind::Model, sample.file));
    EXPECT_TRUE(packed == must(pack_file(AssetKind::Model, sample.file)));
    if (sample.file.extension() == ".glb" && sample.expected.at("externalFiles").as_array().empty()) {
      EXPECT_EQ(sha256(packed).hex(), sample.expected.at("sha256").as_string());
    }
    const Bytes cooked = encode_model(must(import_model(packed)));
    EXPECT_TRUE(cooked == encode_model(must(decode_model(cooked))));
  });
}

TEST(Samples, TheKnightCooksToAFractionOfItsFile) {
  DW_NEEDS_SAMPLE_MODELS();
  const std::filesystem::path file = sample_model("kaykit/Knight.glb");
  EXPECT_LT(encode_model(load(file)).size(), std::filesystem::file_size(file) / 3);
}

/// Digits mostly become digits, so that the JSON stays JSON and the damage goes deeper.
Bytes damage(Bytes bytes, Random& random) {
  for (uint32_t changes = 1 + random.below(4); changes > 0; --changes) {
    const size_t reach = random.one_in(2) ? std::min<size_t>(bytes.size(), 4096) : bytes.size();
    auto at = bytes.begin() + random.below(static_cast<uint32_t>(reach));
    const auto digit = std::find_if(at, bytes.end(), [](uint8_t byte) { return byte >= '0' && byte <= '9'; });
    if (digit != bytes.end() && !random.one_in(3)) {
      *digit = static_cast<uint8_t>('0' + random.below(10));
    } else {
      *at = static_cast<uint8_t>(random.next());
    }
  }
  if (random.one_in(50)) bytes.resize(random.below(static_cast<uint32_t>(bytes.size())));
  return bytes;
}

/// Uses every index that a checked model promises to be sound.
void expect_usable(const Model& model) {
  EXPECT_EQ(clip_pose(model, {}, 0).size(), model.nodes.size());
  for (const Clip& clip : model.clips) clip_pose(model, clip, clip.duration / 3);
  EXPECT_TRUE(decode_model(encode_model(model)).has_value());
}

TEST(Samples, DamagedBytesGiveAnErrorOrAUsableModel) {
  DW_NEEDS_SAMPLE_MODELS();
  constexpr size_t kLargestBytes = 100'000;
  constexpr int kRounds = 100;
  Random random(1);
  size_t accepted = 0;
  size_t refused = 0;
  for_each_sample([&](const Sample& sample) {
    const Bytes packed = must(pack_file(AssetKind::Model, sample.file));
    if (packed.size() > kLargestBytes) return;
    const Bytes cooked = encode_model(must(import_model(packed)));
    for (int round = 0; round < kRounds; ++round) {
      for (const Result<Model>& model : {import_model(damage(packed, random)), decode_model(damage(cooked, random))}) {
        if (model) expect_usable(*model);
        ++(model ? accepted : refused);
      }
    }
  });
  EXPECT_GT(accepted, 100U);
  EXPECT_GT(refused, 100U);
}

}  // namespace
}  // namespace dw
