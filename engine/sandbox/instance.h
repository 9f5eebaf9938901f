#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/bytes.h"

namespace dw {

/// The programs in guest/. A page has only the first.
enum class Guest { Game, Compiler, Tester };

/// The text of darkwind.d.ts. A page has its own copy.
std::string_view script_types();

/// One instance of the module that glue.wat describes: compiled to native code, or run by a browser.
class Instance {
 public:
  /// The module's imports. Neither may call into it.
  struct Imports {
    virtual uint32_t ask(uint32_t request, uint32_t length) = 0;
    virtual void take(uint32_t destination) = 0;

   protected:
    ~Imports() = default;
  };

  enum class Entry { Boot, Run, Explain };

  /// False while a page is still fetching the module, which the first call sets off.
  static bool is_available();
  static std::unique_ptr<Instance> create(Imports& imports);
  static std::string source_of(Guest guest);
  virtual ~Instance() = default;

  /// False if there is not that much memory.
  virtual bool prepare(uint32_t pages, double milliseconds) = 0;
  /// Nothing after a trap.
  virtual std::optional<uint32_t> call(Entry entry, uint32_t argument) = 0;

  virtual int32_t fuel() = 0;
  virtual void set_fuel(int32_t fuel) = 0;

  /// Each is false for a range outside the memory.
  virtual bool read(uint32_t offset, std::span<uint8_t> bytes) = 0;
  virtual bool write(uint32_t offset, ByteView bytes) = 0;
  /// Gives the pages from this offset on back to the system, where that can be done.
  virtual void release_from(uint32_t /*offset*/) {}
};

}  // namespace dw
