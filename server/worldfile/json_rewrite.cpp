#include "worldfile/json_rewrite.h"

#include <algorithm>
#include <map>
#include <optional>

#include "content/reading/world_type.h"
#include "worldfile/json_format.h"

namespace dw {
namespace {

/// An entry of the new container.
struct Slot {
  /// Empty in a list.
  std::string key;
  const json::value* value = nullptr;
  /// The entry of the old one that it is made from, and what that says.
  std::optional<size_t> old{};
  const json::value* old_value = nullptr;
};

bool has_comment(std::string_view trivia) { return trivia.contains('/'); }
bool breaks_line(std::string_view text) { return text.contains('\n'); }

/// The spaces that begin the last line of some trivia, if they have several.
std::string_view margin_of(std::string_view trivia, std::string_view otherwise) {
  if (!breaks_line(trivia)) return otherwise;
  const std::string_view line = trivia.substr(trivia.rfind('\n') + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

/// Its comments, or else its blank lines: all but what sets off the entry after it.
std::string_view remarks_in(std::string_view lead) {
  if (has_comment(lead)) return lead.substr(0, lead.find_last_not_of(" \t\r\n") + 1);
  const std::string_view lines = lead.substr(0, breaks_line(lead) ? lead.rfind('\n') : 0);
  return lines.substr(0, lines.size() - (lines.ends_with('\r') ? 1 : 0));
}

bool begins_line(std::string_view trivia) { return trivia.starts_with('\n') || trivia.starts_with('\r'); }

JsonStyle style_of(std::string_view text) {
  JsonStyle style;
  if (text.contains("\r\n")) style.newline = "\r\n";
  if (text.contains("{\"") && !text.contains("{ \"")) style.padding = "";
  const JsonContainer root = split_json(text);
  if (root.entries.empty()) return style;
  style.indent = margin_of(root.entries.front().lead, style.indent);
  if (root.entries.front().colon == ":") style.space = "";
  return style;
}

/// The old keys keep their order, and each new one goes where a world usually has it.
std::vector<Slot> pair_keys(const JsonContainer& container, const json::object& before, const json::object& after) {
  std::vector<Slot> slots;
  for (size_t i = 0; i < container.entries.size(); ++i) {
    const std::string key(parse_json(container.entries[i].key)->get_string());
    if (after.contains(key)) slots.push_back({key, &after.at(key), i, &before.at(key)});
  }
  for (const auto& member : after) {
    if (before.contains(member.key())) continue;
    const auto is_later = [&](const Slot& slot) { return rank_of_key(slot.key) > rank_of_key(member.key()); };
    slots.insert(std::ranges::find_if(slots, is_later), {member.key(), &member.value()});
  }
  return slots;
}

/// Entries are paired by id, or else by being equal. One that is left takes the old entry in its spot, if that is left
/// too.
std::vector<Slot> pair_entries(const json::array& before, const json::array& after) {
  const auto name_of = [](const json::value& entry) {
    const json::value* id = entry.is_object() ? entry.get_object().if_contains("id") : nullptr;
    return canonical_json(id ? *id : entry);
  };
  std::multimap<std::string, size_t> unpaired;
  // A vector's numbers are known by their spots alone.
  const bool is_vector = before.size() == after.size() && !before.empty() && before.front().is_number();
  for (size_t i = 0; i < before.size() && !is_vector; ++i) unpaired.emplace(name_of(before[i]), i);

  std::vector<Slot> slots;
  std::vector<bool> is_paired(before.size());
  const auto pair = [&](Slot& slot, size_t old) {
    slot = {"", slot.value, old, &before[old]};
    is_paired[old] = true;
  };
  for (const json::value& entry : after) {
    slots.push_back({"", &entry});
    const std::string name = name_of(entry);
    const auto found = unpaired.lower_bound(name);
    if (found != unpaired.end() && found->first == name) pair(slots.back(), unpaired.extract(found).mapped());
  }
  size_t spot = 0;
  for (Slot& slot : slots) {
    if (!slot.old && spot < before.size() && !is_paired[spot]) pair(slot, spot);
    if (slot.old) spot = *slot.old + 1;
  }
  return slots;
}

/// Writes one object or list again.
class ContainerWriter {
 public:
  ContainerWriter(std::string_view text, std::string_view margin, const JsonStyle& style)
      : text_(text), old_(split_json(text)), margin_(margin), style_(style) {}

  std::string write(const json::value& before, const json::value& after) {
    const std::vector<Slot> slots = after.is_object() ? pair_keys(old_, before.get_object(), after.get_object())
                                                      : pair_entries(before.get_array(), after.get_array());
    rescue_comments(slots);
    const bool keeps_comments = has_comment(old_.opening) || has_comment(leads_.back());
    if ((old_.entries.empty() || slots.empty()) && !keeps_comments) {
      return style_.space.empty() ? format_on_one_line(after, style_) : format_to_fit(after, margin_, style_);
    }

    out_ = concat(text_.front(), old_.opening);
    ends_line_ = has_comment(old_.opening);
    const bool ends_with_comma = !old_.entries.empty() && old_.entries.back().has_comma;
    for (const Slot& slot : slots) {
      const std::string lead = lead_for(slot, &slot == slots.data());
      append_lead(lead);
      slot.old ? append_old(slot, lead) : append_new(slot, after.is_object(), lead);
      if (&slot != &slots.back() || ends_with_comma) out_ += ',';
      const std::string_view trail = slot.old ? old_.entries[*slot.old].trail : "";
      out_ += trail;
      ends_line_ = has_comment(trail);
    }
    append_lead(leads_.back());
    return out_ + text_.back();
  }

 private:
  /// The lines above an entry that goes may be about others too, so they pass to the next.
  void rescue_comments(std::span<const Slot> slots) {
    std::vector<bool> stays(old_.entries.size() + 1);
    stays.back() = true;
    for (const Slot& slot : slots) stays[slot.old.value_or(old_.entries.size())] = true;
    std::string rescued;
    for (size_t i = 0; i < stays.size(); ++i) {
      const bool is_closing = i == old_.entries.size();
      const std::string_view lead = is_closing ? old_.closing : old_.entries[i].lead;
      // A blank line that parts two groups is kept too, but not doubled.
      if (!has_comment(rescued) && (is_closing || !remarks_in(lead).empty())) rescued.clear();
      const std::string_view kept = stays[i] ? lead : remarks_in(lead);
      const bool needs_break = !rescued.empty() && (stays[i] || !kept.empty()) && !begins_line(kept);
      rescued += concat(needs_break ? new_line() : "", kept);
      leads_.push_back(stays[i] ? std::exchange(rescued, "") : "");
    }
  }

  std::string new_line() const {
    const std::string deeper = concat(margin_, style_.indent);
    return concat(style_.newline, old_.entries.empty() ? deeper : margin_of(old_.entries.back().lead, deeper));
  }

  std::string lead_for(const Slot& slot, bool is_first) const {
    if (slot.old &&
        (is_first == (*slot.old == 0) || breaks_line(leads_[*slot.old]) || has_comment(leads_[*slot.old]))) {
      return leads_[*slot.old];
    }
    if (old_.entries.empty()) return new_line();
    const std::string_view like = (is_first ? old_.entries.front() : old_.entries.back()).lead;
    if (breaks_line(like)) return concat(style_.newline, margin_of(like, ""));
    return is_first ? std::string(like.substr(0, like.find_first_not_of(" \t"))) : style_.space;
  }

  /// Nothing may follow a line's comment on that line.
  void append_lead(std::string_view lead) {
    if (ends_line_ && !begins_line(lead)) out_ += new_line();
    out_ += lead;
  }

  void append_old(const Slot& slot, std::string_view lead) {
    const JsonEntry& entry = old_.entries[*slot.old];
    out_ += concat(entry.key, entry.colon);
    if (*slot.old_value == *slot.value) {
      out_ += entry.value;
    } else if (slot.value->is_structured() && slot.value->kind() == slot.old_value->kind()) {
      out_ += ContainerWriter(entry.value, margin_of(lead, margin_), style_).write(*slot.old_value, *slot.value);
    } else {
      out_ += format(*slot.value, lead);
    }
    out_ += entry.gap;
  }

  void append_new(const Slot& slot, bool has_key, std::string_view lead) {
    if (has_key) out_ += concat(canonical_json(json::string(slot.key)), ':', style_.space);
    const std::string_view neighbour = has_key || old_.entries.empty() ? "" : old_.entries.back().value;
    if (neighbour.starts_with('{') && breaks_line(split_json(neighbour).closing)) {
      out_ += format_spread(*slot.value, margin_of(lead, margin_), style_);
    } else {
      out_ += neighbour.empty() ? format(*slot.value, lead) : format_on_one_line(*slot.value, style_);
    }
  }

  std::string format(const json::value& value, std::string_view lead) const {
    return breaks_line(lead) ? format_to_fit(value, margin_of(lead, ""), style_) : format_on_one_line(value, style_);
  }

  std::string_view text_;
  JsonContainer old_;
  /// Of the line that it begins on.
  std::string_view margin_;
  const JsonStyle& style_;
  /// What goes before each old entry that stays, and last, before the closing bracket.
  std::vector<std::string> leads_;
  std::string out_;
  bool ends_line_ = false;
};

}  // namespace

Result<std::string> rewrite_json(std::string_view text, const json::value& wanted) {
  // Through the canonical form, so that 1.0 equals 1, and "green" its number.
  const auto read = [](std::string_view written) -> Result<json::value> {
    json::value world = DW_TRY(parse_json(written));
    types::respell(world_type().info, world);
    return parse_json(canonical_json(world));
  };
  const json::value before = DW_TRY(read(text));
  const json::value after = DW_TRY(read(canonical_json(wanted)));
  if (before == after) return std::string(text);
  if (!before.is_object() || !after.is_object()) return fail(ErrorCode::Invalid, "expected an object: {…}");

  const std::string_view root = trim_json(text);
  const size_t start = root.data() - text.data();
  const JsonStyle style = style_of(root);
  std::string rewritten = concat(text.substr(0, start), ContainerWriter(root, "", style).write(before, after),
                                 text.substr(start + root.size()));
  // It is about to take the place of someone's file.
  const Result<json::value> check = read(rewritten);
  if (!check || *check != after) return fail(ErrorCode::Corrupt, "its layout could not be kept");
  return rewritten;
}

}  // namespace dw
