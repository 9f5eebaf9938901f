#include "core/random.h"
#include "support/results.h"
#include "worldfile/json_format.h"
#include "worldfile/json_rewrite.h"

namespace dw {
namespace {

/// The text, once the value at `pointer` is `value`. An empty value removes it.
std::string with(std::string_view text, std::string_view pointer, std::string_view value) {
  json::value wanted = must(parse_json(text));
  const size_t cut = pointer.rfind('/');
  json::value& owner = wanted.at_pointer(pointer.substr(0, cut));
  const std::string last(pointer.substr(cut + 1));
  if (!value.empty()) {
    wanted.set_at_pointer(pointer, must(parse_json(value)));
  } else if (owner.is_object()) {
    owner.get_object().erase(last);
  } else {
    owner.get_array().erase(owner.get_array().begin() + std::stoi(last));
  }
  return must(rewrite_json(text, wanted));
}

std::string replaced(std::string text, std::string_view before, std::string_view after) {
  return text.replace(text.find(before), before.size(), after);
}

const std::string kWorld = R"(// The yard.
{
	"title" : "Yard",  "id": "yard", /* as it was */
	"objects": [ // by hand
		// The ground.
		{ "scale": [1.50, 1e1, 2], "id": "floor" }, // flat

		// Things.
		{ "id": "crate", "position": [0, 0, 0] } // last
	],
	"flags": []
}
)";

TEST(Rewrite, AnAddedObjectIsItsOwnLineAndAComma) {
  EXPECT_EQ(with(kWorld, "/objects/2", R"({"position": [1, 2, 3], "id": "urn", "shape": "cone"})"),
            replaced(kWorld, "} // last\n",
                     "}, // last\n\t\t{ \"id\": \"urn\", \"shape\": \"cone\", \"position\": [1, 2, 3] }\n"));
}

TEST(Rewrite, AChangedValueLeavesItsNeighboursAsTheyWereSpelled) {
  EXPECT_EQ(with(kWorld, "/objects/0/scale/2", "1.5"), replaced(kWorld, "1e1, 2]", "1e1, 1.5]"));
  EXPECT_EQ(with(kWorld, "/objects/1/id", R"("chest")"), replaced(kWorld, "crate", "chest"));
  EXPECT_EQ(with(kWorld, "/objects/1/shape", R"("box")"),
            replaced(kWorld, R"("crate",)", R"("crate", "shape": "box",)"));
  EXPECT_EQ(with(kWorld, "/objects/0/scale", ""), replaced(kWorld, R"("scale": [1.50, 1e1, 2], )", ""));
  EXPECT_EQ(with(kWorld, "/flags/0", R"("lit")"), replaced(kWorld, "[]", R"(["lit"])"));
  EXPECT_EQ(with(kWorld, "/objects/0/scale/0", "1.5"), kWorld);
}

TEST(Rewrite, ARemovedObjectTakesItsLineAndLeavesTheCommentsAboveIt) {
  EXPECT_EQ(with(kWorld, "/objects/0", ""),
            replaced(kWorld, "\t\t{ \"scale\": [1.50, 1e1, 2], \"id\": \"floor\" }, // flat\n", ""));
  EXPECT_EQ(with(kWorld, "/objects/1", ""),
            replaced(replaced(kWorld, "\t\t{ \"id\": \"crate\", \"position\": [0, 0, 0] } // last\n", ""), "}, // flat",
                     "} // flat"));
}

TEST(Rewrite, WhatIsNewFollowsTheFilesHabits) {
  EXPECT_EQ(with("{\r\n    \"a\": [\r\n        {\r\n            \"id\": \"x\",\r\n        },\r\n    ],\r\n}", "/a/1",
                 R"({"id": "y"})"),
            "{\r\n    \"a\": [\r\n        {\r\n            \"id\": \"x\",\r\n        },\r\n        {\r\n            "
            "\"id\": \"y\"\r\n        },\r\n    ],\r\n}");
  EXPECT_EQ(with(R"({"a":[{"id":"x"}]})", "/a/1", R"({"id": "y", "scale": [1, 2]})"),
            R"({"a":[{"id":"x"},{"id":"y","scale":[1,2]}]})");
  EXPECT_EQ(with("{\n  \"a\": []\n}", "/a/0", R"({"id": "y"})"), "{\n  \"a\": [\n    { \"id\": \"y\" }\n  ]\n}");
}

/// Writes JSON in every way that the format allows, and changes values at random.
class Scribe {
 public:
  explicit Scribe(uint64_t seed) : random_(seed) {}

  json::value value(int depth) {
    const uint32_t kind = random_.below(depth == 0 ? 3 : 6);
    if (kind < 3)
      return std::array<json::value, 3>{random_.below(4), R"(a // b /* "c\ ]},)", random_.below(2) == 0}[kind];
    return kind == 3 ? json::value(list(depth)) : json::value(object(depth));
  }

  json::object object(int depth) {
    json::object made;
    for (uint32_t i = random_.below(5); i > 0; --i) made[key()] = value(depth - 1);
    return made;
  }

  void change(json::value& changed) {
    if (json::object* fields = changed.if_object(); fields && random_.below(8) > 0) {
      json::value& member = (*fields)[key()];
      random_.below(4) == 0 ? static_cast<void>(fields->erase(key())) : change(member);
    } else if (json::array* entries = changed.if_array(); entries && !entries->empty()) {
      json::value* entry = entries->begin() + random_.below(static_cast<uint32_t>(entries->size()));
      const uint32_t action = random_.below(4);
      if (action == 0) entries->erase(entry);
      if (action == 1) entries->insert(entry, value(2));
      if (action == 2) std::swap(*entry, entries->front());
      if (action == 3) change(*entry);
    } else if (!changed.is_object()) {
      changed = value(2);
    }
  }

  std::string write(const json::value& written) {
    if (written.is_primitive()) return canonical_json(written);
    std::vector<std::string> entries;
    if (written.is_array()) {
      for (const json::value& entry : written.get_array()) entries.push_back(write(entry));
    } else {
      for (const auto& member : written.get_object())
        entries.push_back(concat(quote(member.key()), trivia(), ':', trivia(), write(member.value())));
    }
    std::string text = written.is_array() ? "[" : "{";
    for (const std::string& entry : entries)
      text += concat(trivia(), entry, trivia(), &entry != &entries.back() || random_.below(3) == 0 ? "," : "");
    return concat(text, trivia(), written.is_array() ? ']' : '}');
  }

 private:
  json::array list(int depth) {
    json::array made;
    for (uint32_t i = random_.below(5); i > 0; --i) made.push_back(value(depth - 1));
    return made;
  }

  const char* key() { return std::array{"id", "scale", "a/b", "objects"}[random_.below(4)]; }
  const char* trivia() {
    return std::array{"", "", " ", "\n  ", "\r\n\r\n\t", " // a, \"b]\n", "/* c,\n} */", "/**/"}[random_.below(8)];
  }

  Random random_;
};

TEST(RewriteProperty, AnyTextCanBeMadeToSayAnythingAndWhatIsNotChangedStays) {
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    Scribe scribe(seed);
    json::value wanted = json::object{{"before", scribe.object(2)}, {"changed", scribe.object(3)}};
    const std::string kept = scribe.write(wanted.at("before"));
    const std::string text =
        concat("// top\n{\"before\": ", kept, ", \"changed\": ", scribe.write(wanted.at("changed")), "} // end\n");
    for (int i = 0; i < 3; ++i) scribe.change(wanted.at("changed"));

    const Result<std::string> rewritten = rewrite_json(text, wanted);
    ASSERT_TRUE(rewritten) << seed << ": " << rewritten.error().message << '\n'
                           << text << '\n'
                           << canonical_json(wanted);
    ASSERT_EQ(canonical_json(must(parse_json(*rewritten))), canonical_json(wanted)) << seed;
    ASSERT_TRUE(rewritten->starts_with(concat("// top\n{\"before\": ", kept)) && rewritten->ends_with("} // end\n"))
        << seed;
    ASSERT_EQ(canonical_json(must(parse_json(format_spread(wanted, "", {})))), canonical_json(wanted)) << seed;
  }
}

}  // namespace
}  // namespace dw
