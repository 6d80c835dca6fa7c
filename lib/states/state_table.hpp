#pragma once

// The states of one level, each with a count. It is a hash table in parts, so that several threads can fill
// it, and so that it grows and is freed a part at a time. Its entries have a length that is known only at run
// time, which no library's map allows.
#include <atomic>
#include <memory_resource>
#include <mutex>
#include <vector>

#include "states/words.hpp"

namespace edgematch::detail {

struct OutOfStateMemory : std::bad_alloc {};

/// Throws OutOfStateMemory beyond a limit.
class LimitedMemory : public std::pmr::memory_resource {
 public:
  explicit LimitedMemory(std::uint64_t bytes) : bytes_left_(static_cast<std::int64_t>(bytes)) {}

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::atomic<std::int64_t> bytes_left_;
};

class StateTable {
 public:
  struct Shape {
    std::size_t key_words = 1;
    std::size_t count_words = 1;
    /// These two only save time.
    std::size_t likely_states = 0;
    std::size_t most_states = 0;
  };

  /// Adds to a table for one thread. It holds entries back, so that their places can be fetched together.
  class Writer {
   public:
    explicit Writer(StateTable& table);

    /// Adds `factor` times `count` to the count of this key.
    void add(const Word* key, std::span<const Word> count, std::uint32_t factor) {
      const std::size_t part = table_.part_of(table_.hash_of(key));
      Word* const entry = &held_[(part * most_held + held_counts_[part]) * table_.entry_words_];
      for (std::size_t word = 0; word < table_.entry_words_; ++word)
        entry[word] = word < table_.key_words_ ? key[word] : 0;
      add_multiple({entry + table_.key_words_, table_.count_words()}, count, factor);
      if (++held_counts_[part] == most_held) flush(part);
    }
    /// Call it last.
    void flush();

   private:
    static constexpr std::size_t most_held = 64;

    void flush(std::size_t part);

    StateTable& table_;
    std::vector<Word> held_;
    std::vector<std::size_t> held_counts_;
  };

  StateTable(Shape shape, LimitedMemory& memory);

  [[nodiscard]] std::size_t count_words() const { return entry_words_ - key_words_; }
  [[nodiscard]] std::size_t parts() const { return parts_.size(); }
  [[nodiscard]] std::size_t size() const;
  /// The sum of all counts. It too must fit the words of a count.
  [[nodiscard]] BigNumber total() const;
  /// Empty if there is no such state.
  [[nodiscard]] std::span<const Word> count_of(const Word* key) const;

  /// Calls `visit` with the key and the count of each state.
  template <class Visit>
  void for_each_in(std::size_t part, Visit visit) const {
    const std::pmr::vector<Word>& entries = parts_[part]->entries;
    for (std::size_t at = 0; at < entries.size(); at += entry_words_) {
      if (entries[at] != 0) visit(&entries[at], std::span(&entries[at + key_words_], count_words()));
    }
  }
  void free(std::size_t part);

 private:
  struct Part {
    explicit Part(LimitedMemory& memory) : entries(&memory) {}

    /// Each is a key and then a count. A first word of 0 marks a vacant place.
    std::pmr::vector<Word> entries;
    std::size_t places = 0;
    std::size_t size = 0;
    std::mutex mutex;
  };

  [[nodiscard]] Word hash_of(const Word* key) const {
    Word hash = 0;
    for (std::size_t word = 0; word < key_words_; ++word) {
      hash = (hash ^ key[word] ^ key[word] >> 31U) * 0x9E3779B97F4A7C15U;
      hash = (hash ^ hash >> 29U) * 0xBF58476D1CE4E5B9U;
    }
    return hash;
  }
  [[nodiscard]] std::size_t part_of(Word hash) const { return (hash >> 24U) & (parts_.size() - 1); }
  /// These two give an index into a part's entries: where a probe starts, and where it finds the key or a
  /// vacant place.
  [[nodiscard]] std::size_t home_of(const Part& part, const Word* key) const {
    return ((hash_of(key) >> 32U) * part.places >> 32U) * entry_words_;
  }
  [[nodiscard]] std::size_t probe(const Part& part, const Word* key, std::size_t home) const;
  void insert(Part& part, const Word* entry, std::size_t home);
  void make_room(Part& part, std::size_t more);

  std::size_t key_words_;
  std::size_t entry_words_;
  std::vector<std::unique_ptr<Part>> parts_;
  std::size_t first_size_of_part_;
};

}  // namespace edgematch::detail
