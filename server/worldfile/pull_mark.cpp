#include "worldfile/pull_mark.h"

#include <sstream>

#include "base/decode_text.h"
#include "base/secrets.h"

namespace dw {

std::string write_pull_mark(std::string_view id) {
  return concat("# Says what the world file beside it is based on. Commit the two together.\n", id, '\n');
}

Result<std::vector<std::string>> read_pull_mark(ByteView bytes) {
  std::istringstream words(DW_TRY(decode_text(bytes)));
  std::vector<std::string> ids;
  for (std::string word; words >> word && ids.size() < kMaxPullMarkIds;) {
    const bool is_hex = word.find_first_not_of("0123456789abcdef") == std::string::npos;
    if (is_hex && word.size() == 2 * kSecretIdBytes) ids.push_back(word);
  }
  return ids;
}

}  // namespace dw
