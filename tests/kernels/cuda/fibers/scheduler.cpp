// Runs the threads of one block as fibers, and models its shared memory.

#include <cuda_runtime.h>

#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <vector>

namespace hopsort::fibers {
namespace {

namespace context = boost::context;

constexpr unsigned kLanes = 32;
constexpr unsigned kBanks = 32;
constexpr std::size_t kStackBytes = std::size_t{256} * 1024;
constexpr std::uint32_t kUnwritten = 0x5EED0BAD;

enum class Stop { warp_meeting, block_meeting, finished };

struct Thread {
  context::fiber fiber;
  context::fiber scheduler;
  Stop stop = Stop::finished;
  std::uint64_t value = 0;
  std::vector<unsigned> shared_accesses;  // since it last stopped
};

struct Block {
  std::deque<Thread> threads;
  Thread* running = nullptr;
  const std::function<void()>* body = nullptr;
  std::vector<std::uint32_t> shared;
  WarpValues warp_values{};
  bool any_vote = false;
};

// Fibers serve every launch and are never destroyed: unwinding one would confuse AddressSanitizer.
Block& block = *new Block;

void stop_at(Stop stop, std::uint64_t value) {
  Thread& thread = *block.running;
  thread.stop = stop;
  thread.value = value;
  thread.scheduler = std::move(thread.scheduler).resume();
}

void add_thread() {
  const auto serve = [](context::fiber&& scheduler) -> context::fiber {
    block.running->scheduler = std::move(scheduler);
    for (;;) {
      (*block.body)();
      stop_at(Stop::finished, 0);
    }
  };
  block.threads.emplace_back().fiber =
      context::fiber(std::allocator_arg, context::protected_fixedsize_stack(kStackBytes), serve);
}

unsigned in_order(unsigned index, unsigned count) { return device.reverse_order ? count - 1 - index : index; }

using Warp = std::array<Thread*, kLanes>;

/// The k-th accesses of all lanes since they last met are one instruction. It takes a cycle for each
/// different word in its busiest bank.
void count_bank_conflicts(const Warp& warp) {
  std::size_t instructions = 0;
  for (const Thread* thread : warp) instructions = std::max(instructions, thread->shared_accesses.size());
  for (std::size_t k = 0; k < instructions; ++k) {
    std::array<std::array<unsigned, kLanes>, kBanks> words;
    std::array<unsigned, kBanks> word_counts{};
    for (const Thread* thread : warp) {
      if (k >= thread->shared_accesses.size()) continue;
      const unsigned word = thread->shared_accesses[k];
      unsigned* seen = words[word % kBanks].data();
      unsigned& count = word_counts[word % kBanks];
      if (std::count(seen, seen + count, word) == 0) seen[count++] = word;
    }
    counters.bank_conflicts += std::ranges::max(word_counts) - 1;
  }
  counters.shared_accesses += instructions;
  for (Thread* thread : warp) thread->shared_accesses.clear();
}

/// Runs a warp up to its next block barrier, or to its end.
Stop run_warp(unsigned number) {
  Warp warp;
  for (unsigned lane = 0; lane < kLanes; ++lane) warp[lane] = &block.threads[number * kLanes + lane];
  for (;;) {
    for (unsigned turn = 0; turn < kLanes; ++turn) {
      const unsigned lane = in_order(turn, kLanes);
      threadIdx.x = number * kLanes + lane;
      block.running = warp[lane];
      warp[lane]->fiber = std::move(warp[lane]->fiber).resume();
    }
    count_bank_conflicts(warp);
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      if (warp[lane]->stop != warp[0]->stop) fail("only some lanes of a warp reached a barrier or a shuffle");
      block.warp_values[lane] = warp[lane]->value;
    }
    if (warp[0]->stop != Stop::warp_meeting) return warp[0]->stop;
  }
}

}  // namespace

void fail(const char* why) {
  std::fprintf(stderr, "simulated GPU, block %u, thread %u: %s\n", blockIdx.x, threadIdx.x, why);
  std::abort();
}

void run_block(std::size_t shared_bytes, const std::function<void()>& thread) {
  while (block.threads.size() < blockDim.x) add_thread();
  block.body = &thread;
  block.shared.assign(shared_bytes / sizeof(std::uint32_t), kUnwritten);

  const unsigned warps = blockDim.x / kLanes;
  for (unsigned finished = 0; finished < warps;) {
    bool any_vote = false;
    for (unsigned turn = 0; turn < warps; ++turn) {
      if (run_warp(in_order(turn, warps)) == Stop::finished) ++finished;
      any_vote = any_vote || std::ranges::max(block.warp_values) != 0;
    }
    if (finished != 0 && finished != warps) fail("only some warps of a block reached a barrier");
    block.any_vote = any_vote;
  }
}

const WarpValues& meet_warp(unsigned mask, std::uint64_t value) {
  if (mask != ~0U) fail("only whole warps are simulated");
  stop_at(Stop::warp_meeting, value);
  return block.warp_values;
}

bool meet_block(bool vote) {
  stop_at(Stop::block_meeting, vote ? 1 : 0);
  return block.any_vote;
}

std::uint32_t& shared_word(unsigned index) {
  if (index >= block.shared.size()) fail("an access lies beyond the block's shared memory");
  block.running->shared_accesses.push_back(index);
  return block.shared[index];
}

}  // namespace hopsort::fibers
