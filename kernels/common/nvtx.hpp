#pragma once

namespace hopsort {

/// Names a scope on the timeline of Nsight Systems. Does nothing in a build without the CUDA Toolkit.
class NvtxRange {
 public:
  explicit NvtxRange(const char* name);
  ~NvtxRange();
  NvtxRange(const NvtxRange&) = delete;
  NvtxRange& operator=(const NvtxRange&) = delete;
};

}  // namespace hopsort
