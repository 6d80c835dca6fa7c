#include "errors.hpp"

#include <utility>

using namespace edgematch;
using namespace edgematch::c;

struct edgematch_error {
  edgematch_code code;
  std::string message;
};

/// Made in advance, for when there is no memory left to make one.
static edgematch_error out_of_memory{EDGEMATCH_ERROR_MEMORY, "out of memory"};

static edgematch_error describe_current_exception() {
  try {
    throw;
  } catch (const CodedError& error) {
    return {error.code, error.what()};
  } catch (const InputError& error) {
    return {EDGEMATCH_ERROR_INPUT, error.what()};
  } catch (const StorageError& error) {
    return {EDGEMATCH_ERROR_STORAGE, error.what()};
  } catch (const NoDeviceError& error) {
    return {EDGEMATCH_ERROR_NO_DEVICE, error.what()};
  } catch (const BuildError& error) {
    return {EDGEMATCH_ERROR_BUILD, error.what()};
  } catch (const DeviceError& error) {
    return {EDGEMATCH_ERROR_DEVICE, error.what()};
  } catch (const std::bad_alloc&) {
    return out_of_memory;
  } catch (const std::exception& error) {
    return {EDGEMATCH_ERROR_OTHER, error.what()};
  } catch (...) {
    return {EDGEMATCH_ERROR_OTHER, "an exception of unknown type"};
  }
}

edgematch_code c::store_current_exception(edgematch_error** error) noexcept try {
  edgematch_error described = describe_current_exception();
  const edgematch_code code = described.code;
  if (error != nullptr) *error = new edgematch_error(std::move(described));
  return code;
} catch (const std::bad_alloc&) {
  if (error != nullptr) *error = &out_of_memory;
  return out_of_memory.code;
}

edgematch_code edgematch_error_code(const edgematch_error* error) {
  return error ? error->code : EDGEMATCH_OK;
}
const char* edgematch_error_message(const edgematch_error* error) {
  return error ? error->message.c_str() : nullptr;
}

void edgematch_error_clear(edgematch_error** error) {
  if (error == nullptr) return;
  if (*error != &out_of_memory) delete *error;
  *error = nullptr;
}
