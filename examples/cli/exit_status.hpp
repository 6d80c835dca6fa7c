#pragma once

namespace cli {

enum ExitStatus {
  finished = 0,
  fault_found = 1,
  bad_input = 2,
  stopped_early = 3,
  device_or_disk_failure = 4
};

}  // namespace cli
