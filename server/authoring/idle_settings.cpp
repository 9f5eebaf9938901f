#include "authoring/idle_settings.h"

#include <boost/json/monotonic_resource.hpp>

#include "core/check.h"
#include "core/text.h"
#include "reflect/json.h"

namespace dw {
namespace {

/// In an object under the key `owner`, `key` works only beside what one of these JSON pointers finds.
struct Dependency {
  std::string_view owner;
  std::string_view key;
  std::string_view needs;
  std::string_view or_else = {};
};

constexpr Dependency kDependencies[] = {
    {"traveler", "coats", "/coatMaterial"},
    {"traveler", "coatMaterial", "/coats"},
    {"traveler", "airborneAt", "/clips/airborne"},
    {"animation", "speed", "/clip"},
    {"animation", "period", "/bob", "/sway"},
    {"material", "emissiveIntensity", "/emissive", "/emissiveMap"},
    {"light", "direction", "/cone"},
    {"light", "softness", "/cone"},
};

bool has(const json::value& owner, std::string_view pointer) {
  boost::system::error_code absent;
  return !pointer.empty() && owner.find_pointer(pointer, absent) != nullptr;
}

std::string name_of(std::string_view pointer) {
  std::string name(pointer.substr(1));
  std::ranges::replace(name, '/', '.');
  return quote(name);
}

class Search {
 public:
  void visit(const json::value& value, std::string_view owner, const std::string& path) {
    if (const json::array* array = value.if_array()) {
      for (size_t i = 0; i < array->size(); ++i) {
        if ((*array)[i].is_object()) visit((*array)[i], "", concat(path, "[", i, "]"));
      }
    } else if (const json::object* object = value.if_object()) {
      for (const Dependency& dependency : kDependencies) {
        if (dependency.owner == owner) check(value, dependency, path);
      }
      for (const auto& [key, member] : *object) {
        if (member.is_structured()) visit(member, key, concat(path, path.empty() ? "" : ".", key));
      }
    }
  }

  std::vector<std::string> finish() && {
    if (unlisted_ > 0) warnings_.push_back(concat("and ", unlisted_, " more like these"));
    return std::move(warnings_);
  }

 private:
  void check(const json::value& owner, const Dependency& rule, const std::string& path) {
    if (!owner.get_object().contains(rule.key) || has(owner, rule.needs) || has(owner, rule.or_else)) return;
    if (warnings_.size() == kMaxIdleSettingsListed) {
      ++unlisted_;
      return;
    }
    warnings_.push_back(concat(path, ".", rule.key, ": has no effect without ", name_of(rule.needs),
                               rule.or_else.empty() ? "" : " or " + name_of(rule.or_else)));
  }

  std::vector<std::string> warnings_;
  size_t unlisted_ = 0;
};

}  // namespace

std::vector<std::string> find_idle_settings(const Document& document) {
  json::monotonic_resource memory;
  const Result<json::value> world = parse_json(document.text, &memory);
  DW_CHECK(world.has_value());
  Search search;
  search.visit(*world, "", "");
  return std::move(search).finish();
}

}  // namespace dw
