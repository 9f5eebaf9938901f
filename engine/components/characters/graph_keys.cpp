#include "components/characters/graph_keys.h"

#include "components/characters/character_keys.h"
#include "core/text.h"

namespace dw {
namespace {

using namespace types;

constexpr size_t kDefaultLayers = 2;
constexpr Range kSpeeds{0, 20};
/// For a transition that asks for no stance.
constexpr std::string_view kNoStance = "none";

// As they are written.
struct WrittenPoint {
  ClipKeys named;
  BlendPoint point;
};

struct WrittenState {
  std::string id;
  ClipKeys named;
  GraphState state;
};

struct WrittenTransition {
  std::vector<std::string> from;
  std::string to;
  std::vector<Fact> when;
  std::vector<Fact> unless;
  Transition transition;
};

struct WrittenLayer {
  std::vector<WrittenState> states;
  std::vector<WrittenTransition> transitions;
  Overlay overlay;
};

struct WrittenGraph {
  WrittenLayer base;
  std::vector<Layer> layers;
};

Type<BlendPoint> point_type() {
  using Self = WrittenPoint;
  const auto own = [](const Type<BlendPoint>& key) { return keys_of(&Self::point, key); };
  Type<Self> written =
      record<Self>({keys_of(&Self::named, ClipKeys::keys()),
                    own(key("speed", &BlendPoint::speed, number(kSpeeds, "m/s"), "Speed",
                            "At which it has all the weight. 0 is for standing.")),
                    own(key("direction", &BlendPoint::direction, yaw(), "Direction",
                            "Degrees to the left of ahead: 90 for a step to the left, and 180 for one back.")),
                    own(key("stride", &BlendPoint::stride, stride()))})
          .named("blendPoint")
          .titled("Clip", "A clip for one speed and direction.");
  return converted(std::move(written), [](const Field& field, Self read) {
    if (!read.named.clip) field.reject("expected \"clip\", \"model\" or \"shared\"");
    read.point.clip = read.named.clip.value_or(ClipRef());
    check_fit(field, read.point.clip);
    // A half turn is the same either way round.
    if (read.point.direction < 1e-3F - kPi || read.point.direction > kPi - 1e-3F) read.point.direction = kPi;
    return read.point;
  });
}

Type<WrittenState> state_type() {
  using Self = WrittenState;
  const auto own = [](const Type<GraphState>& key) { return keys_of(&Self::state, key); };
  return record<Self>(
             {required(key("id", &Self::id, id(), "Id", "What transitions call it.")),
              keys_of(&Self::named, ClipKeys::keys()),
              own(key("blend", &GraphState::points, list(point_type(), kMaxBlendPoints), "Blend",
                      "In place of one clip: several, weighed by speed and direction, and kept in step.")),
              own(key("loop", &GraphState::loops, flag(), "Loop", "Off plays it once, and holds its end.")),
              own(key("rate", &GraphState::rate, number({0.05, 20}, "×"), "Rate", "1 plays it as it was made.")),
              own(key("pose", &GraphState::held, number({0, 1}), "Held pose",
                      "Shows only this fraction of the way through.")),
              own(key("rise", &GraphState::rise, number({0.05, 50}, "m"), "Rise",
                      "Metres climbed in one loop, which then goes by height."))})
      .named("graphState")
      .titled("State", "What is played. In a layer, one with no clip plays nothing.")
      .checked([](const Field& field, Self& read) {
        std::vector<BlendPoint>& points = read.state.points;
        for (size_t i = 0; i < points.size(); ++i) {
          const auto is_same = [&](const BlendPoint& other) {
            return other.speed == points[i].speed && (other.speed == 0 || other.direction == points[i].direction);
          };
          if (std::ranges::any_of(std::span(points).first(i), is_same))
            field["blend"].elements(kMaxBlendPoints)[i].reject("has the speed and direction of an earlier one");
        }
        read.state.id = read.id;
        if (!read.named.clip) return;
        if (!points.empty()) field["blend"].reject("cannot stand beside a clip");
        check_fit(field, *read.named.clip);
        points = {{*read.named.clip}};
      });
}

Type<WrittenTransition> transition_type() {
  using Self = WrittenTransition;
  const auto own = [](const Type<Transition>& key) { return keys_of(&Self::transition, key); };
  const auto state = [] { return id().with("x-ref", R"("state")").titled("State", ""); };
  const auto some_facts = [] {
    return list(choice<Fact>("fact", kFactNames).titled("Fact", ""), std::size(kFactNames));
  };
  return record<Self>(
             {key("from", &Self::from, list(state(), kMaxStates), "From", "By default, any other state."),
              required(key("to", &Self::to, state(), "To", "The state that it leads to.")),
              key("when", &Self::when, some_facts(), "When", "All of these hold."),
              key("unless", &Self::unless, some_facts(), "Unless", "None of these holds."),
              own(key("faster", &Transition::faster, number(kSpeeds, "m/s"), "Faster than", "Over the ground.")),
              own(key("slower", &Transition::slower, number(kSpeeds, "m/s"), "Slower than", "Over the ground.")),
              own(key("stance", &Transition::stance, id(), "Stance",
                      "A script has set this stance, or with \"none\", has set none.")),
              own(key("fade", &Transition::fade, number({0, 5}, "s"), "Fade", "How long the two are blended."))})
      .named("transition")
      .titled("Transition", "The first that applies is taken.");
}

Type<WrittenLayer> layer_keys(bool is_base) {
  using Self = WrittenLayer;
  const Type<Self> states =
      key("states", &Self::states,
          at_least(1, "state", list(state_type(), kMaxStates)).checked(check_unique_ids<WrittenState>), "States",
          is_base ? "It begins in the first. Without them, the layers go over the default graph."
                  : "It begins in the first.");
  return record<Self>({is_base ? states : required(states),
                       key("transitions", &Self::transitions, list(transition_type(), kMaxTransitions), "Transitions",
                           "From state to state.")});
}

Layer link(const Field& field, WrittenLayer written) {
  Layer layer{.overlay = std::move(written.overlay)};
  for (WrittenState& state : written.states) layer.states.push_back(std::move(state.state));
  const auto index_of = [&](const Field& id) {
    return static_cast<uint32_t>(choose(id, "state", layer.states, &GraphState::id).value_or(0));
  };
  for (const auto& [each, read] :
       std::views::zip(field["transitions"].elements(kMaxTransitions), written.transitions)) {
    Transition& transition = layer.transitions.emplace_back(std::move(read.transition));
    transition.to = index_of(each["to"]);
    if (!read.from.empty()) transition.from = 0;
    for (const Field& id : each["from"].elements(kMaxStates)) transition.from |= 1U << index_of(id);
    for (const Fact fact : read.when) transition.when |= facts(fact);
    for (const Fact fact : read.unless) transition.unless |= facts(fact);
    if ((transition.when & transition.unless) != 0) each["unless"].reject("has a fact that \"when\" has too");
    if (transition.stance == kNoStance) transition.stance = "";
  }
  return layer;
}

}  // namespace

Type<std::vector<Layer>> graph_type() {
  const auto link_layer = [](const Field& field, WrittenLayer read) {
    check_mask(field["mask"], *field.scope().skeleton);
    return link(field, std::move(read));
  };
  Type<WrittenLayer> layer = record<WrittenLayer>({keys_of(&WrittenLayer::overlay, overlay_keys()), layer_keys(false)})
                                 .named("graphLayer")
                                 .titled("Layer", "States of its own, played over those before it.");
  Type<WrittenGraph> written =
      record<WrittenGraph>({keys_of(&WrittenGraph::base, layer_keys(true)),
                            key("layers", &WrittenGraph::layers, list(converted(layer, link_layer), kMaxLayers - 1),
                                "Layers", "For part of the body, or added to it.")})
          .named("graph")
          .titled("Graph", "States and their transitions, in place of the default ones or over them.");
  return converted(written, [](const Field& field, WrittenGraph read) {
    if (read.base.states.empty() && read.layers.size() > kMaxLayers - kDefaultLayers)
      field["layers"].reject(concat("at most ", kMaxLayers - kDefaultLayers, " can go over the default graph"));
    read.layers.insert(read.layers.begin(), link(field, std::move(read.base)));
    return std::move(read.layers);
  });
}

}  // namespace dw
