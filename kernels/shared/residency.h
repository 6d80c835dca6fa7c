// What residency.cl reports. The host compiles this file too.
#ifndef EDGEMATCH_KERNELS_RESIDENCY_H
#define EDGEMATCH_KERNELS_RESIDENCY_H

typedef struct {
  uint running;
  uint most_running;
  uint sink;  // takes the result of the wait, so that no compiler drops it
} Residency;

#endif
