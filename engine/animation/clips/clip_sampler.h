#pragma once

#include "animation/clips/pose.h"

namespace dw {

/// Samples one clip without allocating. Channels with equal key times, as exporters mostly write, share one search, and
/// are sampled four nodes at a time. The clip must outlive it.
class ClipSampler {
 public:
  ClipSampler(const Model& model, const Clip& clip);

  /// The clip at `time` seconds, held at its ends. Nodes that it does not animate keep their rest transform. The pose
  /// is the sampler's own, and valid until the next call.
  std::span<const TransformLanes> sample(float time);

 private:
  /// Key times, and where among them the latest sample fell.
  struct Timeline {
    std::span<const float> times;
    bool is_stepped = false;
    uint32_t key = 0;
    uint32_t next_key = 0;
    /// From `key` toward `next_key`.
    float weight = 0;

    void seek(float time);
  };

  /// The linear or stepped channels of one path of four nodes that have one timeline.
  struct Track {
    uint32_t group = 0;
    ChannelPath path = ChannelPath::Translation;
    uint32_t timeline = 0;
    /// Whether some rotation goes so far between two keys that a lerp would visibly differ from a slerp.
    bool turns_far = false;
    /// What is sampled in the other lanes is dropped.
    JPH::UVec4 is_animated = JPH::UVec4::sZero();
    /// Each rotation is the short way from the one before.
    std::vector<QuatLanes> keys{};

    void add(const Channel& channel);
  };

  /// Splines are rare, so they are sampled one at a time.
  struct Spline {
    const Channel* channel = nullptr;
    uint32_t timeline = 0;
  };

  void sample_track(const Track& track);
  void sample_spline(const Spline& spline);

  std::vector<Timeline> timelines_;
  std::vector<Track> tracks_;
  std::vector<Spline> splines_;
  /// What the clip does not animate is written only once.
  std::vector<TransformLanes> pose_;
};

/// Each node's transform in model space, at one time of a clip.
std::vector<Mat44> clip_pose(const Model& model, const Clip& clip, float time);

}  // namespace dw
