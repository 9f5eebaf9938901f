#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/hash.h"

namespace dw {

/// Values by the hash of what they were made from, for as long as something else keeps them alive.
template <class Value>
class WeakCache {
 public:
  std::shared_ptr<const Value> recall(const Digest& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? nullptr : found->second.lock();
  }

  std::shared_ptr<const Value> remember(const Digest& key, std::shared_ptr<const Value> value) {
    values_[key] = value;
    ++built_;
    return value;
  }

  void forget_unused() {
    std::erase_if(values_, [](const auto& entry) { return entry.second.expired(); });
  }

  /// Takes in what a copy of this cache has been given since it was made, when built() was `built_before`.
  void merge(const WeakCache& copy, uint64_t built_before) {
    for (const auto& [key, value] : copy.values_) {
      if (!value.expired()) values_[key] = value;
    }
    built_ += copy.built_ - built_before;
  }

  /// How many values it has been given, each of which someone had to build.
  uint64_t built() const { return built_; }

 private:
  std::map<Digest, std::weak_ptr<const Value>> values_;
  uint64_t built_ = 0;
};

/// A cache key for plain values without padding.
template <class Value>
Digest hash_of_memory(const std::vector<Value>& values) {
  return sha256(ByteView(reinterpret_cast<const uint8_t*>(values.data()), values.size() * sizeof(Value)));
}

}  // namespace dw
