#pragma once

#include "content/content.h"
#include "presentation/records.h"

namespace dw {

/// What a client asks of whatever shows it. A bot has none. No method may call back into the client before it returns.
class ClientView {
 public:
  virtual ~ClientView() = default;

  /// Gets a scene ready beside the one shown, replacing any staged before. Unless this fails, Client::finish_staging()
  /// must follow.
  virtual Result<> stage(Generation generation, std::shared_ptr<const Content> content, std::string_view place) = 0;
  virtual void discard_staged() = 0;
  virtual void activate(Generation generation) = 0;
  virtual void present(const Record& record, Millis now) = 0;
};

}  // namespace dw
