#include "cli/file_sync.h"

#include <climits>
#include <set>

#include <pwd.h>
#include <unistd.h>

#include "authoring/drafting.h"
#include "cli/console.h"
#include "cli/remote/authoring_client.h"
#include "merge/value_merge.h"
#include "worldfile/json_format.h"
#include "worldfile/pull_mark.h"

namespace dw {
namespace {

constexpr size_t kMaxPrintedChanges = 20;
constexpr size_t kMaxPrintedValueBytes = 72;

/// A job's machine has another name at each run, and is to count as one author all the same.
std::string usual_author() {
  if (std::getenv("CI")) return "CI";
  char host[HOST_NAME_MAX + 1] = {};
  ::gethostname(host, HOST_NAME_MAX);
  const passwd* user = ::getpwuid(::getuid());
  return std::string(truncate_utf8(concat(user ? user->pw_name : concat(::getuid()), '@', host), kMaxAuthorBytes));
}

std::string name_entity(std::string_view kind, std::string_view id) {
  return kind == "world" ? "the world" : concat(kind, ' ', quote(id));
}

std::string join(const json::value& keys, std::string_view between) {
  std::string joined;
  for (const json::value& key : keys.as_array())
    joined += concat(joined.empty() ? "" : between, std::string_view(key.as_string()));
  // An id in a path is a user's text.
  return is_printable(joined) ? joined : quote(joined);
}

std::string credit(const json::value& entry) {
  const std::string revision = text_at(entry, "/by/revision");
  const std::string author = text_at(entry, "/by/author");
  return revision.empty() ? "" : concat(" (", author.empty() ? "" : author + ", ", "revision ", revision, ')');
}

std::string describe_side(const json::value& clash, std::string_view side) {
  const json::value* value = clash.as_object().if_contains(side);
  const bool is_whole = clash.at("path").as_array().empty();
  const std::string user = text_at(clash, "/usedBy/kind");
  if (!value) return is_whole || !user.empty() ? "removed" : "not set";
  if (!user.empty()) return "used by " + name_entity(user, text_at(clash, "/usedBy/id"));
  const std::string text = format_on_one_line(*value, {});
  const std::string_view shown = truncate_utf8(text, kMaxPrintedValueBytes);
  return concat(shown, shown.size() < text.size() ? "…" : "");
}

/// For a whole entity that both sides have or that one has changed: the keys in question.
json::array keys_at_issue(const json::value& clash) {
  std::vector<const json::object*> versions;
  for (const char* side : {"base", "mine", "theirs"}) {
    if (const json::value* value = clash.as_object().if_contains(side); value && value->is_object())
      versions.push_back(&value->get_object());
  }
  std::set<std::string> keys;
  for (const json::object* one : versions) {
    for (const auto& field : *one) {
      const auto differs = [&](const json::object* other) {
        return !is_same(other->if_contains(field.key()), &field.value());
      };
      if (std::ranges::any_of(versions, differs)) keys.emplace(field.key());
    }
  }
  json::array listed(keys.begin(), keys.end());
  return listed;
}

std::string describe_clash(const json::value& clash) {
  const bool is_whole = clash.at("path").as_array().empty();
  const std::string keys = is_whole ? join(keys_at_issue(clash), ", ") : join(clash.at("path"), ".");
  return concat("\n  ", name_entity(text_at(clash, "/kind"), text_at(clash, "/entity")), keys.empty() ? "" : ": ", keys,
                "\n    file:  ", describe_side(clash, "mine"), "\n    draft: ", describe_side(clash, "theirs"),
                credit(clash));
}

}  // namespace

Path pull_mark_of(const Path& file) { return concat(file.native(), kPullMarkSuffix); }

Result<json::object> introduce_file(const SyncOptions& options) {
  std::error_code error;
  const Path folder =
      std::filesystem::weakly_canonical(std::filesystem::absolute(options.file, error), error).parent_path();
  json::object keys{{"author", options.author.empty() ? usual_author() : options.author},
                    {"folder", sha256(folder.native()).hex()}};
  if (!options.prefer.empty()) keys["prefer"] = options.prefer;
  if (const Path mark = pull_mark_of(options.file); std::filesystem::exists(mark, error)) {
    const auto ids = DW_TRY(within(mark.native(), read_pull_mark(DW_TRY(read_named_file(mark, kMaxPullMarkBytes)))));
    keys["base"] = join(json::array(ids.begin(), ids.end()), " ");
  }
  return keys;
}

std::string with_document(const json::object& keys, const Document& document) {
  return concat(R"({"document":)", document.text, ',', canonical_json(keys).substr(1));
}

Result<> refuse_clashes(const json::value& answer, const Path& file, std::string_view outcome) {
  const auto count = answer.at_pointer("/clashes/count").to_number<size_t>();
  if (count == 0) return {};
  const json::array& clashes = answer.at_pointer("/clashes/list").as_array();
  std::string message =
      concat(file.native(), " has ", count, count == 1 ? " clash" : " clashes", " with the draft. ", outcome);
  for (const json::value& clash : clashes) message += describe_clash(clash);
  if (count > clashes.size()) message += concat("\n  and ", count - clashes.size(), " more");
  return fail(ErrorCode::Conflict, message,
              "\nTo choose a side, add --prefer file or --prefer draft. All else is merged either way.");
}

void print_changes(std::string_view heading, const json::value& changes) {
  const auto count = changes.at("count").to_number<size_t>();
  if (count == 0) return;
  print_line(heading);
  const size_t printed = std::min(count, kMaxPrintedChanges);
  for (size_t i = 0; i < printed; ++i) {
    const json::value& change = changes.at("list").at(i);
    const std::string keys = join(change.at("keys"), ", ");
    print_line("  ", text_at(change, "/change"), ' ', name_entity(text_at(change, "/kind"), text_at(change, "/id")),
               keys.empty() ? "" : ": ", keys, credit(change));
  }
  if (count > printed) print_line("  and ", count - printed, " more");
}

}  // namespace dw
