#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "edgematch/export.hpp"

namespace edgematch {

/// The base of everything that the library throws.
class EDGEMATCH_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A puzzle, board, option or ledger that cannot be used. The message names the cause.
class EDGEMATCH_API InputError : public Error {
 public:
  using Error::Error;
};

/// A file could not be written.
class EDGEMATCH_API StorageError : public Error {
 public:
  using Error::Error;
};

/// A device failed, hung or gave a wrong answer, and no other could take its work.
class EDGEMATCH_API DeviceError : public Error {
 public:
  using Error::Error;
};

/// There is no OpenCL device of the kind asked for. The message says what to install.
class EDGEMATCH_API NoDeviceError : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// A kernel did not compile.
class EDGEMATCH_API BuildError : public DeviceError {
 public:
  BuildError(const std::string& summary, std::string log)
      : DeviceError(summary + "\n" + log), log_(std::move(log)) {}

  /// What the device's compiler printed.
  [[nodiscard]] const std::string& log() const noexcept { return log_; }

 private:
  std::string log_;
};

}  // namespace edgematch
