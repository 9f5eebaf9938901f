#pragma once

#include <map>

#include "assets/texture.h"
#include "core/error.h"

namespace dw {

/// Whether a file is new to the server. One that it has accepted before must go on compiling, so less is asked of it.
enum class Age { New, Stored };

/// Each names something of a file that players will not get.
using Warnings = std::vector<std::string>;

/// All that is made of a file.
struct Import {
  Bytes cooked;
  /// JSON: what a creator wants to know of the file. It has `warnings`.
  std::string facts;
  std::map<Digest, Bytes> derived{};

  DerivedFile derive(Bytes file) {
    const DerivedFile listed{sha256(file), static_cast<uint32_t>(file.size())};
    derived.emplace(listed.hash, std::move(file));
    return listed;
  }
};

}  // namespace dw
