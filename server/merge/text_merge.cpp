#include "merge/text_merge.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

namespace dw {
namespace {

using Lines = std::vector<std::string_view>;

/// Of the table that the lines between the first and the last change are compared in. Past it they count as all new.
constexpr size_t kMaxCells = size_t{1} << 24;
constexpr size_t kUnmatched = SIZE_MAX;

Lines lines_of(std::string_view text) {
  Lines lines;
  for (size_t size = 0; !text.empty(); text.remove_prefix(size)) {
    size = std::min(text.find('\n'), text.size() - 1) + 1;
    lines.push_back(text.substr(0, size));
  }
  return lines;
}

/// For each line of `base`, its place in `side`, by their longest common subsequence.
std::vector<size_t> match(const Lines& base, const Lines& side) {
  std::vector<size_t> places(base.size(), kUnmatched);
  size_t first = 0;
  for (; first < std::min(base.size(), side.size()) && base[first] == side[first]; ++first) places[first] = first;
  size_t rows = base.size() - first;
  size_t columns = side.size() - first;
  for (; rows > 0 && columns > 0 && base[first + rows - 1] == side[first + columns - 1]; --rows, --columns)
    places[first + rows - 1] = first + columns - 1;
  if (rows * columns > kMaxCells) return places;

  std::vector<uint16_t> table((rows + 1) * (columns + 1));
  const auto common = [&](size_t row, size_t column) -> uint16_t& { return table[row * (columns + 1) + column]; };
  const auto is_same = [&](size_t row, size_t column) { return base[first + row] == side[first + column]; };
  for (size_t row = rows; row-- > 0;) {
    for (size_t column = columns; column-- > 0;) {
      common(row, column) = is_same(row, column) ? common(row + 1, column + 1) + 1
                                                 : std::max(common(row + 1, column), common(row, column + 1));
    }
  }
  for (size_t row = 0, column = 0; row < rows && column < columns;) {
    if (is_same(row, column)) {
      places[first + row++] = first + column++;
    } else {
      ++(common(row + 1, column) >= common(row, column + 1) ? row : column);
    }
  }
  return places;
}

}  // namespace

std::string merge_text(std::string_view base, std::string_view mine, std::string_view theirs, MergeSide preferred) {
  const Lines texts[] = {lines_of(base), lines_of(mine), lines_of(theirs)};
  const std::vector<size_t> in_mine = match(texts[0], texts[1]);
  const std::vector<size_t> in_theirs = match(texts[0], texts[2]);
  std::string merged;
  size_t starts[] = {0, 0, 0};
  // From one line that all three have to the next.
  for (size_t line = 0; line <= texts[0].size(); ++line) {
    const bool is_end = line == texts[0].size();
    if (!is_end && (in_mine[line] == kUnmatched || in_theirs[line] == kUnmatched)) continue;
    const size_t ends[] = {line, is_end ? texts[1].size() : in_mine[line], is_end ? texts[2].size() : in_theirs[line]};
    const auto part = [&](size_t which) {
      return std::span(texts[which]).subspan(starts[which], ends[which] - starts[which]);
    };
    const auto is_same = [&](size_t one, size_t other) { return std::ranges::equal(part(one), part(other)); };
    const bool takes_theirs = is_same(0, 1) || (!is_same(0, 2) && preferred == MergeSide::Theirs);
    for (const std::string_view kept : part(takes_theirs ? 2 : 1)) merged += kept;
    if (!is_end) merged += texts[0][line];
    for (size_t which = 0; which < 3; ++which) starts[which] = ends[which] + 1;
  }
  return merged;
}

}  // namespace dw
