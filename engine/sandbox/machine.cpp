#include "sandbox/machine.h"

#include "core/check.h"
#include "core/profile.h"
#include "reflect/field.h"

namespace dw {
namespace {

// These follow glue.wat.
constexpr uint32_t kPageBytes = 1 << 16;
constexpr uint32_t kImageStart = 1'048'560;
constexpr uint32_t kPagesInUseAt = 1'048'564;
constexpr uint32_t kPagesBeforeHeap = 16;
/// With less than this left, QuickJS is interrupted.
constexpr Fuel kFuelReserve = 100'000;

/// For saying what went wrong, even after the memory has run out.
constexpr uint32_t kExplainingPages = 4;
constexpr Fuel kExplainingFuel = 60'000;

constexpr Fuel kFuelPerRequest = 200;
constexpr size_t kMaxMessageBytes = 1000;

uint32_t pages_of(Budget budget) { return kPagesBeforeHeap + budget.memory_bytes / kPageBytes; }

}  // namespace

std::string ScriptFailure::describe() const {
  if (file.empty()) return message;
  return line == 0 ? concat(file, ": ", message) : concat(file, ':', line, ": ", message);
}

MachineImage Machine::boot(Guest guest) {
  constexpr Budget kAmple{.fuel = 1'000'000'000, .memory_bytes = 64 << 20};
  const Host nobody = [](std::string_view) -> Result<std::string> { return std::string(); };
  Machine machine;
  DW_CHECK(machine.call(Instance::Entry::Boot, Instance::source_of(guest), kAmple, nobody));
  return machine.save();
}

Machine::Outcome Machine::run(std::string_view job, Budget budget, const Host& host) {
  return call(Instance::Entry::Run, job, budget, host);
}

Machine::Outcome Machine::call(Instance::Entry entry, std::string_view text, Budget budget, const Host& host) {
  DW_ZONE();
  if (!instance_->prepare(pages_of(budget), budget.now)) return std::unexpected(ScriptFailure{"no memory is left"});
  host_ = &host;
  waiting_ = text;
  instance_->set_fuel(budget.fuel + kFuelReserve);
  const std::optional<uint32_t> result = instance_->call(entry, static_cast<uint32_t>(text.size()));
  const Fuel left = instance_->fuel();
  spent_ = budget.fuel + kFuelReserve - left;
  most_pages_ = std::max(most_pages_, pages_in_use());
  if (result == 0U) return {};

  ScriptFailure failure = explain(result.has_value(), budget);
  if (left < 0 || (left < kFuelReserve && failure.message.ends_with("interrupted"))) {
    failure.message = concat("it ran out of fuel (", budget.fuel, " units); is there a loop that never ends?");
  } else if (failure.message.empty() || failure.message.ends_with("out of memory")) {
    failure.message = concat("it ran out of memory (", budget.memory_bytes >> 20, " MiB)");
  }
  return std::unexpected(std::move(failure));
}

ScriptFailure Machine::explain(bool has_thrown, Budget budget) {
  ScriptFailure failure;
  const Host listen = [&](std::string_view request) -> Result<std::string> {
    const json::value said = DW_TRY(parse_json(request));
    Reading reading(said);
    const Field message = reading.root()["message"];
    if (message && message.value().is_string())
      failure.message = truncate_utf8(message.value().get_string(), kMaxMessageBytes);
    failure.file = reading.root()["file"].name("");
    failure.line = reading.root()["line"].whole_number({0, 1e7}, 0);
    return std::string();
  };
  host_ = &listen;
  instance_->set_fuel(kExplainingFuel + kFuelReserve);
  if (instance_->prepare(pages_of(budget) + kExplainingPages, budget.now))
    instance_->call(Instance::Entry::Explain, has_thrown);
  host_ = nullptr;
  return failure;
}

uint32_t Machine::ask(uint32_t request, uint32_t length) {
  // Paid first, so that a long request is never read.
  charge(kFuelPerRequest + static_cast<Fuel>(length / 4));
  request_.resize(instance_->fuel() < 0 ? 0 : length);
  if (instance_->fuel() < 0 ||
      !instance_->read(request, {reinterpret_cast<uint8_t*>(request_.data()), request_.size()})) {
    instance_->set_fuel(-1);
    waiting_ = "!";
    return 1;
  }
  Result<std::string> answer = (*host_)(request_);
  waiting_ = answer ? *std::move(answer) : '!' + answer.error().message;
  return static_cast<uint32_t>(waiting_.size());
}

void Machine::take(uint32_t destination) {
  if (!instance_->write(destination, as_bytes(waiting_))) instance_->set_fuel(-1);
}

uint32_t Machine::pages_in_use() {
  std::array<uint8_t, 4> bytes{};
  instance_->read(kPagesInUseAt, bytes);
  return std::bit_cast<uint32_t>(bytes);
}

MachineImage Machine::save() {
  MachineImage image(pages_in_use() * kPageBytes - kImageStart);
  DW_CHECK(instance_->read(kImageStart, image));
  return image;
}

void Machine::load(const MachineImage& image) {
  DW_ZONE();
  /// More than handlers usually take beyond their image.
  constexpr uint32_t kKeptPages = 8;
  const auto pages = static_cast<uint32_t>((kImageStart + image.size()) / kPageBytes);
  DW_CHECK(instance_->prepare(pages, 0) && instance_->write(kImageStart, image));
  if (std::exchange(most_pages_, pages) > pages + kKeptPages) instance_->release_from(pages * kPageBytes);
}

}  // namespace dw
