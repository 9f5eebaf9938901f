#include "reflect/codec.h"

#include <gmock/gmock.h>

#include "core/random.h"

namespace dw {
namespace {

enum class Mood : uint8_t { Calm, Cross };
[[maybe_unused]] Mood last_of(Mood) { return Mood::Cross; }

struct Leaf {
  std::string name;
  float size = 0;

  bool operator==(const Leaf&) const = default;
  bool is_valid() const { return name != "bad"; }
};

struct Tree {
  bool is_tall = true;
  Mood mood = Mood::Calm;
  uint64_t age = 0;
  Digest hash;
  std::optional<Float3> tip;
  std::variant<Leaf, std::string> crown;
  std::vector<Leaf> leaves;
  std::vector<uint64_t> rings;

  bool operator==(const Tree&) const = default;
};

const Tree kTree{
    false, Mood::Cross, ~0ULL, sha256("oak"), Float3(0, 0, 0), std::string("a\0b", 3), {{"é", -0.5F}, {}}, {1, 2, 3}};

TEST(Codec, GivesBackEveryKindOfMember) {
  for (const Tree& tree : {Tree(), kTree}) EXPECT_EQ(decode<Tree>(encode(tree, "TREE"), "TREE"), tree);
  EXPECT_FALSE(decode<Tree>(encode(kTree, "TREE"), "BUSH"));
}

TEST(Codec, AMemberThatIsAddedAtTheEndReadsAsZeroAndIsSkippedByThoseWhoLackIt) {
  struct Sapling {
    bool is_tall;
    Mood mood;
  };
  EXPECT_EQ(decode<Tree>(encode(Tree{.crown = Leaf{"x"}})).value().age, 0U);
  EXPECT_EQ(decode<Sapling>(encode(kTree)).value().mood, Mood::Cross);
  struct Twig {
    std::string name;
  };
  EXPECT_EQ(decode<Leaf>(encode(Twig{"x"})), Leaf{"x"});
}

TEST(Codec, RefusesWhatNoValueMayBe) {
  EXPECT_FALSE(decode<Tree>(encode(Tree{.mood = std::bit_cast<Mood>(uint8_t{2})})));
  EXPECT_FALSE(decode<Tree>(encode(Tree{.tip = Float3(0, INFINITY, 0)})));
  EXPECT_FALSE(decode<Tree>(encode(Tree{.leaves = {{"", NAN}}})));
  EXPECT_FALSE(decode<Tree>(encode(Tree{.crown = Leaf{"bad"}})));
}

TEST(Codec, WhateverItAcceptsOfDamagedBytesSurvivesAnotherTrip) {
  const Bytes whole = encode(kTree);
  Random random(3);
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    Bytes bytes = whole;
    bytes[random.below(static_cast<uint32_t>(bytes.size()))] = static_cast<uint8_t>(random.next());
    if (random.one_in(4)) bytes.resize(random.below(static_cast<uint32_t>(bytes.size())));
    const std::optional<Tree> tree = decode<Tree>(bytes);
    if (tree) ASSERT_EQ(decode<Tree>(encode(*tree)), tree);
    accepted += tree ? 1 : 0;
  }
  EXPECT_THAT(accepted, testing::AllOf(testing::Gt(500), testing::Lt(4000)));
}

}  // namespace
}  // namespace dw
