#pragma once

namespace dw {

/// Decides which of a microphone's frames are sent.
class Gate {
 public:
  struct Setting {
    bool is_push_to_talk = false;
    bool is_pressed = false;
    /// For an open microphone, in decibels. Too high cuts quiet words off, and too low lets a fan through.
    float threshold = -48;
  };

  void set(Setting setting) {
    if (setting.is_push_to_talk != setting_.is_push_to_talk) frames_left_ = 0;
    setting_ = setting;
  }

  /// Once for each frame.
  bool passes(float decibels) {
    if (setting_.is_push_to_talk ? setting_.is_pressed : decibels >= setting_.threshold) {
      frames_left_ = setting_.is_push_to_talk ? kReleaseFrames : kHoldFrames;
      return true;
    }
    return frames_left_ > 0 && frames_left_-- > 0;
  }

 private:
  /// 400 ms, which bridges the pauses between words.
  static constexpr int kHoldFrames = 20;
  /// 100 ms, since people let go on their last syllable.
  static constexpr int kReleaseFrames = 5;

  Setting setting_;
  int frames_left_ = 0;
};

}  // namespace dw
