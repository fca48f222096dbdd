#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hopsort {

/// Cache-line aligned memory, on huge pages where it is large: page faults would dominate set-up.
void* allocate_bytes(std::size_t bytes);
void free_bytes(void* memory, std::size_t bytes) noexcept;

template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_bytes(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { free_bytes(memory, count * sizeof(T)); }

  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  template <class U, class... Args>
  void construct(U* place, Args&&... args) {
    ::new (static_cast<void*>(place)) U(std::forward<Args>(args)...);
  }
  friend bool operator==(const BufferAllocator&, const BufferAllocator&) = default;
};

/// A vector for large arrays. Buffer<int>(n) is not initialised; Buffer<int>(n, 0) is.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

/// Throws Error, naming `job` and both amounts, if this process cannot get that many more bytes.
void require_memory(double bytes, std::string_view job);

/// What this process can still get: the least of free memory, its cgroup's limit and its own limits.
double available_memory();

/// Such as "1.5 GiB".
std::string describe_bytes(double bytes);

}  // namespace hopsort
