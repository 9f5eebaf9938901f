#include "merge/folding.h"

#include <charconv>

#include <boost/unordered/unordered_flat_set.hpp>

#include "content/reading/prefabs.h"
#include "merge/references.h"

namespace dw {
namespace {

// Equal values have equal canonical texts, so objects are compared without being parsed.

/// A stand-in is this, its run's number and `"}`. No valid id has a control character.
constexpr std::string_view kStandIn = R"({"id":"\u0000)";

using Texts = std::vector<std::string_view>;
/// As they are written between their quotes.
using Ids = std::set<std::string, std::less<>>;

/// Of the quote that ends the string which begins at `open`.
size_t closing_quote(std::string_view text, size_t open) {
  size_t at = open + 1;
  while (text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at;
}

/// The entries of a list, or the members of an object, each with its key. None if it is not what `opener` begins.
Texts parts_of(std::string_view value, char opener) {
  Texts parts;
  if (!value.starts_with(opener) || value.size() == 2) return parts;
  size_t begin = 1;
  for (size_t at = 1, depth = 0; at < value.size(); ++at) {
    const char letter = value[at];
    if (letter == '"') at = closing_quote(value, at);
    if (depth == 0 && (letter == ',' || at + 1 == value.size()))
      parts.push_back(value.substr(begin, at - std::exchange(begin, at + 1)));
    depth += (letter == '[' || letter == '{' ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0);
  }
  return parts;
}

/// Empty if there is none.
std::string_view value_in(const Texts& members, std::string_view key) {
  const std::string start = concat('"', key, "\":");
  const auto found = std::ranges::find_if(members, [&](std::string_view member) { return member.starts_with(start); });
  return found == members.end() ? "" : found->substr(start.size());
}

/// By the id of their place.
std::map<std::string_view, Texts> objects_in(std::string_view document) {
  std::map<std::string_view, Texts> places;
  for (const std::string_view place : parts_of(value_in(parts_of(document, '{'), "places"), '[')) {
    const Texts members = parts_of(place, '{');
    places[value_in(members, "id")] = parts_of(value_in(members, "objects"), '[');
  }
  return places;
}

/// Whether any string in it is one of the ids, or that of something in a copy which has one.
bool mentions(std::string_view object, const Ids& ids) {
  for (size_t open = object.find('"'); open != std::string_view::npos && !ids.empty();) {
    const size_t close = closing_quote(object, open);
    for (std::string_view id = object.substr(open + 1, close - open - 1);;
         id = id.substr(0, id.rfind(kPrefabSeparator))) {
      if (ids.contains(id)) return true;
      if (!id.contains(kPrefabSeparator)) break;
    }
    open = object.find('"', close + 1);
  }
  return false;
}

void add_id(Ids& ids, std::string_view id) {
  const std::string quoted = canonical_json(json::string(id));
  ids.insert(quoted.substr(1, quoted.size() - 2));
}

/// One object's text in each version, or a run's.
using Alike = Texts;

/// Those that every version has in the same place, in the first's order.
std::vector<Alike> find_alike(std::span<const Folding::Version> versions) {
  std::vector<std::map<std::string_view, Texts>> places;
  for (const Folding::Version& version : versions) places.push_back(objects_in(version.document));
  std::vector<Alike> alike;
  for (const auto& [place, objects] : places.front()) {
    std::vector<boost::unordered_flat_set<std::string_view>> others;
    for (auto& other : places | std::views::drop(1)) others.emplace_back(other[place].begin(), other[place].end());
    for (const std::string_view object : objects) {
      Alike copies{object};
      for (auto& other : others) {
        const auto found = other.find(object);
        if (found == other.end()) break;
        copies.push_back(*found);
        other.erase(found);
      }
      if (copies.size() == versions.size()) alike.push_back(std::move(copies));
    }
  }
  return alike;
}

/// Joins those that follow one another in every version.
std::vector<Alike> join_runs(std::span<const Alike> objects) {
  const auto follows = [](std::string_view run, std::string_view next) { return run.end() + 1 == next.begin(); };
  std::vector<Alike> runs;
  for (const Alike& object : objects) {
    if (runs.empty() || !std::ranges::equal(runs.back(), object, follows)) {
      runs.push_back(object);
      continue;
    }
    for (size_t version = 0; version < object.size(); ++version)
      runs.back()[version] = {runs.back()[version].begin(), object[version].end()};
  }
  return runs;
}

Result<std::vector<Outline>> outline_folded(std::span<const Folding::Version> versions, std::span<const Alike> runs) {
  std::vector<Outline> outlines;
  for (const auto& [name, document] : versions) {
    std::map<const char*, size_t> in_order;
    for (size_t run = 0; run < runs.size(); ++run) in_order[runs[run][outlines.size()].begin()] = run;
    std::string folded;
    const char* copied_to = document.begin();
    for (const auto& [begin, run] : in_order) {
      folded += concat(std::string_view(copied_to, begin), kStandIn, run, "\"}");
      copied_to = runs[run][outlines.size()].end();
    }
    Result<Outline> outline = outline_text(folded.append(copied_to, document.end()));
    outlines.push_back(DW_TRY(name.empty() ? std::move(outline) : within(name, std::move(outline))));
  }
  return outlines;
}

/// Adds those that are not in every one.
void add_disputed(Ids& ids, std::span<const Outline> outlines) {
  std::map<Name, size_t> counts;
  for (const Outline& outline : outlines) {
    for (const Name& name : names_in(outline)) ++counts[name];
  }
  for (const auto& [name, count] : counts) {
    if (count < outlines.size()) add_id(ids, name.id);
  }
}

}  // namespace

Result<Folding> Folding::of(std::span<const Version> versions, const std::set<std::string>& ids) {
  const auto could_mislead = [](const Version& version) { return version.document.contains(kStandIn); };
  std::vector<Alike> alike = std::ranges::any_of(versions, could_mislead) ? std::vector<Alike>() : find_alike(versions);
  std::vector<Alike> runs = join_runs(alike);
  Result<std::vector<Outline>> outlines = outline_folded(versions, runs);

  Ids needed;
  for (const std::string& id : ids) add_id(needed, id);
  if (outlines) add_disputed(needed, *outlines);
  if (std::erase_if(alike, [&](const Alike& object) { return mentions(object.front(), needed); }) > 0)
    outlines = outline_folded(versions, runs = join_runs(alike));
  // An error counts objects from the start of their list.
  if (!outlines) outlines = outline_folded(versions, runs = {});

  Folding folding;
  folding.outlines_ = DW_TRY(std::move(outlines));
  for (const Alike& run : runs) folding.runs_.push_back(run.front());
  return folding;
}

std::string Folding::unfold(const json::value& world) const {
  const std::string folded = canonical_json(world);
  std::string text;
  std::string_view rest = folded;
  for (size_t at = 0; !runs_.empty() && (at = rest.find(kStandIn)) != std::string_view::npos;) {
    text += rest.substr(0, at);
    rest.remove_prefix(at + kStandIn.size());
    size_t run = 0;
    std::from_chars(rest.begin(), rest.end(), run);
    text += runs_.at(run);
    rest.remove_prefix(rest.find('}') + 1);
  }
  return text.append(rest);
}

}  // namespace dw
