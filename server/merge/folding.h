#pragma once

#include <set>

#include "merge/outline.h"

namespace dw {

/// Outlines of several versions of a world, in which one stand-in takes the place of each run of objects that all of
/// them have alike. Merging or comparing those costs by what has changed, and not by the size of the world.
///
/// An object that names anything which some version lacks is never folded away, since a merge must see to it.
class Folding {
 public:
  struct Version {
    /// Begins an error's message, unless it is empty.
    std::string_view name;
    /// In canonical form. The first version's must outlive this.
    std::string_view document;
  };

  /// Neither is an object with one of these `ids`, or that names one.
  static Result<Folding> of(std::span<const Version> versions, const std::set<std::string>& ids = {});

  Outline& outline(size_t version) { return outlines_[version]; }
  /// The canonical text of a world that was made from the outlines, with the objects for the stand-ins.
  std::string unfold(const json::value& world) const;

 private:
  std::vector<Outline> outlines_;
  /// By the number in a stand-in's id.
  std::vector<std::string_view> runs_;
};

}  // namespace dw
