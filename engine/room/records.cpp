#include "room/records.h"

#include "simulation/saves/journey.h"

namespace dw {

Bytes restart_journey(Bytes journey) {
  Result<Journey> decoded = decode_journey(journey);
  if (!decoded) return journey;
  decoded->whereabouts.reset();
  return encode_journey(*decoded);
}

}  // namespace dw
