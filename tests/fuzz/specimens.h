#pragma once

#include "simulation/simulation.h"
#include "support/worlds.h"

namespace dw {

// The engine zoo, which has one of everything, and things that were made by playing it.

/// With the zoo's models.
WorldShelf& zoo_shelf();
const std::shared_ptr<const Content>& zoo();

/// The zoo, and a small world for each of its objects.
std::vector<Bytes> world_specimens();
std::vector<Bytes> model_specimens();
/// Images, sounds and heightmaps.
std::vector<Bytes> media_specimens();

struct Recording {
  /// Joined with join_pieces(): what a client said after it had loaded, and what it heard.
  std::vector<Bytes> said;
  std::vector<Bytes> heard;
  /// Shared states, journeys and solo saves.
  std::vector<Bytes> saves;
  std::vector<Bytes> checkpoints;
};

const Recording& recording();

/// Walks every visitor for a few ticks, and settles the story.
void play_on(Simulation& simulation);

}  // namespace dw
