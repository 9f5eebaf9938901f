#pragma once

#include <algorithm>
#include <array>
#include <span>

namespace dw {

/// Keeps the nearest of the values that it is offered, in order.
template <class Value, size_t kLimit>
class Nearest {
 public:
  void clear() { count_ = 0; }

  void offer(float distance, const Value& value) {
    if (count_ == kLimit && distance >= distances_.back()) return;
    count_ = std::min(count_ + 1, kLimit);
    size_t index = count_ - 1;
    for (; index > 0 && distances_[index - 1] > distance; --index) {
      distances_[index] = distances_[index - 1];
      values_[index] = values_[index - 1];
    }
    distances_[index] = distance;
    values_[index] = value;
  }

  std::span<const Value> values() const { return std::span(values_).first(count_); }
  std::span<Value> values() { return std::span(values_).first(count_); }

 private:
  std::array<float, kLimit> distances_{};
  std::array<Value, kLimit> values_{};
  size_t count_ = 0;
};

}  // namespace dw
